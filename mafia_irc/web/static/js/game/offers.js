// Reads the server's `legal` event. What it does not name is not offered.

import { isBallot } from "../table.js";
import { roleOf } from "./roles.js";

export const may = ({ legal }, command) => legal.commands.includes(command);
export const picks = ({ legal }, command) => legal.picks[command] ?? [];
export const isFinal = ({ legal }, command) => legal.final.includes(command);

/** Why this player may not speak in that channel, or nothing if they may. */
export const whySilent = ({ legal }, channel) => legal.speak[channel]?.text;

/** Tonight's choices that can still be made. The server takes either word for a single power. */
export function openChoices(table) {
  const { side, effect } = roleOf(table.you?.role);
  const own = [side === "mafia" && "kill", effect && "act"];
  return own.filter((command) => picks(table, command).length);
}

export const commandOf = ({ power }) => (power === "attack" ? "kill" : "act");

/** The `acted` event that stands for `nick`'s use of `command` tonight. */
export const choiceOf = ({ game }, nick, command) =>
  game.choices.find((choice) => choice.actor === nick && commandOf(choice) === command);

export function isMyMove(table, me) {
  const { game } = table;
  if (isBallot(game)) return may(table, "abstain") && !game.votes.has(me);
  if (game.phase === "defense") return may(table, "skip");
  return openChoices(table).some((command) => !choiceOf(table, me, command));
}
