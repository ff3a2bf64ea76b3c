// What this player knows of their table, folded from the moderator's events (docs/events.md).
// Whatever is looked up by name is a Map, since `__proto__` is a name like any other.

export const emptyTable = () => ({
  room: null,
  host: null,
  seats: [],
  spectators: 0,
  rules: null,
  game: null,
  you: null,
  ending: null,
});

export const seatNumber = ({ seats }, nick) => seats.findIndex((seat) => seat.nick === nick) + 1;

const byName = (object) => new Map(Object.entries(object));

const newGame = () => ({
  deaths: [],
  claims: [],
  away: new Set(),
  aborts: new Set(),
  pause: null,
  dawn: null,
  executed: null,
});

function openPhase(table, { phase, day, seconds, alive, accused }, at) {
  table.ending = null;
  table.game = Object.assign(table.game ?? newGame(), {
    phase,
    day,
    alive,
    accused,
    votes: new Map(),
    choices: new Map(),
    choiceIsFinal: false,
    skips: new Set(),
  });
  setClock(table.game, seconds, at);
}

function setClock(game, seconds, since) {
  game.clock = { seconds, since };
}

export function secondsLeft({ clock, pause }) {
  return Math.max(0, clock.seconds - (pause ? 0 : (Date.now() - clock.since) / 1000));
}

function without(moves, nick) {
  return new Map([...moves].filter((move) => !move.includes(nick)));
}

const ANY_TIME = {
  room(table, { room, host, seats, spectators }) {
    if (table.room !== room) Object.assign(table, emptyTable());
    Object.assign(table, { room, host, seats, spectators });
  },
  rules(table, rules) {
    table.rules = rules;
  },
  role(table, { role, partners }) {
    table.you = { findings: new Map(), ...table.you, role, partners };
  },
  legal(table, legal) {
    table.legal = legal;
  },
  phase: openPhase,
  status(table, status, at) {
    if (status.phase === "lobby") return;
    openPhase(table, status, at);
    table.game.pause = status.paused ? (table.game.pause ?? { reason: null }) : null;
    table.you = status.you && { ...status.you, findings: byName(status.you.findings) };
  },
  end(table, { winner, roles, game }) {
    table.ending = {
      winner,
      game,
      seats: table.seats,
      deaths: table.game?.deaths ?? [],
      roles: byName(roles),
      role: table.you?.role,
      story: [],
    };
    table.game = table.you = null;
  },
  story({ ending }, chapter) {
    const told = ({ day, night }) => day === chapter.day && night === chapter.night;
    if (ending?.game === chapter.game && !ending.story.some(told)) ending.story.push(chapter);
  },
};

const IN_A_GAME = {
  recap({ game }, { votes, deaths, claims, choices, final, skips, aborts, away }) {
    Object.assign(game, {
      votes: byName(votes),
      deaths: [...deaths],
      claims: [...claims],
      choices: byName(choices),
      choiceIsFinal: final,
      skips: new Set(skips),
      aborts: new Set(aborts),
      away: new Set(away),
    });
  },
  vote({ game }, { voter, target, guilty }) {
    game.votes.set(voter, target ?? guilty);
  },
  request({ game }, { kind, nick }) {
    (kind === "skip" ? game.skips : game.aborts).add(nick);
  },
  claim({ game }, claim) {
    game.claims.push(claim);
  },
  acted({ game, you, rules }, { actor, target }) {
    game.choices.set(actor, target);
    game.choiceIsFinal =
      you.role === "police" || (you.role === "mafia" && rules.mafia_choice === "first");
  },
  finding({ you }, { target, result }) {
    you.findings.set(target, result);
  },
  dawn({ game }, dawn) {
    game.dawn = dawn;
    game.executed = null;
  },
  death({ game, you }, death) {
    const { nick } = death;
    game.deaths.push(death);
    if (death.cause === "executed") game.executed = death;
    game.alive = game.alive.filter((each) => each !== nick);
    game.accused = game.accused.filter((each) => each !== nick);
    game.votes = without(game.votes, nick);
    game.choices = without(game.choices, nick);
    game.choiceIsFinal &&= you.role === "police" || game.choices.size > 0;
    for (const names of [game.skips, game.aborts, game.away]) names.delete(nick);
  },
  presence({ game }, { nick, away }) {
    if (away) game.away.add(nick);
    else game.away.delete(nick);
  },
  pause({ game }, pause, at) {
    game.pause = pause.paused ? pause : null;
    setClock(game, pause.seconds, at);
  },
  reminder({ game }, { seconds }, at) {
    setClock(game, seconds, at);
  },
};

/** `at` is when the server sent it, by this device's clock. */
export function apply(table, event, at = Date.now()) {
  ANY_TIME[event.type]?.(table, event, at);
  if (table.game) IN_A_GAME[event.type]?.(table, event, at);
}
