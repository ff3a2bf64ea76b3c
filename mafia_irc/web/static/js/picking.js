// What a tap on a seat means now, and the seats that wait for a second one or to be confirmed.

import { coverIn, noteSent } from "./holding.js";
import { isHeld, isHiding } from "./kept/preferences.js";

/** @type {{moment?: string, turnedTo?: string, seats: number[], isAsking?: boolean, isBarred?: boolean}} */
let held = { seats: [] };

/** @param {View} view */
export function picksIn(view) {
  const cover = isHeld(view) && coverIn(view);
  return cover ? [cover] : (view.picks ?? []).filter(({ secret }) => !(secret && isHiding(view)));
}

/** Changes whenever a tap that is already on its way could come to mean something else. @param {View} view */
export function moment(view) {
  const picks = picksIn(view);
  const open = picks.map(({ run, due }) => [run, picks.length > 1 && due]);
  return `${view.table?.room} ${view.you?.turn} ${open}`;
}

/** @param {View} view */
function current(view) {
  if (held.moment !== moment(view)) held = { moment: moment(view), seats: [] };
  return held;
}

/** @param {View} view */
export function activePick(view) {
  const picks = picksIn(view);
  const { turnedTo } = current(view);
  return (
    picks.find(({ run }) => run === turnedTo) ??
    picks.find(({ due, idle }) => due && !idle) ??
    picks.findLast(({ undo, idle }) => undo && !idle) ??
    picks.findLast(({ idle }) => !idle)
  );
}

/** The seats that are picked and not yet sent. @param {View} view */
export function heldSeats(view) {
  const among = activePick(view)?.among ?? [];
  return current(view).seats.filter((seat) => among.includes(seat));
}

/** Whether a whole pick waits to be confirmed. @param {View} view */
export const isAsking = (view) =>
  Boolean(current(view).isAsking) && heldSeats(view).length === (activePick(view)?.takes ?? 0);

/** Whether the last tap was on a seat that only the cover offers. @param {View} view */
export const isBarred = (view) => Boolean(current(view).isBarred);

/** @param {Session} session @param {SeatPick} pick */
export function turnTo(session, pick) {
  Object.assign(current(session.view), { turnedTo: pick.run, seats: [], isAsking: false });
  if (!pick.takes) complete(session, pick);
}

/** @param {Session} session @param {SeatPick} pick @param {number} seat */
export function pickSeat(session, pick, seat) {
  const earlier = isAsking(session.view) ? [] : heldSeats(session.view);
  held.isBarred = pick.covers?.among?.includes(seat) === false;
  if (held.isBarred) return;
  const seats = earlier.includes(seat) ? [] : [...earlier, seat];
  Object.assign(held, { turnedTo: pick.run, seats, isAsking: false });
  if (seats.length === pick.takes) complete(session, pick);
}

/** @param {Session} session @param {SeatPick} pick */
function complete(session, pick) {
  if (pick.final) held.isAsking = true;
  else confirmPick(session, pick);
}

/** @param {Session} session @param {SeatPick} pick */
export function confirmPick(session, pick) {
  const { run } = pick.covers ?? pick;
  if (run) session.command([run, ...heldSeats(session.view).map((seat) => seat + 1)].join(" "));
  if (pick.covers) noteSent(session.view, run);
  held = { ...held, seats: [], isAsking: false, turnedTo: pick.idle ? undefined : pick.run };
}

/** The next tap is for the same power as before. @param {Session} session @param {string} undo */
export function takeBack(session, undo) {
  current(session.view).turnedTo = activePick(session.view)?.run;
  session.command(undo);
}

export function cancelPick() {
  held = { moment: held.moment, seats: [] };
}
