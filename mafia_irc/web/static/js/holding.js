// Around one table, a role shows only while its card is held down, and at night every phone asks
// the same question in the same way.

import { thisTab } from "./kept/memory.js";

const KEYS = [" ", "Enter"];

/** Whether a finger or a key is down on the card. */
export let isPeeking = false;

/** The commands that were confirmed tonight. @type {{turn?: string, sent: string[]}} */
let night = thisTab.get("night") ?? { sent: [] };

/** @param {View} view */
const sentIn = (view) => (night.turn === view.you?.turn ? night.sent : []);

/** @param {() => void} redraw */
export function followHolding(redraw) {
  /** @param {boolean} isDown */
  const set = (isDown) => {
    if (isDown !== isPeeking) redraw();
    isPeeking = isDown;
  };
  /** @param {Event} event */
  const isOnCard = ({ target }) => target instanceof Element && target.closest("[data-hold]");
  addEventListener("pointerdown", (event) => isOnCard(event) && set(true));
  addEventListener("keydown", (event) => isOnCard(event) && KEYS.includes(event.key) && set(true));
  addEventListener("contextmenu", (event) => isOnCard(event) && event.preventDefault());
  for (const name of ["pointerup", "pointercancel", "keyup", "blur"]) {
    addEventListener(name, () => set(false));
  }
}

/**
 * The pick that everyone is shown, over their own. With none of their own, it sends nothing.
 * @param {View} view @returns {SeatPick | undefined}
 */
export function coverIn(view) {
  const [cover, sent] = [view.prompt?.cover, sentIn(view)];
  const open = (view.picks ?? []).filter(({ run, takes }) => takes && !sent.includes(run));
  const own = open.find(({ due }) => due);
  if (!cover || (sent.length && !own)) return;
  const { run = "", among = cover.among, takes = 1 } = own ?? open[0] ?? {};
  return { ...cover, takes, covers: { run, among } };
}

/** @param {View} view @param {string} run */
export function noteSent(view, run) {
  night = { turn: view.you?.turn, sent: [...sentIn(view), run] };
  thisTab.set("night", night);
}
