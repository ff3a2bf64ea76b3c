// Lines on their way to the server. Each is numbered, so that one sent again is done only once.

export class Outbox {
  /** Oldest first, each {words, turn, settle} and whatever else its sender keeps with it. */
  lines = [];
  #connection = null;
  #lastId = 0;

  /** The line that the server is answering now. */
  get current() {
    return this.#connection ? this.lines[0] : undefined;
  }

  /**
   * `line.settle` is told "answered"; "done", if the answer came while the link was down; or
   * "unknown", if it may never have arrived. One with a `turn` is refused in any later phase.
   */
  add(line) {
    this.lines.push(line);
    if (this.#connection) this.#write(line);
  }

  /** `received` is the last number that the server ran, or null if it has forgotten. */
  attach(connection, received) {
    const isOurs = received !== null && received <= this.#lastId;
    for (const line of this.lines.filter(({ id }) => id)) {
      if (!isOurs) this.#settle(line, "unknown");
      else if (line.id <= received) this.#settle(line, "done");
    }
    this.#lastId = Math.max(this.#lastId, received ?? 0);
    this.#connection = connection;
    for (const line of this.lines) this.#write(line);
  }

  detach() {
    this.#connection = null;
  }

  abandon() {
    for (const line of [...this.lines]) this.#settle(line, "unknown");
  }

  #write(line) {
    // By the clock, so that a number from another tab with the same key is not taken for ours.
    line.id ??= this.#lastId = Math.max(this.#lastId + 1, Date.now());
    this.#connection.send(line.words, { "mafia-irc/id": line.id, "mafia-irc/turn": line.turn });
    this.#connection.afterwards(() => this.#settle(line, "answered"));
  }

  #settle(line, outcome) {
    this.lines = this.lines.filter((other) => other !== line);
    line.settle(outcome);
  }
}
