// The top of the page: the room, its link, the notes, the language and the menu.

import { button, h } from "../dom.js";
import { LANGUAGES, _, language, setLanguage } from "../words.js";
import { linkNotice } from "./account/notice.js";
import { icon } from "./art.js";
import { openDialog } from "./dialog.js";
import { copyButton } from "./invitation.js";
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
      ? button("notes", [icon("notes"), _("Notes")], () => openDialog(notesDialog))
      : room && copyButton(session),
    languageChoice(session),
    button("menu", icon("menu"), () => openDialog(menu), {
      class: "round",
      "aria-label": _("Menu"),
    }),
    linkNotice(session),
  ];
}

function languageChoice(session) {
  const onchange = ({ target }) => {
    setLanguage(target.value);
    if (session.state === "present") session.command("lang", language);
  };
  const ownName = (code) => new Intl.DisplayNames(code.replace("_", "-"), { type: "language" });
  return h(
    "select.language",
    { "aria-label": _("Language"), onchange },
    LANGUAGES.map((code) =>
      h(
        "option",
        { value: code, selected: code === language },
        ownName(code).of(code.replace("_", "-")),
      ),
    ),
  );
}
