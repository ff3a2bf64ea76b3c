// The panes. Each has its own input, so a line can only go where it was typed.

import { button, byId, h, holdEnterWhileComposing, patch, valueOf } from "../../dom.js";
import { ROOM } from "../../panes.js";
import { isHiding } from "../../kept/preferences.js";
import { _, language } from "../../words.js";
import { icon } from "../art.js";
import { logLine } from "./log.js";
import { Reading } from "./reading.js";

const LONGEST_INPUT = 400;
const NEAR_THE_END_PX = 40;
const LIVE_LINES = 2_000;

/** A pane's elements. They are kept, and only new lines are drawn. */
class PaneElement {
  heading = h("h2");
  lines = h("div");
  waiting = h("div");
  log = h("div.log", { role: "log", "aria-live": "off", tabindex: 0 }, this.lines, this.waiting);
  filters = h("div.filters");
  form = h("form.say");
  /** In a slow game. @type {Reading | undefined} */
  reading;
  atTheEnd = true;
  /** @type {Map<Entry, {node: Element | null, text: Entry["text"]}>} */
  #drawn = new Map();
  #look = "";

  /** @param {Session} session @param {string} pane */
  constructor({ panes, changed }, pane) {
    const { heading, filters, log, form } = this;
    this.element = h("section.pane", { "data-pane": pane }, heading, filters, log, form);
    this.element.addEventListener("focusin", () => panes.select(pane));
    byId("panes").append(this.element);
    const size = () => `${log.clientWidth} ${log.clientHeight}`;
    let lastSize = "";
    log.addEventListener("scroll", () => {
      // A change of size, as when a keyboard opens, scrolls too, and is not the reader's doing.
      if (size() !== lastSize) return;
      this.atTheEnd = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_THE_END_PX;
      if (this.reading) changed();
    });
    const follow = new ResizeObserver(() => {
      lastSize = size();
      this.keepToTheEnd();
    });
    for (const part of [log, this.waiting]) follow.observe(part);
  }

  keepToTheEnd() {
    if (this.atTheEnd) this.log.scrollTop = this.log.scrollHeight;
  }

  /** @param {Entry} entry */
  nodeOf(entry) {
    return this.#drawn.get(entry)?.node;
  }

