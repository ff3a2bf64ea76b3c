// How many seats there are, and who is in them.

import { button, h } from "../../dom.js";
import { picks } from "../../game/offers.js";
import { _ } from "../../words.js";
import { powersOver } from "../table/player.js";
import { change, setting } from "./changes.js";

const FEWEST_SEATS = 5;
const MOST_SEATS = 16;

const range = (from, to) => Array.from({ length: to - from + 1 }, (_unused, step) => from + step);

function counts(session) {
  const { seats, rules } = session.table;
  const persons = seats.filter(({ computer }) => !computer).length;
  const sizes = range(FEWEST_SEATS, MOST_SEATS).map((count) => [count, String(count)]);
  // `!fill` takes the number seated in all, and 0 for no computers.
  const filled = (count) => (count > persons ? count : 0);
  const fills = range(persons, rules.seats).map((count) => [
    filled(count),
    String(count - persons),
  ]);
  return h(
    "div.grid",
    {},
    setting(session, _("Seats"), sizes, rules.seats, "set", "seats"),
    setting(session, _("Computers"), fills, filled(seats.length), "fill"),
  );
}

export function people(session) {
  const { table, me } = session;
  const seated = table.seats.filter(({ computer }) => !computer).map(({ nick }) => nick);
  const row = (nick, ...controls) => h("li", { "data-key": nick }, h("bdi", {}, nick), controls);
  const readmit = (nick) =>
    button("unkick", _("Let back in"), () => change(session, "unkick", nick));
  const rows = [
    ...[...seated, ...table.watching]
      .filter((nick) => nick !== me)
      .map((nick) => row(nick, powersOver(table, nick))),
    ...picks(table, "unkick").map((nick) => row(nick, readmit(nick))),
  ];
  return [
    counts(session),
    rows.length ? h("ul.people", {}, rows) : h("p.hint", {}, _("Nobody else is here yet.")),
  ];
}
