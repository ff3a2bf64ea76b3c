// A player's own rooms and running games, on the first screen.

import { button, h } from "../dom.js";
import { request } from "../link/carriers.js";
import { keptSessions } from "../kept/logins.js";
import { goToTable } from "../places.js";
import { language } from "../words.js";

/** For as long as the first screen shows. @type {{asked: string, blocks: Block[]} | null} */
let known = null;

export function forgetRooms() {
  known = null;
}

/** At the door, that of whoever was here last. @param {Session} session */
const keyOf = (session) => (session.state === "present" ? session.key : keptSessions()[0]?.key);

/** @param {Session} session @param {import("./blocks.js").Paint} paint */
export function ownRooms(session, paint) {
  const key = keyOf(session);
  if (!key) return null;
  const asked = String(new URLSearchParams({ key, language }));
  if (known?.asked !== asked) {
    const answer = (known = { asked, blocks: [] });
    request("login/rooms", { method: "POST", body: asked }).then(
      (text) => {
        answer.blocks = JSON.parse(text || "[]");
        session.changed();
      },
      () => {}, // the other ways in say what is wrong
    );
  }
  return known.blocks.length > 0 && h("section.rooms.stack", {}, known.blocks.map(paint));
}

/** @param {Session} session @param {string} name @param {Child} label */
export function roomButton(session, name, label) {
  return button(`room ${name}`, label, () => {
    if (session.state !== "present") return session.enter({ key: keyOf(session), wish: name });
    goToTable();
    if (name !== session.view.table?.room) session.send("JOIN", name);
  });
}
