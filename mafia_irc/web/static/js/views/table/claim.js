// Claiming a role, true or not, and reporting a finding.

import { button, choice, h, submitting } from "../../dom.js";
import { may, picks } from "../../game/offers.js";
import { cardsOf, roleColour, roleName, roleOf } from "../../game/roles.js";
import { seatNumber } from "../../table.js";
import { _ } from "../../words.js";
import { roleIcon } from "../art.js";
import { closeDialog } from "../dialog.js";

const FINDS_A_ROLE = ["investigate", "identify"];

export function claimDialog(session) {
  const { table, me } = session;
  if (!may(table, "claim")) return null;
  const claim = (...words) => {
    closeDialog();
    session.command("claim", ...words);
  };
  const roles = cardsOf(table.deck).map(([role]) => role);
  const finders = roles.filter((role) => FINDS_A_ROLE.includes(roleOf(role).effect));
  const named = (ids) => ids.map((role) => [role, roleName(role)]);
  const players = picks(table, "claim")
    .filter((nick) => nick !== me)
    .map((nick) => [seatNumber(table, nick), nick]);
  const body = h(
    "div.stack",
    {},
    h("p", {}, _("Tell the table what you are. It need not be true.")),
    h(
      "div.grid",
      {},
      roles.map((role) =>
        h(
          `span.${roleColour(role)}`,
          {},
          button(role, [roleIcon(role), roleName(role)], () => claim(role)),
        ),
      ),
    ),
    finders.length > 0 && [
      h("p", {}, _("Or report a finding.")),
      h(
        "form.grid",
        { onsubmit: submitting(({ role, seat, result }) => claim(role, seat, result)) },
        choice(_("Speaking as"), named(finders), { name: "role" }),
        choice(_("Player"), players, { name: "seat" }),
        choice(_("Finding"), named(roles), { name: "result" }),
        h("button", {}, _("Report")),
      ),
    ],
  );
  return { title: _("Claim a role"), body };
}
