// The lines that make a connection somebody: by a name, a session's key, or an account.

import { isRefusal } from "../refusals.js";
import { language } from "../words.js";

const CAPABILITIES = "message-tags echo-message server-time mafia-irc/resume";
const SASL_PIECE = 400;
const LOGGED_IN = "903";

/** @param {string} name @param {string} password */
function plainLogin(name, password) {
  const bytes = new TextEncoder().encode(`\0${name}\0${password}`);
  const payload = btoa(String.fromCharCode(...bytes));
  const pieces = [];
  // A piece that is short, or empty, is the last.
  for (let at = 0; at <= payload.length; at += SASL_PIECE) {
    pieces.push(payload.slice(at, at + SASL_PIECE) || "+");
  }
  return ["PLAIN", ...pieces].map((piece) => ["AUTHENTICATE", piece]);
}

/** @param {Ticket} ticket */
function introduction({ name = "", password, wish, seatKey }) {
  return [
    // Whoever is about to open a room passes through no lobby.
    ...(wish === "lobby" ? [] : [["ROOM", wish?.startsWith("#") ? wish : "*"]]),
    ...(password ? [["PASS", password]] : []),
    ...(seatKey
      ? [["REJOIN", seatKey]]
      : [
          ["NICK", name],
          ["USER", "web", "0", "*", "web"],
        ]),
    ["CAP", "END"],
  ];
}

/** `seen` is the number of the last line read, if this page has read any. @param {Ticket} ticket @param {string} [seen] */
export function opening(ticket, seen) {
  const { key, name = "", accountPassword } = ticket;
  const first = [
    ["CAP", "REQ", CAPABILITIES],
    ["CAP", "REQ", "mafia-irc/view"],
    ["LANGUAGE", language],
  ];
  if (key) return [...first, ["RESUME", key, ...(seen ? [seen] : [])], ["CAP", "END"]];
  if (!accountPassword) return [...first, ...introduction(ticket)];
  return [...first, ["CAP", "REQ", "sasl"], ...plainLogin(name, accountPassword)];
}

/** The lines that answer a message from before the welcome. @param {Ticket} ticket @param {Message} message */
export const following = (ticket, { command }) =>
  command === LOGGED_IN ? introduction(ticket) : [];

/** SASL's refusals are numbered apart from the rest. @param {Message} message */
export const endsHandshake = (message) => isRefusal(message) || /^90[24-6]$/.test(message.command);
