// What outlives a reload. Each tab is its own player, so who you are is kept per tab.

const SEAT_LIFETIME_MS = 12 * 60 * 60 * 1000;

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

/** Seats in running games, so that a closed tab's seat can be offered to a new one. */
export function keptSeats() {
  const seats = thisBrowser.get("seats") ?? [];
  return seats.filter((seat) => Date.now() - seat.since < SEAT_LIFETIME_MS);
}

export function keepSeat({ name, room, key }) {
  const others = keptSeats().filter((seat) => seat.name !== name);
  thisBrowser.set("seats", [...others, { name, room, key, since: Date.now() }]);
}

export function forgetSeat(key) {
  thisBrowser.set(
    "seats",
    keptSeats().filter((seat) => seat.key !== key),
  );
}
