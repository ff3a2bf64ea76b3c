// How the open page calls its player. It is the same for every role: a neighbour can hear it.

import { thisBrowser } from "../kept/memory.js";

/** @typedef {"sound" | "vibration" | "awake"} Alert */

/** In hertz. @type {Record<string, number[]>} */
const TUNES = { begin: [523, 659, 784], phase: [659, 880], reminder: [880] };
const NOTE_SECONDS = 0.16;
const BUZZ_MS = 120;

/** @type {AudioContext | undefined} */
let audio;
/** @type {Promise<WakeLockSentinel | void> | null} */
let lock = null;
let isAwakeWanted = false;

/** @param {Alert} alert */
export const isOn = (alert) => thisBrowser.get(alert) !== false;

/** @param {Alert} alert @param {boolean} on */
export const turn = (alert, on) => thisBrowser.set(alert, on);

/** @param {string} why */
export function ring(why) {
  const tune = TUNES[why] ?? TUNES.reminder;
  if (isOn("sound")) tune.forEach(play);
  if (isOn("vibration") && audio) navigator.vibrate?.(tune.flatMap(() => [BUZZ_MS, BUZZ_MS]));
}

/** @param {number} frequency @param {number} index */
function play(frequency, index) {
  // A suspended context would keep the note, and play it at the next tap.
  if (audio?.state !== "running") return;
  const start = audio.currentTime + index * NOTE_SECONDS;
  const [note, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
  volume.gain.setValueAtTime(0.2, start);
  volume.gain.exponentialRampToValueAtTime(0.001, start + 3 * NOTE_SECONDS);
  note.connect(volume).connect(audio.destination);
  note.start(start);
  note.stop(start + 3 * NOTE_SECONDS);
}

/** @param {boolean} isWanted */
export function keepAwake(isWanted) {
  isAwakeWanted = isWanted;
  if (isWanted && !document.hidden) {
    // It is refused on a low battery, and missing over plain HTTP.
    lock ??= navigator.wakeLock?.request("screen").catch(() => {});
  } else {
    lock?.then((held) => held?.release());
    lock = null;
  }
}

// A browser takes the lock from a hidden page, and lets none sound or vibrate before a tap.
document.addEventListener("visibilitychange", () => keepAwake(isAwakeWanted));
for (const gesture of ["click", "submit"]) {
  document.addEventListener(gesture, () => {
    audio ??= new AudioContext();
    audio.resume();
  });
}
