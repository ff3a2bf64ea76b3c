// The IRC line format, and the little of it that shows in chat.

export const MODERATOR = "Moderator";
export const MAFIA_CHANNEL = "#mafia";
export const DEAD_CHANNEL = "#dead";

const EVENT_TAG = "mafia-irc/event=";
const LINE = /^(?:@(\S*) +)?(?::([^\s!]*)\S* +)?(\S+)(.*?)(?: :(.*))?$/s;
const TAG_ESCAPES = { ":": ";", s: " ", r: "\r", n: "\n" };
// eslint-disable-next-line no-control-regex
const FORMATTING = /\x03(?:\d\d?(?:,\d\d?)?)?|\x04(?:[\da-f]{6}(?:,[\da-f]{6})?)?|[\x00-\x1f]/gi;
const ACTION = "\x01ACTION ";

export function parse(line) {
  const [, tags = "", from = "", command, middle, trailing] = LINE.exec(line);
  const params = middle.split(" ").filter(Boolean);
  if (trailing !== undefined) params.push(trailing);
  const tag = tags.split(";").find((each) => each.startsWith(EVENT_TAG));
  const json = tag?.slice(EVENT_TAG.length).replace(/\\(.)/g, (_all, c) => TAG_ESCAPES[c] ?? c);
  return { from, command, params, event: json ? JSON.parse(json) : null };
}

export function format(command, ...params) {
  const words = params.map((param, index) => (index === params.length - 1 ? `:${param}` : param));
  return [command, ...words].join(" ").replace(/[\r\n\0]/g, " ");
}

export const asAction = (text) => `${ACTION}${text}\x01`;
export const isAction = (text) => text.startsWith(ACTION);

/** The words of a message, without its colours or its /me wrapping. */
export function readable(text) {
  return (isAction(text) ? text.slice(ACTION.length) : text).replace(FORMATTING, "");
}

export const isCommand = (text) => /^\s*[!！]\p{L}/u.test(text);

/** A channel name from whatever was typed or linked: "Friday night" is #Friday-night. */
export function channelName(text) {
  const name = text
    .trim()
    .replace(/^[#＃]/, "")
    .replace(/[\s,]+/g, "-");
  return name ? `#${name}` : null;
}
