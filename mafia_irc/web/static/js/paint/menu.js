// What is seldom needed. The server's offers stand among the page's own.

import { button, field, h, submitting, valueOf } from "../dom.js";
import { channelName } from "../irc.js";
import { goHome, goToTable } from "../places.js";
import { hideRole, isHeld, isHiding } from "../kept/preferences.js";
import { LANGUAGES, _, language, setLanguage } from "../words.js";
import { paintAll } from "./blocks.js";
import { callButtons } from "./calls.js";
import { closeDialog, confirmFirst, openDialog } from "./dialog.js";
import { handOver } from "./handover.js";
import { invitationDialog } from "./invitation.js";

/** @param {Session} session */
export function menu(session) {
  if (session.state !== "present") return null;
  const { view } = session;
  const leave = () => {
    closeDialog();
    goHome();
  };
  const show = () => {
    closeDialog();
    hideRole(view, false);
  };
  const body = h(
    "div.stack",
    {},
    paintAll(session, view.menu?.game),
    isHeld(view) && button("show", _("Keep my role in view"), show),
    view.table && button("invite", _("Invite friends"), () => openDialog(invitationDialog)),
    callButtons(session),
    button("home", _("The lobby and other rooms"), leave),
    account(session),
    view.clock && languageChoice(session),
  );
  return { title: _("Menu"), body };
}

/** @param {Session} session */
function account(session) {
  const { view, me, account: name } = session;
  const signOut = () => {
    closeDialog();
    session.signOut();
  };
  const loss = _(
    "You are a guest, so there is no way back: you lose any room that you own, and your record. To keep them, choose “Keep this name” first.",
  );
  const key = !isHiding(view) && view.you?.key;
  return h(
    "section.account.stack",
    {},
    h("h3", {}, name ? _("Logged in as {name}", { name }) : me),
    paintAll(session, view.menu?.account),
    button("hand over", _("Go on in another browser"), () => handOver(session)),
    !view.you?.bound &&
      (name
        ? button("quit", _("Log out"), signOut)
        : button("quit", _("Sign out"), () => confirmFirst(_("Sign out"), loss, signOut))),
    key &&
      h("p.hint", {}, _("This key takes your seat on another device:"), " ", h("code", {}, key)),
  );
}

/** @param {Session} session */
export function roomForm(session) {
  const go = (/** @type {Record<string, string>} */ { room }) => {
    const name = channelName(room);
    if (!name) return;
    goToTable();
    session.send("JOIN", name);
  };
  const input = { name: "room", autocomplete: "off", placeholder: _("#friends") };
  return h(
    "form.row",
    { onsubmit: submitting(go) },
    field(_("Open or enter another room"), input),
    h("button", {}, _("Go")),
  );
}

/** Each language is under its own name. @param {Session} session */
export function languageChoice(session) {
  const onchange = (/** @type {Event} */ event) => {
    setLanguage(valueOf(event));
    if (session.state === "present") session.ask(`lang ${language}`);
  };
  const options = LANGUAGES.map((code) => {
    const tag = code.replace("_", "-");
    const name = new Intl.DisplayNames(tag, { type: "language" }).of(tag);
    return h("option", { value: code, selected: code === language }, name);
  });
  const attributes = { "aria-label": _("Language"), "data-value": language, onchange };
  return h("select.language", attributes, options);
}
