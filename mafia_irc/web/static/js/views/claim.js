// Claiming a role, true or not, and reporting a finding.

import { button, h, submitting } from "../dom.js";
import { mayClaim, seatNumber } from "../legal.js";
import { ROLES, roleName } from "../narration.js";
import { _ } from "../words.js";
import { icon } from "./art.js";
import { closeDialog } from "./dialog.js";

export function claimDialog(session) {
  const { table, me } = session;
  if (!mayClaim(table, me)) return null;
  const claim = (...words) => {
    closeDialog();
    session.command("claim", ...words);
  };
  const others = table.seats.filter(({ nick }) => nick !== me);
  const results = table.rules.police_learns === "side" ? ["citizen", "mafia"] : ROLES;
  const select = (name, label, options) =>
    h(
      "label",
      {},
      label,
      h(
        "select",
        { name },
        options.map(([value, text]) => h("option", { value }, text)),
      ),
    );
  const body = h(
    "div.stack",
    {},
    h("p", {}, _("Tell the table what you are. It need not be true.")),
    h(
      "div.claims",
      {},
      ROLES.map((role) =>
        button(role, [icon(role), roleName(role)], () => claim(role), { class: `as-${role}` }),
      ),
    ),
    h("p", {}, _("Or speak as the police, and report a finding.")),
    h(
      "form.row",
      { onsubmit: submitting(({ seat, result }) => claim("police", seat, result)) },
      select(
        "seat",
        _("Player"),
        others.map(({ nick }) => [seatNumber(table, nick), nick]),
      ),
      select(
        "result",
        _("Finding"),
        results.map((role) => [role, roleName(role)]),
      ),
      h("button", {}, _("Report")),
    ),
  );
  return { title: _("Claim a role"), body };
}
