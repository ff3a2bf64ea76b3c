// The first screen: a name, one tap, and you are at a table. Back leads here again.

import { button, field, h, problem, submitting } from "../dom.js";
import { HIDDEN_CHANNELS, nickFor } from "../irc.js";
import { isWorthOffering, keptSessions } from "../kept/logins.js";
import { goToTable } from "../places.js";
import { explain } from "../refusals.js";
import { _ } from "../words.js";
import { icon, village } from "./art.js";
import { paint, paintAll } from "./blocks.js";
import { openDialog } from "./dialog.js";
import { roomForm } from "./menu.js";
import { lastName, ownRooms, roomsOf } from "./rooms.js";

const OFFERED_SESSIONS = 2;
const NEEDS_PASSWORD = "464";

let asksPassword = false;

const nameInput = () => /** @type {HTMLInputElement | null} */ (document.getElementById("name"));

/** @param {Child[]} content */
function welcome(...content) {
  return [
    h("div.orb"),
    h(
      "div.welcome",
      {},
      h("h1", {}, icon("hat"), _("Mafia")),
      h("p.tagline", {}, _("Someone in this town is lying. Find them before they find you.")),
      h("div.gate.stack", {}, content),
    ),
    village(),
  ];
}

/** @param {Session} session */
const rooms = (session) => ownRooms(session, (block) => paint(session, block));

/** For someone who is in already. @param {Session} session */
export function home(session) {
  const { view, state } = session;
  return welcome(
    button("table", _("Return to your table"), goToTable, { class: "primary" }),
    state === "present" && [
      !view.you?.bound && rooms(session),
      paintAll(session, view.ways),
      !view.you?.bound && roomForm(session),
    ],
  );
}

/** @param {Session} session @param {string | null} linked */
export function door(session, linked) {
  const isReserved = HIDDEN_CHANNELS.includes(linked?.normalize("NFKC").toLowerCase() ?? "");
  const room = isReserved ? null : linked;
  const reserved = _("The name {room} is reserved for the game itself, so no room can have it.", {
    room: linked,
  });
  return welcome(
    !linked && rooms(session),
    h(
      "form.stack",
      { onsubmit: submitting((fields) => enter(session, fields)) },
      isReserved && problem(reserved),
      nameField(session),
      admission(session),
      waysIn(session, room),
    ),
    returning(session, room),
  );
}

/** @param {Session} session @param {Ticket} ticket */
function enter(session, ticket) {
  session.enter({ ...ticket, name: ticket.name && nickFor(ticket.name) });
}

/** The server's password, once it has asked for one, and why it turned us away. @param {Session} session */
function admission({ refusal, ticket }) {
  asksPassword ||= refusal?.command === NEEDS_PASSWORD;
  const isWrong = refusal?.command === NEEDS_PASSWORD && ticket.password;
  return [
    asksPassword && field(_("Server password"), { name: "password", type: "password" }),
    refusal && problem(isWrong ? _("That is not the server's password.") : explain(refusal)),
  ];
}

/** @param {Session} session */
function nameField(session) {
  const [input, last] = [nameInput(), lastName(session)];
  const typedName = input?.value ?? "";
  // It comes once the field has the focus, and whoever is about to type another must replace it.
  if (input && typedName === input.defaultValue && typedName !== last) {
    queueMicrotask(() => input.setSelectionRange(0, last.length));
  }
  const name = nickFor(typedName);
  return [
    field(_("Your name"), {
      id: "name",
      pattern: ".*\\S.*",
      name: "name",
      value: last,
      autocomplete: "nickname",
      oninput: session.changed,
    }),
    h(
      "p.offer.hint",
      { role: "status" },
      name !== typedName.normalize("NFC").trim() &&
        _("A name is up to 20 letters and digits. You will play as {name}.", { name }),
    ),
  ];
}

/** @param {Session} session @param {string | null} room */
function waysIn(session, room) {
  const ways = [
    ...(room ? [[room, _("Take a seat in {room}", { room })]] : []),
    ["computers", _("Play now with computers")],
    ["private", _("Open a private room")],
    ["lobby", _("Join the lobby")],
  ];
  const busy = session.state === "entering";
  return ways.map(([value, label], index) => {
    const attributes = { name: "wish", value, "data-key": value, "aria-busy": busy };
    return h(index ? "button" : "button.primary", attributes, label);
  });
}

/** The ways in for someone who has been here before. @param {Session} session @param {string | null} room */
function returning(session, room) {
  const resume = (/** @type {KeptSession} */ { key, name }) =>
    button(`resume ${name}`, _("Continue as {name}", { name }), () =>
      session.enter({ key, wish: room }),
    );
  /** @param {typeof logIn} form @param {string} [wish] */
  const open = (form, wish) => () => {
    session.refusal = null;
    openDialog(() => wayIn(session, form, wish));
  };
  const latest = keptSessions().filter(isWorthOffering).slice(0, OFFERED_SESSIONS);
  return h(
    "div.returning.stack",
    {},
    latest.filter(({ key }) => roomsOf(session, key)).map(resume),
    h(
      "div.others",
      {},
      button("log in", _("Log in"), open(logIn, room ?? "lobby")),
      button("seat key", _("I have a seat key"), open(seatKey)),
    ),
  );
}

/**
 * It stays open, with what was typed, until the server lets us in.
 * @param {Session} session @param {typeof logIn} form @param {string} [wish]
 */
function wayIn(session, form, wish) {
  const { state } = session;
  if (state !== "door" && state !== "entering") return null;
  const { title, fields, action } = form();
  const body = h(
    "form.stack",
    { onsubmit: submitting((given) => enter(session, { ...given, wish })) },
    fields,
    admission(session),
    h("button.primary", { "aria-busy": state === "entering" }, action),
  );
  return { title, body };
}

const logIn = () => ({
  title: _("Log in"),
  action: _("Log in"),
  fields: [
    field(_("Your name"), {
      name: "name",
      value: nameInput()?.value,
      autocomplete: "username",
      autofocus: true,
    }),
    field(_("Password"), {
      name: "accountPassword",
      type: "password",
      autocomplete: "current-password",
    }),
    h(
      "p.hint",
      {},
      _("Nobody needs an account. To make one, choose “Keep this name” in the menu."),
    ),
  ],
});

const seatKey = () => ({
  title: _("I have a seat key"),
  action: _("Take my seat"),
  fields: [
    field(_("Seat key"), { name: "seatKey", autocomplete: "off", autofocus: true }),
    h("p.hint", {}, _("It came with your role. On another device, this page has it in the menu.")),
  ],
});
