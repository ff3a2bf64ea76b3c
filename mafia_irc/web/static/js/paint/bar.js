// The top of the page: the way back, the room, its link, the notes, the language and the menu.

import { button, h } from "../dom.js";
import { goHome } from "../places.js";
import { _ } from "../words.js";
import { icon } from "./art.js";
import { openSheet } from "./blocks.js";
import { openDialog } from "./dialog.js";
import { copyButton } from "./invitation.js";
import { languageChoice, menu } from "./menu.js";

/** @param {Session} session @param {boolean} atDoor */
export function bar(session, atDoor) {
  if (atDoor) return languageChoice(session);
  const { table, clock } = session.view;
  const brand = button("home", [icon("hat"), h("span", {}, _("Mafia"))], goHome, {
    "aria-label": `${_("Mafia")}: ${_("First screen")}`,
  });
  return [
    h("h1.brand", {}, brand),
    h("span.room", { title: table?.room }, table?.label),
    clock
      ? button("notes", [icon("notes"), h("span", {}, _("Notes"))], () => openSheet("notes"))
      : table && copyButton(session),
    languageChoice(session),
    button("menu", icon("menu"), () => openDialog(menu), {
      class: "round",
      "aria-label": _("Menu"),
    }),
    linkNotice(session),
  ];
}

/** Word of a lost connection. @param {Session} session */
function linkNotice(session) {
  const notice = (/** @type {Child[]} */ ...content) => h("p.notice", { role: "alert" }, content);
  if (session.state === "returning") return notice(_("Reconnecting… Your place is kept for you."));
  if (session.state !== "displaced") return null;
  return notice(
    _("Your seat is being played in another window."),
    button("reclaim", _("Play here"), () => session.reclaim()),
  );
}
