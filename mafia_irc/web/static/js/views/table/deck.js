// The roles in play, in brief and with what each does.

import { h } from "../../dom.js";
import { cardsOf, roleColour, roleOf } from "../../game/roles.js";
import { cardName } from "../../narration.js";
import { _ } from "../../words.js";
import { roleIcon } from "../art.js";

/** Between games, what would be dealt to those who are seated, or to the fewest that can play. */
export function deckAt({ deck, game, rules, seats }) {
  return game ? deck : rules?.roles[Math.max(seats.length, rules.fewest)];
}

export function deckInBrief(deck) {
  return h(
    "ul.deck",
    { "aria-label": _("The deck") },
    cardsOf(deck).map((card) =>
      h(`li.chip.${roleColour(card[0])}`, {}, roleIcon(card[0]), cardName(card)),
    ),
  );
}

export function deckInFull(deck) {
  return h(
    "ul.roles",
    {},
    cardsOf(deck).map(([role, count]) =>
      h(
        `li.${roleColour(role)}`,
        {},
        roleIcon(role),
        h("span", {}, h("b", {}, cardName([role, count])), " ", _(roleOf(role).card)),
      ),
    ),
  );
}
