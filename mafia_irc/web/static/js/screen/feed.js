// The shared screen's connection. It enters no room, and is sent only what is public of one.

import { Connection } from "../link/connection.js";
import { explain, isRefusal } from "../refusals.js";
import { language } from "../words.js";

const NEWS_KEPT = 6;
const RETRY_MS = 2_000;
const WRONG_PASSWORD = "464";

export class Feed {
  /** @type {ScreenView} */
  view = {};
  /** The latest first. @type {string[]} */
  news = [];
  isConnected = false;

  /** @type {Connection | undefined} */
  #connection;
  #retry = 0;
  #pieces = "";
  #onChange;

  /** @param {(said: string[]) => void} onChange is given the news that has just come */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** @param {string} room @param {{key?: string, password?: string}} secrets */
  watch(room, secrets, insists = false) {
    this.stop();
    if (!insists) [this.view, this.news] = [{}, []];
    let isFirst = true;
    /** @type {Connection} */
    const connection = new Connection(true, {
      onOpen: () => opening(secrets.password).forEach((words) => connection.send(words)),
      onMessage: (message) => {
        if (message.command === "001") {
          connection.hasCaughtUp = true;
          connection.send(["SCREEN", room, ...(secrets.key ? [secrets.key] : [])]);
          connection.afterwards(() => {});
        } else if (message.command === "TAGMSG") isFirst = !this.#see(message, isFirst) && isFirst;
        else if (isRefusal(message)) this.#refused(message);
      },
      onLost: () => {
        this.stop();
        this.#retry = setTimeout(() => this.watch(room, secrets, true), RETRY_MS);
        this.#onChange([]);
      },
    });
    this.#connection = connection;
  }

  stop() {
    clearTimeout(this.#retry);
    this.#connection?.close();
    this.isConnected = false;
    this.#pieces = "";
  }

  /** False until a whole change has come. @param {Message} message @param {boolean} isFirst */
  #see({ tags, at }, isFirst) {
    this.#pieces += tags.get("mafia-irc/view-piece") ?? "";
    if (!tags.has("mafia-irc/view")) return false;
    const { said = [], ...parts } = JSON.parse(this.#pieces + tags.get("mafia-irc/view"));
    if (parts.clock) parts.clock.since = at;
    // What was said while it was cut off is lost, but for what the table itself tells.
    if (isFirst || (parts.clock && !this.view.clock))
      this.news = [parts.table?.news].filter(Boolean);
    this.view = { ...(isFirst ? {} : this.view), ...parts };
    this.news = [...[...said].reverse(), ...this.news].slice(0, NEWS_KEPT);
    [this.#pieces, this.isConnected] = ["", true];
    this.#onChange(said);
    return true;
  }

  /** @param {Message} message */
  #refused(message) {
    this.stop();
    this.view = {
      refusal: { text: explain(message), password: message.command === WRONG_PASSWORD },
    };
    this.#onChange([]);
  }
}

/** @param {string} [password] */
function opening(password) {
  return [
    ["CAP", "REQ", "message-tags server-time"],
    ["LANGUAGE", language],
    ["ROOM", "*"],
    ...(password ? [["PASS", password]] : []),
    ["NICK", `Screen${Math.floor(Math.random() * 1e9)}`],
    ["USER", "web", "0", "*", "web"],
    ["CAP", "END"],
  ];
}
