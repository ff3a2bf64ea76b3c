// A player's own rooms and running games, on the first screen.

import { button, h } from "../dom.js";
import { request } from "../link/carriers.js";
import { forgetName, forgetSessions, keptSessions } from "../kept/logins.js";
import { goToTable } from "../places.js";
import { language } from "../words.js";

/** The server's answers, for as long as the first screen shows. @type {Map<string, Block[] | null>} */
let known = new Map();

export function forgetRooms() {
  if (known.size) known = new Map();
}

/**
 * Nothing until the server has answered. A key or a name that it does not know is forgotten.
 * @param {Session} session @param {string} key
 */
export function roomsOf(session, key) {
  const [answers, asked] = [known, String(new URLSearchParams({ key, language }))];
  if (!answers.has(asked)) {
    answers.set(asked, null);
    request("login/rooms", { method: "POST", body: asked })
      .then((text) => text && JSON.parse(text))
      .catch(() => ({ hasName: true, rooms: [] })) // the ways in say what is wrong
      .then((answer) => {
        if (!answer) forgetSessions((kept) => kept.key === key);
        else if (!answer.hasName) forgetName(key);
        if (answer) answers.set(asked, answer.rooms);
        session.changed();
      });
  }
  return answers.get(asked);
}

/** That of whoever was here last, once the server has said that it knows them. @param {Session} session */
export function lastName(session) {
  const last = keptSessions().find(({ name }) => name);
  return last && roomsOf(session, last.key) ? last.name : "";
}

/** At the door, that of whoever was here last. @param {Session} session */
const keyOf = (session) => (session.state === "present" ? session.key : keptSessions()[0]?.key);

/** @param {Session} session @param {import("./blocks.js").Paint} paint */
export function ownRooms(session, paint) {
  const key = keyOf(session);
  const blocks = (key && roomsOf(session, key)) || [];
  return blocks.length > 0 && h("section.rooms.stack", {}, blocks.map(paint));
}

/** @param {Session} session @param {string} name @param {Child} label */
export function roomButton(session, name, label) {
  return button(`room ${name}`, label, () => {
    if (session.state !== "present") return session.enter({ key: keyOf(session), wish: name });
    goToTable();
    if (name !== session.view.table?.room) session.send("JOIN", name);
  });
}
