// What this player thinks of the others. It never leaves the tab.

import { thisTab } from "./memory.js";
import { gameOf } from "./preferences.js";

export const TRUSTED = "+";
export const SUSPECT = "?";

/** @type {{game?: string, marks: Record<number, string | undefined>}} */
let kept = thisTab.get("marks") ?? { marks: {} };

/** @param {View} view */
const marksIn = (view) => (kept.game === gameOf(view) ? kept.marks : {});

/** TRUSTED, SUSPECT, a guessed role, or nothing. @param {View} view @param {number} seat */
export const markOf = (view, seat) => marksIn(view)[seat];

/** @param {View} view @param {number} seat @param {string | undefined} mark */
export function setMark(view, seat, mark) {
  kept = { game: gameOf(view), marks: { ...marksIn(view), [seat]: mark } };
  thisTab.set("marks", kept);
}
