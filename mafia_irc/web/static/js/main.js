// Wires the session to the views, and redraws whenever anything has changed.

import { patch } from "./dom.js";
import { channelName } from "./irc.js";
import { isMyMove, mayMove } from "./legal.js";
import { thisTab } from "./memory.js";
import { phaseName } from "./narration.js";
import { Panes } from "./panes.js";
import { secretsHidden } from "./preferences.js";
import { Session } from "./session.js";
import { announce, announceEntry } from "./views/announcer.js";
import { bar } from "./views/bar.js";
import { drawChat } from "./views/chat.js";
import { drawDialog } from "./views/dialog.js";
import { door } from "./views/door.js";
import { ending } from "./views/ending/ending.js";
import { moves } from "./views/moves.js";
import { prompt } from "./views/prompt.js";
import { roleCard } from "./views/role.js";
import { seats } from "./views/seats.js";
import { stage } from "./views/stage.js";
import { _, language } from "./words.js";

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
  page.dataset.screen = atDoor ? "door" : table.ending ? "ending" : "table";
  page.dataset.sky = atDoor ? "night" : sky(table);
  document.title = title();

  patch(byId("bar"), bar(session, atDoor));
  patch(byId("door"), atDoor && door(session, linkedRoom()));
  patch(byId("table"), !atDoor && tableViews());
  byId("table").inert = byId("chat").inert = state !== "present";
  drawChat(session);
  drawDialog(session);

  if (state !== "present") return;
  if (table.room && linkedRoom() !== table.room) {
    history.replaceState(null, "", `#${encodeURIComponent(table.room.slice(1))}`);
  }
  // The control in use has gone, and a keyboard needs somewhere to go on from.
  const lostFocus = !focused.isConnected && document.activeElement === document.body;
  if (lostFocus) byId("prompt").focus({ preventScroll: true });
  const now = prompt(session);
  if (now !== lastPrompt) announce(now);
  lastPrompt = now;
}

function tableViews() {
  if (session.table.ending) return [stage(session), moves(session), ending(session)];
  return [stage(session), seats(session), moves(session), roleCard(session)];
}

function sky({ game, ending }) {
  if (ending) return { town: "day", mafia: "night", draw: "dusk" }[ending.winner];
  return { day: "day", night: "night" }[game?.phase ?? "day"] ?? "dusk";
}

function title() {
  const { table, me, state } = session;
  if (state !== "present" || !table.game) return _("Mafia");
  // While the role is hidden every night is flagged, or the title would give it away.
  const masked = secretsHidden && table.game.phase === "night";
  const due = masked ? mayMove(table, me) : isMyMove(table, me);
  return `${due ? `● ${_("Your move")}` : phaseName(table.game)} · ${_("Mafia")}`;
}

// A handler changes what it likes, and the page follows.
for (const name of ["click", "change", "submit"]) document.addEventListener(name, redraw);
setInterval(() => session.table.game && redraw(), 500);
addEventListener("hashchange", () => {
  if (session.state === "present" && linkedRoom()) session.send("JOIN", linkedRoom());
  redraw();
});

const ticket = thisTab.get("ticket");
if (ticket) session.enter({ ...ticket, room: linkedRoom() ?? ticket.room }, "returning");
draw();
byId("name")?.focus();
