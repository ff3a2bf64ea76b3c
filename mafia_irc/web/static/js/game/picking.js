// What a tap on a seat means now, and the pick that waits to be confirmed.

import { secretsHidden } from "../preferences.js";
import { seatNumber } from "../table.js";
import { choiceOf, isFinal, openChoices, picks } from "./offers.js";

let held = { moment: null };

/** Changes whenever a tap that is already on its way could come to mean something else. */
export function moment({ table, me }) {
  const { room, game, ending } = table;
  if (!game) return `${room} ${ending?.game}`;
  const open = openChoices(table);
  const made = open.length > 1 && open.filter((command) => choiceOf(table, me, command));
  return `${room} ${game.day} ${game.phase} ${made}`;
}

function current(session) {
  if (held.moment !== moment(session)) held = { moment: moment(session) };
  return held;
}

/** "vote", "kill" or "act", or nothing if no seat can be picked. */
export function pickCommand(session) {
  const { table, me } = session;
  if (picks(table, "vote").length) return "vote";
  if (secretsHidden) return null;
  const open = openChoices(table);
  const { command } = current(session);
  if (open.includes(command)) return command;
  return open.find((each) => !choiceOf(table, me, each)) ?? open.at(-1);
}

/** For someone with two choices a night. */
export function turnTo(session, command) {
  Object.assign(current(session), { command, nick: null });
}

/** Whom this player has picked for good, but not yet confirmed. */
export function unconfirmed(session) {
  const { nick } = current(session);
  return picks(session.table, pickCommand(session)).includes(nick) ? nick : null;
}

export function pick(session, nick) {
  const command = pickCommand(session);
  if (isFinal(session.table, command)) Object.assign(current(session), { command, nick });
  else session.command(command, seatNumber(session.table, nick));
}

export function confirmPick(session) {
  session.command(pickCommand(session), seatNumber(session.table, unconfirmed(session)));
  cancelPick();
}

export function cancelPick() {
  held.nick = null;
}
