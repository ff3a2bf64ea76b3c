// The IRC line format, and the little of it that shows in chat.

export const MODERATOR = "Moderator";
export const HIDDEN_CHANNELS = ["#mafia", "#cult", "#dead"];

const LINE = /^(?:@(\S*) +)?(?::([^\s!]*)(\S*) +)?(\S+)(.*?)(?: :(.*))?$/s;
/** @type {Record<string, string>} */
const TAG_ESCAPES = { ":": ";", s: " ", r: "\r", n: "\n" };
// eslint-disable-next-line no-control-regex
const FORMATTING = /\x03(?:\d\d?(?:,\d\d?)?)?|\x04(?:[\da-f]{6}(?:,[\da-f]{6})?)?|[\x00-\x1f]/gi;
const ACTION = "\x01ACTION ";
const LONGEST_NAME = 20;
/** What a sentence or a messenger leaves at the end of a link. */
const AFTER_A_LINK = /[.,;:!?'"”’»)>…。、！？）]+$/u;

/** @param {string} tag @returns {[string, string]} */
function parseTag(tag) {
  const [name, ...value] = tag.split("=");
  return [name, value.join("=").replace(/\\(.)/g, (_all, c) => TAG_ESCAPES[c] ?? c)];
}

/** `from` is null for the server itself. @param {string} line */
export function parse(line) {
  const [, tagged = "", source, mask, command = "", middle = "", trailing] = LINE.exec(line) ?? [];
  const params = middle.split(" ").filter(Boolean);
  if (trailing !== undefined) params.push(trailing);
  const tags = new Map(tagged.split(";").map(parseTag));
  /** @type {{type: string, [field: string]: any} | null} */
  const event = JSON.parse(tags.get("mafia-irc/event") ?? "null");
  return { from: mask ? source : null, command, params, tags, event };
}

/**
 * The tags' values are the server's own words or numbers, and need no escaping.
 * @param {string[]} words @param {Record<string, string | number | undefined>} tags
 */
export function format([command, ...params], tags = {}) {
  const given = Object.entries(tags).filter(([, value]) => value !== undefined);
  const head = given.length ? [`@${given.map((tag) => tag.join("=")).join(";")}`] : [];
  const words = params.map((param, index) => (index === params.length - 1 ? `:${param}` : param));
  return [...head, command, ...words].join(" ").replace(/[\r\n\0]/g, " ");
}

/** @param {string} text */
export const isAction = (text) => text.startsWith(ACTION);

/** The words of a message, without its colours or its /me wrapping. @param {string} text */
export function readable(text) {
  return (isAction(text) ? text.slice(ACTION.length) : text).replace(FORMATTING, "");
}

/**
 * A channel name from whatever was typed or linked: "Friday night." is #Friday-night.
 * @param {string} text
 */
export function channelName(text) {
  const name = text
    .trim()
    .replace(/^[#＃]/, "")
    .replace(AFTER_A_LINK, "")
    .replace(/[\s,]+/g, "-");
  return name ? `#${name}` : null;
}

/**
 * People's names hold spaces and apostrophes, and IRC's do not. The server has the last word.
 * @param {string} name
 */
export function nickFor(name) {
  const nick = name
    .normalize("NFC")
    .replace(/['’ʼ]/g, "")
    .split(/[^\p{L}\p{M}\p{Nd}[\]\\`^{|}_-]+/u)
    .filter(Boolean)
    .join("_")
    .replace(/^[\p{Nd}-]/u, "_$&");
  return [...nick].slice(0, LONGEST_NAME).join("") || name.trim();
}
