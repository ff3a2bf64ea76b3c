// How to play, by this table's rules.

import { button, h } from "../dom.js";
import { ROLES, roleName } from "../narration.js";
import { _ } from "../words.js";
import { icon } from "./art.js";
import { roleGoal } from "./role.js";

const BUILT_IN = ["classic", "trial"];

function round(set) {
  return [
    _("Talk for {seconds} seconds, then vote on whom to accuse.", { seconds: set.day }),
    set.defense > 0 && _("The accused get {seconds} seconds to answer.", { seconds: set.defense }),
    set.decision === "verdict"
      ? _("The accused is executed if more than half say guilty.")
      : _("Vote again. Whoever gets the most votes is executed."),
    set.mafia_choice === "first"
      ? _("At night the mafia attack. The first of them to choose decides.")
      : _("At night the mafia attack, if more than half of them agree on whom."),
  ].filter(Boolean);
}

export function rules(session) {
  const { rules: set, host, game } = session.table;
  if (!set) return null;
  const choice = (name) =>
    button(name, name, () => session.command("rules", name), { "aria-pressed": name === set.name });
  const body = h(
    "div.stack",
    {},
    h(
      "p",
      {},
      _("The town wins when no mafia are left. The mafia win when they are as many as the rest."),
    ),
    h(
      "ol",
      {},
      round(set).map((step) => h("li", {}, step)),
    ),
    h(
      "ul.roles",
      {},
      ROLES.map((role) =>
        h(
          `li.as-${role}`,
          {},
          icon(role),
          h("span", {}, h("b", {}, roleName(role)), " ", roleGoal(role)),
        ),
      ),
    ),
    host === session.me &&
      !game &&
      h(
        "div.choices",
        { role: "group", "aria-label": _("Rules") },
        h("span", {}, _("Rules")),
        [...new Set([...BUILT_IN, set.name])].map(choice),
      ),
  );
  return { title: _("How to play"), body };
}
