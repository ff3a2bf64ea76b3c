// Wires the session to the views, and redraws whenever anything has changed.

import { h, patch } from "./dom.js";
import { forgetMarks } from "./game/marks.js";
import { isMyMove } from "./game/offers.js";
import { moment, unconfirmed } from "./game/picking.js";
import { guardTaps, watchTaps } from "./game/taps.js";
import { channelName } from "./irc.js";
import { phaseName } from "./narration.js";
import { Panes } from "./panes.js";
import { secretsHidden } from "./preferences.js";
import { Session } from "./session.js";
import { isAlive, showsEnding } from "./table.js";
import { announce, announceEntry } from "./views/announcer.js";
import { bar } from "./views/bar.js";
import { drawChat } from "./views/chat.js";
import { drawDialog } from "./views/dialog.js";
import { door } from "./views/door.js";
import { gameRecord } from "./views/ending/ending.js";
import { moves } from "./views/table/moves.js";
import { notes } from "./views/table/notes.js";
import { prompt } from "./views/table/prompt.js";
import { roleCard } from "./views/table/role.js";
import { seats } from "./views/table/seats.js";
import { stage } from "./views/table/stage.js";
import { _, language } from "./words.js";

const ROOMY_SEATS = 8;

const byId = (id) => document.getElementById(id);
const session = new Session(new Panes(announceEntry), redraw);
let drawQueued = false;
let lastPrompt;

function linkedRoom() {
  return channelName(new URLSearchParams(`room=${location.hash}`).get("room"));
}

function redraw() {
  if (drawQueued) return;
  drawQueued = true;
  // Not an animation frame: a background tab gets none, and its title must still change.
  queueMicrotask(() => {
    drawQueued = false;
    draw();
  });
}

function draw() {
  const { table, state } = session;
  const atDoor = state === "door" || state === "entering";
  const focused = document.activeElement;
  const page = document.documentElement;
  page.lang = language;
  page.dataset.screen = atDoor ? "door" : screenOf(table);
  page.dataset.sky = atDoor ? "night" : sky(table);
  const places = table.game ? table.seats.length : table.rules?.seats;
  page.toggleAttribute("data-crowded", places > ROOMY_SEATS);
  document.title = title();

  patch(byId("bar"), bar(session, atDoor));
  patch(byId("door"), atDoor && door(session, linkedRoom()));
  patch(byId("table"), !atDoor && tableViews());
  guardTaps(byId("table"), `${moment(session)} ${unconfirmed(session)}`, redraw);
  byId("table").inert = state !== "present";
  byId("chat").inert = state === "displaced";
  drawChat(session);
  drawDialog(session);

  if (state !== "present") return;
  if (table.ending) forgetMarks();
  if (table.room && linkedRoom() !== table.room) {
    history.replaceState(null, "", `#${encodeURIComponent(table.room.slice(1))}`);
  }
  // The control in use has gone, and a keyboard needs somewhere to go on from.
  const lostFocus = !focused.isConnected && document.activeElement === document.body;
  const now = prompt(session);
  if (now !== lastPrompt) {
    announce(now);
    document.querySelector("[data-take-focus]")?.focus();
  }
  if (lostFocus) byId("prompt").focus({ preventScroll: true });
  lastPrompt = now;
}

/** Only the board scrolls, so the clock and the moves are always in view. */
function tableViews() {
  const { table, me } = session;
  const over = showsEnding(table);
  const board = h(
    "section.board",
    { "data-key": `board ${over}`, "aria-label": _("The table"), tabindex: over ? 0 : null },
    over ? gameRecord(table.ending, me) : [seats(session), notes(session)],
  );
  return [stage(session), board, moves(session), roleCard(session)];
}

function screenOf(table) {
  if (showsEnding(table)) return "ending";
  return table.game ? "game" : "lobby";
}

function sky(table) {
  if (showsEnding(table)) return { town: "day", draw: "dusk" }[table.ending.winner] ?? "night";
  return { day: "day", night: "night" }[table.game?.phase ?? "day"] ?? "dusk";
}

function title() {
  const { table, me, state } = session;
  if (state !== "present" || !table.game) return _("Mafia");
  // While the role is hidden every night is flagged, or the title would give it away.
  const masked = secretsHidden && table.game.phase === "night";
  const due = masked ? isAlive(table, me) && !table.game.pause : isMyMove(table, me);
  return `${due ? `● ${_("Your move")}` : phaseName(table.game)} · ${_("Mafia")}`;
}

// A handler changes what it likes, and the page follows.
for (const name of ["click", "change", "submit"]) document.addEventListener(name, redraw);
watchTaps(byId("table"));
setInterval(() => session.table.game && redraw(), 500);
addEventListener("hashchange", () => {
  if (session.state === "present" && linkedRoom()) session.join(linkedRoom());
  redraw();
});

session.start(linkedRoom());
draw();
byId("name")?.focus();
