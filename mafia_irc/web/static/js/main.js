// Wires the session to the painters, and redraws whenever anything has changed.

import { followCalls } from "./calls/follow.js";
import { byId, patch } from "./dom.js";
import { followHolding } from "./holding.js";
import { announce, announceEntry } from "./paint/talk/announcer.js";
import { forgetUnusedAnswers } from "./paint/answers.js";
import { bar } from "./paint/bar.js";
import { drawChat } from "./paint/talk/chat.js";
import { closeDialog, dialogMoment, drawDialog } from "./paint/dialog.js";
import { door, home } from "./paint/door.js";
import { forgetRooms } from "./paint/rooms.js";
import { prompt, table, title } from "./paint/game/table.js";
import { Panes } from "./panes.js";
import { isAsking, moment } from "./picking.js";
import { followHistory, goToTable, isAtHome, linkedRoom, noteTable, takeToken } from "./places.js";
import { isHiding, openEnding } from "./kept/preferences.js";
import { Session } from "./session.js";
import { TapGuard } from "./taps.js";
import { language } from "./words.js";

const CLOCK_TICK_MS = 500;

/** @type {Session} */
const session = new Session(new Panes((...news) => announceEntry(session.view, ...news)), redraw);
const [tableGuard, dialogGuard] = ["table", "dialog"].map((id) => new TapGuard(byId(id), redraw));
let drawQueued = false;
let lastPrompt = "";
let lastRole = "";
let lastLayout = "";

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
  const { view, state } = session;
  const isOutside = state === "door" || state === "entering";
  if (isOutside) goToTable();
  const atDoor = isOutside || isAtHome;
  const focused = document.activeElement;
  const page = document.documentElement;
  page.lang = language;
  page.dataset.screen = atDoor ? "door" : screenOf(view);
  page.dataset.sky = atDoor ? "night" : sky(view);
  page.toggleAttribute("data-crowded", Boolean(view.table?.crowded));
  document.title = title(session);

  patch(byId("bar"), bar(session, atDoor));
  patch(byId("door"), isOutside ? door(session, linkedRoom()) : isAtHome && home(session));
  patch(byId("table"), !atDoor && table(session));
  keepHeight(view);
  byId("table").inert = state !== "present";
  byId("chat").inert = state === "displaced";
  drawChat(session);
  drawDialog(session);
  guardTaps(view);
  forgetUnusedAnswers();
  if (!atDoor) forgetRooms();
  session.saveDrafts();
  followCalls(session);

  if (state !== "present" || atDoor) return;
  noteTable(view.table?.room);
  // The control in use has gone, and a keyboard needs somewhere to go on from.
  const lostFocus = !focused?.isConnected && document.activeElement === document.body;
  announceChanges(view);
  if (lostFocus && document.activeElement === document.body) {
    byId("prompt").focus({ preventScroll: true });
  }
}

/** Within a phase the sky never shrinks, or a shorter prompt would move the seats under a finger. @param {View} view */
function keepHeight(view) {
  const { style } = byId("table");
  const layout = `${view.you?.turn} ${innerWidth} ${language} ${isHiding(view)}`;
  if (layout !== lastLayout || !view.clock) style.removeProperty("--sky-height");
  lastLayout = layout;
  const height = view.clock && document.querySelector(".stage")?.getBoundingClientRect().height;
  if (height) style.setProperty("--sky-height", `${height}px`);
}

/** @param {View} view */
function guardTaps(view) {
  const moves = [...document.querySelectorAll(".moves button:not(.request)")];
  const keys = moves.map((button) => button.getAttribute("data-key"));
  tableGuard.drawn(`${moment(view)} ${isAsking(view)} ${keys} ${dialogMoment()}`);
  dialogGuard.drawn(`${dialogMoment()}`);
}

/** @param {View} view */
function announceChanges(view) {
  const role = (!isHiding(view) && view.card?.sheet.title) || "";
  if (role && role !== lastRole) announce(document.querySelector(".role .face")?.textContent);
  lastRole = role;
  const now = prompt(session);
  if (now === lastPrompt) return;
  lastPrompt = now;
  announce(now);
  /** @type {HTMLElement | null} */ (document.querySelector("[data-take-focus]"))?.focus();
}

/** @param {View} view */
function screenOf(view) {
  if (openEnding(view)) return "ending";
  return view.clock ? "game" : "lobby";
}

/** @param {View} view */
function sky(view) {
  const phase = view.table?.phase ?? "lobby";
  return openEnding(view)?.sky ?? { lobby: "day", day: "day", night: "night" }[phase] ?? "dusk";
}

// A handler changes what it likes, and the page follows.
for (const name of ["click", "change", "submit"]) document.addEventListener(name, redraw);
setInterval(() => session.view.clock?.runs && redraw(), CLOCK_TICK_MS);
followHistory(session, closeDialog);
followHolding(redraw);
addEventListener("resize", redraw);

session.start(takeToken(), linkedRoom());
draw();
document.getElementById("name")?.focus();
