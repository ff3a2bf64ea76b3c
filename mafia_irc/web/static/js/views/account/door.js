// The first screen's ways in for someone who has been here before.

import { button, h, submitting } from "../../dom.js";
import { keptSeats } from "../../memory.js";
import { _ } from "../../words.js";

export function doorExtras(session) {
  const password = () => document.querySelector("#door [name=password]")?.value;
  const comeBack = (seat) => session.connect({ ...seat, password: password() });
  return h(
    "div.stack",
    {},
    keptSeats().map((seat) =>
      button(`seat ${seat.name}`, _("Back to your game as {name}", seat), () => comeBack(seat)),
    ),
    session.refusal?.command === "433" &&
      h(
        "form.row",
        { onsubmit: submitting(({ key }) => comeBack({ ...session.ticket, key })) },
        h(
          "label",
          {},
          _("Seat key, if that is you in a running game"),
          h("input", { name: "key" }),
        ),
        h("button", {}, _("Go")),
      ),
  );
}
