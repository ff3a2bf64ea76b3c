// The panes. Each has its own input, so a line can only go where it was typed.

import { button, h, holdEnterWhileComposing, patch } from "../dom.js";
import { whySilent } from "../game/offers.js";
import { DEAD_CHANNEL, MAFIA_CHANNEL } from "../irc.js";
import { ROOM } from "../panes.js";
import { secretsHidden } from "../preferences.js";
import { _, language } from "../words.js";
import { icon } from "./art.js";
import { logLine } from "./log.js";

const LONGEST_INPUT = 400;
const NEAR_THE_END_PX = 40;

/** By pane: its elements, and `lines`, a Map from each entry to its node and its stamp. */
const views = new Map();
let lastSuggested = ROOM;

export function drawChat(session) {
  const { panes, table } = session;
  const shown = [ROOM, ...panes.channels].filter(
    (pane) => pane !== table.room && !(pane === MAFIA_CHANNEL && secretsHidden),
  );
  for (const [pane, { element }] of views) {
    if (shown.includes(pane)) continue;
    element.remove();
    views.delete(pane);
  }
  followTheGame(session, shown);
  patch(document.getElementById("tabs"), shown.length > 1 && shown.map((pane) => tab(panes, pane)));
  for (const pane of shown) drawPane(session, pane);
}

/** On a phone one pane shows at a time: turn to the one that is open for talk, unless mid-line. */
function followTheGame({ panes, table }, shown) {
  const plotting = table.game?.phase === "night" && shown.includes(MAFIA_CHANNEL);
  const suggested = plotting ? MAFIA_CHANNEL : shown.includes(DEAD_CHANNEL) ? DEAD_CHANNEL : ROOM;
  if (suggested !== lastSuggested && !document.activeElement.value) panes.select(suggested);
  if (!shown.includes(panes.current)) panes.select(ROOM);
  lastSuggested = suggested;
}

function paneName(pane) {
  const names = {
    [ROOM]: _("Room"),
    [MAFIA_CHANNEL]: _("Mafia only"),
    [DEAD_CHANNEL]: _("Graveyard"),
  };
  return names[pane] ?? pane;
}

function tab(panes, pane) {
  const unread =
    panes.unread.has(pane) && h("span.unread", {}, h("span.unseen", {}, _("new lines")));
  return button(`tab ${pane}`, [paneName(pane), unread], () => panes.select(pane), {
    "aria-pressed": pane === panes.current,
  });
}

function createPane(panes, pane) {
  const heading = h("h2");
  const log = h("div.log", { role: "log", "aria-live": "off", tabindex: 0 });
  const form = h("form.say");
  const element = h("section.pane", { "data-pane": pane }, heading, log, form);
  element.addEventListener("focusin", () => panes.select(pane));
  document.getElementById("panes").append(element);
  const view = { element, heading, log, form, lines: new Map(), atTheEnd: true };
  const size = () => `${log.clientWidth} ${log.clientHeight}`;
  let lastSize;
  log.addEventListener("scroll", () => {
    // A change of size, as when a keyboard opens, scrolls too, and is not the reader's doing.
    if (size() !== lastSize) return;
    view.atTheEnd = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_THE_END_PX;
  });
  new ResizeObserver(() => {
    lastSize = size();
    keepToTheEnd(view);
  }).observe(log);
  views.set(pane, view);
  return view;
}

function drawPane(session, pane) {
  const { panes, table } = session;
  const view = views.get(pane) ?? createPane(panes, pane);
  const channel = pane === ROOM ? table.room : pane;
  const silence = channel ? whySilent(table, channel) : _("You are not in a room.");
  view.element.classList.toggle("current", pane === panes.current);
  view.log.setAttribute("aria-label", paneName(pane));
  patch(view.heading, h("span", {}, paneName(pane)), h("small", {}, channel));
  patch(view.form, field(pane, silence));
  drawLog(view, panes.log(pane));
  const input = view.form.elements.line;
  // A refused line goes back in the box, to be sent when talk is allowed again.
  if (panes.returned.has(pane)) input.value ||= panes.returned.get(pane);
  panes.returned.delete(pane);
  view.form.onsubmit = (event) => {
    event.preventDefault();
    const text = input.value.trim();
    if (!text) return;
    view.atTheEnd = true;
    input.value = "";
    session.type(text, pane, channel);
  };
}

/** A silenced input still takes commands, so it is never disabled. */
function field(pane, silence) {
  const invitations = {
    [MAFIA_CHANNEL]: _("Whisper to the mafia"),
    [DEAD_CHANNEL]: _("Talk with the dead"),
  };
  const invitation = invitations[pane] ?? _("Say something");
  return [
    h("input", {
      name: "line",
      autocomplete: "off",
      enterkeyhint: "send",
      maxlength: LONGEST_INPUT,
      placeholder: silence ?? invitation,
      "aria-label": silence ? `${invitation}: ${silence}` : invitation,
      "data-silent": Boolean(silence),
      onkeydown: holdEnterWhileComposing,
    }),
    h("button.round", { "aria-label": _("Send") }, icon("send")),
  ];
}

function drawLog(view, entries) {
  const { log, lines } = view;
  const look = `${language} ${secretsHidden}`;
  const kept = new Set(view.look === look ? entries : []);
  view.look = look;
  for (const [entry, { node }] of lines) {
    if (kept.has(entry)) continue;
    node?.remove();
    lines.delete(entry);
  }
  const stale = entries.filter((entry) => lines.get(entry)?.stamp !== stampOf(entry));
  for (const entry of stale) {
    const node = logLine(entry) || null;
    const old = lines.get(entry)?.node;
    if (node) log.insertBefore(node, old ?? null);
    old?.remove();
    lines.set(entry, { node, stamp: stampOf(entry) });
  }
  if (stale.length) keepToTheEnd(view);
}

/** What can change in an entry after it is added. */
const stampOf = ({ pending, lost, prose, secret }) =>
  `${pending} ${lost} ${prose?.length} ${secret}`;

function keepToTheEnd({ log, atTheEnd }) {
  if (atTheEnd) log.scrollTop = log.scrollHeight;
}
