// The server's messages, sorted into the table and the panes.

import { DEAD_CHANNEL, MAFIA_CHANNEL, MODERATOR, isAction, readable } from "./irc.js";
import { continueEvent } from "./link/more.js";
import { isReport, isSecret } from "./narration.js";
import { ROOM } from "./panes.js";
import { explain, isRefusal } from "./refusals.js";
import { apply, emptyTable, seatNumber } from "./table.js";

const EXPLAINED_FIRST = ["404", "447", "473"];
const HIDDEN_CHANNELS = [MAFIA_CHANNEL, DEAD_CHANNEL];

export class Inbox {
  table = emptyTable();
  me = null;

  #panes;
  #channels = new Set();
  #isArriving = true;
  /** A page that has just opened is sent what was said before, which is no news. */
  #isRereading = true;
  /** The outbox's line that the current message answers, if any. */
  #asked;
  #previous = {};
  #lastEvent;
  /** The lines of the last event's text, while more of them may follow. */
  #prose = null;

  constructor(panes) {
    this.#panes = panes;
  }

  welcomed(nick) {
    this.me = nick;
    this.#isArriving = true;
    this.#channels.clear();
  }

  arrived() {
    this.#isArriving = this.#isRereading = false;
    this.#panes.channels = [...this.#channels];
    this.#panes.dropClosed();
    if (!this.#channels.has(this.table.room)) Object.assign(this.table, emptyTable());
  }

  receive(message, asked) {
    const { command, from, params } = message;
    this.#asked = asked;
    if (from !== MODERATOR || message.at !== this.#previous.at) this.#prose = null;
    if (command === "PRIVMSG" || command === "NOTICE" || command === "TAGMSG") this.#said(message);
    else if (command === "TYPED") this.#obeyed(...params);
    else if (command === "JOIN") this.#joined(from, params[0]);
    else if (command === "PART") this.#parted(from, params[0]);
    else if (command === "KICK") this.#kicked(from, ...params);
    else if (command === "QUIT") this.#tell({ type: "departed", nick: from });
    else if (command === "NICK") this.#renamed(from, params[0]);
    else if (isRefusal(message)) this.#refused(message);
    this.#previous = message;
  }

  #said({ from, params: [target, text], event, at }) {
    if (event) this.#fold(event, readable(text ?? ""), at);
    else if (text === undefined) return;
    else if (from === null) this.#add(this.#asked?.pane ?? this.#panes.current, { answer: text });
    else if (from !== MODERATOR) this.#chat(from, target, text);
    else if (this.#prose) this.#prose.push(readable(text));
    else this.#answer(readable(text));
  }

  #fold(event, text, at) {
    if (event.type === "more") {
      if (this.#lastEvent?.type !== event.of) return;
      continueEvent(this.#lastEvent, event);
      return apply(this.table, this.#lastEvent, at);
    }
    const { room } = this.table;
    this.#lastEvent = event;
    this.#prose = null;
    this.#asked?.events.push(event);
    apply(this.table, event, at);
    if (this.table.room !== room) this.#noteRoom();
    // Their closing is not among the lines that are kept for someone away.
    if (event.type === "end") for (const name of HIDDEN_CHANNELS) this.#panes.empty(name);

    if (event.type === "error") {
      this.#problem(text, { problem: text, secret: Boolean(this.table.you) });
    } else if (isReport(event)) this.#answer(text);
    else this.#tell(event, (this.#prose = [text]));
  }

  #refused({ command, params }) {
    // A stock refusal adds nothing to the moderator's reason.
    if (this.#previous.event?.type === "error" && EXPLAINED_FIRST.includes(command)) return;
    const refusal = { command, params };
    const pane = this.#asked?.pane ?? this.#panes.current;
    if (this.#asked) this.#asked.problem ??= explain(refusal);
    this.#add(pane, { refusal });
  }

  #chat(from, target, text) {
    if (from === this.me) this.#asked?.echoed?.();
    if (target === MODERATOR) return;
    const hue = seatNumber(this.table, from) - 1;
    const entry = { from, hue, text: readable(text), action: isAction(text) };
    if (target.startsWith("#")) this.#add(this.#paneOf(target), entry);
    else this.#add(this.#panes.current, { ...entry, to: target });
  }

  /** The server shows a typed command back, with any password left out. */
  #obeyed(target, typed) {
    this.#asked?.echoed?.();
    if (this.#isRereading) return;
    this.#add(this.#asked?.pane ?? this.#paneOf(target), {
      typed,
      secret: Boolean(this.table.you),
    });
  }

  #paneOf(channel) {
    const { room } = this.table;
    // The oldest kept lines may come before any word of which room they are from.
    const isRoom = room ? channel === room : !HIDDEN_CHANNELS.includes(channel);
    return isRoom ? ROOM : channel;
  }

  #joined(nick, channel) {
    if (nick === this.me) {
      this.#channels.add(channel);
      if (!this.#isArriving) this.#panes.open(channel);
    } else if (channel === this.table.room) this.#tell({ type: "arrived", nick });
  }

  #parted(nick, channel) {
    if (nick === this.me) {
      this.#channels.delete(channel);
      this.#panes.close(channel);
      if (channel === this.table.room) Object.assign(this.table, emptyTable());
    } else if (channel === this.table.room) this.#tell({ type: "departed", nick });
  }

  #kicked(by, channel, nick) {
    if (nick === this.me && by !== MODERATOR)
      this.#tell({ type: "put_out", nick: by, room: channel });
    this.#parted(nick, channel);
  }

  #renamed(nick, name) {
    if (nick === this.me) this.me = name;
    this.#tell({ type: "renamed", nick, name });
  }

  #noteRoom() {
    const { room } = this.table;
    const last = this.#panes.log(ROOM).findLast(({ event }) => event?.type === "entered");
    if (room && last?.event.room !== room) this.#tell({ type: "entered", room });
  }

  #tell(event, prose = []) {
    this.#add(ROOM, { event, prose, secret: isSecret(event) });
  }

  /** Prose that the page does not draw is shown only to someone who typed for it. */
  #answer(answer) {
    const pane = this.#asked?.pane;
    if (pane && answer) this.#add(pane, { answer, secret: Boolean(this.table.you) });
  }

  #problem(text, entry) {
    const asked = this.#asked;
    if (asked) asked.problem ??= text;
    if (!asked?.isQuiet && !this.#isRereading) this.#add(asked?.pane ?? this.#panes.current, entry);
  }

  #add(pane, entry) {
    this.#panes.add(pane, entry, { isNews: !this.#isRereading });
  }
}
