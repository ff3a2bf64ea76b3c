// The sky over the village: the phase, its countdown, and what to do now.

import { h, svg } from "../../dom.js";
import { narrate, outcome, phaseName } from "../../narration.js";
import { secondsLeft, showsEnding } from "../../table.js";
import { _ } from "../../words.js";
import { village } from "../art.js";
import { prompt } from "./prompt.js";

const URGENT_SECONDS = 10;

function heading(table) {
  if (showsEnding(table)) return outcome(table.ending.winner);
  return table.game ? phaseName(table.game) : _("The town gathers");
}

/** The sun, or the moon, is the clock. */
function orb({ game, rules }) {
  if (!game) return h("div.orb");
  const left = secondsLeft(game);
  const whole = Math.ceil(left);
  const length = rules?.[game.phase === "verdict" ? "final_vote" : game.phase];
  const ring = svg(
    "svg",
    { viewBox: "0 0 40 40", "aria-hidden": true },
    svg("circle", {
      cx: 20,
      cy: 20,
      r: 19,
      pathLength: 1,
      "stroke-dasharray": `${left / (length || 1)} 1`,
    }),
  );
  return h(
    "div.orb",
    {
      role: "timer",
      "aria-label": _("Time left"),
      "data-urgent": !game.pause && whole <= URGENT_SECONDS,
    },
    ring,
    h("span", {}, `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`),
  );
}

export function stage(session) {
  const { table } = session;
  // The last things that happened, which the log alone would let scroll away.
  const news = table.game?.news.map((event) => narrate(event)).join(" ");
  return h(
    "section.stage",
    { "data-phase": table.game?.phase ?? (showsEnding(table) ? "ending" : "lobby") },
    village(),
    h(
      "div.headline",
      {},
      h("h2", {}, table.room && heading(table)),
      news && h("p.news", {}, news),
      h("p.prompt", { id: "prompt", tabindex: -1 }, prompt(session)),
    ),
    orb(table),
  );
}
