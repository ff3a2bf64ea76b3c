// What this player thinks of the others. It never leaves the tab.

import { thisTab } from "../memory.js";

export const TRUSTED = "+";
export const SUSPECT = "?";

let kept = thisTab.get("marks");

const gameAt = ({ room, seats }) => [room, ...seats.map(({ nick }) => nick)].join(" ");
const marksAt = (table) => new Map(kept?.game === gameAt(table) ? kept.marks : []);

/** TRUSTED, SUSPECT, a guessed role, or nothing. */
export const markOf = (table, nick) => marksAt(table).get(nick);

export function setMark(table, nick, mark) {
  kept = { game: gameAt(table), marks: [...marksAt(table).set(nick, mark)] };
  thisTab.set("marks", kept);
}

export function forgetMarks() {
  if (kept) thisTab.set("marks", (kept = null));
}
