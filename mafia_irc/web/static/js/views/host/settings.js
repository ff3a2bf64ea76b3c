// The rule set, and each of its keys.

import { button, h } from "../../dom.js";
import { rulesTitle } from "../../narration.js";
import { _ } from "../../words.js";
import { change, setting } from "./changes.js";

const SHORT = [15, 20, 30, 45, 60, 90, 120];
const LONG = [30, 60, 90, 120, 180, 240, 300, 420, 600, 900];

function duration(seconds) {
  if (!seconds) return _("None");
  return seconds % 60
    ? _("{seconds} s", { seconds })
    : _("{minutes} min", { minutes: seconds / 60 });
}

const times = () => [
  ["day", _("Day"), LONG],
  ["vote", _("The vote"), SHORT],
  ["defense", _("The defense"), [0, ...SHORT]],
  ["final_vote", _("The final vote"), SHORT],
  ["night", _("Night"), SHORT],
];

const yesOrNo = () => ({ true: _("Yes"), false: _("No") });

const switches = () => [
  ["decision", _("Execution by"), { revote: _("A final vote"), verdict: _("A verdict") }],
  ["talk_while_voting", _("Talk during votes"), yesOrNo()],
  ["mafia_choice", _("The mafia's attack"), { first: _("First choice"), majority: _("Majority") }],
  ["mafia_talk", _("The mafia talk"), { night: _("At night"), always: _("Always") }],
  ["police_learns", _("The police learn"), { role: _("The role"), side: _("The side") }],
  ["doctor_self", _("Doctor may self-guard"), yesOrNo()],
  ["announce_save", _("Announce saves"), yesOrNo()],
  ["reveal_on_death", _("Show roles at death"), yesOrNo()],
  ["absent", _("An absent player"), { leave: _("Is out"), computer: _("Gets a stand-in") }],
];

export function settings(session) {
  const { rules } = session.table;
  const set = (name) =>
    button(name, rulesTitle(name), () => change(session, "rules", name), {
      "aria-pressed": name === rules.name,
    });
  const key = (name, label, options) => setting(session, label, options, rules[name], "set", name);
  const time = ([name, label, usual]) => {
    const offered = [...new Set([...usual, rules[name]])].sort((a, b) => a - b);
    return key(
      name,
      label,
      offered.map((seconds) => [seconds, duration(seconds)]),
    );
  };
  return [
    h("div.grid", { role: "group", "aria-label": _("Rule sets") }, rules.sets.map(set)),
    h("p.hint", {}, _("Picking a rule set starts afresh.")),
    h("div.grid.narrow", {}, times().map(time)),
    h(
      "details",
      {},
      h("summary", {}, _("More rules")),
      h(
        "div.grid",
        {},
        switches().map(([name, label, values]) => key(name, label, Object.entries(values))),
      ),
    ),
  ];
}
