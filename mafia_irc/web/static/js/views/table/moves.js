// The buttons under the seats: every legal move that is not a pick of a seat.

import { button, h } from "../../dom.js";
import { choiceOf, may, openChoices, picks } from "../../game/offers.js";
import { cancelPick, confirmPick, pickCommand, turnTo, unconfirmed } from "../../game/picking.js";
import { agreement, powerName, rulesTitle } from "../../narration.js";
import { isAlive, seatOf, showsEnding, weightOf } from "../../table.js";
import { _, listing } from "../../words.js";
import { icon } from "../art.js";
import { openDialog } from "../dialog.js";
import { hostPanel } from "../host/panel.js";
import { menu } from "../menu.js";
import { rules } from "../rules.js";
import { claimDialog } from "./claim.js";
import { abortQuestion, kickQuestion } from "./questions.js";

const PRIMARY = { class: "primary" };

export function moves(session) {
  const { table, me } = session;
  /** A button, if the server would take the command. */
  const order = (command, label, attributes) =>
    may(table, command) &&
    button(`${table.game?.phase} ${command}`, label, () => session.command(command), {
      "aria-busy": session.isPending(command),
      ...attributes,
    });
  let offer = beforeTheGame;
  if (!table.room) offer = nowhere;
  else if (showsEnding(table)) offer = afterTheGame;
  else if (table.game) offer = isAlive(table, me) ? playing : watching;
  return h("div.moves", {}, offer(session, order), !showsEnding(table) && requests(session));
}

function nowhere(_session, order) {
  return [
    order("play", _("Find a free table"), PRIMARY),
    order("new", _("Open a private room")),
    button("rooms", _("Open or enter another room"), () => openDialog(menu)),
  ];
}

function beforeTheGame(session, order) {
  const { table, me } = session;
  const seated = seatOf(table, me);
  const short = may(table, "fill") && table.seats.length < table.rules?.fewest;
  const playNow = () => {
    session.command("fill");
    session.command("ready");
  };
  return [
    seated && short && button("play now", _("Play now with computers"), playNow, PRIMARY),
    order("start", _("Start without the others"), PRIMARY),
    !seated && order("join", _("Take a seat"), PRIMARY),
    seated
      ? order("ready", _("I'm ready"), !short && PRIMARY)
      : order("play", _("Find a free table")),
    order("unready", _("Not ready")),
    may(table, "set")
      ? button("host", [icon("sliders"), _("Set up the table")], () => openDialog(hostPanel))
      : button("rules", [_("Rules"), table.rules && `: ${rulesTitle(table.rules.name)}`], () =>
          openDialog(rules),
        ),
    table.ending && button("reopen", _("Last game"), () => (table.ending.closed = false)),
  ];
}

function playing(session, order) {
  const { table, me } = session;
  const { game } = table;
  if (game.phase === "night" && !game.pause) return atNight(session);
  const ballot = (command, label, choice) => {
    const cast = weightOf(game, choice);
    return order(command, [label, cast > 0 && ` · ${cast}`], {
      "aria-pressed": game.votes.get(me) === choice,
    });
  };
  const skip =
    game.phase === "day"
      ? `${_("Go to the vote")} · ${game.skips.size}/${game.alive.length}`
      : _("I rest my case");
  return [
    order("resume", _("Resume"), PRIMARY),
    ballot("yes", _("Guilty"), true),
    ballot("no", _("Innocent"), false),
    ballot("abstain", _("Abstain"), null),
    order("skip", skip, PRIMARY),
    may(table, "claim") && button("claim", _("Claim a role"), () => openDialog(claimDialog)),
    order("extend", _("+1 min"), { title: _("Add a minute to the day") }),
  ];
}

function atNight(session) {
  const { table, me } = session;
  const command = pickCommand(session);
  if (!command) return null;
  const power = (each) => powerName(each === "kill" ? "attack" : table.you.role);
  const name = unconfirmed(session);
  if (name) {
    const label = _("Confirm: {power} {name}", { power: power(command), name });
    return [
      button("cancel", _("Cancel"), cancelPick),
      button("confirm", label, () => confirmPick(session), { ...PRIMARY, "data-take-focus": true }),
    ];
  }
  const open = openChoices(table);
  const turn = (each) =>
    button(`turn ${each}`, power(each), () => turnTo(session, each), {
      "aria-pressed": each === command,
    });
  return [
    open.length > 1 && open.map(turn),
    may(table, "pass") &&
      choiceOf(table, me, command) &&
      button("pass", _("Take it back"), () => session.command("pass", command)),
  ];
}

function watching({ table }, order) {
  return [
    order("watch", _("Watch from the graveyard")),
    order("play", _("Find a free table"), !table.you && PRIMARY),
  ];
}

/** What others have asked for, and this player can join in. */
function requests(session) {
  const { table, me } = session;
  const { game } = table;
  const request = (key, label, tally, question) =>
    button(key, `${label} · ${agreement(tally)}`, () => openDialog(question), { class: "request" });
  const open = ({ target, askers }) => picks(table, "kick").includes(target) && !askers.has(me);
  return [
    game?.aborts.size > 0 &&
      may(table, "abort") &&
      request(
        "abort",
        _("Call it off, as {names} asked", { names: listing([...game.aborts]) }),
        { count: game.aborts.size, needed: game.abortsNeeded },
        abortQuestion,
      ),
    [...table.kicks.values()].filter(open).map((kick) => {
      const label = _("Remove {name}", { name: kick.target });
      return request(`kick ${kick.target}`, label, kick, kickQuestion(kick.target));
    }),
  ];
}

function afterTheGame(session) {
  const { table, me } = session;
  const close = () => (table.ending.closed = true);
  const again = () => {
    close();
    if (may(table, "ready")) session.command("ready");
  };
  return [
    seatOf(table, me) && button("again", _("Play again"), again, PRIMARY),
    button("story", _("How it happened"), () => document.querySelector(".story").scrollIntoView()),
    button("dismiss", _("Back to the table"), close),
  ];
}
