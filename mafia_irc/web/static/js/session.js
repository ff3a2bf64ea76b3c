// Getting in, and getting back in: the name, the password, the room and the seat key.

import { Connection } from "./connection.js";
import { Inbox } from "./inbox.js";
import { MODERATOR } from "./irc.js";
import { forgetSeat, keepSeat, thisTab } from "./memory.js";
import { isRefusal } from "./refusals.js";
import { emptyTable } from "./table.js";
import { interpret } from "./typed.js";
import { inEnglish, language } from "./words.js";

const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 5_000;
const FIRST_COMMANDS = { computers: ["solo"], private: ["new"] };
const UNREACHABLE = { command: "UNREACHABLE", params: [] };

export class Session {
  /** "door", "entering", "present", "returning" or "displaced". */
  state = "door";
  /** Why the door did not open: a message for `explain`. */
  refusal = null;
  /** {name, room, password, key}: all that is needed to come back. */
  ticket = {};
  me = null;
  table = emptyTable();

  #connection;
  #inbox;
  #registered;
  #retry;
  #retryMs = FIRST_RETRY_MS;
  #lastTyped;
  #firstCommands = [];
  #unanswered = new Set();

  constructor(panes, onChange) {
    this.panes = panes;
    this.changed = onChange;
  }

  /** Go on with this tab's session, if it has one. */
  start(room) {
    const ticket = thisTab.get("ticket");
    if (ticket) this.connect({ ...ticket, room: room ?? ticket.room }, "returning");
  }

  /** `wish` is "computers", "private", "lobby" or a room's name. */
  enter({ name, password, wish }) {
    this.#firstCommands = FIRST_COMMANDS[wish] ?? [];
    this.connect({ name, password, room: wish.startsWith("#") ? wish : null });
  }

