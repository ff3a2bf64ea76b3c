// A tap only ever lands on what its owner saw: for a moment after buttons appear or change their
// meaning, they do nothing. So the second half of a double tap does no harm.

const SETTLE_MS = 500;

export class TapGuard {
  #area;
  #redraw;
  /** @type {string | undefined} */
  #moment;
  /** Infinity while it is settling. */
  #settledAt = 0;
  #timer = 0;

  /** @param {HTMLElement} area @param {() => void} redraw */
  constructor(area, redraw) {
    this.#area = area;
    this.#redraw = redraw;
    let pressedAt = 0;
    area.addEventListener("pointerdown", () => (pressedAt = performance.now()), { capture: true });
    // What counts is when the finger came down. A key is exempt: its button goes with the change.
    const stopIfEarly = (/** @type {MouseEvent} */ event) => {
      const isButton = event.target instanceof Element && event.target.closest("button");
      if (!isButton || event.detail === 0 || pressedAt >= this.#settledAt) return;
      event.stopPropagation();
      event.preventDefault();
    };
    area.addEventListener("click", stopIfEarly, { capture: true });
  }

  /** Call after each drawing. @param {string} moment changes when the buttons' meaning does */
  drawn(moment) {
    if (moment !== this.#moment) {
      this.#moment = moment;
      this.#settledAt = Infinity;
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => {
        this.#settledAt = performance.now();
        this.#redraw();
      }, SETTLE_MS);
    }
    if (this.#settledAt < Infinity) return;
    for (const button of this.#area.querySelectorAll("button")) {
      button.setAttribute("aria-disabled", "true");
    }
  }
}
