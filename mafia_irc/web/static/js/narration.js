// The game's facts as sentences, for the log, the stage and the story.

import { _, listing } from "./words.js";

export const ROLES = ["citizen", "mafia", "doctor", "police"];

export const roleName = (role) =>
  ({ citizen: _("Citizen"), mafia: _("Mafia"), doctor: _("Doctor"), police: _("Police") })[role];

export const phaseName = ({ phase, day }) =>
  ({
    day: _("Day {day}", { day }),
    vote: _("The vote"),
    defense: _("The defense"),
    final_vote: _("The final vote"),
    verdict: _("The verdict"),
    night: _("Night {day}", { day }),
  })[phase];

export const outcome = (winner) =>
  ({ town: _("The town wins"), mafia: _("The mafia win"), draw: _("A draw") })[winner];

export const causeName = (cause) =>
  ({ executed: _("executed"), killed: _("killed"), left: _("left") })[cause];

export function ballot(choice) {
  if (choice === null) return _("abstains");
  if (typeof choice === "string") return choice;
  return choice ? _("guilty") : _("innocent");
}

export function dawn({ dead, saved }) {
  if (dead) return _("{name} died during the night.", { name: dead });
  if (saved) return _("The doctor saved {name} from the mafia.", { name: saved });
  return _("Nobody died during the night.");
}

export function death({ nick: name, cause, role }) {
  const what = {
    executed: _("{name} was executed.", { name }),
    killed: _("{name} was killed.", { name }),
    left: _("{name} left the game.", { name }),
  }[cause];
  return role ? `${what} ${_("Role: {role}.", { role: roleName(role) })}` : what;
}

export function claim({ nick: name, role, target, result }) {
  const values = { name, role: roleName(role), target, result: roleName(result) };
  return target
    ? _("{name} claims {role}, and says that {target} is {result}.", values)
    : _("{name} claims {role}.", values);
}

export function finding({ target, result }) {
  return _("Your finding: {name} is {role}.", { name: target, role: roleName(result) });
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

function vote({ voter: name, target, guilty }) {
  if (target) return _("{name} votes for {target}.", { name, target });
  if (guilty === null) return _("{name} abstains.", { name });
  return guilty ? _("{name} says guilty.", { name }) : _("{name} says innocent.", { name });
}

const SENTENCES = {
  entered: ({ room }) => _("You are in {room}.", { room }),
  arrived: ({ nick }) => _("{name} came in.", { name: nick }),
  departed: ({ nick }) => _("{name} went out.", { name: nick }),
  renamed: ({ nick, name }) => _("{old} is now called {name}.", { old: nick, name }),
  kicked: ({ nick, room }) => _("{name} put you out of {room}.", { name: nick, room }),
  seat_gone: () => _("Your seat is gone: the game ended or went on without you."),
  role: ({ role }) => _("Your role: {role}.", { role: roleName(role) }),
  phase: (event) =>
    event.accused.length ? `${phaseName(event)} · ${listing(event.accused)}` : phaseName(event),
  vote,
  request: ({ kind, nick: name, count, needed }) =>
    kind === "skip"
      ? needed > 1 &&
        _("{name} is ready to move on ({count} of {needed}).", { name, count, needed })
      : _("{name} asks to call the game off ({count} of {needed}).", { name, count, needed }),
  claim,
  acted: ({ actor, target }) => _("{name} chooses {target}.", { name: actor, target }),
  finding,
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

/** Nothing, for an event that needs no line. */
export const narrate = (event) => SENTENCES[event.type]?.(event);

const REPORTS = "room status recap rules story legal session account stats top games replay";

/** The page draws it elsewhere, so its prose is shown only to someone who asked for it. */
export const isReport = ({ type }) => REPORTS.split(" ").includes(type);

export const isSecret = ({ type }) => ["role", "acted", "finding", "blocked"].includes(type);
