// Your own card, face up or face down.

import { button, h } from "../dom.js";
import { roleName } from "../narration.js";
import { hideSecrets, secretsHidden } from "../preferences.js";
import { _, listing } from "../words.js";
import { icon } from "./art.js";

export const roleGoal = (role) =>
  ({
    citizen: _("Find the mafia and vote them out."),
    mafia: _("Attack by night, and blend in by day."),
    doctor: _("Guard one player from the mafia each night."),
    police: _("Investigate one player each night."),
  })[role];

function knowledge({ partners, findings }) {
  const found = [...findings].map(([nick, result]) => `${nick}: ${roleName(result)}`);
  if (found.length) return listing(found);
  return partners.length > 0 && _("With you: {names}", { names: listing(partners) });
}

export function roleCard({ table: { you, game } }) {
  if (!you || !game) return null;
  const known = knowledge(you);
  const face = secretsHidden
    ? [h("h2", {}, _("Your role is hidden"))]
    : [
        h("h2", {}, roleName(you.role)),
        h("p.goal", {}, roleGoal(you.role)),
        known && h("p.known", {}, known),
      ];
  return h(
    `section.role.as-${secretsHidden ? "secret" : you.role}`,
    { "aria-label": _("Your role") },
    h("span.emblem", {}, icon(secretsHidden ? "secret" : you.role)),
    h("div", {}, face),
    button("hide", secretsHidden ? _("Show") : _("Hide"), () => hideSecrets(!secretsHidden)),
  );
}
