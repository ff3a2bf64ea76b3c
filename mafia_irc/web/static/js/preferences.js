// What the player has chosen to see.

import { thisTab } from "./memory.js";

/** @type {{hidden?: boolean, dismissed?: number}} */
let chosen = thisTab.get("preferences") ?? {};

/** @param {typeof chosen} change */
export function prefer(change) {
  chosen = { ...chosen, ...change };
  thisTab.set("preferences", chosen);
}

/** Whether the role, and all that would give it away, is kept from a neighbour. @param {View} view */
export const isHiding = (view) => Boolean(chosen.hidden && view.card);

/** The last game's ending, unless it was dismissed. @param {View} view */
export const openEnding = ({ ending }) => (ending?.game === chosen.dismissed ? undefined : ending);
