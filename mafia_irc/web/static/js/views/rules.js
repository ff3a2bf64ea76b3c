// How to play, by this table's rules.

import { h } from "../dom.js";
import { ROLES } from "../game/roles.js";
import { rulesTitle } from "../narration.js";
import { _ } from "../words.js";
import { tabbed } from "./dialog.js";
import { deckAt, deckInFull } from "./table/deck.js";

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

export function rules({ table }) {
  const { rules: set } = table;
  if (!set) return null;
  const overview = () => [
    h("h3", {}, `${_("Rules")}: ${rulesTitle(set.name)}`),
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
  ];
  const body = tabbed("rules", [
    [_("A round"), overview],
    [_("Deck"), () => deckInFull(deckAt(table))],
    [_("All roles"), () => deckInFull(Object.fromEntries(ROLES.map(({ id }) => [id, 1])))],
  ]);
  return { title: _("How to play"), body, tall: true };
}
