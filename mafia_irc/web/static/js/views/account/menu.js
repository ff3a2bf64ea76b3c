// The menu's part about oneself.

import { button, field, h, submitting } from "../../dom.js";
import { secretsHidden } from "../../preferences.js";
import { isAlive } from "../../table.js";
import { _ } from "../../words.js";
import { closeDialog, openDialog } from "../dialog.js";
import { openRecords } from "./records.js";

export function accountMenu(session) {
  const { table, me, account, seatKey } = session;
  const leave = () => {
    closeDialog();
    if (account) session.logOut();
    else session.quit();
  };
  return h(
    "section.account.stack",
    {},
    h("h3", {}, account ? _("Logged in as {name}", { name: account }) : me),
    !account && button("register", _("Keep this name"), () => openDialog(keepName())),
    button("records", _("Record and leaderboard"), () => openRecords(session, account ?? me)),
    !isAlive(table, me) && button("quit", account ? _("Log out") : _("Sign out"), leave),
    seatKey &&
      !secretsHidden &&
      h(
        "p.hint",
        {},
        _("This key takes your seat on another device:"),
        " ",
        h("code", {}, seatKey),
      ),
  );
}

function keepName() {
  let problem = null;
  const form = (session) => {
    const register = async ({ password }) => {
      problem = null;
      ({ problem } = await session.ask("register", password));
    };
    return h(
      "form.stack",
      { onsubmit: submitting(register) },
      h("p", {}, _("With a password, nobody else can take this name, and your games are rated.")),
      field(_("Your name"), {
        name: "name",
        value: session.me,
        readonly: true,
        autocomplete: "username",
      }),
      field(_("Choose a password"), {
        name: "password",
        type: "password",
        autocomplete: "new-password",
      }),
      h("p.hint", {}, _("At least 6 characters. There is no email, so do not lose it.")),
      problem && h("p.problem", { role: "alert" }, problem),
      h("button.primary", { "aria-busy": session.isPending("register") }, _("Keep this name")),
    );
  };
  const done = (name) =>
    h(
      "div.stack",
      {},
      h("p", { role: "status" }, _("The name {name} is yours.", { name })),
      h("p.hint", {}, _("This browser stays logged in for 90 days. Elsewhere, choose “Log in”.")),
      button("done", _("Done"), closeDialog, { class: "primary" }),
    );
  return (session) =>
    session.state === "present" && {
      title: _("Keep this name"),
      body: session.account ? done(session.account) : form(session),
    };
}
