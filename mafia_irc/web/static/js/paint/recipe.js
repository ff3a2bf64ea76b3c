// Building a deck by tapping. The server tries each draft, and nothing changes until it is used.

import { button, h } from "../dom.js";
import { roleColour, roleOf } from "../roles.js";
import { _ } from "../words.js";
import { answerTo } from "./answers.js";
import { icon, roleIcon } from "./art.js";
import { submit } from "./dialog.js";

/** It lasts until it is used or cancelled. @type {{room?: string, decks: Recipe["decks"]} | null} */
let draft = null;

/** @param {Recipe["decks"]} decks */
const typed = (decks) =>
  decks
    .map((deck) => Object.entries(deck).filter(([, count]) => count > 0))
    .map((slots) => slots.map((slot) => slot.join(" ")).join(", ") || "citizen 1")
    .join(" | ");

/** @param {Slot} slot */
const looks = ({ role }) => (role ? `.${roleColour(role)}` : "");

/** @param {Slot} slot @param {number} count @param {(count: number) => void} set */
function counter(slot, count, set) {
  const { role, label } = slot;
  /** @param {number} to @param {string} picture @param {string} name */
  const step = (to, picture, name) =>
    button(picture, icon(picture), () => set(to), {
      class: "round",
      "aria-label": name,
      disabled: to < 0,
    });
  return h(
    `li${looks(slot)}`,
    { "data-key": slot.typed, "data-dealt": count > 0 },
    role ? roleIcon(role) : icon("secret"),
    h("span", {}, h("b", {}, label), role && h("small", {}, _(roleOf(role).card))),
    step(count - 1, "minus", _("One fewer: {role}", { role: label })),
    h("span.number-of", {}, String(count)),
    step(count + 1, "plus", _("One more: {role}", { role: label })),
  );
}

/** @param {Session} session @param {Recipe} given @param {import("./blocks.js").Paint} paint */
export function recipe(session, given, paint) {
  const room = session.view.table?.room;
  if (draft?.room !== room) draft = null;
  const decks = draft?.decks ?? given.decks;
  const [deck] = decks;
  const tried = draft && answerTo(session, `${given.check} ${typed(decks)}`);
  const use = async () => {
    const isSame = typed(decks) === typed(given.decks) && given.reset;
    if (isSame || (await submit(session, `${given.run} ${typed(decks)}`))) draft = null;
  };
  /** @param {Slot} slot */
  const row = (slot) =>
    counter(slot, deck[slot.typed] ?? 0, (count) => {
      draft = { room, decks: [{ ...deck, [slot.typed]: count }] };
    });
  const chips = given.groups
    .flatMap(([, slots]) => slots)
    .filter((slot) => deck[slot.typed])
    .map((slot) =>
      h(`li.chip${looks(slot)}`, {}, slot.label, deck[slot.typed] > 1 && ` ×${deck[slot.typed]}`),
    );
  const verdict = tried?.problem ? h("span.problem", {}, tried.problem) : tried?.blocks?.map(paint);
  return [
    given.groups.map(([heading, slots]) => [
      h("h3", { "data-key": heading }, heading),
      h("ul.counters", { "data-key": heading }, slots.map(row)),
    ]),
    h(
      "div.footer.stack",
      {},
      h("ul.deck", {}, chips),
      h("p", { role: "status" }, draft ? (verdict ?? "…") : given.note),
      h(
        "div.row",
        {},
        draft && button("undo", _("Cancel"), () => (draft = null)),
        draft
          ? button("use", _("Use this deck"), use, {
              class: "primary",
              disabled: Boolean(tried?.problem),
            })
          : paint(given.reset),
      ),
    ),
  ];
}
