// Leaving a messenger's own browser for the real one, as the same player.

import { button, h, problem } from "../dom.js";
import { request } from "../link/carriers.js";
import { linkWithToken } from "../places.js";
import { prefer, staysInMessenger } from "../kept/preferences.js";
import { _ } from "../words.js";
import { icon } from "./art.js";
import { openDialog } from "./dialog.js";

const MESSENGERS = /KAKAOTALK|\bLine\/|FBA[NV]|Instagram|NAVER\(inapp|MicroMessenger|; wv\)/;

/** Where the messenger has a way to ask for the real browser. @param {string} link */
function wayOut(link) {
  const agent = navigator.userAgent;
  if (/KAKAOTALK/.test(agent))
    return `kakaotalk://web/openExternal?url=${encodeURIComponent(link)}`;
  return /\bLine\//.test(agent) && link.replace("#", "?openExternalBrowser=1#");
}

/** @param {string} link */
function offer(link) {
  const href = wayOut(link);
  // Over plain HTTP there is no clipboard, and a tap on the link selects it.
  const copy = () => navigator.clipboard.writeText(link);
  return [
    href && h("a.button.primary", { href }, _("Open my browser")),
    h("p", {}, _("Paste this link into your browser, and go on as the same player.")),
    h("p.link", {}, h("code", {}, link)),
    navigator.clipboard && button("copy", [icon("link"), _("Copy link")], copy),
    h(
      "p.hint",
      {},
      _("It works once, for five minutes. Whoever opens it is you: do not share it."),
    ),
  ];
}

/** @param {Session} session */
export function handOver(session) {
  /** @type {() => Child} */
  let content = () => h("p.hint", { role: "status" }, _("Loading…"));
  const body = String(new URLSearchParams({ key: session.key ?? "" }));
  request("login/token", { method: "POST", body })
    .catch(() => "")
    .then((token) => {
      const failure = _("The server is not answering. Try again in a moment.");
      content = () => (token ? offer(linkWithToken(token)) : problem(failure));
      session.changed();
    });
  openDialog(() => ({ title: _("Go on in another browser"), body: h("div.stack", {}, content()) }));
}

/** A messenger closes its browser as soon as they look at a chat. @param {Session} session */
export function messengerNotice(session) {
  if (!MESSENGERS.test(navigator.userAgent) || staysInMessenger()) return null;
  return h(
    "div.messenger",
    {},
    h("p", {}, _("A messenger's browser may close in the middle of a game.")),
    button("leave", _("Use my browser"), () => handOver(session)),
    button("stay", icon("close"), () => prefer({ stays: true }), {
      class: "round",
      "aria-label": _("Stay here"),
    }),
  );
}
