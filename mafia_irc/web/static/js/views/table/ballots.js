// A closed ballot: who chose what, the commonest choice first.

import { h } from "../../dom.js";
import { ballot } from "../../narration.js";
import { _, listing } from "../../words.js";

function tally(label, votes) {
  const voters = new Map();
  for (const [voter, choice] of Object.entries(votes)) {
    voters.set(choice, [...(voters.get(choice) ?? []), voter]);
  }
  const rows = [...voters].sort(([, a], [, b]) => b.length - a.length);
  const row = ([choice, names]) =>
    h("span", {}, h("b", {}, `${ballot(choice)} ${names.length}`), ` ← ${listing(names)}`);
  return (
    rows.length > 0 &&
    h("p.tally", {}, h("span.label", {}, label), h("span.rows", {}, rows.map(row)))
  );
}

/** One day's ballots. Empty if nobody voted. */
export function ballots({ votes, decision }) {
  const verdict = Object.values(decision).some((choice) => typeof choice === "boolean");
  return [
    tally(_("The vote"), votes),
    tally(verdict ? _("The verdict") : _("The final vote"), decision),
  ].filter(Boolean);
}
