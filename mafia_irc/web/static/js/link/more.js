// An event too big for one line goes on in `more` events.

function join(first, rest, isEarlier) {
  if (Array.isArray(rest)) return isEarlier ? [...rest, ...first] : [...first, ...rest];
  // By way of a Map, since `__proto__` is a name like any other.
  const whole = new Map(Object.entries(first));
  for (const [name, value] of Object.entries(rest)) {
    whole.set(name, whole.has(name) ? join(whole.get(name), value, isEarlier) : value);
  }
  return Object.fromEntries(whole);
}

/** In place, for whoever holds the event already. */
export function continueEvent(event, { fields, earlier }) {
  Object.assign(event, join(event, fields, earlier));
}
