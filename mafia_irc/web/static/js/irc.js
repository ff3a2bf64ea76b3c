// The IRC line format, and the little of it that shows in chat.

export const MODERATOR = "Moderator";
export const MAFIA_CHANNEL = "#mafia";
export const DEAD_CHANNEL = "#dead";

const LINE = /^(?:@(\S*) +)?(?::([^\s!]*)(\S*) +)?(\S+)(.*?)(?: :(.*))?$/s;
const TAG_ESCAPES = { ":": ";", s: " ", r: "\r", n: "\n" };
// eslint-disable-next-line no-control-regex
const FORMATTING = /\x03(?:\d\d?(?:,\d\d?)?)?|\x04(?:[\da-f]{6}(?:,[\da-f]{6})?)?|[\x00-\x1f]/gi;
const ACTION = "\x01ACTION ";

function parseTag(tag) {
  const [, name, value] = /^([^=]*)=?(.*)$/s.exec(tag);
  return [name, value.replace(/\\(.)/g, (_all, c) => TAG_ESCAPES[c] ?? c)];
}

/** `from` is null for the server itself. */
export function parse(line) {
  const [, tagged = "", source, mask, command, middle, trailing] = LINE.exec(line);
  const params = middle.split(" ").filter(Boolean);
  if (trailing !== undefined) params.push(trailing);
  const tags = new Map(tagged.split(";").map(parseTag));
  const event = JSON.parse(tags.get("mafia-irc/event") ?? "null");
  return { from: mask ? source : null, command, params, tags, event };
}

/** The tags' values are the server's own words or numbers, and need no escaping. */
export function format([command, ...params], tags = {}) {
  const given = Object.entries(tags).filter(([, value]) => value !== undefined);
  const head = given.length ? [`@${given.map((tag) => tag.join("=")).join(";")}`] : [];
  const words = params.map((param, index) => (index === params.length - 1 ? `:${param}` : param));
  return [...head, command, ...words].join(" ").replace(/[\r\n\0]/g, " ");
}

export const isAction = (text) => text.startsWith(ACTION);

/** The words of a message, without its colours or its /me wrapping. */
export function readable(text) {
  return (isAction(text) ? text.slice(ACTION.length) : text).replace(FORMATTING, "");
}

/** A channel name from whatever was typed or linked: "Friday night" is #Friday-night. */
export function channelName(text) {
  const name = text
    .trim()
    .replace(/^[#＃]/, "")
    .replace(/[\s,]+/g, "-");
  return name ? `#${name}` : null;
}
