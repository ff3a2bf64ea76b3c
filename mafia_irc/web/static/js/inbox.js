// The server's messages, sorted into the view and the panes.

import { HIDDEN_CHANNELS, MODERATOR, isAction, readable } from "./irc.js";
import { ROOM } from "./panes.js";
import { explain, isRefusal } from "./refusals.js";
import { N_, _, setLanguage, translations } from "./words.js";

const EXPLAINED_FIRST = ["404", "447", "473"];
const ONLY_YOU = translations(N_("(only you)")).map((mark) => `${mark} `);
/** Events whose words the view makes needless. They are shown only to someone who typed for them. */
const IN_THE_VIEW = new Set(
  `room status recap deck dealable role prompt reminder story session account
   stats top games replay mine slow`.split(/\s+/),
);
/** Of these, only the first sentence is news. */
const HEADLINES = ["phase", "end"];
/** Whoever typed the line that brings one of these made a move, and asked for nothing that follows. */
const TURNS = ["deck", "phase", "end"];
const TEACHES_A_COMMAND = /(?:^|[\s(])[!/]\p{L}/u;

export class Inbox {
  /** @type {View} */
  view = {};
  me = "";

  #panes;
  /** @type {Set<string>} */
  #channels = new Set();
  /** The view comes after the lines that changed it, which is too late for sorting them. */
  #room = "";
  #pieces = "";
  /** Of the game whose lines are coming. @type {number | undefined} */
  #day;
  #isInHistory = false;
  #isArriving = true;
  /** A page that has just opened is sent what was said before, which is no news. */
  #isRereading = true;
  /** The outbox's line that the current message answers. @type {Outgoing | undefined} */
  #asked;
  /** @type {Message | undefined} */
  #previous;
  /** The current message's, by the server's clock. @type {number | undefined} */
  #time;
  /**
   * The moderator's last words, which may go on.
   * @type {{stamp: string, entry?: Entry, isLineHidden?: boolean} | null}
   */
  #speech = null;

  /** @param {import("./panes.js").Panes} panes */
  constructor(panes) {
    this.#panes = panes;
  }

  /** Then there is no use in drawing each line. */
  get isInHistory() {
    return this.#isInHistory;
  }

  /** Whether the view is of a room that they have been put out of. */
  get isViewStale() {
    return Boolean(this.view.table && !this.#channels.has(this.view.table.room));
  }

  /** @param {string} nick */
  welcomed(nick) {
    this.me = nick;
    this.#isArriving = true;
    this.#isInHistory = false;
    this.#pieces = "";
    this.#channels.clear();
  }

  arrived() {
    this.#isArriving = this.#isRereading = false;
    this.#panes.channels = [...this.#channels];
    this.#panes.dropClosed();
  }

  /** @param {Message} message @param {Outgoing | undefined} asked */
  receive(message, asked) {
    const { command, from, params } = message;
    const [nick, first, second] = [from ?? "", ...params];
    this.#asked = asked;
    this.#time = Date.parse(message.tags.get("time") ?? "") || undefined;
    if (from !== MODERATOR && this.#speech) this.#speech.stamp = "";
    if (command === "TAGMSG" && from === MODERATOR) this.#see(message);
    else if (command === "PRIVMSG" || command === "NOTICE") this.#said(message);
    else if (command === "TYPED") this.#obeyed(first, second);
    else if (command === "JOIN") this.#joined(nick, first);
    else if (command === "PART") this.#parted(nick, first);
    else if (command === "KICK") this.#kicked(nick, first, second);
    else if (command === "QUIT") this.#tell(() => _("{name} went out.", { name: nick }));
    else if (command === "NICK") this.#renamed(nick, first);
    else if (isRefusal(message)) this.#refused(message);
    this.#previous = message;
  }

  /** @param {Message} message */
  #see({ tags, at }) {
    if (tags.has("mafia-irc/history")) return this.#history(tags.get("mafia-irc/history"));
    this.#pieces += tags.get("mafia-irc/view-piece") ?? "";
    if (!tags.has("mafia-irc/view")) return;
    const { answer, ...parts } = JSON.parse(this.#pieces + tags.get("mafia-irc/view"));
    this.#pieces = "";
    if (answer && this.#asked) (this.#asked.blocks ??= []).push(...answer);
    if (parts.clock) parts.clock.since = at;
    if (parts.language && !parts.afresh) setLanguage(parts.language); // they typed !lang
    const all = Object.entries({ ...(parts.afresh ? {} : this.view), ...parts });
    this.view = Object.fromEntries(all.filter(([, part]) => part !== null));
  }

  /** A slow game is sent whole, between a mark that describes it and an empty one. @param {string} [mark] */
  #history(mark) {
    this.#isInHistory = Boolean(mark);
    if (!mark) return;
    this.#panes.clear();
    const { game, sent } = JSON.parse(mark);
    this.#panes.history = { game, sent: Date.parse(sent) };
    this.#room = "";
    this.#day = undefined;
  }

  /** @param {Message} message */
  #said(message) {
    const { from, params } = message;
    const [target, text] = params;
    this.#panes.received = Math.max(this.#panes.received, this.#time ?? 0);
    if (from === MODERATOR) this.#moderated(message);
    else if (from === null) this.#add(this.#answering, { kind: "answer", text });
    else this.#chat(from, target, text);
  }

  /** @param {Message} message */
  #moderated({ event, tags, params: [target, words] }) {
    const mark = ONLY_YOU.find((each) => words.startsWith(each)) ?? "";
    const text = readable(words.slice(mark.length));
    const isPrivate = Boolean(mark) || !target.startsWith("#");
    const stamp = `${tags.get("time")} ${target} ${isPrivate}`;
    if (event?.type === "more") return;
    const continues = tags.get("mafia-irc/continues");
    const speech = this.#speech;
    if (!continues && (event || stamp !== speech?.stamp)) {
      if (event?.type === "room") this.#enter(event.room);
      // Their closing is not among the lines that are kept for someone away.
      if (event?.type === "end") for (const name of HIDDEN_CHANNELS) this.#panes.empty(name);
      if (event?.type === "phase" || (event?.type === "status" && event.day)) this.#day = event.day;
      this.#speech = { stamp, entry: this.#show(event, text, target, isPrivate) };
      if (event?.type === "end") this.#leaveTheGame();
      // What follows may be the rest of something whose beginning was not kept.
      if (event?.type === "gap") this.#speech = null;
    } else if (speech?.entry && (stamp === speech.stamp || !this.#isRereading)) {
      const isForTypists = speech.entry.kind === "told" && TEACHES_A_COMMAND.test(text);
      const isWrapped = continues === "wrap";
      speech.isLineHidden = isForTypists || (isWrapped && speech.isLineHidden);
      if (!speech.isLineHidden) speech.entry.text += (isWrapped ? " " : "\n") + text;
    }
  }

  /**
   * Gives the entry that any further lines of these words belong to.
   * @param {Message["event"]} event @param {string} text @param {string} target
   * @param {boolean} isPrivate
   */
  #show(event, text, target, isPrivate) {
    const asked = this.#asked;
    const pane = target.startsWith("#") ? this.#paneOf(target) : ROOM;
    const of = event?.type;
    const when = of ? { time: this.#time, day: this.#day } : {};
    if (of === "error") return this.#problem(text, event?.code);
    if (asked?.isEchoed && of && !isPrivate && TURNS.includes(of)) asked.isMove = true;
    if (of && HEADLINES.includes(of)) {
      return void this.#add(pane, { kind: "told", of, text: text.split(/(?<=[.!]) /)[0], ...when });
    }
    const isReport = event ? this.#isNoNews(event, isPrivate) : isPrivate;
    if (isReport && asked?.pane && (!asked.isMove || of === "account")) {
      return this.#add(asked.pane, { kind: "answer", text, private: isPrivate });
    }
    const isForTypists = isPrivate && (pane !== ROOM || TEACHES_A_COMMAND.test(text));
    if (of ? isReport : isForTypists || (isPrivate && (asked?.command || asked?.isMove))) return;
    const about = event?.voter ?? event?.nick;
    return this.#add(pane, { kind: "told", of, text, private: isPrivate, about, ...when });
  }

  /** @param {NonNullable<Message["event"]>} event @param {boolean} isPrivate */
  #isNoNews({ type, nick }, isPrivate) {
    if (type !== "pause") return IN_THE_VIEW.has(type) || (type === "rules" && !nick);
    // Whoever comes is told of an outage, which the room's log may have told them already.
    const last = this.#panes.log(ROOM).findLast(({ of }) => of === "pause" || of === "phase");
    return isPrivate && last?.of === "pause";
  }

  /** @param {Refusal} refusal */
  #refused(refusal) {
    // A stock refusal adds nothing to the moderator's reason.
    const isExplained = this.#previous?.event?.type === "error";
    if (isExplained && EXPLAINED_FIRST.includes(refusal.command)) return;
    if (this.#asked) this.#asked.problem ??= explain(refusal);
    this.#add(this.#answering, { kind: "problem", text: () => explain(refusal) });
  }

  /** @param {string} text @param {string | undefined} code */
  #problem(text, code) {
    const asked = this.#asked;
    if (asked) Object.assign(asked, { problem: asked.problem ?? text, code });
    if (asked?.isQuiet || this.#isRereading) return;
    return this.#add(this.#answering, { kind: "problem", text, private: true });
  }

  /** @param {string} from @param {string} target @param {string} text */
  #chat(from, target, text) {
    if (from === this.me && this.#asked) this.#asked.isEchoed = true;
    if (target === MODERATOR) return;
    /** @type {Entry} */
    const entry = { kind: "said", from, text: readable(text), action: isAction(text) };
    const when = { time: this.#time, day: this.#day };
    if (target.startsWith("#")) this.#add(this.#paneOf(target), { ...entry, ...when });
    else this.#add(this.#panes.current, { ...entry, to: target });
  }

  /**
   * The server shows a typed command back, with any password left out.
   * @param {string} target @param {string} text
   */
  #obeyed(target, text) {
    if (this.#asked) this.#asked.isEchoed = true;
    if (this.#isRereading) return;
    this.#add(this.#asked?.pane ?? this.#paneOf(target), { kind: "typed", text, private: true });
  }

  get #answering() {
    return this.#asked?.pane ?? this.#panes.current;
  }

  /** @param {string} channel */
  #paneOf(channel) {
    // The oldest kept lines may come before any word of which room they are from.
    const isRoom = this.#room ? channel === this.#room : !HIDDEN_CHANNELS.includes(channel);
    return isRoom ? ROOM : channel;
  }

  /** @param {string} room */
  #enter(room) {
    if (room === this.#room) return;
    this.#room = room;
    this.#tell(() => _("You are in {room}.", { room }), "entered");
  }

  /** So that its lines are not taken for those of the next. */
  #leaveTheGame() {
    this.#day = undefined;
    for (const entry of this.#panes.log(ROOM)) entry.day = entry.time = undefined;
  }

  /** @param {string} name @param {string} channel */
  #joined(name, channel) {
    if (name === this.me) {
      this.#channels.add(channel);
      if (this.#asked && !HIDDEN_CHANNELS.includes(channel)) this.#asked.isMove = true;
      if (!this.#isArriving) this.#panes.open(channel);
    } else if (channel === this.#room) this.#tell(() => _("{name} came in.", { name }));
  }

  /** @param {string} name @param {string} channel */
  #parted(name, channel) {
    if (name === this.me) {
      this.#channels.delete(channel);
      this.#panes.close(channel);
      if (channel !== this.#room) return;
      this.#room = "";
      this.#leaveTheGame();
    } else if (channel === this.#room) this.#tell(() => _("{name} went out.", { name }));
  }

  /** @param {string} name @param {string} room @param {string} nick */
  #kicked(name, room, nick) {
    if (nick === this.me && name !== MODERATOR) {
      this.#tell(() => _("{name} put you out of {room}.", { name, room }));
    }
    this.#parted(nick, room);
  }

  /** @param {string} old @param {string} name */
  #renamed(old, name) {
    if (old === this.me) this.me = name;
    if (name === this.me && this.#isArriving) return; // from the guest that a seat key came in as
    this.#tell(() => _("{old} is now called {name}.", { old, name }));
  }

  /** @param {() => string} text @param {string} [of] */
  #tell(text, of) {
    this.#add(ROOM, { kind: "told", text, of });
  }

  /** @param {string} pane @param {Entry} entry */
  #add(pane, entry) {
    this.#panes.add(pane, entry, !(this.#isRereading || this.#isInHistory));
    return entry;
  }
}
