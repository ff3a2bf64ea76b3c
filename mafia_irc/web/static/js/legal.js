// What the rules let `me` do now. The moderator has the last word; this decides what is offered.

import { DEAD_CHANNEL, MAFIA_CHANNEL } from "./irc.js";
import { _ } from "./words.js";

export const MIN_SEATS = 5;
const CLAIMS_PER_PLAYER = 30;

export const isBallot = (game) => ["vote", "final_vote", "verdict"].includes(game.phase);
export const isAlive = ({ game }, me) => Boolean(game?.alive.includes(me));
export const mayMove = (table, me) => isAlive(table, me) && !table.game.pause;
export const seatOf = ({ seats }, nick) => seats.find((seat) => seat.nick === nick);
export { seatNumber } from "./table.js";

/** Who must all ask for this phase to end early. */
export function skippers(game) {
  return { day: game.alive, defense: game.accused }[game.phase] ?? [];
}

/** Whom `me` may vote for, or choose tonight. */
export function targets(table, me) {
  if (!mayMove(table, me)) return [];
  const { game, you, rules } = table;
  if (game.phase === "vote" || game.phase === "final_vote") return game.alive;
  if (game.phase !== "night" || game.choiceIsFinal || you.role === "citizen") return [];
  if (you.role === "doctor" && rules.doctor_self) return game.alive;
  return game.alive.filter((nick) => nick !== me && !you.partners.includes(nick));
}

export function isMyMove(table, me) {
  if (!mayMove(table, me)) return false;
  const { game } = table;
  if (isBallot(game)) return !game.votes.has(me);
  if (game.phase === "defense") return game.accused.includes(me) && !game.skips.has(me);
  return targets(table, me).length > 0 && !game.choices.has(me);
}

export function mayClaim(table, me) {
  if (!mayMove(table, me) || whySilent(table, me, table.room)) return false;
  return table.game.claims.filter((claim) => claim.nick === me).length < CLAIMS_PER_PLAYER;
}

/** Why `me` may not speak in that channel, or null if they may. */
export function whySilent(table, me, channel) {
  const { game, rules, you } = table;
  if (!game || channel === DEAD_CHANNEL) return null;
  if (channel === MAFIA_CHANNEL) {
    const open = game.phase === "night" || rules.mafia_talk === "always";
    return open ? null : _("The mafia talk only at night.");
  }
  if (channel !== table.room) return null;
  if (!you) return _("Spectators cannot speak to the living.");
  if (!isAlive(table, me)) return _("The dead cannot speak to the living.");
  if (game.phase === "night") return _("The town is asleep until dawn.");
  if (isBallot(game)) return rules.talk_while_voting ? null : _("No talking during the vote.");
  return skippers(game).includes(me) ? null : _("Only the accused may speak now.");
}
