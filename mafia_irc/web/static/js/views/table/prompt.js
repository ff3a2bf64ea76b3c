// The one sentence that says what to do now.

import { choiceOf, isFinal, may } from "../../game/offers.js";
import { pickCommand, unconfirmed } from "../../game/picking.js";
import { roleOf } from "../../game/roles.js";
import { agreement, finding, pause } from "../../narration.js";
import { secretsHidden } from "../../preferences.js";
import { isAlive, seatOf, showsEnding } from "../../table.js";
import { _, listing } from "../../words.js";

const NAMES_WAITED_FOR = 3;

export function prompt(session) {
  const { table, me, state } = session;
  const { game, ending, you } = table;
  if (!table.room) return state === "present" ? _("You are not in a room.") : "";
  if (showsEnding(table)) return afterTheGame(ending, me);
  if (!game) return beforeTheGame(table, me);
  if (game.pause) return pause(game.pause);
  if (!you) return _("A game is under way. You can watch, or find a free table.");
  if (!isAlive(table, me)) return _("You are out of the game. Watch, and talk in the graveyard.");
  return game.phase === "night" ? atNight(session) : byDay(game, me);
}

function afterTheGame({ winner, winners, roles }, me) {
  if (!roles.has(me) || winner === "draw") return _("Here is who everyone was.");
  return winners.includes(me)
    ? _("You won. Here is who everyone was.")
    : _("You lost. Here is who everyone was.");
}

function beforeTheGame(table, me) {
  const { seats, host, rules } = table;
  const count = rules?.fewest - seats.length;
  if (!seatOf(table, me)) return _("You are watching this table.");
  if (count > 0 && may(table, "fill")) {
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
  const late = seats.filter(({ ready }) => !ready).map(({ nick }) => nick);
  if (late.length > NAMES_WAITED_FOR) {
    return _("Waiting for {count} players.", { count: late.length });
  }
  return late.length ? _("Waiting for {names}.", { names: listing(late) }) : "";
}

function byDay({ phase, accused, votes, needed }, me) {
  const names = listing(accused);
  if (phase === "day") return _("Talk it over. Who is the mafia?");
  if (phase === "defense") {
    return accused.includes(me)
      ? _("You are accused. Defend yourself!")
      : _("Hear the accused: {names}.", { names });
  }
  if (votes.has(me)) return _("Your vote is in. You can change it until everyone has voted.");
  if (phase === "verdict") {
    return _("Should {name} be executed? It takes {count} votes.", { name: names, count: needed });
  }
  return phase === "vote"
    ? _("Pick the player you want to accuse.")
    : _("Pick the player to execute.");
}

function atNight(session) {
  const { table, me } = session;
  if (secretsHidden) return _("Show your role to see what you can do tonight.");
  const command = pickCommand(session);
  if (!command) return withNothingToChoose(table, me);
  const name = unconfirmed(session);
  if (name) return _("You picked {name}. Once confirmed, it cannot be changed.", { name });
  const choice = choiceOf(table, me, command);
  if (choice) return chosen(table, choice);
  if (command === "act") return _(roleOf(table.you.role).ask);
  return isFinal(table, command)
    ? _("Pick a player to attack. The first choice is final.")
    : _("Pick a player to attack.");
}

function chosen({ game }, { target: name, power, needed }) {
  if (!(needed > 1)) return _("You chose {name}. You can still change.", { name });
  // The event's own count is as old as the choice, and a partner may have moved since.
  const count = game.choices.filter((each) => each.power === power && each.target === name).length;
  const values = { name, agreed: agreement({ count, needed }) };
  return count < needed
    ? _("You chose {name} ({agreed}). There is no attack until enough of you agree.", values)
    : _("The mafia agree on {name} ({agreed}).", values);
}

function withNothingToChoose({ game, you }, me) {
  const attack = game.choices.find(({ power }) => power === "attack");
  if (attack) return _("Tonight the mafia attack {name}.", { name: attack.target });
  const found = you.results.find(({ day }) => day === game.day);
  if (found) return finding(found, you.role);
  const name = game.choices.find(({ actor }) => actor === me)?.target;
  return name ? _("You chose {name}.", { name }) : _("Sleep, and hope to see the morning.");
}
