// The player, as the painters see them: getting in, sending, and getting back in.

import { hearCalls } from "./calls/follow.js";
import { Drafts } from "./kept/drafts.js";
import { Inbox } from "./inbox.js";
import { MODERATOR, readable } from "./irc.js";
import { TurnedAway } from "./link/carriers.js";
import { Connection } from "./link/connection.js";
import { endsHandshake, following, opening } from "./link/handshake.js";
import { Outbox } from "./link/outbox.js";
import { forgetPerson, forgetSessions, keepSession, keptSessions } from "./kept/logins.js";
import { thisTab } from "./kept/memory.js";
import { ROOM } from "./panes.js";
import { _ } from "./words.js";

const PASSING_CAUSES = ["shutdown", "timeout", "flood"];
/** @type {Record<string, string>} */
const OPENS_A_ROOM = { computers: "solo", private: "new" };

const LINES_GATHER_MS = 30;

/** @param {string} command */
const order = (command) => ["PRIVMSG", MODERATOR, `!${command}`];

export class Session {
  /** @type {"door" | "entering" | "present" | "returning" | "displaced"} */
  state = "door";
  /** Why the door did not open. @type {Refusal | null} */
  refusal = null;
  /** @type {Ticket} */
  ticket = {};
  /** @type {string | null} */
  account = null;
  drafts = new Drafts();

  /** @type {Connection | undefined} */
  #connection;
  #inbox;
  #outbox = new Outbox();
  /** @type {string | undefined} */
  #key;
  /** The last that was seen, for taking the seat back from another device. @type {string | null} */
  #seatKey = null;
  #isWelcomed = false;
  /** The number of the last line read. @type {string | undefined} */
  #seen;
  /** The number of our last line that the server ran. @type {number | null} */
  #received = null;
  #areLinesDue = false;

