// One connection's messages, sorted into the table and the panes.

import { MODERATOR, isAction, isCommand, readable } from "./irc.js";
import { isReport, isSecret } from "./narration.js";
import { ROOM } from "./panes.js";
import { isRefusal } from "./refusals.js";
import { apply, emptyTable, seatNumber } from "./table.js";

const EXPLAINED_FIRST = ["404", "447", "473"];

export class Inbox {
  table = emptyTable();
  #session;
  #channels = new Set();
  #arriving = true;
  #answerPane = null;
  #continuesAnEvent = false;
  #previous = {};

  constructor(session) {
    this.#session = session;
  }

  arrived() {
    const { panes } = this.#session;
    this.#arriving = false;
    panes.channels = [...this.#channels];
    panes.dropClosed();
    this.#noteRoom();
  }

  /** The moderator's prose answers a line typed in `pane`; null once the answer is over. */
  expectAnswer(pane) {
    this.#answerPane = pane;
    this.#continuesAnEvent = false;
    this.#previous = {};
  }

  receive(message) {
    const { command, from, params } = message;
    if (command === "PRIVMSG" || command === "NOTICE") {
      if (from === MODERATOR) this.#fromModerator(message);
      else this.#chat(from, ...params);
    } else if (command === "TAGMSG" && message.event) apply(this.table, message.event);
    else if (command === "JOIN") this.#joined(from, params[0]);
    else if (command === "PART") this.#parted(from, params[0]);
    else if (command === "KICK") this.#kicked(from, ...params);
    else if (command === "QUIT") this.#tell({ type: "departed", nick: from });
    else if (command === "NICK") this.#tell({ type: "renamed", nick: from, name: params[0] });
    else this.#numeric(message);
    this.#previous = message;
  }

  #numeric(message) {
    const { command, params } = message;
    // A stock refusal adds nothing to the moderator's reason, and a JOIN lists names unasked.
    if (this.#previous.event?.type === "error" && EXPLAINED_FIRST.includes(command)) return;
    if (isRefusal(message)) this.#problem({ refusal: { command, params } });
    else if (command === "353" && this.#previous.command !== "JOIN")
      this.#answer(`${params[2]}: ${params[3]}`);
    else if (command === "322") this.#answer(`${params[1]} (${params[2]})`);
  }

  #fromModerator({ params, event }) {
    const text = readable(params[1]);
    if (event) {
      const { room } = this.table;
      apply(this.table, event);
      if (this.table.room !== room && !this.#arriving) this.#noteRoom();
      if (!isReport(event)) this.#continuesAnEvent = event.type !== "error";
    }
    if (event) this.asked?.events.push(event);
    if (event?.type === "error" && this.asked) this.asked.problem = text;
    else if (event?.type === "error") {
      // A key that died while we were away is no mistake of the player's.
      const expected = this.#arriving && event.code === "bad_key";
      if (expected) this.#session.panes.add(ROOM, { event: { type: "seat_gone" } });
      else this.#problem({ problem: text, secret: Boolean(this.#answerPane && this.table.you) });
    } else if (!this.#continuesAnEvent) this.#answer(text);
    else if (event) this.#tell(event, [text]);
  }

  #chat(from, target, text) {
    if (
      this.#arriving ||
      (from === this.#session.me && (target === MODERATOR || isCommand(text)))
    ) {
      return;
    }
    const hue = seatNumber(this.table, from) - 1;
    const entry = { from, hue, text: readable(text), action: isAction(text) };
    const { panes } = this.#session;
    if (!target.startsWith("#")) panes.add(panes.current, { ...entry, to: target });
    else panes.add(target === this.table.room ? ROOM : target, entry);
  }

  #joined(nick, channel) {
    if (nick === this.#session.me) {
      this.#channels.add(channel);
      if (!this.#arriving) this.#session.panes.open(channel);
    } else if (channel === this.table.room) this.#tell({ type: "arrived", nick });
  }

  #parted(nick, channel) {
    if (nick === this.#session.me) {
      this.#channels.delete(channel);
      if (!this.#arriving) this.#session.panes.close(channel);
      if (channel === this.table.room) Object.assign(this.table, emptyTable());
    } else if (channel === this.table.room) this.#tell({ type: "departed", nick });
  }

  #kicked(by, channel, nick) {
    if (nick === this.#session.me && by !== MODERATOR) {
      this.#tell({ type: "put_out", nick: by, room: channel });
    }
    this.#parted(nick, channel);
  }

  #noteRoom() {
    const { room } = this.table;
    const last = this.#session.panes.log(ROOM).findLast(({ event }) => event?.type === "entered");
    if (room && last?.event.room !== room) this.#tell({ type: "entered", room });
  }

  #tell(event, prose = []) {
    if (this.#arriving || isReport(event)) return;
    // The log is saved for a reload, and has no use for the key.
    const entry = {
      event: { ...event, key: undefined },
      prose,
      secret: isSecret(event),
    };
    this.#session.panes.add(ROOM, entry);
  }

  #answer(answer) {
    if (this.#answerPane)
      this.#session.panes.add(this.#answerPane, { answer, secret: Boolean(this.table.you) });
  }

  #problem(entry) {
    const { panes } = this.#session;
    panes.add(this.#answerPane ?? panes.current, entry);
  }
}
