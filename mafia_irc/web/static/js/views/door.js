// The first screen: a name, and you are at a table.

import { button, h, holdEnterWhileComposing, submitting } from "../dom.js";
import { keptSeats, thisBrowser } from "../memory.js";
import { explain } from "../refusals.js";
import { _ } from "../words.js";
import { icon, village } from "./art.js";

const rememberedName = thisBrowser.get("name");
let askPassword = false;

function field(label, attributes) {
  const plain = { autocapitalize: "off", spellcheck: "false", onkeydown: holdEnterWhileComposing };
  return h(
    "label",
    { "data-key": attributes.name },
    label,
    h("input", { ...plain, ...attributes }),
  );
}

export function door(session, room) {
  const { refusal, ticket } = session;
  askPassword ||= refusal?.command === "464";
  const enter = ({ name, password, key }) => {
    // IRC names hold no spaces, and people's do.
    const nick = name.trim().replace(/\s+/g, "_");
    thisBrowser.set("name", nick);
    session.enter({ name: nick, room, password, key: key?.trim() || null });
  };
  const comeBack = (seat) => {
    const password = document.querySelector("#door [name=password]")?.value;
    session.enter({ name: seat.name, room: seat.room, key: seat.key, password });
  };
  const wrongPassword = refusal?.command === "464" && ticket.password;
  return [
    h("div.orb"),
    h(
      "div.welcome",
      {},
      h("h1", {}, icon("mafia"), _("Mafia")),
      h("p.tagline", {}, _("Someone in this town is lying. Find them before they find you.")),
      h(
        "form.stack",
        { onsubmit: submitting(enter) },
        field(_("Your name"), {
          id: "name",
          pattern: ".*\\S.*",
          name: "name",
          value: rememberedName,
          required: true,
          autocomplete: "nickname",
        }),
        askPassword &&
          field(_("Server password"), { name: "password", type: "password", required: true }),
        refusal &&
          h(
            "p.problem",
            { role: "alert" },
            wrongPassword ? _("That is not the password.") : explain(refusal),
          ),
        refusal?.command === "433" &&
          field(_("Seat key, if that is you in a running game"), {
            name: "key",
            autocomplete: "off",
          }),
        h(
          "button.primary",
          { "aria-busy": session.state === "entering" },
          room ? _("Take a seat in {room}", { room }) : _("Take a seat"),
        ),
        keptSeats().map((seat) =>
          button(`seat ${seat.name}`, _("Back to your game as {name}", seat), () => comeBack(seat)),
        ),
      ),
      h("p.hint", {}, _("No account needed. Play with friends, or alone with computer players.")),
    ),
    village(),
  ];
}
