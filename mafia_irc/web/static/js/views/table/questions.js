// What cannot be taken back is asked about first.

import { button, h } from "../../dom.js";
import { may, picks } from "../../game/offers.js";
import { isAlive } from "../../table.js";
import { _ } from "../../words.js";
import { closeDialog } from "../dialog.js";

function question(session, title, warning, ...command) {
  const go = () => {
    closeDialog();
    session.command(...command);
  };
  const body = h(
    "div.stack",
    {},
    h("p", {}, warning),
    h(
      "div.row",
      {},
      button("no", _("Cancel"), closeDialog),
      button("yes", title, go, { class: "primary" }),
    ),
  );
  return { title, body };
}

export const leaveQuestion = (session) =>
  may(session.table, "leave") &&
  question(session, _("Leave the game"), _("You will be out of this game for good."), "leave");

export const abortQuestion = (session) =>
  may(session.table, "abort") &&
  question(
    session,
    _("Ask to call the game off"),
    _("Once enough players have asked, the game ends in a draw."),
    "abort",
  );

export const kickQuestion = (name) => (session) =>
  picks(session.table, "kick").includes(name) &&
  question(
    session,
    _("Remove {name}", { name }),
    isAlive(session.table, name)
      ? _("If enough of the others agree, a computer takes over this seat.")
      : _("They are kept out for ten minutes. In a lobby, enough of the others must agree."),
    "kick",
    name,
  );

export const hostQuestion = (name) => (session) =>
  picks(session.table, "host").includes(name) &&
  question(
    session,
    _("Make {name} the host", { name }),
    _("Only they can hand it back."),
    "host",
    name,
  );
