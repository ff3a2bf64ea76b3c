// The first screen's ways in for someone who has been here before.

import { button, field, h, submitting } from "../../dom.js";
import { isWorthOffering, keptSessions, thisBrowser } from "../../memory.js";
import { explain } from "../../refusals.js";
import { _ } from "../../words.js";
import { openDialog } from "../dialog.js";

const OFFERED_SESSIONS = 2;
const NEEDS_PASSWORD = "464";

let asksPassword = false;

export function doorExtras(session, room) {
  asksPassword ||= session.refusal?.command === NEEDS_PASSWORD;
  const resume = ({ key, name }) =>
    button(`resume ${name}`, _("Continue as {name}", { name }), () =>
      session.enter({ key, wish: room }),
    );
  const open = (form, wish) => () => {
    session.refusal = null;
    openDialog(() => wayIn(session, form, wish));
  };
  return h(
    "div.returning.stack",
    {},
    keptSessions().filter(isWorthOffering).slice(0, OFFERED_SESSIONS).map(resume),
    h(
      "div.others",
      {},
      button("log in", _("Log in"), open(logIn, room ?? "lobby")),
      button("seat key", _("I have a seat key"), open(seatKey)),
    ),
  );
}

/** It stays open, with what was typed, until the server lets us in. */
function wayIn(session, form, wish) {
  const { state, refusal } = session;
  if (state !== "door" && state !== "entering") return null;
  const { title, fields, action } = form();
  const enter = (ticket) => session.enter({ ...ticket, name: ticket.name?.trim(), wish });
  const body = h(
    "form.stack",
    { onsubmit: submitting(enter) },
    fields,
    asksPassword && field(_("Server password"), { name: "password", type: "password" }),
    refusal && h("p.problem", { role: "alert" }, explain(refusal)),
    h("button.primary", { "aria-busy": state === "entering" }, action),
  );
  return { title, body };
}

const logIn = () => ({
  title: _("Log in"),
  action: _("Log in"),
  fields: [
    field(_("Your name"), {
      name: "name",
      value: thisBrowser.get("name"),
      autocomplete: "username",
      autofocus: true,
    }),
    field(_("Password"), {
      name: "accountPassword",
      type: "password",
      autocomplete: "current-password",
    }),
    h(
      "p.hint",
      {},
      _("Nobody needs an account. To make one, choose “Keep this name” in the menu."),
    ),
  ],
});

const seatKey = () => ({
  title: _("I have a seat key"),
  action: _("Take my seat"),
  fields: [
    field(_("Seat key"), { name: "seatKey", autocomplete: "off", autofocus: true }),
    h("p.hint", {}, _("It came with your role. On another device, this page has it in the menu.")),
  ],
});
