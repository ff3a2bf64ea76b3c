// Your own role: face up, face down, or shown only while it is held.

import { button, h } from "../../dom.js";
import { isPeeking } from "../../holding.js";
import { hideRole, isHeld, isHiding } from "../../kept/preferences.js";
import { _ } from "../../words.js";
import { icon } from "../art.js";
import { paintAll } from "../blocks.js";
import { openDialog } from "../dialog.js";

/** @param {Session} session */
function wholeCard(session) {
  const sheet = !isHiding(session.view) && session.view.card?.sheet;
  return sheet && { title: sheet.title, body: paintAll(session, sheet.body) };
}

/** The same size and colour for every role. @param {Session} session @param {Sheet} sheet */
function peek(session, sheet) {
  const { learned, picks = [], prompt } = session.view;
  const asked = picks.filter(({ secret, idle }) => secret && !idle).map((pick) => pick.prompt);
  const tonight = asked.length ? asked : [prompt?.masked && prompt.text];
  return h(
    "div.peek",
    { role: "status" },
    h("h2", {}, sheet.title),
    [learned, ...tonight].map((text) => text && h("p.known", {}, text)),
    paintAll(session, sheet.body),
  );
}

/** @param {string} words */
const back = (words) => [h("span.emblem", {}, icon("secret")), h("b", {}, words)];

/** @param {Session} session */
export function card(session) {
  const { view } = session;
  if (!view.card) return null;
  const [hidden, label] = [isHiding(view), { "aria-label": _("Your role") }];
  if (isHeld(view)) {
    const hold = { type: "button", "data-hold": true };
    return [
      h("section.role.as-secret", label, h("button.face", hold, back(_("Hold to see your role")))),
      isPeeking && peek(session, view.card.sheet),
    ];
  }
  return h(
    `section.role.${hidden ? "as-secret" : view.card.colour}`,
    label,
    hidden
      ? h("p.face", {}, back(_("Your role is hidden")))
      : button("card", paintAll(session, view.card.face), () => openDialog(wholeCard), {
          class: "face",
        }),
    button("hide", hidden ? _("Show") : _("Hide"), () => hideRole(view, !hidden)),
  );
}
