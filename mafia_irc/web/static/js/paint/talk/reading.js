// A slow game's long log: its filters, its first unread line, and the few lines that are drawn.

import { button, h, valueOf } from "../../dom.js";
import { ROOM } from "../../panes.js";
import { keepPlace, placeIn } from "../../kept/unread.js";
import { _, language } from "../../words.js";
import { icon } from "../art.js";

const DRAWN_LINES = 240;
const STEP = DRAWN_LINES / 3;
const NEAR_THE_EDGE_PX = 600;
const PAUSE_MS = 30 * 60 * 1000;

/** @type {Entry} */
const UNREAD = { kind: "told", of: "unread", text: () => _("New since you last read") };

/** On a phone: the log has the seats' room. */
let isTall = false;

/** @param {number} time */
export const localTime = (time) =>
  new Date(time).toLocaleString(language, {
    weekday: "short",
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });

/**
 * @typedef {object} Pane
 * @property {HTMLElement} log
 * @property {boolean} atTheEnd
 * @property {(view: View, entries: Entry[], shape: string) => void} drawLines
 * @property {(entry: Entry) => Element | null | undefined} nodeOf
 */

/** One pane's, for as long as it has one game's lines. */
export class Reading {
  day = "";
  player = "";

  #pane;
  #name;
  #id;
  /** The time of the last line that has been on the screen, and of the last when it was opened. */
  #read;
  #readBefore = Infinity;
  #kept = "";
  #isOpen = false;
  /** Of the lines that pass the filters: all of them, and the first that is drawn. @type {Entry[]} */
  #lines = [];
  #first = 0;
  /** @type {WeakMap<Entry, Entry>} */
  #stamps = new WeakMap();

  /** @param {Pane} pane @param {string} name @param {Session} session */
  constructor(pane, name, { me, view, panes }) {
    this.history = panes.history;
    this.game = view.slow?.game;
    this.#pane = pane;
    this.#name = name;
    this.#id = `${me} ${this.game}`;
    const hasPast = panes.history?.game === this.game;
    this.#read = hasPast ? placeIn(this.#id, panes.history?.sent ?? 0) : 0;
    this.#isOpen = !hasPast; // a game that begins before their eyes is followed, not caught up on
  }

