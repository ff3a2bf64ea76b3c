// The one sentence that says what to do now.

import { MIN_SEATS, isAlive, seatOf } from "../legal.js";
import { finding, pause } from "../narration.js";
import { secretsHidden } from "../preferences.js";
import { _, listing } from "../words.js";

export function prompt({ table, me, state }) {
  const { game, ending, you } = table;
  if (!table.room) return state === "present" ? _("You are not in a room.") : "";
  if (ending) return afterTheGame(ending);
  if (!game) return beforeTheGame(table, me);
  if (game.pause) return pause(game.pause);
  if (!you) return _("A game is under way. You can watch, or find a free table.");
  if (!isAlive(table, me)) return _("You are out of the game. Watch, and talk in the graveyard.");
  return game.phase === "night" ? atNight(table, me) : byDay(game, me);
}

function afterTheGame({ winner, role }) {
  if (!role || winner === "draw") return _("Here is who everyone was.");
  const won = (role === "mafia") === (winner === "mafia");
  return won ? _("You won. Here is who everyone was.") : _("You lost. Here is who everyone was.");
}

function beforeTheGame(table, me) {
  const { seats, host } = table;
  const count = MIN_SEATS - seats.length;
  if (!seatOf(table, me)) return _("You are watching this table.");
  if (count > 0 && host === me) {
    return _("A game needs {count} more. Send friends the link, or let computers fill in.", {
      count,
    });
  }
  if (count > 0) {
    return _("A game needs {count} more. Send friends the link, or ask {name} to add computers.", {
      count,
      name: host,
    });
  }
  if (!seatOf(table, me).ready) return _("The game starts when everyone is ready.");
  const names = listing(seats.filter(({ ready }) => !ready).map(({ nick }) => nick));
  return names ? _("Waiting for {names}.", { names }) : "";
}

function byDay({ phase, accused, votes, alive }, me) {
  const names = listing(accused);
  if (phase === "day") return _("Talk it over. Who is the mafia?");
  if (phase === "defense") {
    return accused.includes(me)
      ? _("You are accused. Defend yourself!")
      : _("Hear the accused: {names}.", { names });
  }
  if (votes.has(me)) return _("Your vote is in. You can change it until everyone has voted.");
  if (phase === "verdict") {
    const count = Math.floor(alive.length / 2) + 1;
    return _("Should {name} be executed? It takes {count} votes.", { name: names, count });
  }
  return phase === "vote"
    ? _("Pick the player you want to accuse.")
    : _("Pick the player to execute.");
}

function atNight({ game, you, rules }, me) {
  if (secretsHidden) return _("Show your role to see what you can do tonight.");
  const name = game.choices.get(me);
  switch (you.role) {
    case "mafia":
      if (game.choiceIsFinal)
        return _("Tonight the mafia attack {name}.", { name: [...game.choices.values()][0] });
      if (name) return _("You chose {name}. More than half of the mafia must agree.", { name });
      return rules.mafia_choice === "first"
        ? _("Pick a player to attack. The first choice is final.")
        : _("Pick a player to attack.");
    case "doctor":
      return name
        ? _("You are guarding {name}. You can still change.", { name })
        : _("Pick a player to guard tonight.");
    case "police":
      if (you.findings.has(name)) return finding({ target: name, result: you.findings.get(name) });
      return game.choiceIsFinal
        ? _("Sleep, and hope to see the morning.")
        : _("Pick a player to investigate.");
    default:
      return _("Sleep, and hope to see the morning.");
  }
}
