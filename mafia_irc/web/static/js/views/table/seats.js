// The players. A seat that you may pick is a button; any other opens what is known of its player.

import { button, h } from "../../dom.js";
import { choiceOf, may, picks } from "../../game/offers.js";
import { pick, pickCommand, unconfirmed } from "../../game/picking.js";
import { powerName } from "../../narration.js";
import { isBallot, weightOf } from "../../table.js";
import { _ } from "../../words.js";
import { icon, portrait } from "../art.js";
import { openDialog } from "../dialog.js";
import { playerSheet } from "./player.js";
import { ballotTag, gameTags, lobbyTags, nameplate } from "./tags.js";

function votesAgainst(game, nick) {
  return weightOf(game, game.phase === "verdict" && game.accused.includes(nick) ? true : nick);
}

function myPick(session, command) {
  const { table, me } = session;
  if (table.game && isBallot(table.game)) return table.game.votes.get(me);
  return command && (unconfirmed(session) ?? choiceOf(table, me, command)?.target);
}

function pickLabel({ you }, command) {
  if (command === "vote") return _("Vote for");
  return powerName(command === "kill" ? "attack" : you.role);
}

function face({ table, me }, player, index) {
  const { game } = table;
  const { nick } = player;
  const dead = Boolean(game) && !game.alive.includes(nick);
  const count = game ? votesAgainst(game, nick) : 0;
  const computer = player.computer || game?.computers.has(nick);
  return [
    h("span.number", { "aria-hidden": true }, nick === me ? _("you") : String(index + 1)),
    portrait(index, { computer, dead, asleep: game?.phase === "night" }),
    nameplate(player),
    nick === me && h("span.unseen", {}, ` (${_("you")})`),
    count > 0 && h("span.count", {}, h("span.unseen", {}, ` ${_("votes:")} `), String(count)),
    game?.skips.has(nick) && h("span.done", {}, icon("done"), h("span.unseen", {}, _("done"))),
    h("span.tags", {}, game ? gameTags(table, me, player) : lobbyTags(table, player)),
    game && isBallot(game) && !dead && ballotTag(game.votes.get(nick)),
  ];
}

function seat(session, player, index) {
  const { table, me } = session;
  const { game } = table;
  const { nick } = player;
  const command = game && pickCommand(session);
  const picked = myPick(session, command) === nick;
  const state = {
    class: "seat",
    "data-me": nick === me,
    "data-dead": Boolean(game) && !game.alive.includes(nick),
    "data-picked": picked,
    "data-accused": Boolean(game?.accused.includes(nick)),
  };
  const content = face(session, player, index);
  const card = picks(table, command).includes(nick)
    ? button(
        `${game.phase} ${nick}`,
        [h("span.unseen", {}, `${pickLabel(table, command)} `), content],
        () => pick(session, nick),
        { ...state, "aria-pressed": picked, "aria-busy": session.isPending(command, index + 1) },
      )
    : h("div", state, content);
  const about = button("about", icon("notes"), () => openDialog(playerSheet(nick)), {
    class: "about",
    "aria-label": _("About {name}", { name: nick }),
  });
  return h("li", { "data-key": nick, "data-nick": nick }, card, about);
}

function emptySeats(session) {
  const { table } = session;
  const add = () => session.command("fill", table.seats.length + 1);
  return Array.from({ length: table.rules?.seats - table.seats.length }, (_unused, index) =>
    h(
      "li.vacancy",
      {},
      index === 0 && may(table, "fill")
        ? button("add", [icon("plus"), _("Add a computer")], add, { class: "seat empty" })
        : h("div.seat.empty", {}, _("Free seat")),
    ),
  );
}

export function seats(session) {
  const { table } = session;
  if (!table.room) return null;
  return h(
    "ul.seats",
    { "aria-label": _("Seats") },
    table.seats.map((player, index) => seat(session, player, index)),
    !table.game && emptySeats(session),
  );
}
