// The browser's history. It holds the first screen and the table, so Back goes from one to the other.

import { channelName } from "./irc.js";

const TABLE = "table";

/** Whether a player who has come in is looking at the first screen. */
export let isAtHome = false;

/** A room's link has any "=" escaped. */
const WITH_TOKEN = /^#token=([\da-f]*)/;

/** @param {string} token */
export const linkWithToken = (token) => `${location.origin}${location.pathname}#token=${token}`;

/** The one in the address, if any, which does not stay there. */
export function takeToken() {
  const token = WITH_TOKEN.exec(location.hash)?.[1];
  if (token !== undefined) history.replaceState(null, "", location.pathname);
  return token;
}

export function linkedRoom() {
  return channelName(new URLSearchParams(`room=${location.hash}`).get("room") ?? "");
}

/** @param {string | undefined} room */
const addressOf = (room) => (room ? `#${encodeURIComponent(room.slice(1))}` : location.pathname);

/** Make the address that of the room, with the first screen behind it. @param {string} [room] */
export function noteTable(room) {
  if (isAtHome) return;
  if (history.state !== TABLE) {
    history.replaceState("home", "", location.pathname);
    history.pushState(TABLE, "", addressOf(room));
  } else if (room && linkedRoom() !== room) history.replaceState(TABLE, "", addressOf(room));
}

export function goHome() {
  if (history.state === TABLE) history.back();
}

export function goToTable() {
  isAtHome = false;
}

/** @param {Session} session @param {() => boolean} closeDialog false if none was open */
export function followHistory(session, closeDialog) {
  addEventListener("popstate", ({ state }) => {
    if (WITH_TOKEN.test(location.hash)) return location.reload();
    const room = linkedRoom();
    const isIn = session.state !== "door" && session.state !== "entering";
    if (state === null && room && isIn) {
      // They have opened another room's link in this tab.
      history.replaceState(TABLE, "");
      session.send("JOIN", room);
    }
    isAtHome = !closeDialog() && isIn && state === "home";
    session.changed();
  });
}