  connect(ticket, state = "entering") {
    this.#disconnect();
    this.ticket = ticket;
    this.state = state;
    this.#registered = false;
    this.#connection = new Connection({
      onOpen: () => this.#register(),
      onMessage: (message) => this.#receive(message),
      onLost: () => this.#lost(),
    });
    this.changed();
  }

  quit() {
    this.send("QUIT", "");
    this.ticket = {};
    this.#toDoor(null);
  }

  send(...words) {
    this.#connection?.send(...words);
  }

  join(room) {
    this.send("JOIN", room);
  }

  command(...words) {
    this.#unanswered.add(words);
    this.send("PRIVMSG", MODERATOR, `!${words.join(" ")}`);
    this.#connection.afterwards(() => {
      this.#unanswered.delete(words);
      this.changed();
    });
  }

  /** A command whose answer, {problem, events}, goes to the caller and to no pane. */
  ask(...words) {
    const answer = (this.#inbox.asked = { problem: null, events: [] });
    this.command(...words);
    return new Promise((resolve) =>
      this.#connection.afterwards(() => {
        this.#inbox.asked = null;
        resolve(answer);
      }),
    );
  }

  isPending(...words) {
    return [...this.#unanswered].some((sent) => words.every((word, at) => sent[at] === word));
  }

  /** Act on a line typed into `pane`, whose channel is `channel`. */
  type(text, pane, channel) {
    const { lines, speech, quit, problem } = interpret(text, channel);
    if (quit) return this.quit();
    if (problem) return this.panes.add(pane, { problem });
    // The two PINGs fence off the answer from whatever the moderator says unasked.
    const inbox = this.#inbox;
    if (!speech) {
      this.#lastTyped = { typed: text, secret: Boolean(this.table.you) };
      this.panes.add(pane, this.#lastTyped);
      this.#connection.afterwards(() => inbox.expectAnswer(pane));
    }
    for (const line of lines) this.send(...line);
    if (!speech) this.#connection.afterwards(() => inbox.expectAnswer(null));
  }

  #register() {
    const { name, password } = this.ticket;
    this.send("CAP", "REQ", "message-tags echo-message");
    this.send("CAP", "REQ", "mafia-irc/legal");
    if (password) this.send("PASS", password);
    this.send("NICK", name);
    this.send("USER", "web", "0", "*", "web");
    this.send("CAP", "END");
  }

  #receive(message) {
    if (message.command === "ERROR") this.#closedByServer(message);
    else if (this.#registered) this.#follow(message);
    else if (message.command === "001") this.#welcomed(message.params[0]);
    else if (message.command === "433" && (this.ticket.key || this.state === "returning")) {
      // The name is kept for our own seat, or held by our own dead connection.
      this.send("NICK", `guest${Math.random().toString(36).slice(2, 7)}`);
    } else if (isRefusal(message)) this.#toDoor(message);
    this.changed();
  }

  #welcomed(nick) {
    this.#registered = true;
    this.me = nick;
    this.#inbox = new Inbox(this);
    this.command("lang", language);
    if (this.ticket.key) this.command("rejoin", this.ticket.key);
    this.#connection.afterwards(() => {
      const { name, room } = this.ticket;
      if (!this.#inbox.table.you) {
        if (this.me !== name) this.send("NICK", name);
        if (room) this.send("JOIN", room);
        for (const word of this.#firstCommands.splice(0)) this.command(word);
      }
      this.#connection.afterwards(() => this.#arrived());
    });
  }

  /** Only now is anything drawn, so the lobby passed on the way to a seat never shows. */
  #arrived() {
    this.state = "present";
    this.refusal = null;
    this.#retryMs = FIRST_RETRY_MS;
    this.table = this.#inbox.table;
    if (this.table.you) this.ticket.name = this.me;
    this.#inbox.arrived();
    this.#updateTicket();
    this.changed();
  }

  #follow(message) {
    const { command, from, params, event } = message;
    if (command === "NICK" && from === this.me) this.me = this.ticket.name = params[0];

    if (event?.code === "bad_key" && this.state !== "present") this.#dropKey();
    this.#inbox.receive(message);
    if (event?.type === "role" && event.key)
      Object.assign(this.ticket, { name: this.me, key: event.key });
    if (this.state !== "present") return;
    // Our own dead connection has let go of the name at last.
    if (command === "QUIT" && from === this.ticket.name && from !== this.me)
      this.send("NICK", from);
    // A seat that appears with no key was taken by a typed `!rejoin KEY`.
    if (event?.type === "status" && event.you && !this.ticket.key && this.#lastTyped) {
      this.ticket.key = this.#lastTyped.typed.replace(/^\S+\s+/, "");
      this.#lastTyped.secret = true;
    }
    const movedOn = event?.type === "room" && this.ticket.room && event.room !== this.ticket.room;
    if (event?.type === "end" || movedOn) this.#dropKey();
    this.#updateTicket();
  }

  #updateTicket() {
    this.ticket.room = this.table.room;
    const kept = thisTab.get("ticket");
    if (JSON.stringify(kept) === JSON.stringify(this.ticket)) return;
    thisTab.set("ticket", this.ticket);
    if (this.ticket.key) keepSeat(this.ticket);
  }

  #dropKey() {
    forgetSeat(this.ticket.key);
    this.ticket.key = null;
  }

  #closedByServer(message) {
    const reason = inEnglish(message.params.at(-1));
    if (reason.includes("rejoined")) {
      // Taking the seat back unasked would start a tug of war between two tabs.
      this.#disconnect();
      this.state = "displaced";
    } else if (/shutting down|stopped answering/.test(reason)) this.#lost();
    else this.#toDoor(message);
  }

  #lost() {
    if (this.state === "entering") this.#toDoor(UNREACHABLE);
    else {
      this.#disconnect();
      this.state = "returning";
      // The jitter keeps a whole server's players from coming back in the same instant.
      const delay = this.#retryMs * (0.5 + Math.random() / 2);
      this.#retry = setTimeout(() => this.connect(this.ticket, "returning"), delay);
      this.#retryMs = Math.min(this.#retryMs * 2, LAST_RETRY_MS);
    }
    this.changed();
  }

  #toDoor(refusal) {
    this.#disconnect();
    this.state = "door";
    this.refusal = refusal;
    this.table = emptyTable();
    this.panes.clear();
    thisTab.set("ticket", null);
    this.changed();
  }

  #disconnect() {
    clearTimeout(this.#retry);
    this.#unanswered.clear();
    this.#connection?.close();
  }
}
