// What a player reasons from: the deck, every claim, and the earlier days' votes.

import { button, h } from "../../dom.js";
import { ballotName, claim } from "../../narration.js";
import { _ } from "../../words.js";
import { openDialog, tabbed } from "../dialog.js";
import { deckAt, deckInBrief, deckInFull } from "./deck.js";
import { playerSheet } from "./player.js";
import { markTag, shortName } from "./tags.js";
import { tally } from "./tally.js";

function claims({ claims }) {
  const sentences = [...new Set(claims.map(claim).reverse())];
  return sentences.length
    ? h(
        "ul.lines",
        {},
        sentences.map((sentence) => h("li", {}, sentence)),
      )
    : h("p.hint", {}, _("Nobody has claimed a role."));
}

function votes({ history }) {
  const tallies = history.map((each) => tally(ballotName(each), each.votes)).filter(Boolean);
  return tallies.length
    ? h(
        "ul.lines",
        {},
        tallies.reverse().map((each) => h("li", {}, each)),
      )
    : h("p.hint", {}, _("Votes are kept here once they close."));
}

function players(table) {
  const open = ({ nick }) =>
    button(nick, [shortName(nick), markTag(table, nick)], () => openDialog(playerSheet(nick)));
  return [
    h("p.hint", {}, _("Pick a player to mark. Only you see your marks.")),
    h("div.grid", {}, table.seats.map(open)),
  ];
}

export function notesDialog({ table }) {
  const { game, deck } = table;
  if (!game) return null;
  const body = tabbed("notes", [
    [_("Deck"), () => deckInFull(deck)],
    [_("Claims"), () => claims(game)],
    [_("Votes"), () => votes(game)],
    [_("Marks"), () => players(table)],
  ]);
  return { title: _("Notes"), body, tall: true };
}

/** Under the seats, as far as the screen has room. */
export function notes({ table }) {
  const { game } = table;
  if (!table.room) return null;
  const part = (title, content) => h("section", {}, h("h3", {}, title), content);
  return [
    deckInBrief(deckAt(table)),
    game &&
      game.claims.length + game.history.length > 0 &&
      h("div.notes", {}, part(_("Claims"), claims(game)), part(_("Votes"), votes(game))),
  ];
}