  get #isFiltered() {
    return Boolean(this.day || this.player);
  }

  get #drawn() {
    return this.#lines.slice(this.#first, this.#first + DRAWN_LINES);
  }

  get #hasLater() {
    return this.#first + DRAWN_LINES < this.#lines.length;
  }

  /** @param {Session} session */
  draw({ view, panes, me }) {
    const [pane, all] = [this.#pane, panes.log(this.#name)];
    const isFollowing = pane.atTheEnd && !this.#hasLater;
    this.#lines = this.#isFiltered ? all.filter((entry) => this.#passes(entry)) : [...all];
    const isUnread = (/** @type {Entry} */ { time = 0, from }) => time > this.#read && from !== me;
    if (document.hidden || !pane.log.clientHeight) {
      // Behind another pane, as the room is at night, it is followed until someone talks in it.
      const hasTalk = all.some((entry) => entry.from && isUnread(entry));
      if (document.hidden || hasTalk || !isFollowing) this.#isOpen = false;
      if (this.#name !== panes.current && all.some(isUnread)) panes.unread.add(this.#name);
    } else if (!this.#isOpen) {
      this.#isOpen = true;
      const unread = this.#isFiltered ? undefined : this.#lines.find(isUnread);
      this.#readBefore = unread?.time ? unread.time - 1 : Infinity;
      this.#turnTo(view, this.#isFiltered ? this.#lines[0] : unread);
    } else if (isFollowing && this.#hasLater) this.#turnTo(view);
    else this.#slide(view);
    this.#noteWhatIsRead(panes.received);
  }

  /** @param {Session} session */
  controls(session) {
    const [days, names] = [new Set(), new Set(session.view.seats?.map(({ nick }) => nick))];
    for (const { day, from } of session.panes.log(this.#name)) {
      if (day === undefined) continue;
      days.add(day);
      if (from) names.add(from);
    }
    /** @param {"day" | "player"} filter @param {string} label @param {string[][]} options */
    const list = (filter, label, options) => {
      const onchange = (/** @type {Event} */ event) => {
        this[filter] = valueOf(event);
        this.#isOpen = false;
      };
      const rows = options.map(([value, text]) => h("option", { value, "data-key": value }, text));
      const attributes = { "data-key": filter, "data-value": this[filter], "aria-label": label };
      return h("select", { ...attributes, onchange }, rows);
    };
    const isBehind = this.#hasLater || !this.#pane.atTheEnd || this.#isFiltered;
    return [
      list("day", _("Which day"), [
        ["", _("Every day")],
        ...[...days].map((day) => [String(day), _("Day {day}", { day })]),
      ]),
      list("player", _("Which player"), [
        ["", _("Everyone")],
        ...[...names].map((name) => [name, name]),
      ]),
      button("latest", _("Latest"), () => this.toTheEnd(session), { disabled: !isBehind }),
      button("tall", icon("taller"), () => (isTall = !isTall), {
        class: "tall",
        "aria-label": _("More room to read"),
        "aria-pressed": isTall,
      }),
    ];
  }

  /** @param {Session} session */
  toTheEnd({ view, panes }) {
    this.day = this.player = "";
    this.#lines = [...panes.log(this.#name)];
    this.#turnTo(view);
  }

  /** @param {Entry} entry */
  #passes({ day, from, about }) {
    const isTheirs = !this.player || this.player === (from ?? about);
    return isTheirs && day !== undefined && (!this.day || this.day === String(day));
  }

  /** Put that line at the top, or else go to the end. @param {View} view @param {Entry} [entry] */
  #turnTo(view, entry) {
    const [pane, count] = [this.#pane, this.#lines.length];
    const first = entry ? this.#lines.indexOf(entry) - STEP : count - 2 * STEP;
    this.#first = Math.max(0, Math.min(first, count - 2 * STEP));
    pane.atTheEnd = !entry;
    this.#paint(view);
    const node = entry && (pane.nodeOf(UNREAD) ?? pane.nodeOf(entry));
    if (!entry) pane.log.scrollTop = pane.log.scrollHeight;
    else pane.log.scrollTop += node ? this.#depthOf(node) : -pane.log.scrollTop;
    pane.atTheEnd = !this.#hasLater && this.#below < 1;
  }

  /** Draw further lines as the reader nears either end, and keep what they see still. @param {View} view */
  #slide(view) {
    const pane = this.#pane;
    const back = pane.log.scrollTop < NEAR_THE_EDGE_PX && !pane.atTheEnd;
    const on = this.#hasLater && this.#below < NEAR_THE_EDGE_PX;
    const by = on ? STEP : back ? -Math.min(STEP, this.#first) : 0;
    const anchor = by ? this.#drawn.find((entry) => this.#depthOf(pane.nodeOf(entry)) > 0) : null;
    const depth = anchor ? this.#depthOf(pane.nodeOf(anchor)) : 0;
    this.#first += by;
    if (by || this.#hasLater) pane.atTheEnd = false;
    this.#paint(view);
    const node = anchor && pane.nodeOf(anchor);
    if (node) pane.log.scrollTop += this.#depthOf(node) - depth;
  }

  /** @param {View} view */
  #paint(view) {
    let last = 0;
    const lines = this.#drawn.flatMap((entry) => {
      const time = entry.time ?? last;
      const isFirstUnread = last <= this.#readBefore && this.#readBefore < time;
      const isNewlyUnread = isFirstUnread && (last > 0 || !this.#first) && !this.#isFiltered;
      const stamp = time - last > PAUSE_MS ? [this.#stampOf(entry, time)] : [];
      last = time;
      return [...(isNewlyUnread ? [UNREAD] : []), ...stamp, entry];
    });
    const shape = [this.#first, this.#readBefore, this.day, this.player];
    this.#pane.drawLines(view, lines, String(shape));
  }

  /** @param {Entry} entry @param {number} time */
  #stampOf(entry, time) {
    const stamp = this.#stamps.get(entry) ?? {
      kind: "told",
      of: "time",
      text: () => localTime(time),
    };
    this.#stamps.set(entry, stamp);
    return stamp;
  }

  /** Only the room's place is stored: the name of another pane would tell a role. @param {number} received */
  #noteWhatIsRead(received) {
    const pane = this.#pane;
    const isInSight = (/** @type {Entry} */ entry) =>
      entry.time && this.#depthOf(pane.nodeOf(entry)) < pane.log.clientHeight;
    if (this.#isOpen && !this.#isFiltered) {
      const shown = this.#drawn.filter((entry) => pane.nodeOf(entry));
      this.#read = Math.max(this.#read, shown.findLast(isInSight)?.time ?? 0);
    }
    const place = { id: this.#id, read: this.#read, received };
    if (this.#name === ROOM && this.#kept !== JSON.stringify(place)) keepPlace(place);
    this.#kept = JSON.stringify(place);
  }

  /** How far below the top of the pane. @param {Element | null | undefined} node */
  #depthOf(node) {
    const top = this.#pane.log.getBoundingClientRect().top;
    return node ? node.getBoundingClientRect().top - top : -Infinity;
  }

  get #below() {
    const { log } = this.#pane;
    return log.scrollHeight - log.scrollTop - log.clientHeight;
  }
}
