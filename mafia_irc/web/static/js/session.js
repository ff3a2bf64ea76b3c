// The player, as the views see them: getting in, sending, and getting back in.

import { Inbox } from "./inbox.js";
import { MODERATOR, readable } from "./irc.js";
import { TurnedAway } from "./link/carriers.js";
import { Connection } from "./link/connection.js";
import { endsHandshake, following, opening } from "./link/handshake.js";
import { Outbox } from "./link/outbox.js";
import { forgetSession, keepSession, keptSessions, thisTab } from "./memory.js";
import { ROOM } from "./panes.js";
import { isAlive } from "./table.js";
import { _ } from "./words.js";

const PASSING_CAUSES = ["shutdown", "timeout", "flood"];
const OPENS_A_ROOM = { computers: "solo", private: "new" };

const order = (words) => ["PRIVMSG", MODERATOR, `!${words.join(" ")}`];

/** Only the server knows what a line is, and whatever follows a first mark may be a password. */
const withoutArguments = (text) => text.replace(/^([!！/／]\P{L}*\p{L}+)\P{L}.*/su, "$1 …");

export class Session {
  /** "door", "entering", "present", "returning" or "displaced". */
  state = "door";
  /** Why the door did not open: a message for `explain`. */
  refusal = null;
  /** The way in: {key}, or {name, password} with `accountPassword` or `seatKey`; and a `wish`. */
  ticket = {};
  account = null;
  /** What moves the seat to another device, or to IRC. */
  seatKey = null;

  #connection;
  #inbox;
  #outbox = new Outbox();
  #key;
  #isWelcomed = false;
  /** The number of the last line read, and of our last line that the server ran. */
  #seen;
  #received;

  constructor(panes, onChange) {
    this.panes = panes;
    this.changed = onChange;
    this.#inbox = new Inbox(panes);
    addEventListener("pagehide", () => this.state === "door" || this.#remember());
  }

  get me() {
    return this.#inbox.me;
  }

  get table() {
    return this.#inbox.table;
  }

  /** Go on with this tab's session, if it has one. */
  start(room) {
    const { key, seatKey, hasUnsent } = thisTab.get("session") ?? {};
    if (!key) return;
    this.seatKey = seatKey;
    this.#connect({ key, wish: room, hasUnsent }, "returning");
  }

  /** `wish` is "computers", "private", "lobby" or a room's name. */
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

  async logOut() {
    const answer = await this.ask("logout");
    if (!answer.problem) this.quit();
    return answer;
  }

  quit() {
    this.send("QUIT");
  }

  join(room) {
    this.send("JOIN", room);
  }

  send(...words) {
    this.#post({ words });
  }

  /** A command that belongs to this phase. */
  async command(...command) {
    const { turn } = this.table.legal;
    const { outcome } = await this.#post({ words: order(command), command, turn });
    if (outcome === "unknown") this.#warnOfLoss();
  }

  /** A command whose answer, {problem, events}, goes to the caller and to no pane. */
  async ask(...command) {
    const line = await this.#post({ words: order(command), command, isQuiet: true });
    if (line.outcome === "answered") return line;
    return { problem: _("The connection dropped before the answer came."), events: [] };
  }

  /** Whether the server has yet to take a command that starts with these words. */
  isPending(...words) {
    const matches = ({ command }) => command && words.every((word, at) => command[at] === word);
    return this.#outbox.lines.some(matches);
  }

  /** The server decides what a line means that was typed into `pane`, whose channel is `channel`. */
  async type(text, pane, channel) {
    const { panes } = this;
    const entry = { sent: withoutArguments(text), pending: true };
    let isEchoed = false;
    const echoed = () => {
      isEchoed = true;
      panes.remove(pane, entry);
    };
    panes.add(pane, entry, { isNews: false });
    const words = ["TYPED", channel ?? "*", text];
    const line = await this.#post({ words, turn: this.table.legal.turn, pane, echoed });
    if (line.outcome === "unknown") Object.assign(entry, { pending: false, lost: true });
    else panes.remove(pane, entry);
    const holdsSecret = line.events.some(({ code }) => code === "secret");
    if (line.problem && !isEchoed && !holdsSecret) panes.returned.set(pane, text);
    this.changed();
  }

  #post(fields) {
    return new Promise((resolve) => {
      const settle = (outcome) => {
        resolve(Object.assign(line, { outcome }));
        setTimeout(this.changed); // once the caller has acted on it
      };
      const line = { ...fields, events: [], problem: null, settle };
      this.#outbox.add(line);
      this.changed();
    });
  }

