// A finished game: who everyone was, who won, and how it happened.

import { h } from "../../dom.js";
import { roleColour } from "../../game/roles.js";
import { causeName } from "../../narration.js";
import { _ } from "../../words.js";
import { portrait } from "../art.js";
import { nameplate, roleTag, tag } from "../table/tags.js";
import { story } from "./story.js";

function unmasked({ roles, winners, story }, me, player, index) {
  const { nick, computer } = player;
  const role = roles.get(nick);
  const fate = story.flatMap(({ deaths }) => deaths).find((death) => death.nick === nick);
  return h(
    "li",
    { "data-key": nick, "data-nick": nick },
    h(
      `div.unmasked.${roleColour(role)}`,
      { "data-me": nick === me },
      portrait(index, { computer, asleep: Boolean(fate) }),
      nameplate(player),
      h(
        "span.tags",
        {},
        roleTag(role),
        nick === me && tag("you", _("you")),
        winners.includes(nick) && tag("won", _("won")),
        fate && tag("plain", causeName(fate.cause)),
      ),
    ),
  );
}

/** `game` is {winners, roles: Map, story}, with its `seats` if they are known. */
export function gameRecord(game, me) {
  const seats =
    game.seats ??
    [...game.roles.keys()].map((nick) => ({ nick, computer: nick.endsWith("[bot]") }));
  return [
    h(
      "ul.cast",
      { "aria-label": _("Seats") },
      seats.map((player, index) => unmasked(game, me, player, index)),
    ),
    story(game),
  ];
}