  /** @param {import("./panes.js").Panes} panes @param {() => void} onChange */
  constructor(panes, onChange) {
    this.panes = panes;
    this.changed = onChange;
    this.#inbox = new Inbox(panes);
    addEventListener("pagehide", () => this.state === "door" || this.#remember());
  }

  get me() {
    return this.#inbox.me;
  }

  get view() {
    return this.#inbox.view;
  }

  /** A slow game's lines are still coming. */
  get isInHistory() {
    return this.#inbox.isInHistory;
  }

  get key() {
    return this.#key;
  }

  /** What has been typed, and has had no answer yet. */
  get typedLines() {
    return this.#outbox.lines.filter(({ words, isEchoed }) => words[0] === "TYPED" && !isEchoed);
  }

  /**
   * Go on with another browser's session, or else with this tab's if it has one.
   * @param {string | undefined} token @param {string | null} room
   */
  start(token, room) {
    if (token) return this.#connect({ key: token, isToken: true }, "entering");
    const { key, seatKey, hasUnsent } = thisTab.get("session") ?? {};
    if (!key) return;
    this.#seatKey = seatKey;
    for (const line of this.drafts.interrupted) this.#say(line);
    if (hasUnsent) this.#warnOfLoss();
    this.#connect({ key, wish: room }, "returning");
  }

  /** @param {Ticket} ticket */
  enter(ticket) {
    // Whoever closed a tab and types the same name is that person, who may still hold the name.
    const isNameAlone = !ticket.accountPassword && !ticket.seatKey;
    const kept = keptSessions().find(
      ({ name }) => name.toLowerCase() === ticket.name?.toLowerCase(),
    );
    this.#connect({ key: isNameAlone ? kept?.key : undefined, ...ticket }, "entering");
  }

  /** Take the session, or its seat, back from another window. */
  reclaim() {
    this.#connect({ key: this.#key, wantsSeat: true }, "returning");
  }

  async signOut() {
    if (!this.account || !(await this.ask("logout")).problem) this.send("QUIT");
  }

  /** @param {string[]} words */
  send(...words) {
    this.#post({ words });
  }

  /** One that belongs to a phase: by default, to this one. @param {string} command */
  async command(command, turn = this.view.you?.turn) {
    const { outcome } = await this.#post({ words: order(command), command, turn });
    if (outcome === "unknown" && this.state !== "door") this.#warnOfLoss();
  }

  /**
   * A command whose refusal goes to the caller, and whose answer shows only in `pane`, if given.
   * @param {string} command @param {{pane?: string, turn?: string}} [more]
   */
  async ask(command, more) {
    const line = await this.#post({ words: order(command), command, isQuiet: true, ...more });
    if (line.outcome !== "answered") {
      line.problem = _("The connection dropped before the answer came.");
    }
    return line;
  }

  /** Whether the server has yet to take it. @param {string} command */
  isPending(command) {
    return this.#outbox.lines.some((line) => `${line.command} `.startsWith(`${command} `));
  }

  /**
   * The server decides what a typed line means.
   * @param {string} text @param {string} pane @param {string | undefined} channel the pane's
   */
  type(text, pane, channel) {
    this.#say({ words: ["TYPED", channel ?? "*", text], turn: this.view.you?.turn, pane });
  }

  saveDrafts() {
    if (this.state !== "door") this.drafts.save(this.view, this.typedLines);
  }

  /** @param {Outgoing} line */
  #say(line) {
    const { pane = ROOM, words } = line;
    const text = words[2];
    const isShown = (/** @type {Entry} */ entry) =>
      entry.from === this.me && text.includes(String(entry.text));
    this.#outbox.add(line, () => {
      // Talk that was run while the link was down has come back by now, unless it was refused.
      const isMissing =
        line.outcome === "done" && !/^[!！/／]/.test(text) && !this.panes.log(pane).some(isShown);
      // A move that met a pause, as after a restart, is still wanted once the game goes on.
      const isEarly = line.code === "paused";
      if ((line.isEchoed && !isEarly) || line.code === "secret") return this.changed();
      if (line.outcome === "unknown" || isMissing || isEarly)
        this.drafts.unsent.push({ pane, text });
      else if (line.problem) this.drafts.giveBack(pane, text);
      this.changed();
    });
    this.changed();
  }

  /** @param {Outgoing} line @returns {Promise<Outgoing>} */
  #post(line) {
    return new Promise((resolve) => {
      this.#outbox.add(line, () => {
        resolve(line);
        setTimeout(this.changed); // once the caller has acted on it
      });
      this.changed();
    });
  }

  #warnOfLoss() {
    const text = () => _("Your last move may not have reached the server.");
    this.panes.add(ROOM, { kind: "problem", text });
  }

  /** @param {Ticket} ticket @param {Session["state"]} state */
  #connect(ticket, state) {
    this.#disconnect(state);
    this.ticket = ticket;
    this.#key = ticket.key;
    this.refusal = null;
    this.#isWelcomed = false;
    /** @type {Connection} */
    const connection = new Connection(state === "returning", {
      onOpen: () => opening(ticket, this.#seen).forEach((words) => connection.send(words)),
      onMessage: (message) => this.#receive(connection, message),
      onLost: (error) => this.#lost(error),
    });
    this.#connection = connection;
  }

  /** @param {Connection} connection @param {Message} message */
  #receive(connection, message) {
    if (message.command === "ERROR") this.#closedByServer(message);
    else if (this.#isWelcomed) this.#follow(connection, message);
    else if (message.command === "001") {
      this.#isWelcomed = true;
      this.account = null;
      this.#inbox.welcomed(message.params[0]);
      connection.afterwards(() => this.#caughtUp(connection));
    } else if (endsHandshake(message)) this.#refused(message);
    else for (const words of following(this.ticket, message)) connection.send(words);
    if (this.#inbox.isInHistory) connection.heard();
    else if (message.command === "PRIVMSG") this.#showLinesSoon();
    else this.changed();
  }

  /** Thousands may come together, and each drawing lays out all that came before. */
  #showLinesSoon() {
    if (this.#areLinesDue) return;
    this.#areLinesDue = true;
    setTimeout(() => {
      this.#areLinesDue = false;
      this.changed();
    }, LINES_GATHER_MS);
  }

  /** @param {Message} message */
  #refused(message) {
    const { key, ...ticket } = this.ticket;
    const isKeyVoid = key && message.params[0] === "RESUME";
    if (isKeyVoid) forgetSessions((kept) => kept.key === key);
    if (isKeyVoid && ticket.name) this.#connect(ticket, "entering");
    else this.#toDoor(isKeyVoid && ticket.isToken ? { command: "SPENT", params: [] } : message);
  }

  /** @param {Connection} connection */
  #caughtUp(connection) {
    const { key, wish, wantsSeat, seatKey, verdict } = this.ticket;
    const { card, you } = this.view;
    if (seatKey && !card) {
      this.ticket.refusal = { command: "REJOIN", params: [verdict ?? ""] };
      return connection.send(["QUIT"]);
    }
    this.ticket = {};
    connection.hasCaughtUp = true;
    this.#inbox.arrived();
    this.#outbox.attach(connection, this.#received);
    if (wantsSeat && this.#seatKey && !card) this.command(`rejoin ${this.#seatKey}`);
    if (wish && !you?.bound) this.#grant(wish, Boolean(key), verdict);
    // Nothing is drawn until then, so that no screen flashes by on the way.
    connection.afterwards(() => {
      this.state = "present";
      this.#remember();
      this.changed();
    });
  }

  /**
   * A newcomer has asked for a lobby or a room already, and `verdict` is why they got none.
   * @param {string} wish @param {boolean} isResumed @param {string} [verdict]
   */
  #grant(wish, isResumed, verdict) {
    const room = this.view.table?.room;
    if (OPENS_A_ROOM[wish]) this.command(OPENS_A_ROOM[wish]);
    else if (isResumed && wish === "lobby") this.ask("play");
    else if (isResumed && wish !== room) this.send("JOIN", wish);
    else if (verdict && !room) this.panes.add(ROOM, { kind: "problem", text: verdict });
  }

  /** @param {Connection} connection @param {Message} message */
  #follow(connection, message) {
    const { event, tags, command, params } = message;
    const hadSeat = Boolean(this.view.card);
    this.#seen = tags.get("mafia-irc/n") ?? this.#seen;
    hearCalls(this, message);
    this.#inbox.receive(message, this.#outbox.current);
    this.#seatKey = this.view.ending ? null : (this.view.you?.key ?? this.#seatKey);
    if ((command === "PART" || command === "KICK") && this.#inbox.isViewStale) {
      connection.afterwards(() => this.#inbox.isViewStale && this.ask("status"));
    }
    if (event?.type === "error" || event?.type === "seat") {
      this.ticket.verdict = readable(params[1]);
    }
    if (event?.type === "session") {
      this.#key = event.key;
      this.#received = event.received;
    } else if (event?.type === "account") {
      if (this.account && !event.name) {
        forgetSessions(({ account }) => account === this.account);
        this.#forgetWords();
      }
      this.account = event.name;
    } else if (command !== "NICK" && hadSeat === Boolean(this.view.card)) return;
    if (this.state === "present") this.#remember();
  }

  #remember() {
    const key = this.#key;
    const hasUnsent = this.#outbox.lines.some(({ command, isQuiet }) => command && !isQuiet);
    thisTab.set("session", { key, seatKey: this.#seatKey, hasUnsent });
    if (key && this.state === "present") keepSession({ key, name: this.me, account: this.account });
  }

  /** Whoever uses this tab next may be someone else. */
  #forgetWords() {
    this.drafts.clear();
    this.panes.clear();
  }

  /** @param {Message} message */
  #closedByServer(message) {
    const cause = message.tags.get("mafia-irc/closed") ?? "";
    if (PASSING_CAUSES.includes(cause)) this.#lost();
    else if (cause === "replaced") {
      // Coming back unasked would start a tug of war between two tabs.
      this.#disconnect("displaced");
      this.#outbox.abandon();
    } else if (cause === "quit") {
      forgetSessions(({ key }) => key === this.#key);
      this.#toDoor(this.ticket.refusal ?? null);
      this.#forgetWords();
    } else if (cause === "erased") {
      forgetPerson(this.me, this.#key);
      this.#toDoor(message);
      this.#forgetWords();
    } else this.#toDoor(message);
  }

  /** @param {unknown} [error] */
  #lost(error) {
    const isSomebody = this.state !== "entering" || (this.#isWelcomed && this.#key);
    const denial = error instanceof TurnedAway ? error : null;
    if (isSomebody && !denial?.isFinal) {
      const { wish, wantsSeat } = this.ticket;
      this.#connect({ key: this.#key, wish, wantsSeat }, "returning");
    } else if (denial) this.#toDoor({ command: "HTTP", params: [denial.message] });
    else this.#toDoor({ command: "UNREACHABLE", params: [] });
  }

  /** @param {Refusal | null} refusal */
  #toDoor(refusal) {
    this.#outbox.abandon();
    this.saveDrafts();
    this.#disconnect("door");
    this.#inbox = new Inbox(this.panes);
    this.panes.clear();
    this.panes.channels = [];
    this.refusal = refusal;
    this.account = this.#seatKey = null;
    this.#seen = undefined;
    thisTab.set("session", null);
  }

  /** @param {Session["state"]} state */
  #disconnect(state) {
    this.state = state;
    this.#connection?.close();
    this.#outbox.detach();
    this.changed();
  }
}
