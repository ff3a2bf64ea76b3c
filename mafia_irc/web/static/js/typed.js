// What a line typed into a pane means.

import { MODERATOR, asAction, channelName, isCommand } from "./irc.js";
import { _ } from "./words.js";

/** Leaves room in a 512-byte line for the sender and the channel. */
const PIECE_BYTES = 300;

function pieces(text) {
  const encoder = new TextEncoder();
  const found = [];
  for (let rest = text; rest;) {
    const { read } = encoder.encodeInto(rest, new Uint8Array(PIECE_BYTES));
    const space = read < rest.length ? rest.lastIndexOf(" ", read) : -1;
    const cut = space > read / 2 ? space : read;
    found.push(rest.slice(0, cut));
    rest = rest.slice(cut).trimStart();
  }
  return found;
}

const say = (target, text, wrap = (piece) => piece) =>
  pieces(text).map((piece) => ["PRIVMSG", target, wrap(piece)]);

/**
 * One of {lines, speech: true}: talk in this channel; {lines}: something that gets an answer;
 * {quit: true}; or {problem}.
 */
export function interpret(text, channel) {
  if (isCommand(text)) return { lines: [["PRIVMSG", MODERATOR, text]] };
  const slash = /^[/／](\S+)\s*(.*)$/s.exec(text);
  if (!slash) return { lines: say(channel, text), speech: true };

  const [, word, rest] = slash;
  const [, first, others] = /^(\S*)\s*(.*)$/s.exec(rest);
  const usage = (form) => ({ problem: _("Type it like this: {form}", { form }) });
  switch (word.normalize("NFKC").toLowerCase()) {
    case "nick":
      return rest ? { lines: [["NICK", rest]] } : usage("/nick Ann");
    case "join":
      if (!channelName(first)) return usage("/join #friends");
      return { lines: [["JOIN", channelName(first), ...(others ? [others] : [])]] };
    case "part":
      return { lines: [["PART", channelName(first) ?? channel]] };
    case "msg":
      return others ? { lines: say(first, others) } : usage("/msg Ann …");
    case "me":
      return rest ? { lines: say(channel, rest, asAction), speech: true } : usage("/me …");
    case "who":
      return { lines: [["NAMES", channelName(first) ?? channel]] };
    case "list":
      return { lines: [["LIST"]] };
    case "quit":
      return { quit: true };
    default:
      return { lines: [["PRIVMSG", MODERATOR, `/${word} ${rest}`.trim()]] };
  }
}
