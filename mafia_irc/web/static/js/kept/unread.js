// How far this browser's player has read in each slow game. Times are the server's.

import { thisBrowser } from "./memory.js";

const GAMES_KEPT = 20;

/** @typedef {{id: string, read: number, received: number}} Place */

/** @returns {Place[]} */
const places = () => thisBrowser.get("places") ?? [];

/**
 * The server knows what any device was sent, and only a browser what was looked at.
 * @param {string} id @param {number} sent the time of the last line that any device had been sent
 */
export function placeIn(id, sent) {
  const own = places().find((place) => place.id === id);
  return own && sent <= own.received ? own.read : sent;
}

/** @param {Place} place */
export function keepPlace(place) {
  const others = places().filter(({ id }) => id !== place.id);
  thisBrowser.set("places", [place, ...others].slice(0, GAMES_KEPT));
}
