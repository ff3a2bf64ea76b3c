// The conversations on screen: the room's, and one for each other channel the player is in.

export const ROOM = "room";
const KEPT_LINES = 300;

export class Panes {
  channels = [];
  current = ROOM;
  unread = new Set();
  /** By pane: a line that the server refused, to be put back in the input. */
  returned = new Map();
  #logs = new Map();
  #onEntry;

  constructor(onEntry) {
    this.#onEntry = onEntry;
  }

  log(pane) {
    if (!this.#logs.has(pane)) this.#logs.set(pane, []);
    return this.#logs.get(pane);
  }

  /** An entry is {from, text}, {event}, {answer}, {typed}, {sent} or {problem}; any may be `secret`. */
  add(pane, entry, { isNews = true } = {}) {
    const log = this.log(pane);
    log.push(entry);
    if (log.length > KEPT_LINES) log.shift();
    if (!isNews) return;
    if (entry.from && pane !== this.current) this.unread.add(pane);
    this.#onEntry(pane, entry);
  }

  remove(pane, entry) {
    const log = this.log(pane);
    if (log.includes(entry)) log.splice(log.indexOf(entry), 1);
  }

  empty(pane) {
    this.#logs.delete(pane);
    this.unread.delete(pane);
  }

  select(pane) {
    this.current = pane;
    this.unread.delete(pane);
  }

  open(channel) {
    if (!this.channels.includes(channel)) this.channels.push(channel);
  }

  close(channel) {
    this.channels = this.channels.filter((each) => each !== channel);
    this.dropClosed();
  }

  /** Forget what was said in channels that have closed, so the next game's start empty. */
  dropClosed() {
    const closed = (pane) => pane !== ROOM && !this.channels.includes(pane);
    for (const pane of [...this.#logs.keys()].filter(closed)) this.empty(pane);
    if (closed(this.current)) this.current = ROOM;
  }

  clear() {
    this.channels = [];
    this.current = ROOM;
    this.unread.clear();
    this.returned.clear();
    this.#logs.clear();
  }
}
