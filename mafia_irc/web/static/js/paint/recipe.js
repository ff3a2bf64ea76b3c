// Building a deck by tapping. The server tries each draft, and nothing changes until it is used.

import { button, choice, h, submitting } from "../dom.js";
import { roleColour, roleOf } from "../roles.js";
import { _ } from "../words.js";
import { answerTo } from "./answers.js";
import { icon, roleIcon } from "./art.js";
import { submit } from "./dialog.js";

/** It lasts until it is used or cancelled. @type {{room?: string, decks: Recipe["decks"]} | null} */
let draft = null;
/** Which of several decks the counters change. */
let openDeck = 0;
/** Those that the host has put together, by what is typed for them. @type {Map<string, Slot>} */
const composed = new Map();

/** @param {Recipe} recipe @param {Recipe["decks"]} decks */
const typed = ({ filler }, decks) =>
  decks
    .map((deck) => Object.entries(deck).filter(([, count]) => count > 0))
    .map((slots) => slots.map((slot) => slot.join(" ")).join(", ") || filler)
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

/** A slot is what is picked in these lists, in a row. @param {Field[]} lists @param {(slot: Slot) => void} add */
function composer(lists, add) {
  const compose = (/** @type {Record<string, string>} */ picked) => {
    const parts = lists
      .flatMap(({ options = [] }, at) => options.filter(([value]) => value === picked[at]))
      .filter(([value]) => value);
    const [words, labels] = [0, 1].map((column) => parts.map((part) => part[column]));
    add({ typed: words.join(""), label: labels.join(" ") });
  };
  return h(
    "form.grid",
    { onsubmit: submitting(compose) },
    lists.map(({ label, options = [] }, at) => choice(label, options, { name: String(at) })),
    h("button", {}, _("Add to the deck")),
  );
}

/** @param {Recipe} given @param {Recipe["decks"]} decks @param {(decks: Recipe["decks"]) => void} change */
function alternatives(given, decks, change) {
  const add = () => {
    change([...decks, { ...decks[openDeck] }]);
    openDeck = decks.length;
  };
  const turn = decks.map((_deck, at) =>
    button(`deck ${at}`, _("Deck {number}", { number: at + 1 }), () => (openDeck = at), {
      "aria-pressed": at === openDeck,
    }),
  );
  const drop = () => change(decks.filter((_deck, at) => at !== openDeck));
  return h(
    "div.chips",
    {},
    decks.length > 1 && [turn, button("drop", _("Remove this deck"), drop)],
    decks.length < given.most && button("add", _("Add another deck, and draw one of them"), add),
  );
}

/** @param {Session} session @param {Recipe} given @param {import("./blocks.js").Paint} paint */
export function recipe(session, given, paint) {
  const room = session.view.table?.room;
  if (draft?.room !== room) draft = null;
  const decks = draft?.decks ?? given.decks;
  openDeck = Math.min(openDeck, decks.length - 1);
  const deck = decks[openDeck];
  const change = (/** @type {Recipe["decks"]} */ changed) => (draft = { room, decks: changed });
  /** @param {Slot} slot @param {number} count */
  const set = (slot, count) => change(decks.with(openDeck, { ...deck, [slot.typed]: count }));
  /** @param {string} heading @param {Slot[]} slots @param {Child} [more] */
  const group = (heading, slots, more) => {
    const dealt = slots.reduce((sum, slot) => sum + (deck[slot.typed] ?? 0), 0);
    const rows = slots.map((slot) => counter(slot, deck[slot.typed] ?? 0, (n) => set(slot, n)));
    const summary = h("summary", {}, heading, dealt > 0 && h("span.chip", {}, ` ${dealt}`));
    return h("details", { "data-key": heading }, summary, h("ul.counters", {}, rows), more);
  };
  const add = (/** @type {Slot} */ slot) => {
    composed.set(slot.typed, slot);
    set(slot, (deck[slot.typed] ?? 0) + 1);
  };
  const listed = given.groups.flatMap(([, slots]) => slots);
  for (const slot of given.others ?? []) composed.set(slot.typed, slot);
  const others = [...composed.values()].filter(
    (slot) => slot.typed in deck && !listed.some((each) => each.typed === slot.typed),
  );
  const chips = [...listed, ...others]
    .filter((slot) => deck[slot.typed])
    .map((slot) =>
      h(`li.chip${looks(slot)}`, {}, slot.label, deck[slot.typed] > 1 && ` ×${deck[slot.typed]}`),
    );
  return [
    h(
      "div.groups",
      {},
      given.groups.map(([heading, slots]) => group(heading, slots)),
      group(_("A limit, or one of two"), others, composer(given.compose, add)),
      alternatives(given, decks, change),
    ),
    h("div.footer.stack", {}, h("ul.deck", {}, chips), standing(session, given, paint)),
  ];
}

/** What the server says of the draft, and what can be done with it. @param {Session} session @param {Recipe} given @param {import("./blocks.js").Paint} paint */
function standing(session, given, paint) {
  const status = (/** @type {Child} */ words) => h("p", { role: "status" }, words);
  if (!draft) return [status(given.note), h("div.row", {}, paint(given.reset))];
  const words = typed(given, draft.decks);
  const tried = answerTo(session, `${given.check} ${words}`);
  const use = async () => {
    const isInUse = given.reset && words === typed(given, given.decks);
    if (isInUse || (await submit(session, `${given.run} ${words}`))) draft = null;
  };
  const refusal = tried?.problem;
  return [
    status(refusal ? h("span.problem", {}, refusal) : (tried?.blocks?.map(paint) ?? "…")),
    h(
      "div.row",
      {},
      button("undo", _("Cancel"), () => (draft = null)),
      button("use", _("Use this deck"), use, { class: "primary", disabled: Boolean(refusal) }),
    ),
  ];
}
