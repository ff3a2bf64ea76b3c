// A tap never crosses a phase: for a moment after the table changes, its buttons do nothing.

const SETTLE_MS = 500;

let lastMoment;
let settledAt = 0;
let settling = false;
let timer;

/** Call after each drawing of `area`. `moment` changes when its buttons change their meaning. */
export function guardTaps(area, moment, redraw) {
  if (moment !== lastMoment) {
    lastMoment = moment;
    settling = true;
    clearTimeout(timer);
    timer = setTimeout(() => {
      settling = false;
      settledAt = performance.now();
      redraw();
    }, SETTLE_MS);
  }
  if (!settling) return;
  for (const button of area.querySelectorAll("button")) button.setAttribute("aria-disabled", true);
}

/** What counts is when the finger came down. A key is exempt: its button goes with the phase. */
export function watchTaps(area) {
  let pressedAt = 0;
  area.addEventListener("pointerdown", () => (pressedAt = performance.now()), { capture: true });
  const stopIfEarly = (event) => {
    if (event.detail > 0 && (settling || pressedAt < settledAt)) event.stopPropagation();
  };
  area.addEventListener("click", stopIfEarly, { capture: true });
}
