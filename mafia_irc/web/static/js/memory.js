// What outlives a reload. Each tab is its own player, so who you are is kept per tab.

const DAY_MS = 24 * 60 * 60 * 1000;
const KEY_LIFETIME_MS = 90 * DAY_MS;
const KEPT_SESSIONS = 8;

/** @param {"sessionStorage" | "localStorage"} storageName */
function shelf(storageName) {
  // Storage throws when it is blocked or full. The game is still playable without it.
  const attempt = (/** @type {(storage: Storage) => any} */ use) => {
    try {
      return use(window[storageName]);
    } catch {
      return null;
    }
  };
  return {
    /** @param {string} name */
    get: (name) => attempt((storage) => JSON.parse(storage.getItem(`mafia.${name}`) ?? "null")),
    /** @param {string} name @param {unknown} value */
    set: (name, value) =>
      attempt((storage) => storage.setItem(`mafia.${name}`, JSON.stringify(value))),
  };
}

export const thisTab = shelf("sessionStorage");
export const thisBrowser = shelf("localStorage");

/** What a new tab can go on with, the latest first. */
export function keptSessions() {
  /** @type {KeptSession[]} */
  const sessions = thisBrowser.get("sessions") ?? [];
  return sessions.filter(({ used }) => Date.now() - used < KEY_LIFETIME_MS);
}

/**
 * An older guest's key is worth trying, for a private room's sake, but not worth offering.
 * @param {KeptSession} session
 */
export const isWorthOffering = ({ account, used }) => account || Date.now() - used < DAY_MS;

/** @param {Omit<KeptSession, "used">} session */
export function keepSession({ key, name, account }) {
  const others = keptSessions().filter((other) => other.key !== key && other.name !== name);
  const sessions = [{ key, name, account, used: Date.now() }, ...others];
  thisBrowser.set("sessions", sessions.slice(0, KEPT_SESSIONS));
}

/** @param {string | undefined} key */
export function forgetSession(key) {
  thisBrowser.set(
    "sessions",
    keptSessions().filter((session) => session.key !== key),
  );
}
