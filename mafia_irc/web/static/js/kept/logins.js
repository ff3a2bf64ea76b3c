// The keys that this browser can come back with, and the cookie that keeps an account's in Safari.

import { request } from "../link/carriers.js";
import { thisBrowser } from "./memory.js";

const DAY_MS = 24 * 60 * 60 * 1000;
const KEY_LIFETIME_MS = 90 * DAY_MS;
const KEPT_SESSIONS = 8;
const COOKIE = "login/kept";

const cookie = new URLSearchParams(await request(COOKIE).catch(() => ""));
/** The key in the cookie, and whether this page has renewed it. */
let [copied, isRenewed] = [cookie.get("key"), false];

/** @param {Record<string, string>} login */
function copy(login) {
  [copied, isRenewed] = [login.key, true];
  const body = String(new URLSearchParams(login));
  request(COOKIE, { method: "POST", body, keepalive: true }).catch(() => (isRenewed = false));
}

/** What a new tab can go on with, the latest first. */
export function keptSessions() {
  /** @type {KeptSession[]} */
  const stored = thisBrowser.get("sessions") ?? [];
  const name = cookie.get("name");
  if (copied && name && copied === cookie.get("key") && !stored.some(({ key }) => key === copied)) {
    stored.push({ key: copied, name, account: name, used: Date.now() });
  }
  return stored.filter(({ used }) => Date.now() - used < KEY_LIFETIME_MS);
}

/**
 * An older guest's key is worth trying, for a private room's sake, but not worth offering.
 * @param {KeptSession} session
 */
export const isWorthOffering = ({ name, account, used }) =>
  name && (account || Date.now() - used < DAY_MS);

/** @param {Omit<KeptSession, "used">} session */
export function keepSession({ key, name, account }) {
  if (account && !(key === copied && isRenewed)) copy({ key, name: account });
  else if (!account && key === copied) copy({});
  const others = keptSessions().filter((other) => other.key !== key && other.name !== name);
  const sessions = [{ key, name, account, used: Date.now() }, ...others];
  thisBrowser.set("sessions", sessions.slice(0, KEPT_SESSIONS));
}

/** @param {(session: KeptSession) => boolean} isOver */
export function forgetSessions(isOver) {
  const sessions = keptSessions();
  if (sessions.some((session) => isOver(session) && session.key === copied)) copy({});
  thisBrowser.set(
    "sessions",
    sessions.filter((session) => !isOver(session)),
  );
}

/** They have been erased. @param {string} name @param {string | undefined} key */
export function forgetPerson(name, key) {
  forgetSessions((kept) => kept.key === key || kept.name === name);
}

/** It has been erased, though the key may still own a room. @param {string} key */
export function forgetName(key) {
  const sessions = keptSessions().map((kept) => (kept.key === key ? { ...kept, name: "" } : kept));
  thisBrowser.set("sessions", sessions);
}
