// The menu's part about oneself.

import { button, h } from "../../dom.js";
import { secretsHidden } from "../../preferences.js";
import { _ } from "../../words.js";

export function accountMenu(session) {
  const { table, me, ticket } = session;
  return [
    !table.game?.alive.includes(me) && button("quit", _("Sign out"), () => session.quit()),
    ticket.key &&
      !secretsHidden &&
      h(
        "p.hint",
        {},
        _("To take your seat on another device, use your name and this key:"),
        " ",
        h("code", {}, ticket.key),
      ),
  ];
}
