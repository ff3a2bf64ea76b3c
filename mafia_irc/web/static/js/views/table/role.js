// Your own card, face up or face down.

import { button, h } from "../../dom.js";
import { roleColour, roleName, roleOf } from "../../game/roles.js";
import { finding } from "../../narration.js";
import { hideSecrets, secretsHidden } from "../../preferences.js";
import { _, listing } from "../../words.js";
import { icon, roleIcon } from "../art.js";
import { openDialog } from "../dialog.js";

/** All that this player alone has been told, oldest first. */
function knowledge({ role, partners, results, spent, mark }) {
  const names = listing([...partners].map(([nick, theirs]) => `${nick} (${roleName(theirs)})`));
  return [
    names && _("With you: {names}", { names }),
    ...results.map((each) => `${_("Night {day}", each)} · ${finding(each, role)}`),
    mark && _("Your mark is on {target}.", { target: mark }),
    spent && _("You have used your power."),
  ].filter(Boolean);
}

function wholeCard({ table: { you } }) {
  if (!you || secretsHidden) return null;
  const { card, goal } = roleOf(you.role);
  const body = h(
    `div.stack.card.${roleColour(you.role)}`,
    {},
    h("span.emblem", {}, roleIcon(you.role)),
    h("p", {}, _(card)),
    h("p", {}, _(goal)),
    knowledge(you).map((line) => h("p.known", {}, line)),
  );
  return { title: roleName(you.role), body };
}

function faceUp(you) {
  const latest = knowledge(you).at(-1);
  return [
    h("span.emblem", {}, roleIcon(you.role)),
    h("b", {}, roleName(you.role)),
    h("span.goal", {}, _(roleOf(you.role).card)),
    latest && h("span.known", {}, latest),
  ];
}

export function roleCard({ table: { you, game } }) {
  if (!you || !game) return null;
  return h(
    `section.role.${secretsHidden ? "as-secret" : roleColour(you.role)}`,
    { "aria-label": _("Your role") },
    secretsHidden
      ? h("p.face", {}, h("span.emblem", {}, icon("secret")), h("b", {}, _("Your role is hidden")))
      : button("card", faceUp(you), () => openDialog(wholeCard), { class: "face" }),
    button("hide", secretsHidden ? _("Show") : _("Hide"), () => hideSecrets(!secretsHidden)),
  );
}
