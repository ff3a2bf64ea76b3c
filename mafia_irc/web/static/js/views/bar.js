// The top of the page: the room, its link, the notes, the language and the menu.

import { button, h } from "../dom.js";
import { _ } from "../words.js";
import { linkNotice } from "./account/notice.js";
import { icon } from "./art.js";
import { openDialog } from "./dialog.js";
import { copyButton } from "./invitation.js";
import { languageChoice } from "./language.js";
import { menu } from "./menu.js";
import { notesDialog } from "./table/notes.js";

export function bar(session, atDoor) {
  if (atDoor) return languageChoice(session);
  const { table } = session;
  const { room, game } = table;
  return [
    h("h1.brand", {}, icon("hat"), h("span", {}, _("Mafia"))),
    h("span.room", { title: room }, table.private ? _("Private room") : room),
    game
      ? button("notes", [icon("notes"), h("span", {}, _("Notes"))], () => openDialog(notesDialog))
      : room && copyButton(session),
    languageChoice(session),
    button("menu", icon("menu"), () => openDialog(menu), {
      class: "round",
      "aria-label": _("Menu"),
    }),
    linkNotice(session),
  ];
}
