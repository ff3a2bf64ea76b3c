// The table: the sky with its clock, the seats, the moves and your own card.

import { button, h } from "../../dom.js";
import {
  activePick,
  cancelPick,
  confirmPick,
  heldSeats,
  isAsking,
  isBarred,
  picksIn,
  takeBack,
  turnTo,
} from "../../picking.js";
import { isHiding, openEnding, prefer } from "../../kept/preferences.js";
import { _ } from "../../words.js";
import { village } from "../art.js";
import { paint, paintAll } from "../blocks.js";
import { offerOfCalls } from "../calls.js";
import { orb } from "./clock.js";
import { card } from "./card.js";
import { messengerNotice } from "../handover.js";
import { localTime } from "../talk/reading.js";
import { seats } from "./seats.js";

const PRIMARY = { class: "primary" };

/** Only the board scrolls, so the clock and the moves are always in view. @param {Session} session */
export function table(session) {
  const { view } = session;
  const ending = openEnding(view);
  const board = h(
    "section.board",
    { "data-key": `board ${ending?.game}`, "aria-label": _("The table"), tabindex: ending && 0 },
    ending
      ? paintAll(session, ending.body)
      : [
          paint(session, view.votes?.standing),
          seats(session),
          paint(session, view.deck),
          paint(session, view.notes),
        ],
  );
  const moves = ending ? afterTheGame(session) : [picking(session), otherMoves(session)];
  const notice = !view.clock && !ending && messengerNotice(session);
  return [notice, stage(session), board, h("div.moves", {}, moves), card(session)];
}

/** @param {View} view */
const heldNames = (view) =>
  heldSeats(view)
    .map((seat) => view.seats?.[seat].nick)
    .join(", ");

/** The one sentence that says what to do now. @param {Session} session */
export function prompt({ view }) {
  const [pick, name] = [activePick(view), heldNames(view)];
  const usual = pick?.prompt || (isHiding(view) && view.prompt?.masked) || view.prompt?.text;
  let text = openEnding(view)?.prompt ?? usual;
  if (isAsking(view)) {
    text = name
      ? _("You picked {name}. Once confirmed, it cannot be changed.", { name })
      : _("Once confirmed, it cannot be taken back.");
  } else if (isBarred(view)) text = _("Pick someone else.");
  else if (name) text = _("You picked {name}. Now pick the second.", { name });
  return [text, view.prompt?.note].filter(Boolean).join(" ");
}

/** The tab's. @param {Session} session */
export function title({ view, state }) {
  if (state !== "present" || !view.clock) return _("Mafia");
  // While the role is hidden every night is flagged, or the title would give it away.
  const isDue =
    view.prompt?.due || (isHiding(view) ? view.prompt?.masked : view.picks?.some(({ due }) => due));
  return `${isDue ? `● ${_("Your move")}` : view.table?.title} · ${_("Mafia")}`;
}

/** @param {Session} session */
function stage(session) {
  const { view } = session;
  const [ending, news] = [openEnding(view), view.table?.news];
  const heading = ending?.title ?? view.table?.title;
  const deadline = view.slow?.deadline;
  return h(
    "section.stage",
    { "data-phase": ending ? "ending" : (view.table?.phase ?? "lobby") },
    village(),
    h(
      "div.headline",
      {},
      heading && h("h2", {}, heading),
      deadline && h("p.deadline", {}, _("Until {time}", { time: localTime(deadline * 1000) })),
      news && h("p.news", {}, news),
      !isHiding(view) && view.learned && h("p.learned", {}, view.learned),
      h("p.prompt", { id: "prompt", tabindex: -1 }, prompt(session)),
    ),
    orb(view.clock),
  );
}

/** Turning to another power, confirming a pick, and taking one back. @param {Session} session */
function picking(session) {
  const { view } = session;
  const [picks, active] = [picksIn(view), activePick(view)];
  if (active && isAsking(view)) {
    const label = _("Confirm: {power} {name}", { power: active.label, name: heldNames(view) });
    const confirm = () => confirmPick(session, active);
    return [
      button("cancel", _("Cancel"), cancelPick),
      button("confirm", label, confirm, { ...PRIMARY, "data-take-focus": true }),
    ];
  }
  const hasRivals = picks.filter(({ idle }) => !idle).length > 1;
  const turns = picks
    .filter(({ idle, takes }) => hasRivals || idle || !takes)
    .map((pick) => {
      const isOn = pick.takes ? pick === active : Boolean(pick.undo);
      const turn = () => (isOn && pick.idle ? cancelPick() : turnTo(session, pick));
      return button(`turn ${pick.run}`, pick.label, turn, { "aria-pressed": isOn });
    });
  const undo = active?.undo ?? picks.find((pick) => pick.undo && !pick.takes)?.undo;
  return [turns, undo && button("undo", _("Take it back"), () => takeBack(session, undo))];
}

/** @param {Session} session */
function otherMoves(session) {
  const { view } = session;
  const reopen = () => prefer({ dismissed: undefined });
  return [
    !isAsking(view) && paintAll(session, view.moves),
    !isAsking(view) && offerOfCalls(session),
    view.ending && button("reopen", _("Last game"), reopen),
  ];
}

/** @param {Session} session */
function afterTheGame(session) {
  const { ending, seats: players } = session.view;
  const dismiss = () => prefer({ dismissed: ending?.game });
  const again = () => {
    dismiss();
    session.ask("ready");
  };
  const isSeated = players?.some(({ nick }) => nick === session.me);
  return [
    isSeated && button("again", _("Play again"), again, PRIMARY),
    button("story", _("How it happened"), () => document.querySelector(".story")?.scrollIntoView()),
    button("dismiss", _("Back to the table"), dismiss),
  ];
}
