// One player: your mark on them, what they have claimed and voted, and what you can do about them.

import { button, h } from "../../dom.js";
import { SUSPECT, TRUSTED, markOf, setMark } from "../../game/marks.js";
import { picks } from "../../game/offers.js";
import { cardsOf, roleColour, roleName } from "../../game/roles.js";
import { ballot, ballotName, claim } from "../../narration.js";
import { secretsHidden } from "../../preferences.js";
import { seatOf } from "../../table.js";
import { _ } from "../../words.js";
import { roleIcon } from "../art.js";
import { closeDialog, openDialog } from "../dialog.js";
import { hostQuestion, kickQuestion } from "./questions.js";

function marks(table, nick) {
  const current = markOf(table, nick);
  const offer = (mark, label) => {
    const choose = () => {
      setMark(table, nick, mark === current ? null : mark);
      closeDialog();
    };
    return button(mark, label, choose, { "aria-pressed": mark === current });
  };
  return [
    h("p.hint", {}, _("Mark this player. Only you see your marks.")),
    h("div.grid", {}, offer(TRUSTED, _("Trusted")), offer(SUSPECT, _("Suspect"))),
    h(
      "div.chips",
      { role: "group", "aria-label": _("Guess a role") },
      cardsOf(table.deck).map(([role]) =>
        h(`span.${roleColour(role)}`, {}, offer(role, [roleIcon(role), `${roleName(role)}?`])),
      ),
    ),
  ];
}

function record({ claims, history }, nick) {
  const said = claims.filter((each) => [each.nick, each.target].includes(nick)).map(claim);
  const voted = history
    .filter(({ votes }) => Object.hasOwn(votes, nick))
    .map((each) => `${ballotName(each)} → ${ballot(each.votes[nick])}`);
  const lines = [...new Set(said), ...voted];
  return (
    lines.length > 0 &&
    h(
      "ul.lines",
      {},
      lines.map((line) => h("li", {}, line)),
    )
  );
}

/** Handing over and removing, where the server would take them. */
export function powersOver(table, name) {
  const offer = (command, label, question) =>
    picks(table, command).includes(name) &&
    button(command, label, () => openDialog(question(name)), { "aria-label": `${label}: ${name}` });
  return [
    offer("host", _("Make host"), hostQuestion),
    offer("kick", _("Remove"), kickQuestion),
  ].filter(Boolean);
}

export const playerSheet = (nick) => (session) => {
  const { table, me } = session;
  const { game } = table;
  if (!seatOf(table, nick)) return null;
  const powers = powersOver(table, nick);
  const parts = [
    game && nick !== me && !secretsHidden && marks(table, nick),
    game && record(game, nick),
    powers.length > 0 && h("div.row", {}, powers),
  ];
  const nothing = h("p.hint", {}, _("Claims and votes will be listed here."));
  return { title: nick, body: h("div.stack", {}, parts.some(Boolean) ? parts : nothing) };
};
