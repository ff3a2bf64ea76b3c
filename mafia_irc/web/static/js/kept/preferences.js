// What the player has chosen to see.

import { thisTab } from "./memory.js";

/** @type {{hidden?: boolean, inView?: string, dismissed?: number, stays?: boolean}} */
let chosen = thisTab.get("preferences") ?? {};

/** @param {typeof chosen} change */
export function prefer(change) {
  chosen = { ...chosen, ...change };
  thisTab.set("preferences", chosen);
}

/** A turn begins with its game's number. @param {View} view */
export const gameOf = (view) => view.you?.turn.split(".")[0];

/** Whether the role shows only while it is held down. @param {View} view */
export const isHeld = (view) => Boolean(view.card?.held) && chosen.inView !== gameOf(view);

/** Whether the role, and all that would give it away, is kept from a neighbour. @param {View} view */
export const isHiding = (view) =>
  view.card?.held ? isHeld(view) : Boolean(chosen.hidden && view.card);

/** A role that is held by the rules is in view for one game at most. @param {View} view @param {boolean} hidden */
export function hideRole(view, hidden) {
  prefer(view.card?.held ? { inView: hidden ? undefined : gameOf(view) } : { hidden });
}

export const staysInMessenger = () => chosen.stays;

/** The last game's ending, unless it was dismissed. @param {View} view */
export const openEnding = ({ ending }) => (ending?.game === chosen.dismissed ? undefined : ending);
