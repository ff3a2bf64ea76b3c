// The conversations on screen: the room's, and one for each other channel the player is in.

export const ROOM = "room";
const KEPT_LINES = 100_000;

export class Panes {
  /** @type {string[]} */
  channels = [];
  current = ROOM;
  /** @type {Set<string>} */
  unread = new Set();
  /** The slow game that was last sent whole, and how far any device had been sent it before. @type {{game: number, sent: number} | undefined} */
  history;
  /** The server's time of the latest line, shown or not. */
  received = 0;
  /** @type {Map<string, Entry[]>} */
  #logs = new Map();
  #onNews;

  /** @param {(pane: string, entry: Entry) => void} onNews */
  constructor(onNews) {
    this.#onNews = onNews;
  }

  /** @param {string} pane */
  log(pane) {
    const log = this.#logs.get(pane) ?? [];
    this.#logs.set(pane, log);
    return log;
  }

  /** @param {string} pane @param {Entry} entry */
  add(pane, entry, isNews = true) {
    const log = this.log(pane);
    log.push(entry);
    if (log.length > KEPT_LINES) log.shift();
    if (!isNews) return;
    if (entry.from && pane !== this.current) this.unread.add(pane);
    this.#onNews(pane, entry);
  }

  /** @param {string} pane */
  empty(pane) {
    this.#logs.delete(pane);
    this.unread.delete(pane);
  }

  /** @param {string} pane */
  select(pane) {
    this.current = pane;
    this.unread.delete(pane);
  }

  /** @param {string} channel */
  open(channel) {
    if (!this.channels.includes(channel)) this.channels.push(channel);
  }

  /** @param {string} channel */
  close(channel) {
    this.channels = this.channels.filter((each) => each !== channel);
    this.dropClosed();
  }

  /** @param {string} pane */
  isOpen(pane) {
    return pane === ROOM || this.channels.includes(pane);
  }

  /** Forget what was said in channels that have closed, so the next game's start empty. */
  dropClosed() {
    for (const pane of [...this.#logs.keys()]) if (!this.isOpen(pane)) this.empty(pane);
    if (!this.isOpen(this.current)) this.current = ROOM;
  }

  clear() {
    this.current = ROOM;
    this.unread.clear();
    this.#logs.clear();
    this.history = undefined;
  }
}