  /** With another `shape`, they need not follow on from those drawn. @param {View} view @param {Entry[]} entries */
  drawLines(view, entries, shape = "") {
    const look = `${shape} ${language} ${isHiding(view)} ${view.seats?.map(({ nick }) => nick)}`;
    const kept = new Set(this.#look === look ? entries : []);
    this.#look = look;
    for (const [entry, { node }] of this.#drawn) {
      if (kept.has(entry)) continue;
      node?.remove();
      this.#drawn.delete(entry);
    }
    const stale = entries.filter((entry) => this.#drawn.get(entry)?.text !== entry.text);
    for (const entry of stale) {
      const old = this.#drawn.get(entry);
      const node = logLine(view, entry);
      if (node) this.lines.insertBefore(node, old?.node ?? null);
      old?.node?.remove();
      this.#drawn.set(entry, { node, text: entry.text });
    }
    if (stale.length) this.keepToTheEnd();
  }
}

/** @type {Map<string, PaneElement>} */
const elements = new Map();
let lastSuggested = ROOM;

/** @param {View} view @param {string} pane @returns {Partial<PaneLook> & Omit<PaneLook, "channel">} */
function lookOf(view, pane) {
  const channel = pane === ROOM ? view.table?.room : pane;
  const usual = { channel, name: channel ?? _("Room"), invitation: _("Say something") };
  if (!channel) return { ...usual, silence: _("You are not in a room.") };
  return view.panes?.find((each) => each.channel === channel) ?? usual;
}

/** @param {Session} session */
export function drawChat(session) {
  const { panes, view } = session;
  const shown = [ROOM, ...panes.channels].filter(
    (pane) => pane !== view.table?.room && !(lookOf(view, pane).secret && isHiding(view)),
  );
  for (const [pane, { element }] of elements) {
    if (shown.includes(pane)) continue;
    element.remove();
    elements.delete(pane);
  }
  followTheGame(session, shown);
  patch(byId("tabs"), shown.length > 1 && shown.map((pane) => tab(session, pane)));
  for (const pane of shown) drawPane(session, pane);
}

/**
 * On a phone one pane shows at a time: turn to the one that is open for talk, unless mid-line.
 * @param {Session} session @param {string[]} shown
 */
function followTheGame({ panes, view, drafts }, shown) {
  const suggested = shown.find((pane) => lookOf(view, pane).suggested) ?? ROOM;
  if (suggested !== lastSuggested && !drafts.inputs.get(panes.current)) panes.select(suggested);
  if (!shown.includes(panes.current)) panes.select(ROOM);
  lastSuggested = suggested;
}

/** @param {Session} session @param {string} pane */
function tab({ panes, view }, pane) {
  const unread =
    panes.unread.has(pane) && h("span.unread", {}, h("span.unseen", {}, _("new lines")));
  return button(`tab ${pane}`, [lookOf(view, pane).name, unread], () => panes.select(pane), {
    "aria-pressed": pane === panes.current,
  });
}

/** @param {Session} session @param {string} pane */
function drawPane(session, pane) {
  const { panes, view, drafts } = session;
  const drawn = elements.get(pane) ?? new PaneElement(session, pane);
  elements.set(pane, drawn);
  const { channel, name, invitation, silence, secret } = lookOf(view, pane);
  drawn.element.classList.toggle("current", pane === panes.current);
  drawn.element.classList.toggle("secret", Boolean(secret));
  drawn.log.setAttribute("aria-label", name);
  patch(drawn.heading, h("span", {}, name), h("small", {}, channel));
  drawLog(session, pane, drawn);
  patch(drawn.waiting, waiting(session, pane));
  // A silenced input still takes commands, so it is never disabled.
  const box = h("input", {
    autocomplete: "off",
    enterkeyhint: "send",
    maxlength: LONGEST_INPUT,
    placeholder: silence ?? invitation,
    "aria-label": silence ? `${invitation}: ${silence}` : invitation,
    "data-silent": Boolean(silence),
    onkeydown: holdEnterWhileComposing,
    oninput: (/** @type {Event} */ event) => {
      drafts.inputs.set(pane, valueOf(event));
      session.saveDrafts();
    },
  });
  patch(drawn.form, box, h("button.round", { "aria-label": _("Send") }, icon("send")));
  const input = /** @type {HTMLInputElement} */ (drawn.form.firstChild);
  const draft = drafts.inputs.get(pane) ?? "";
  if (input.value !== draft) input.value = draft;
  drawn.form.onsubmit = (event) => {
    event.preventDefault();
    const text = input.value.trim();
    drawn.atTheEnd = true;
    drawn.reading?.toTheEnd(session);
    drafts.inputs.delete(pane);
    if (text) session.type(text, pane, channel);
  };
}

/** @param {Session} session @param {string} pane @param {PaneElement} drawn */
function drawLog(session, pane, drawn) {
  const { view, panes, state } = session;
  if (session.isInHistory || (view.slow && state !== "present")) return;
  const { game, history } = drawn.reading ?? {};
  if (!view.slow) drawn.reading = undefined;
  else if (game !== view.slow.game || history !== panes.history) {
    drawn.reading = new Reading(drawn, pane, session);
  }
  // First, since they take up room.
  patch(drawn.filters, drawn.reading?.controls(session));
  if (drawn.reading) drawn.reading.draw(session);
  else drawn.drawLines(view, panes.log(pane).slice(-LIVE_LINES));
}

/** What was typed here and is not yet said. The room's pane takes in those of a closed one. @param {Session} session @param {string} pane */
function waiting({ drafts, panes, view, typedLines }, pane) {
  /** @param {string} text @param {string} state */
  const words = (text, state) => [
    h("bdi", {}, drafts.shown(text)),
    " ",
    h("span.aside", {}, state),
  ];
  /** @param {string} from */
  const isHere = (from) =>
    from === pane || (pane === ROOM && !panes.isOpen(from) && !isHiding(view));
  const unsent = drafts.unsent.filter((line) => isHere(line.pane));
  return [
    unsent.map((line) => {
      const discard = () => (drafts.unsent = drafts.unsent.filter((other) => other !== line));
      const edit = () => {
        discard();
        const draft = drafts.inputs.get(pane);
        if (draft) drafts.unsent.push({ pane, text: draft });
        drafts.inputs.set(pane, line.text);
        elements.get(pane)?.form.querySelector("input")?.focus();
      };
      const buttons = [button("edit", _("Edit"), edit), button("discard", _("Discard"), discard)];
      return h("p.lost", { "data-key": line.text }, words(line.text, _("(not sent)")), buttons);
    }),
    typedLines
      .filter((line) => line.pane === pane)
      .map((line) => h("p.pending", {}, words(line.words[2], _("(sending…)")))),
  ];
}
