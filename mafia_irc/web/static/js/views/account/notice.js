// Word of a lost connection.

import { button, h } from "../../dom.js";
import { _ } from "../../words.js";

export function linkNotice(session) {
  const notice = (...content) => h("p.notice", { role: "alert" }, content);
  if (session.state === "returning") return notice(_("Reconnecting… Your place is kept for you."));
  if (session.state !== "displaced") return null;
  return notice(
    _("Your seat is being played in another window."),
    button("reclaim", _("Play here"), () => session.reclaim()),
  );
}
