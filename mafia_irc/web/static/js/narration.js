// The game's facts as sentences, for the log, the stage and the story.

import { roleName, roleOf } from "./game/roles.js";
import { _, listing } from "./words.js";

export const phaseName = ({ phase, day }) =>
  ({
    day: _("Day {day}", { day }),
    vote: _("The vote"),
    defense: _("The defense"),
    final_vote: _("The final vote"),
    verdict: _("The verdict"),
    night: _("Night {day}", { day }),
  })[phase];

export const ballotName = ({ phase, day }) =>
  `${phaseName({ phase: "day", day })} · ${phaseName({ phase })}`;

/** A host's own rule set has only the name that they gave it. */
export const rulesTitle = (name) =>
  new Map([
    ["classic", _("Classic")],
    ["trial", _("Trial")],
    ["party", _("Party")],
    ["intrigue", _("Intrigue")],
  ]).get(name) ?? name;

export const outcome = (winner) =>
  ({ town: _("The town wins"), mafia: _("The mafia win"), draw: _("A draw") })[winner] ??
  _("{role} wins", { role: roleName(winner) });

export const causeName = (cause) =>
  ({ executed: _("executed"), left: _("left"), revenge: _("taken along") })[cause] ?? _("killed");

export function ballot(choice) {
  if (choice === null) return _("abstains");
  if (typeof choice === "string") return choice;
  return choice ? _("guilty") : _("innocent");
}

/** One word for what a power does. The power is "attack", or the id of the role that has it. */
export const powerName = (power) => (power === "attack" ? _("Attack") : _(roleOf(power).verb));

function dawn({ deaths, saved }) {
  const died = deaths.length && _("{name} died during the night.", { name: listing(deaths) });
  const lived = saved && _("The doctor saved {name}.", { name: saved });
  return [died, lived].filter(Boolean).join(" ") || _("Nobody died during the night.");
}

export function death({ nick: name, cause, role }) {
  const what =
    {
      executed: _("{name} was executed.", { name }),
      left: _("{name} left the game.", { name }),
      revenge: _("{name} was taken along to the grave.", { name }),
    }[cause] ?? _("{name} was killed.", { name });
  return role ? `${what} ${_("Role: {role}.", { role: roleName(role) })}` : what;
}

export function reveal({ nick: name, role, how }) {
  const values = { name, role: roleName(role) };
  return (
    {
      armour: _("{name} survived an attack, and is revealed: {role}.", values),
      pardon: _("{name} cannot be executed, and is revealed: {role}.", values),
      goal: _("{name} wanted just that, and has won: {role}.", values),
    }[how] ?? _("{name} is revealed: {role}.", values)
  );
}

export function claim({ nick: name, role, target, result }) {
  const values = { name, role: roleName(role), target };
  return target
    ? _("{name} claims {role}, and says that {target} is {result}.", {
        ...values,
        result: roleName(result),
      })
    : _("{name} claims {role}.", values);
}

/** What a power found out, or that it was blocked. `role` is the finder's. */
export function finding({ target: name, result, names, blocked }, role) {
  if (blocked) return _("You were blocked, so your choice did nothing.");
  if (result) return _("Your finding: {name} is {role}.", { name, role: roleName(result) });
  return visits(roleOf(role).effect, name, names);
}

export function visits(effect, target, others) {
  const values = { target, names: listing(others) };
  if (effect === "track") {
    return others.length
      ? _("{target} visited {names}.", values)
      : _("{target} visited nobody.", values);
  }
  return others.length
    ? _("{target} was visited by {names}.", values)
    : _("Nobody else visited {target}.", values);
}

export function pause({ reason, nick, wait }) {
  if (reason === "restart") {
    return _("The server restarted. Waiting up to {minutes} min for everyone to come back.", {
      minutes: Math.ceil(wait / 60),
    });
  }
  if (reason === "storage") return _("The server cannot save the game. It goes on once it can.");
  return nick ? _("{name} paused the game.", { name: nick }) : _("The game is paused.");
}

