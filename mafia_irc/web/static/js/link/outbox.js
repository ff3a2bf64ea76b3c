// Lines on their way to the server. Each is numbered, so that one sent again is done only once.

export class Outbox {
  /** Oldest first, each with what to call once it has its `outcome`. @type {Map<Outgoing, () => void>} */
  #lines = new Map();
  /** @type {import("./connection.js").Connection | null} */
  #connection = null;
  #lastId = 0;

  get lines() {
    return [...this.#lines.keys()];
  }

  /** The line that the server is answering now. */
  get current() {
    return this.#connection ? this.lines[0] : undefined;
  }

  /**
   * One with a `turn` is refused in any later phase. One with an `id` was sent before a reload.
   * @param {Outgoing} line @param {() => void} settled
   */
  add(line, settled) {
    this.#lines.set(line, settled);
    this.#lastId = Math.max(this.#lastId, line.id ?? 0);
    if (this.#connection) this.#write(this.#connection, line);
  }

  /**
   * @param {import("./connection.js").Connection} connection
   * @param {number | null} received the last number that the server ran, or null if it has forgotten
   */
  attach(connection, received) {
    const isOurs = received !== null && received <= this.#lastId;
    for (const line of this.lines) {
      if (!line.id) continue;
      if (!isOurs) this.#settle(line, "unknown");
      else if (line.id <= received) this.#settle(line, "done");
    }
    this.#lastId = Math.max(this.#lastId, received ?? 0);
    this.#connection = connection;
    for (const line of this.lines) this.#write(connection, line);
  }

  detach() {
    this.#connection = null;
  }

  abandon() {
    for (const line of this.lines) this.#settle(line, "unknown");
  }

  /** @param {import("./connection.js").Connection} connection @param {Outgoing} line */
  #write(connection, line) {
    // By the clock, so that a number from another tab with the same key is not taken for ours.
    line.id ??= this.#lastId = Math.max(this.#lastId + 1, Date.now());
    connection.send(line.words, { "mafia-irc/id": line.id, "mafia-irc/turn": line.turn });
    connection.afterwards(() => this.#settle(line, "answered"));
  }

  /** @param {Outgoing} line @param {Outgoing["outcome"]} outcome */
  #settle(line, outcome) {
    const settled = this.#lines.get(line);
    this.#lines.delete(line);
    line.outcome = outcome;
    settled?.();
  }
}
