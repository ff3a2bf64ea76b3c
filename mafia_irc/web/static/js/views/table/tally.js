// A closed ballot: who chose what, the commonest choice first.

import { h } from "../../dom.js";
import { ballot } from "../../narration.js";
import { listing } from "../../words.js";

/** Nothing, if nobody voted. */
export function tally(label, votes) {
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
