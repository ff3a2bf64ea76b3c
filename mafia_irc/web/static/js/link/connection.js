// One connection, watched so that a link that has died in silence is noticed.

import { format, parse } from "../irc.js";
import { dropIdleConnections, openCarrier, probe } from "./carriers.js";

const CHECK_EVERY_MS = 10_000;
const PATIENCE_MS = 4_000;
/** At the door there is nothing to come back to, and a login may have to wait its turn. */
const FIRST_PATIENCE_MS = 15_000;
const PROBE_EVERY_MS = 2_000;

/**
 * @typedef {object} Handlers
 * @property {() => void} onOpen
 * @property {(message: Message) => void} onMessage
 * @property {(error?: unknown) => void} onLost
 */

export class Connection {
  /** Until then, a long backlog may stand before an answer, so any line is a sign of life. */
  hasCaughtUp = false;

  #ended = new AbortController();
  #handlers;
  #insists;
  /** @type {import("./carriers.js").Send | undefined} */
  #write;
  #isOpening = false;
  /** @type {Map<string, {callback: () => void, since: number}>} */
  #waiting = new Map();
  #pings = 0;
  #serverIsAheadMs = -Infinity;
  #nextProbe = 0;
  #checks = 0;
  #deadline = 0;

  /** One that `insists` waits for the server. `onLost` is given the error, if there was one. @param {boolean} insists @param {Handlers} handlers */
  constructor(insists, handlers) {
    this.#handlers = handlers;
    this.#insists = insists;
    if (insists) this.#keepProbing(PROBE_EVERY_MS / 4);
    else this.#open(probe());
  }

  /** @param {string[]} words @param {Parameters<typeof format>[1]} [tags] */
  send(words, tags) {
    this.#write?.(format(words, tags));
    this.#deadline ||= this.#expectAnswer();
  }

  /** Call back once everything caused by the lines sent so far has arrived. @param {() => void} callback */
  afterwards(callback) {
    const token = String(++this.#pings);
    this.#waiting.set(token, { callback, since: Date.now() });
    this.send(["PING", token]);
  }

  close() {
    this.#ended.abort();
    clearInterval(this.#checks);
    clearTimeout(this.#nextProbe);
    clearTimeout(this.#deadline);
  }

  /** Probes overlap, so that one lost in a silent network does not hold up the next. @param {number} withinMs */
  #keepProbing(withinMs) {
    const attempt = () => {
      this.#keepProbing(PROBE_EVERY_MS);
      probe().then(
        () => this.#open(),
        (error) => error.isFinal && this.#lose(error),
      );
    };
    // The jitter keeps a whole server's players from coming back in the same instant.
    this.#nextProbe = setTimeout(attempt, withinMs * (0.5 + Math.random() / 2));
  }

  /** @param {Promise<unknown>} [probed] */
  async #open(probed) {
    const { signal } = this.#ended;
    if (this.#isOpening || signal.aborted) return;
    this.#isOpening = true;
    clearTimeout(this.#nextProbe);
    try {
      await probed;
      this.#write = await openCarrier({
        onLine: (line) => signal.aborted || this.#receive(parse(line)),
        onLost: () => this.#lose(),
        signal,
      });
      signal.throwIfAborted();
    } catch (error) {
      return this.#lose(error);
    }
    const check = () => this.afterwards(() => {});
    document.addEventListener("visibilitychange", check, { signal });
    addEventListener("online", check, { signal });
    this.#checks = setInterval(check, CHECK_EVERY_MS);
    this.#handlers.onOpen();
  }

  /** @param {ReturnType<typeof parse>} message */
  #receive(message) {
    const { command, params } = message;
    const token = params.at(-1) ?? "";
    const ping = command === "PONG" && this.#waiting.get(token);
    const at = this.#whenSent(message.tags, ping ? Date.now() - ping.since < PATIENCE_MS : false);
    if (ping) this.#waiting.delete(token);
    if (ping || !this.hasCaughtUp) this.heard();
    if (ping) ping.callback();
    else if (command === "PING") this.#write?.(format(["PONG", token]));
    else this.#handlers.onMessage({ ...message, at });
  }

  #expectAnswer() {
    const giveUp = () => {
      dropIdleConnections();
      this.#lose();
    };
    return setTimeout(giveUp, this.#insists || this.hasCaughtUp ? PATIENCE_MS : FIRST_PATIENCE_MS);
  }

  /** The server is alive, though its answer may be some way behind. */
  heard() {
    clearTimeout(this.#deadline);
    const isOwed = this.#waiting.size > 0 || !this.hasCaughtUp;
    this.#deadline = isOwed ? this.#expectAnswer() : 0;
  }

  /**
   * By this device's clock. A line may have waited, on the server or while a phone slept, so the
   * clocks are compared by the quickest one, and afresh by any that is known to be prompt.
   * @param {Map<string, string>} tags @param {boolean} isPrompt
   */
  #whenSent(tags, isPrompt) {
    const time = Date.parse(tags.get("time") ?? "");
    if (Number.isNaN(time)) return Date.now();
    const ahead = time - Date.now();
    if (isPrompt || ahead > this.#serverIsAheadMs) this.#serverIsAheadMs = ahead;
    return time - this.#serverIsAheadMs;
  }

  /** @param {unknown} [error] */
  #lose(error) {
    if (this.#ended.signal.aborted) return;
    this.close();
    this.#handlers.onLost(error);
  }
}
