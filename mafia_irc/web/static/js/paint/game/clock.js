// The time left in a phase.

import { h, svg } from "../../dom.js";
import { _ } from "../../words.js";

const URGENT_SECONDS = 10;

/** @param {number} seconds */
function countdown(seconds) {
  const [large, small] = seconds < 3600 ? [seconds / 60, seconds] : [seconds / 3600, seconds / 60];
  const rest = String(Math.floor(small % 60)).padStart(2, "0");
  return `${Math.floor(large)}${seconds < 3600 ? ":" : "h"}${rest}`;
}

/** The sun, or the moon, is the clock. @param {View["clock"]} clock */
export function orb(clock) {
  if (!clock) return h("div.orb");
  const left = Math.max(0, clock.left - (clock.runs ? (Date.now() - clock.since) / 1000 : 0));
  const arc = { pathLength: 1, "stroke-dasharray": `${left / (clock.length || 1)} 1` };
  return h(
    "div.orb",
    {
      role: "timer",
      "aria-label": _("Time left"),
      "data-urgent": clock.runs && left <= URGENT_SECONDS,
    },
    svg(
      "svg",
      { viewBox: "0 0 40 40", "aria-hidden": true },
      svg("circle", { cx: 20, cy: 20, r: 19, ...arc }),
    ),
    h("span", {}, countdown(Math.ceil(left))),
  );
}
