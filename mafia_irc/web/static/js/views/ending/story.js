// Each day and night of a finished game, with nothing hidden.

import { h } from "../../dom.js";
import { roleColour, roleName, roleOf } from "../../game/roles.js";
import { claim, death, phaseName, reveal, visits } from "../../narration.js";
import { _ } from "../../words.js";
import { roleIcon } from "../art.js";
import { tally } from "../table/tally.js";

const FINDS_NAMES = ["track", "watch"];

function deed({ actor, role, effect, target, result, names, blocked }) {
  const values = { actor, name: actor, target };
  if (actor === target && effect === "guard") {
    return blocked
      ? _("{actor} chose themselves, but was blocked.", values)
      : _("{actor} guarded themselves.", values);
  }
  if (blocked) return _("{name} chose {target}, but was blocked.", values);
  if (result) {
    return _("{name} investigated {target}: {role}.", { ...values, role: roleName(result) });
  }
  if (effect === "attack") return _("{name} went after {target}.", values);
  const did = _(roleOf(role).deed ?? "{actor} chose {target}.", values);
  return FINDS_NAMES.includes(effect) ? `${did} ${visits(effect, target, names)}` : did;
}

/** Where an attack fell if not where it was aimed, and why it failed. */
function attack({ actor: name, target, victim, outcome }) {
  const values = { name, target, victim };
  const moved =
    victim && victim !== target && _("The attack on {target} fell on {victim}.", values);
  const failed = {
    blocked: _("The attack on {target} failed: {name} was blocked.", values),
    guarded: _("The attack on {victim} failed: they were guarded.", values),
    immune: _("The attack on {victim} failed: no attack kills them.", values),
    armour: _("The attack on {victim} failed: their armour held.", values),
  }[outcome];
  return [moved, failed].filter(Boolean).join(" ");
}

function chapter(told, roles) {
  const { day, night, votes, decision, claims, actions, attacks, saved, reveals, deaths } = told;
  const verdict = Object.values(decision).some((choice) => typeof choice === "boolean");
  const fate = (sentence) => sentence && h("p.fate", {}, sentence);
  const died = (each) => [
    each.by && fate(_("{actor} took {target} along.", { actor: each.by, target: each.nick })),
    fate(death({ ...each, cause: each.by ? "killed" : each.cause, role: roles.get(each.nick) })),
  ];
  const lines = [
    claims.map((each) => h("p", {}, claim(each))),
    tally(_("The vote"), votes),
    tally(verdict ? _("The verdict") : _("The final vote"), decision),
    actions.map((each) =>
      h(`p.deed.${roleColour(each.role)}`, {}, roleIcon(each.role), deed(each)),
    ),
    attacks.map(attack).map(fate),
    // A game of the first four roles lists no attacks.
    saved && !attacks.length && fate(_("The doctor saved {name}.", { name: saved })),
    reveals.map(reveal).map(fate),
    deaths.map(died),
  ];
  return h(
    `li.${night ? "by-night" : "by-day"}`,
    {},
    h("h3", {}, phaseName({ phase: night ? "night" : "day", day })),
    lines.flat().some(Boolean) ? lines : h("p", {}, _("Nothing happened.")),
  );
}

export function story({ story: chapters, roles }) {
  return h(
    "section.story",
    {},
    h("h2", {}, _("How it happened")),
    h(
      "ol",
      {},
      chapters.map((each) => chapter(each, roles)),
    ),
  );
}
