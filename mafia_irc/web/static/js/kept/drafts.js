// What has been typed and is not yet said. It outlives a reload, in this tab alone.

import { thisTab } from "./memory.js";

const COMMAND = /^[!！/／]\P{L}*(\p{L}+)/u;
/** Besides the moderator's commands: what IRC users type before a password. */
const BEFORE_A_SECRET = ["identify", "nickserv", "ns", "oper", "pass", "resume"];
const WORDS_BEFORE_A_SECRET = 3;
/** A session's key, or a seat's: long, and not a word. */
const LIKE_A_KEY = /[\w-]{20,}|\b(?=[a-z]*\d)[a-z\d]{11}\b/i;

/** Whatever follows a command's name may be a password. @param {string} text */
const withoutArguments = (text) => text.replace(/^(\P{L}*\p{L}+)\P{L}.*/su, "$1 …");

export class Drafts {
  /** By pane: what its input holds. @type {Map<string, string>} */
  inputs = new Map();
  /** Refused or lost, until they are taken up again. @type {{pane: string, text: string}[]} */
  unsent = [];
  /** Those that were on their way when the page was last closed. @type {Outgoing[]} */
  interrupted = [];
  /** @type {CommandWords} */
  #words = { harmless: [], secret: [] };
  /** @type {string | null | undefined} */
  #seatKey;

  constructor() {
    const kept = thisTab.get("drafts");
    if (!kept) return;
    this.inputs = new Map(kept.inputs);
    ({ unsent: this.unsent, sending: this.interrupted, words: this.#words } = kept);
  }

  /** Only the server knows what a line is, so any doubt counts. @param {string} text */
  mayHoldSecret(text) {
    const line = text.normalize("NFKC").trim().toLowerCase();
    const { harmless, secret } = this.#words;
    const command = COMMAND.exec(line)?.[1];
    if (command && command !== "me" && !harmless.includes(command)) return true;
    if (LIKE_A_KEY.test(line) || (this.#seatKey && line.includes(this.#seatKey))) return true;
    const first = line.match(/\p{L}+/gu)?.slice(0, WORDS_BEFORE_A_SECRET) ?? [];
    return first.some((word) => secret.includes(word) || BEFORE_A_SECRET.includes(word));
  }

  /** As it may be shown to whoever looks at the screen. @param {string} text */
  shown(text) {
    return COMMAND.test(text) && this.mayHoldSecret(text) ? withoutArguments(text) : text;
  }

  /** The first goes back to its input, if that is free. @param {string} pane @param {string} text */
  giveBack(pane, text) {
    if (this.inputs.get(pane)) this.unsent.push({ pane, text });
    else this.inputs.set(pane, text);
  }

  /** @param {View} view @param {Outgoing[]} typed the lines on their way */
  save(view, typed) {
    this.#words = view.afresh ?? this.#words;
    this.#seatKey = view.you?.key?.toLowerCase();
    const isSafe = (/** @type {string} */ text) => !this.mayHoldSecret(text);
    const stub = (/** @type {string} */ text) => `${COMMAND.exec(text)?.[0] ?? ""} …`.trim();
    const withheld = typed
      .filter(({ words }) => !isSafe(words[2]))
      .map(({ pane, words }) => ({ pane, text: words[2] }));
    thisTab.set("drafts", {
      words: this.#words,
      inputs: [...this.inputs].filter(([, text]) => isSafe(text)),
      unsent: [...this.unsent, ...withheld].map(({ pane, text }) => ({
        pane,
        text: isSafe(text) ? text : stub(text),
      })),
      sending: typed
        .filter(({ words }) => isSafe(words[2]))
        .map(({ words, id, turn, pane }) => ({ words, id, turn, pane })),
    });
  }

  clear() {
    this.inputs.clear();
    this.unsent = [];
    thisTab.set("drafts", null);
  }
}
