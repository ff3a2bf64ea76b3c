// Building a deck by tapping. The server tries each draft, and nothing changes until it is used.

import { button, h } from "../../dom.js";
import { ROLES, cardsOf, roleColour, roleName, sideName } from "../../game/roles.js";
import { _ } from "../../words.js";
import { icon, roleIcon } from "../art.js";
import { deckAt, deckInBrief } from "../table/deck.js";
import { change } from "./changes.js";

const SIDES = ["mafia", "town", "own"];
/** Fills whatever seats the deck leaves. */
const FILLER = "citizen";

/** {rules, deck, problem, fewest}: it lasts as long as the rules that it was drafted under. */
let draft = null;

const typed = (deck) =>
  cardsOf(deck)
    .map((card) => card.join(" "))
    .join(", ");

async function tryOut(session, deck) {
  const mine = (draft = { ...draft, rules: session.table.rules, deck });
  // Asked with nothing, the server would describe the deck that stands.
  const { problem, events } = await session.ask("deck", "check", typed(deck) || `${FILLER} 1`);
  Object.assign(mine, { problem, fewest: events.find(({ fewest }) => fewest)?.fewest });
  session.changed();
}

function counter(session, deck, { id, card }) {
  const count = deck[id] ?? 0;
  const role = roleName(id);
  const step = (by, picture, label) =>
    button(
      picture,
      icon(picture),
      () => count + by >= 0 && tryOut(session, { ...deck, [id]: count + by }),
      {
        class: "round",
        "aria-label": label,
        "aria-disabled": count + by < 0,
      },
    );
  return h(
    `li.${roleColour(id)}`,
    { "data-key": id, "data-dealt": count > 0 },
    roleIcon(id),
    h("span", {}, h("b", {}, role), h("small", {}, _(card))),
    step(-1, "minus", _("One fewer: {role}", { role })),
    h("span.number-of", {}, String(count)),
    step(1, "plus", _("One more: {role}", { role })),
  );
}

function standing({ rules }) {
  if (draft?.problem) return h("span.problem", {}, draft.problem);
  if (!draft && !rules.deck)
    return _("The standard deck grows with the table. Tap to build your own.");
  const count = draft?.fewest ?? rules.fewest;
  return _("For {count} players or more. Citizens fill the other seats.", { count });
}

export function deckBuilder(session) {
  const { table } = session;
  if (draft?.rules !== table.rules) draft = null;
  const deck = draft?.deck ?? table.rules.deck ?? { ...deckAt(table), [FILLER]: 0 };
  const use = async (words) => {
    if (await change(session, "deck", words)) draft = null;
    session.changed();
  };
  const side = (name) => [
    h("h3", { "data-key": name }, sideName(name)),
    h(
      "ul.counters",
      { "data-key": name },
      ROLES.filter((role) => role.side === name && role.id !== FILLER).map((role) =>
        counter(session, deck, role),
      ),
    ),
  ];
  return [
    SIDES.map(side),
    h(
      "div.footer.stack",
      {},
      deckInBrief(deck),
      h("p", { role: "status" }, standing(table)),
      h(
        "div.row",
        {},
        draft && button("undo", _("Cancel"), () => (draft = null)),
        !draft &&
          table.rules.deck &&
          button("standard", _("Back to the standard deck"), () => use("standard")),
        draft &&
          button("use", _("Use this deck"), () => !draft.problem && use(typed(deck)), {
            class: "primary",
            "aria-disabled": Boolean(draft.problem),
          }),
      ),
    ),
  ];
}
