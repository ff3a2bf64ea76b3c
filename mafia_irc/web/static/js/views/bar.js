// The top of the page: the room, its link, the language, and word of a lost connection.

import { button, h } from "../dom.js";
import { LANGUAGES, _, language, setLanguage } from "../words.js";
import { announce } from "./announcer.js";
import { icon } from "./art.js";
import { openDialog } from "./dialog.js";
import { menu } from "./menu.js";

const COPIED_MS = 2_000;
let copied = false;

export function bar(session, atDoor) {
  if (atDoor) return languageChoice(session);
  const { room } = session.table;
  return [
    h("h1.brand", {}, icon("mafia"), h("span", {}, _("Mafia"))),
    h("span.room", {}, room),
    room && inviteButton(session),
    languageChoice(session),
    button("menu", icon("menu"), () => openDialog(menu), {
      class: "round",
      "aria-label": _("Menu"),
    }),
    connectionNotice(session),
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

function inviteButton(session) {
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(location.href);
    } catch {
      // Browsers keep the clipboard from a page that came over plain HTTP.
      window.prompt(_("Copy this link"), location.href);
      return;
    }
    announce(_("Link copied"));
    copied = true;
    session.changed();
    setTimeout(() => {
      copied = false;
      session.changed();
    }, COPIED_MS);
  };
  const label = copied ? [icon("done"), _("Link copied")] : [icon("link"), _("Copy link")];
  return button("invite", label, copy);
}

function connectionNotice(session) {
  const notice = (...content) => h("p.notice", { role: "alert" }, content);
  if (session.state === "returning")
    return notice(_("Reconnecting… A seat in a game is kept for you."));
  if (session.state !== "displaced") return null;
  return notice(
    _("Your seat is being played in another window."),
    button("reclaim", _("Play here"), () => session.enter(session.ticket, "returning")),
  );
}
