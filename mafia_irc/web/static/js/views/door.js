// The first screen: a name, one tap, and you are at a table.

import { field, h, submitting } from "../dom.js";
import { DEAD_CHANNEL, MAFIA_CHANNEL } from "../irc.js";
import { thisBrowser } from "../memory.js";
import { explain } from "../refusals.js";
import { _ } from "../words.js";
import { doorExtras } from "./account/door.js";
import { icon, village } from "./art.js";

const LONGEST_NAME = 20;

const rememberedName = thisBrowser.get("name");
let typedName = rememberedName ?? "";
let askPassword = false;
let gavePassword = false;

/** People's names hold spaces and apostrophes, and IRC's do not. The server has the last word. */
function usable(name) {
  const nick = name
    .normalize("NFC")
    .replace(/['’ʼ]/g, "")
    .split(/[^\p{L}\p{M}\p{Nd}[\]\\`^{|}_-]+/u)
    .filter(Boolean)
    .join("_")
    .replace(/^[\p{Nd}-]/u, "_$&");
  return [...nick].slice(0, LONGEST_NAME).join("") || name.trim();
}

export const isReserved = (room) =>
  [MAFIA_CHANNEL, DEAD_CHANNEL].includes(room?.normalize("NFKC").toLowerCase());

export const reservedName = (room) =>
  _("The name {room} is reserved for the game itself, so no room can have it.", { room });

function nameField(session) {
  const oninput = ({ target }) => {
    typedName = target.value;
    session.changed();
  };
  const name = usable(typedName);
  return [
    field(_("Your name"), {
      id: "name",
      pattern: ".*\\S.*",
      name: "name",
      value: rememberedName,
      autocomplete: "nickname",
      oninput,
    }),
    h(
      "p.offer.hint",
      { role: "status" },
      name !== typedName.normalize("NFC").trim() &&
        _("A name is up to 20 letters and digits. You will play as {name}.", { name }),
    ),
  ];
}

function waysIn(session, room) {
  const ways = [
    room && [room, _("Take a seat in {room}", { room })],
    ["computers", _("Play now with computers")],
    ["private", _("Open a private room")],
    ["lobby", _("Join the lobby")],
  ];
  const busy = session.state === "entering";
  return ways.filter(Boolean).map(([value, label], index) => {
    const attributes = { name: "wish", value, "data-key": value, "aria-busy": busy };
    return h(index ? "button" : "button.primary", attributes, label);
  });
}

export function door(session, linked) {
  const { refusal } = session;
  const room = isReserved(linked) ? null : linked;
  const wrongPassword = refusal?.command === "464" && gavePassword;
  askPassword ||= refusal?.command === "464";
  const enter = ({ name, password, wish }) => {
    gavePassword = Boolean(password);
    thisBrowser.set("name", usable(name));
    session.enter({ name: usable(name), password, wish });
  };
  const problem = (text) => h("p.problem", { role: "alert" }, text);
  return [
    h("div.orb"),
    h(
      "div.welcome",
      {},
      h("h1", {}, icon("hat"), _("Mafia")),
      h("p.tagline", {}, _("Someone in this town is lying. Find them before they find you.")),
      h(
        "div.gate.stack",
        {},
        h(
          "form.stack",
          { onsubmit: submitting(enter) },
          room !== linked && problem(reservedName(linked)),
          nameField(session),
          askPassword && field(_("Server password"), { name: "password", type: "password" }),
          refusal && problem(wrongPassword ? _("That is not the password.") : explain(refusal)),
          waysIn(session, room),
        ),
        doorExtras(session, room),
      ),
    ),
    village(),
  ];
}
