// The link that brings a friend to this room, to copy or to scan.

import { isReachable, linkTo } from "../address.js";
import { button, h } from "../dom.js";
import { _ } from "../words.js";
import { announce } from "./talk/announcer.js";
import { icon } from "./art.js";
import { openDialog } from "./dialog.js";

const COPIED_MS = 2_000;
let copied = false;

/** @param {Session} session */
const roomOf = ({ view }) => view.table?.room ?? "";

/** `besideTheLink` is for where the link shows already. @param {Session} session */
export function copyButton(session, besideTheLink = false) {
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(linkTo(roomOf(session)));
      announce(_("Link copied"));
      copied = true;
    } catch {
      // Browsers keep the clipboard from a page that came over plain HTTP.
    }
    // The link is shown if it must be copied by hand, or would let its sender down.
    if (!(copied && isReachable) && !besideTheLink) openDialog(invitationDialog);
    session.changed();
    setTimeout(() => {
      copied = false;
      session.changed();
    }, COPIED_MS);
  };
  const label = copied ? [icon("done"), _("Link copied")] : [icon("link"), _("Copy link")];
  return button("invite", label, copy, { class: besideTheLink ? "primary" : null });
}

/** @param {Session} session */
export function invitation(session) {
  const room = roomOf(session);
  const link = linkTo(room);
  return [
    isReachable
      ? h("img.qr", {
          src: `qr.svg?${new URLSearchParams({ url: link })}`,
          alt: _("QR code of the link"),
        })
      : h(
          "p.problem",
          {},
          _(
            "This link works on this machine only. For friends, the server needs its https listener or server.url.",
          ),
        ),
    h("p.link", {}, h("code", {}, link)),
    copyButton(session, true),
    h("p.hint", {}, _("From an IRC client or netcat:"), " ", h("code", {}, `/join ${room}`)),
  ];
}

/** @param {Session} session @returns {Dialog} */
export const invitationDialog = (session) =>
  session.view.table && {
    title: _("Invite friends"),
    body: h("div.stack", {}, invitation(session)),
  };
