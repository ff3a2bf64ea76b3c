// The host's panel: the invitation, the rules, the deck, and who is at the table.

import { h } from "../../dom.js";
import { may } from "../../game/offers.js";
import { _ } from "../../words.js";
import { tabbed } from "../dialog.js";
import { invitation } from "../invitation.js";
import { refusal } from "./changes.js";
import { deckBuilder } from "./deck.js";
import { people } from "./people.js";
import { settings } from "./settings.js";

export function hostPanel(session) {
  if (!may(session.table, "set")) return null;
  const body = [
    tabbed("host", [
      [_("Rules"), () => settings(session)],
      [_("Seats"), () => people(session)],
      [_("Deck"), () => deckBuilder(session)],
      [_("Invite"), () => invitation(session)],
    ]),
    h("p.problem", { role: "alert" }, refusal()),
  ];
  return { title: _("Set up the table"), body, tall: true };
}