export const agreement = ({ count, needed }) => _("{count} of {needed}", { count, needed });

function acted(choice) {
  const { actor: name, target, power, needed } = choice;
  if (!target) return _("{name} takes the choice back.", { name });
  const about = listing([powerName(power), ...(needed > 1 ? [agreement(choice)] : [])]);
  return `${_("{name} chooses {target}.", { name, target })} (${about})`;
}

function vote({ voter: name, target, guilty }) {
  if (target) return _("{name} votes for {target}.", { name, target });
  if (guilty === null) return _("{name} abstains.", { name });
  return guilty ? _("{name} says guilty.", { name }) : _("{name} says innocent.", { name });
}

export const cardName = ([role, count]) => roleName(role) + (count > 1 ? ` ×${count}` : "");

/** Each gives a sentence, null for an event that needs no line, or nothing to leave it to prose. */
const SENTENCES = {
  entered: ({ room }) => _("You are in {room}.", { room }),
  arrived: ({ nick }) => _("{name} came in.", { name: nick }),
  departed: ({ nick }) => _("{name} went out.", { name: nick }),
  renamed: ({ nick, name }) => _("{old} is now called {name}.", { old: nick, name }),
  put_out: ({ nick, room }) => _("{name} put you out of {room}.", { name: nick, room }),
  seat_gone: () => _("Your seat is gone: the game ended or went on without you."),
  role: ({ role }) =>
    `${_("Your role: {role}.", { role: roleName(role) })} ${_(roleOf(role).card)}`,
  phase: (event) =>
    event.accused.length ? `${phaseName(event)} · ${listing(event.accused)}` : phaseName(event),
  prompt: () => null,
  reminder: () => null,
  vote,
  request({ kind, nick: name, count, needed }) {
    const values = { name, count, needed };
    if (kind !== "skip")
      return _("{name} asks to call the game off ({count} of {needed}).", values);
    return needed > 1 ? _("{name} is ready to move on ({count} of {needed}).", values) : null;
  },
  kick: (request) => _("{nick} asks to remove {target} ({count} of {needed}).", request),
  extended: ({ nick }) => _("{name} added a minute to the day.", { name: nick }),
  claim,
  acted,
  finding: (event) => (event.result ? finding(event) : undefined),
  blocked: () => finding({ blocked: true }),
  reveal,
  lot: ({ among, nick }) =>
    _("A tie between {names}. The lot falls on {name}.", { names: listing(among), name: nick }),
  spared: ({ reason }) =>
    ({
      no_votes: _("Nobody voted, so nobody is executed."),
      tie: _("The vote is tied, so nobody is accused."),
      acquitted: _("The accused goes free."),
      accused_left: _("The accused has left, so nobody is executed."),
    })[reason],
  dawn,
  // The dawn has told of a killing already.
  death: (event) => (event.cause === "killed" && !event.role ? null : death(event)),
  end: ({ winner }) => outcome(winner),
  presence: ({ nick: name, away }) =>
    away ? _("{name} is away. The seat is kept.", { name }) : _("{name} is back.", { name }),
  pause: (event) => (event.paused ? pause(event) : _("The game goes on.")),
};

/** The page's own sentence follows a change of language. Any other event keeps the moderator's. */
export function narrate(event, prose = []) {
  const sentence = SENTENCES[event.type]?.(event);
  return sentence === undefined ? prose.join("\n") : sentence;
}

const REPORTS =
  "room status recap rules deck dealable story legal session account stats top games replay";
const SECRETS = "role acted finding blocked spent marked";

/** The page draws it elsewhere, so its prose is shown only to someone who asked for it. */
export const isReport = ({ type }) => REPORTS.split(" ").includes(type);

export const isSecret = ({ type }) => SECRETS.split(" ").includes(type);
