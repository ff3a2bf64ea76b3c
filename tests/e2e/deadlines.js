// A busy machine must not look like a dead link. So the long timers that the page's link/ sets
// stand still, until a test calls `letPass(seconds)`.

(() => {
  const LONG_MS = 2_500;
  const held = new Map();
  let lastId = 0;

  for (const [set, clear] of [
    ["setTimeout", "clearTimeout"],
    ["setInterval", "clearInterval"],
  ]) {
    const [reallySet, reallyClear] = [window[set], window[clear]];
    window[set] = (callback, ms) => {
      if (!(ms >= LONG_MS && new Error().stack.includes("/link/"))) return reallySet(callback, ms);
      held.set(--lastId, { callback, ms, repeats: set === "setInterval" });
      return lastId;
    };
    window[clear] = (id) => held.delete(id) || reallyClear(id);
  }

  window.letPass = (seconds) => {
    for (const [id, { callback, ms, repeats }] of [...held]) {
      if (ms > seconds * 1000 || !held.has(id)) continue;
      if (!repeats) held.delete(id);
      callback();
    }
  };
})();
