// The buttons under the seats: every legal move that does not name a player.

import { button, h } from "../dom.js";
import { DEAD_CHANNEL } from "../irc.js";
import { MIN_SEATS, isAlive, isBallot, mayClaim, mayMove, seatOf, skippers } from "../legal.js";
import { _ } from "../words.js";
import { claimDialog } from "./claim.js";
import { openDialog } from "./dialog.js";
import { menu } from "./menu.js";
import { rules } from "./rules.js";

const PRIMARY = { class: "primary" };

export function moves(session) {
  const { table } = session;
  const order = (command, label, attributes) =>
    button(`${table.game?.phase} ${command}`, label, () => session.command(command), attributes);
  let offer = beforeTheGame;
  if (!table.room) offer = nowhere;
  else if (table.ending) offer = afterTheGame;
  else if (table.game) offer = isAlive(table, session.me) ? playing : watching;
  return h("div.moves", {}, offer(session, order));
}

function nowhere(_session, order) {
  return [
    order("play", _("Find a free table"), PRIMARY),
    button("rooms", _("Open or enter another room"), () => openDialog(menu)),
  ];
}

function beforeTheGame(session, order) {
  const { table, me } = session;
  const mine = seatOf(table, me);
  const help = button("rules", [_("Rules"), table.rules && `: ${table.rules.name}`], () =>
    openDialog(rules),
  );
  if (!mine) {
    const free = table.seats.filter(({ computer }) => !computer).length < table.rules?.seats;
    return [
      free
        ? order("join", _("Take a seat"), PRIMARY)
        : order("play", _("Find a free table"), PRIMARY),
      help,
    ];
  }
  const hosting = table.host === me;
  const short = hosting && table.seats.length < MIN_SEATS;
  const playNow = () => {
    session.command("fill");
    if (!mine.ready) session.command("ready");
  };
  const enoughReady = table.seats.filter(({ ready }) => ready).length >= MIN_SEATS;
  return [
    short && button("play now", _("Play now with computers"), playNow, PRIMARY),
    mine.ready && enoughReady && order("start", _("Start without the others"), PRIMARY),
    mine.ready
      ? order("unready", _("Not ready"))
      : order("ready", _("I'm ready"), short ? {} : PRIMARY),
    help,
    hosting &&
      table.seats.some(({ computer }) => computer) &&
      order("fill 0", _("Remove computers")),
  ];
}

function playing({ table, me }, order) {
  const { game } = table;
  if (!mayMove(table, me)) {
    const byTheServer = ["restart", "storage"].includes(game.pause.reason);
    return !byTheServer && order("resume", _("Resume"), PRIMARY);
  }
  const ballot = (command, label, choice) => {
    const cast = [...game.votes.values()].filter((each) => each === choice).length;
    return order(command, [label, cast > 0 && ` · ${cast}`], {
      "aria-pressed": game.votes.get(me) === choice,
    });
  };
  const needed = skippers(game).length;
  const maySkip = skippers(game).includes(me) && !game.skips.has(me);
  const skip = game.phase === "day" ? _("Go to the vote") : _("I rest my case");
  return [
    game.phase === "verdict" && [
      ballot("yes", _("Guilty"), true),
      ballot("no", _("Innocent"), false),
    ],
    isBallot(game) && ballot("abstain", _("Abstain"), null),
    maySkip && order("skip", needed > 1 ? `${skip} · ${game.skips.size}/${needed}` : skip, PRIMARY),
    mayClaim(table, me) && button("claim", _("Claim a role"), () => openDialog(claimDialog)),
    game.aborts.size > 0 && !game.aborts.has(me) && order("abort", _("Agree to call it off")),
  ];
}

function watching({ table, panes }, order) {
  return [
    !panes.channels.includes(DEAD_CHANNEL) && order("watch", _("Watch from the graveyard")),
    order("play", _("Find a free table"), table.you ? {} : PRIMARY),
  ];
}

function afterTheGame(session) {
  const { table, me } = session;
  const dismiss = () => (table.ending = null);
  const again = () => {
    dismiss();
    if (!seatOf(table, me).ready) session.command("ready");
  };
  return [
    seatOf(table, me) && button("again", _("Play again"), again, PRIMARY),
    button("dismiss", _("Back to the table"), dismiss),
  ];
}
