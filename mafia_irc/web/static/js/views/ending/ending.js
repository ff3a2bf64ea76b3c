// Every role, and the story of the game.

import { h } from "../../dom.js";
import { ballot, causeName, claim, death, phaseName, roleName } from "../../narration.js";
import { _, listing } from "../../words.js";
import { icon, portrait } from "../art.js";
import { nameplate, roleTag, tag } from "../seats.js";

function unmasked({ roles, deaths, seats }, me) {
  return seats.map((player, index) => {
    const role = roles.get(player.nick);
    const fate = deaths.find(({ nick }) => nick === player.nick);
    return h(
      "li",
      { "data-nick": player.nick },
      h(
        `div.seat.unmasked.as-${role}`,
        { "data-me": player.nick === me },
        player.nick === me && h("span.number", {}, _("you")),
        portrait(index, { computer: player.computer, asleep: Boolean(fate) }),
        nameplate(player),
        h("span.tags", {}, roleTag(role), fate && tag("plain", causeName(fate.cause))),
      ),
    );
  });
}

/** Who chose what, the commonest choice first. */
function tally(label, votes) {
  const voters = new Map();
  for (const [voter, choice] of Object.entries(votes)) {
    voters.set(choice, [...(voters.get(choice) ?? []), voter]);
  }
  const rows = [...voters].sort(([, a], [, b]) => b.length - a.length);
  const row = ([choice, names]) =>
    h("span.row", {}, h("b", {}, `${ballot(choice)} ${names.length}`), ` ← ${listing(names)}`);
  return (
    rows.length > 0 &&
    h("p.tally", {}, h("span.label", {}, label), h("span.rows", {}, rows.map(row)))
  );
}

function action({ actor: name, role, target, result }) {
  const values = { name, target, role: roleName(result) };
  const sentence = {
    mafia: _("{name} went after {target}.", values),
    doctor: _("{name} guarded {target}.", values),
    police: _("{name} investigated {target}: {role}.", values),
  }[role];
  return h(`p.deed.as-${role}`, {}, icon(role), sentence);
}

function chapter({ day, night, votes, decision, claims, actions, saved, deaths }, { roles }) {
  const verdict = Object.values(decision).some((choice) => typeof choice === "boolean");
  const lines = [
    claims.map((each) => h("p", {}, claim(each))),
    tally(_("The vote"), votes),
    tally(verdict ? _("The verdict") : _("The final vote"), decision),
    actions.map(action),
    saved && h("p.fate", {}, _("The doctor saved {name} from the mafia.", { name: saved })),
    deaths.map((each) => h("p.fate", {}, death({ ...each, role: roles.get(each.nick) }))),
  ];
  const quiet = !lines.flat().some(Boolean);
  return h(
    `li.${night ? "by-night" : "by-day"}`,
    {},
    h("h3", {}, phaseName({ phase: night ? "night" : "day", day })),
    quiet ? h("p", {}, _("Nothing happened.")) : lines,
  );
}

export const ending = ({ table, me }) => gameRecord(table.ending, me);

/** A finished game: {winner, winners, roles: Map, story}, and its `seats` if they are known. */
export function gameRecord(record, me) {
  const ending = {
    seats: [...record.roles.keys()].map((nick) => ({ nick })),
    deaths: record.story.flatMap(({ deaths }) => deaths),
    ...record,
  };
  return [
    h("ul.seats", { "aria-label": _("Seats") }, unmasked(ending, me)),
    h(
      "section.story",
      {},
      h("h2", {}, _("How it happened")),
      h(
        "ol",
        {},
        ending.story.map((each) => chapter(each, ending)),
      ),
    ),
  ];
}
