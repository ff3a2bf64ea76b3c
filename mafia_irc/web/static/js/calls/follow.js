// Keeps the calls in step with the session.

import { isOn, keepAwake, ring } from "./alerts.js";
import { isPushOn, subscribe, unsubscribe } from "./push.js";

/** The server may not have this browser's subscription: a new password, for one, drops it. */
let isDue = true;

/** Before the session takes the message in. @param {Session} session @param {Message} message */
export function hearCalls({ account }, { tags, event, from }) {
  const why = from && tags.get("mafia-irc/call");
  if (why) ring(why);
  if (event?.type !== "session" && event?.type !== "account") return;
  isDue = true;
  // Whoever uses this browser next may be someone else.
  if (event.type === "account" && account && !event.name && isPushOn()) unsubscribe();
}

/** @param {Session} session */
export function followCalls({ state, view }) {
  keepAwake(state !== "door" && Boolean(view.clock?.live) && isOn("awake"));
  if (state !== "present" || !isDue) return;
  isDue = false;
  if (isPushOn()) subscribe().catch(() => {}); // it is tried again at the next visit
}
