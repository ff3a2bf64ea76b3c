// What this player knows of their table, folded from the moderator's events (docs/events.md).
// Whatever is looked up by name is a Map, since `__proto__` is a name like any other.

export const emptyTable = () => ({
  room: null,
  private: false,
  host: null,
  seats: [],
  watching: [],
  rules: null,
  legal: { commands: [], picks: {}, final: [], speak: {} },
  deck: null,
  kicks: new Map(),
  game: null,
  you: null,
  ending: null,
});

export const seatOf = ({ seats }, nick) => seats.find((seat) => seat.nick === nick);
export const seatNumber = ({ seats }, nick) => seats.findIndex((seat) => seat.nick === nick) + 1;
export const isAlive = ({ game }, nick) => Boolean(game?.alive.includes(nick));
export const isBallot = ({ phase }) => ["vote", "final_vote", "verdict"].includes(phase);
export const showsEnding = ({ ending }) => Boolean(ending && !ending.closed);

export function secondsLeft({ clock, pause }) {
  return Math.max(0, clock.seconds - (pause ? 0 : (Date.now() - clock.since) / 1000));
}

/** The weight of the ballots that are cast for `choice`. A reveal can make one weigh more. */
export function weightOf({ votes, reveals }, choice) {
  const weight = (voter) =>
    Math.max(1, ...reveals.filter(({ nick }) => nick === voter).map((reveal) => reveal.weight));
  return [...votes].reduce((sum, [voter, cast]) => sum + (cast === choice ? weight(voter) : 0), 0);
}

const byName = (object) => new Map(Object.entries(object));

const newGame = () => ({
  deaths: [],
  claims: [],
  reveals: [],
  history: [],
  away: new Set(),
  computers: new Set(),
  aborts: new Set(),
  abortsNeeded: 0,
  pause: null,
  news: [],
});

function openPhase(table, { phase, day, seconds, alive, accused, needed }, at) {
  const game = (table.game ??= newGame());
  if (game.phase !== phase && isBallot(game)) {
    game.history.push({ day: game.day, phase: game.phase, votes: Object.fromEntries(game.votes) });
  }
  if (phase === "vote") game.news = [];
  table.ending = null;
  Object.assign(game, {
    phase,
    day,
    alive,
    accused,
    needed: needed ?? game.needed,
    votes: new Map(),
    choices: [],
    skips: new Set(),
  });
  setClock(game, seconds, at);
}

function setClock(game, seconds, since) {
  game.clock = { seconds, since };
}

function dealt({ role, side, partner_roles, results = [], spent = false, mark = null }) {
  return { role, side, partners: byName(partner_roles), results: [...results], spent, mark };
}

function endGame(table, { winner, winners, roles, game }, seats) {
  table.ending = { winner, winners, game, seats, roles: byName(roles), story: [], closed: false };
  table.game = table.you = table.deck = null;
  table.kicks.clear();
}

const toggle = (set, member, wanted) => (wanted ? set.add(member) : set.delete(member));

const ANY_TIME = {
  room(table, event) {
    const { room, host, seats, watching = [] } = event;
    if (table.room !== room) {
      // The news of a game that ended without us comes just before our first room.
      const ending = table.room ? null : table.ending;
      Object.assign(table, emptyTable(), { legal: table.legal, ending });
    }
    Object.assign(table, { room, host, seats, watching, private: event.private });
  },
  rules(table, rules) {
    table.rules = rules;
  },
  legal(table, legal) {
    table.legal = legal;
  },
  deck(table, { roles }) {
    table.deck = roles;
  },
  role(table, event) {
    table.you = { ...dealt(event), ...table.you };
  },
  kick({ kicks }, request) {
    const askers = new Set(kicks.get(request.target)?.askers).add(request.nick);
    kicks.set(request.target, { ...request, askers });
  },
  kicked({ kicks }, { nick }) {
    kicks.delete(nick);
  },
  phase(table, event, at) {
    if (!table.game) table.kicks.clear();
    openPhase(table, event, at);
  },
  status(table, status, at) {
    if (status.phase === "lobby") {
      table.game = table.you = null;
      return;
    }
    openPhase(table, status, at);
    table.game.pause = status.paused ? (table.game.pause ?? { reason: null }) : null;
    table.you = status.you && dealt(status.you);
  },
  end: (table, event) => endGame(table, event, table.seats),
  seat(table, event) {
    if (event.winner) endGame(table, event, null);
  },
  story({ ending }, chapter) {
    const told = ({ day, night }) => day === chapter.day && night === chapter.night;
    if (ending?.game === chapter.game && !ending.story.some(told)) ending.story.push(chapter);
  },
};

const IN_A_GAME = {
  recap({ game }, recap) {
    Object.assign(game, {
      votes: byName(recap.votes),
      deaths: [...recap.deaths],
      claims: [...recap.claims],
      reveals: [...recap.reveals],
      history: [...recap.history],
      choices: [...recap.acted],
      skips: new Set(recap.skips),
      aborts: new Set(recap.aborts),
      abortsNeeded: recap.aborts_needed,
      needed: recap.yes_needed,
      away: new Set(recap.away),
      computers: new Set(recap.computers),
    });
  },
  vote({ game }, { voter, target, guilty }) {
    game.votes.set(voter, target ?? guilty);
  },
  request({ game }, { kind, nick, needed }) {
    (kind === "skip" ? game.skips : game.aborts).add(nick);
    if (kind === "abort") game.abortsNeeded = needed;
  },
  claim({ game }, claim) {
    game.claims.push(claim);
  },
  acted({ game }, choice) {
    const same = ({ actor, power }) => actor === choice.actor && power === choice.power;
    game.choices = game.choices.filter((each) => !same(each));
    if (choice.target) game.choices.push(choice);
  },
  finding({ game, you }, finding) {
    you.results.push({ ...finding, day: game.day });
  },
  blocked({ game, you }) {
    you.results.push({ blocked: true, day: game.day });
  },
  spent({ you }) {
    you.spent = true;
  },
  marked({ you }, { target }) {
    you.mark = target;
  },
  reveal({ game }, reveal) {
    game.reveals.push(reveal);
    game.news.push(reveal);
  },
  dawn({ game }, dawn) {
    game.news = [dawn];
  },
  death({ game, kicks }, death) {
    const { nick, cause } = death;
    game.deaths.push(death);
    game.alive = game.alive.filter((each) => each !== nick);
    game.accused = game.accused.filter((each) => each !== nick);
    for (const names of [game.skips, game.aborts, game.away, kicks]) names.delete(nick);
    if (cause === "left") {
      game.votes = new Map([...game.votes].filter((vote) => !vote.includes(nick)));
      game.choices = game.choices.filter(({ actor, target }) => ![actor, target].includes(nick));
    } else if (game.phase !== "night") game.news.push(death);
  },
  presence({ game }, { nick, away }) {
    toggle(game.away, nick, away);
  },
  substitute({ game }, { nick, computer }) {
    toggle(game.computers, nick, computer);
    for (const names of [game.aborts, game.away]) names.delete(nick);
  },
  pause({ game }, pause, at) {
    game.pause = pause.paused ? pause : null;
    setClock(game, pause.seconds, at);
  },
  reminder: ({ game }, { seconds }, at) => setClock(game, seconds, at),
  extended: ({ game }, { seconds }, at) => setClock(game, seconds, at),
};

/** `at` is when the server sent it, by this device's clock. */
export function apply(table, event, at = Date.now()) {
  ANY_TIME[event.type]?.(table, event, at);
  if (table.game) IN_A_GAME[event.type]?.(table, event, at);
}
