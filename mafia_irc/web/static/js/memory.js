// What outlives a reload. Each tab is its own player, so who you are is kept per tab.

const DAY_MS = 24 * 60 * 60 * 1000;
const KEY_LIFETIME_MS = 90 * DAY_MS;
const KEPT_SESSIONS = 8;

function shelf(storageName) {
  // Storage throws when it is blocked or full. The game is still playable without it.
  const attempt = (use) => {
    try {
      return use(window[storageName]);
    } catch {
      return null;
    }
  };
  return {
    get: (name) => attempt((storage) => JSON.parse(storage.getItem(`mafia.${name}`))),
    set: (name, value) =>
      attempt((storage) => storage.setItem(`mafia.${name}`, JSON.stringify(value))),
  };
}

export const thisTab = shelf("sessionStorage");
export const thisBrowser = shelf("localStorage");

/** Each is {key, name, account, used}, the latest first: what a new tab can go on with. */
export function keptSessions() {
  const sessions = thisBrowser.get("sessions") ?? [];
  return sessions.filter(({ used }) => Date.now() - used < KEY_LIFETIME_MS);
}

/** An older guest's key is worth trying, for a private room's sake, but not worth offering. */
export const isWorthOffering = ({ account, used }) => account || Date.now() - used < DAY_MS;

export function keepSession({ key, name, account }) {
  const others = keptSessions().filter((other) => other.key !== key && other.name !== name);
  const sessions = [{ key, name, account, used: Date.now() }, ...others];
  thisBrowser.set("sessions", sessions.slice(0, KEPT_SESSIONS));
}

export function forgetSession(key) {
  thisBrowser.set(
    "sessions",
    keptSessions().filter((session) => session.key !== key),
  );
}
