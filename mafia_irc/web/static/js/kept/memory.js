// What outlives a reload. Each tab is its own player, so who you are is kept per tab.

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