  #warnOfLoss() {
    if (this.state === "door") return;
    const problem = _("Your last line or move may not have reached the server.");
    this.panes.add(ROOM, { problem });
  }

  #connect(ticket, state) {
    this.#disconnect(state);
    this.ticket = ticket;
    this.#key = ticket.key;
    this.refusal = null;
    this.#isWelcomed = false;
    const connection = new Connection({
      insists: state === "returning",
      onOpen: () => opening(ticket, this.#seen).forEach((words) => connection.send(words)),
      onMessage: (message) => this.#receive(message),
      onLost: (error) => this.#lost(error),
    });
    this.#connection = connection;
  }

  #receive(message) {
    if (message.command === "ERROR") this.#closedByServer(message);
    else if (this.#isWelcomed) this.#follow(message);
    else if (message.command === "001") this.#welcomed(message.params[0]);
    else if (endsHandshake(message)) this.#refused(message);
    else for (const words of following(this.ticket, message)) this.#connection.send(words);
    this.changed();
  }

  #refused(message) {
    const { key, ...ticket } = this.ticket;
    const isKeyVoid = key && message.params[0] === "RESUME";
    if (isKeyVoid) forgetSession(key);
    if (isKeyVoid && ticket.name) this.#connect(ticket, "entering");
    else this.#toDoor(message);
  }

  #welcomed(nick) {
    this.#isWelcomed = true;
    this.account = null;
    this.#inbox.welcomed(nick);
    this.#connection.afterwards(() => this.#caughtUp());
  }

  #caughtUp() {
    const { key, wish, wantsSeat, hasUnsent, seatKey, verdict } = this.ticket;
    if (seatKey && !this.table.you) {
      this.ticket.refusal = { command: "REJOIN", params: [verdict] };
      return this.#connection.send(["QUIT"]);
    }
    this.ticket = {};
    this.seatKey = seatKey?.trim() ?? this.seatKey;
    this.#connection.hasCaughtUp = true;
    this.#inbox.arrived();
    if (hasUnsent) this.#warnOfLoss();
    this.#outbox.attach(this.#connection, this.#received);
    if (wantsSeat && this.seatKey && !this.table.you) this.command("rejoin", this.seatKey);
    if (wish && !isAlive(this.table, this.me)) this.#grant(wish, Boolean(key), verdict);
    // Nothing is drawn until then, so that no screen flashes by on the way.
    this.#connection.afterwards(() => {
      this.state = "present";
      if (!this.table.you) this.seatKey = null;
      this.#remember();
      this.changed();
    });
  }

  /** A newcomer has asked for a lobby or a room already, and `verdict` is why they got none. */
  #grant(wish, isResumed, verdict) {
    if (OPENS_A_ROOM[wish]) this.send(...order([OPENS_A_ROOM[wish]]));
    else if (isResumed && wish === "lobby") this.ask("join");
    else if (isResumed && wish !== this.table.room) this.join(wish);
    else if (verdict && !this.table.room) this.panes.add(ROOM, { problem: verdict });
  }

  #follow(message) {
    const { event, tags, command } = message;
    this.#seen = tags.get("mafia-irc/n") ?? this.#seen;
    this.#inbox.receive(message, this.#outbox.current);
    // Why a seat key has opened no seat, or a room has not let them in.
    if (["error", "seat"].includes(event?.type)) this.ticket.verdict = readable(message.params[1]);
    if (event?.type === "session") {
      this.#key = event.key;
      this.#received = event.received;
    } else if (event?.type === "account") this.account = event.name;
    else if (event?.type === "role") this.seatKey = event.key || this.seatKey;
    else if (event?.type === "end") this.seatKey = null;
    else if (command !== "NICK") return;
    if (this.state === "present") this.#remember();
  }

  #remember() {
    const key = this.#key;
    // Not the lines themselves, since one may hold a password.
    const hasUnsent = this.#outbox.lines.some(({ isQuiet }) => !isQuiet);
    thisTab.set("session", { key, seatKey: this.seatKey, hasUnsent });
    if (this.state === "present") keepSession({ key, name: this.me, account: this.account });
  }

  #closedByServer(message) {
    const cause = message.tags.get("mafia-irc/closed");
    if (PASSING_CAUSES.includes(cause)) this.#lost();
    else if (cause === "replaced") {
      // Coming back unasked would start a tug of war between two tabs.
      this.#disconnect("displaced");
      this.#outbox.abandon();
    } else if (cause === "quit") {
      forgetSession(this.#key);
      this.#toDoor(this.ticket.refusal ?? null);
    } else this.#toDoor(message);
  }

  #lost(error) {
    const isSomebody = this.state !== "entering" || (this.#isWelcomed && this.#key);
    if (isSomebody && !error?.isFinal) {
      const { wish, wantsSeat, hasUnsent } = this.ticket;
      this.#connect({ key: this.#key, wish, wantsSeat, hasUnsent }, "returning");
    } else if (error instanceof TurnedAway)
      this.#toDoor({ command: "HTTP", params: [error.message] });
    else this.#toDoor({ command: "UNREACHABLE", params: [] });
  }

  #toDoor(refusal) {
    this.#disconnect("door");
    this.#outbox.abandon();
    this.#inbox = new Inbox(this.panes);
    this.panes.clear();
    this.refusal = refusal;
    this.account = this.seatKey = this.#seen = null;
    thisTab.set("session", null);
  }

  #disconnect(state) {
    this.state = state;
    this.#connection?.close();
    this.#outbox.detach();
    this.changed();
  }
}
