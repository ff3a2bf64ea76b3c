// One WebSocket, watched so that a link that died while the phone slept is noticed.

import { format, parse } from "./irc.js";

const CHECK_EVERY_MS = 30_000;
const PATIENCE_MS = 8_000;

export class Connection {
  #socket;
  #listening = new AbortController();
  #waiting = new Map();
  #pings = 0;
  #checks;
  #deadline;
  #onLost;

  constructor({ onOpen, onMessage, onLost }) {
    const url = new URL("irc", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    this.#socket = new WebSocket(url, "text.ircv3.net");
    this.#onLost = onLost;
    const on = (target, name, handler) =>
      target.addEventListener(name, handler, { signal: this.#listening.signal });
    on(this.#socket, "open", onOpen);
    on(this.#socket, "message", ({ data }) => this.#receive(parse(data), onMessage));
    on(this.#socket, "close", () => this.#lose());
    on(document, "visibilitychange", () => this.#check());
    on(window, "online", () => this.#check());
    this.#checks = setInterval(() => this.#check(), CHECK_EVERY_MS);
    this.#expectAnswer();
  }

  send(...words) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(format(...words));
  }

  /** Call back once everything caused by the lines sent so far has arrived. */
  afterwards(callback) {
    const token = String(++this.#pings);
    this.#waiting.set(token, callback);
    this.send("PING", token);
  }

  close() {
    this.#listening.abort();
    clearInterval(this.#checks);
    clearTimeout(this.#deadline);
    this.#socket.close();
  }

  #receive(message, onMessage) {
    clearTimeout(this.#deadline);
    const token = message.params.at(-1);
    if (message.command === "PING") {
      this.send("PONG", token);
    } else if (message.command === "PONG") {
      this.#waiting.get(token)?.();
      this.#waiting.delete(token);
    } else {
      onMessage(message);
    }
  }

  #check() {
    this.send("PING", "check");
    this.#expectAnswer();
  }

  #expectAnswer() {
    clearTimeout(this.#deadline);
    this.#deadline = setTimeout(() => this.#lose(), PATIENCE_MS);
  }

  #lose() {
    this.close();
    this.#onLost();
  }
}
