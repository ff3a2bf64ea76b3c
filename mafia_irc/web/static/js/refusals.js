// The IRC server's refusals, in words for someone who has never heard of IRC.

import { _ } from "./words.js";

/** @type {Record<string, (subject: string) => string>} */
const REFUSALS = {
  401: (name) => _("Nobody here is called {name}.", { name }),
  403: (room) => _("There is no room called {room}.", { room }),
  404: (room) => _("You cannot speak in {room}.", { room }),
  405: () => _("You are in too many channels. Leave one first."),
  417: () => _("That line is too long."),
  432: () =>
    _(
      "That name will not do. Use up to 20 letters and digits, with no space, starting with a letter.",
    ),
  433: (name) => _("The name {name} is taken. Try another.", { name }),
  442: (room) => _("You are not in {room}.", { room }),
  464: () => _("This server needs its password. Ask whoever sent you the link."),
  465: () => _("You are banned from this server."),
  471: (room) => _("{room} is full.", { room }),
  473: (room) => _("{room} is by invitation only.", { room }),
  474: (room) => _("You are banned from {room}.", { room }),
  475: (room) => _("{room} is locked. Type /join {room} and then its key.", { room }),
  476: (room) => _("{room} cannot be the name of a room.", { room }),
};

/** @type {Record<string, (subject: string) => string>} */
const FAILURES = {
  "NICK NICKNAME_RESERVED": (name) =>
    _("The name {name} belongs to an account. Log in, or try another.", { name }),
  "RESUME BAD_KEY": () => _("You were away too long to be remembered. Come in again."),
};

/** @param {Refusal} message */
export const isRefusal = ({ command }) => /^(?:[45]\d\d|FAIL)$/.test(command) && command !== "422";

/** @param {Refusal} refusal */
export function explain({ command, params }) {
  const reason = params.at(-1) ?? "";
  if (command === "ERROR") return _("The server closed the connection: {reason}", { reason });
  if (command === "UNREACHABLE") return _("The server is not answering. Try again in a moment.");
  if (command === "SPENT") return _("That link has been used, or is too old. Make another.");
  if (command === "FAIL") return FAILURES[`${params[0]} ${params[1]}`]?.(params[2]) ?? reason;
  return REFUSALS[command]?.(params[1]) ?? reason;
}
