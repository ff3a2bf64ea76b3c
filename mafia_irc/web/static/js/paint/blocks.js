// The one painter of whatever the server sends: words, elements, buttons, forms and sheets.

import { button, h, problem } from "../dom.js";
import { goToTable } from "../places.js";
import { ROLES, roleColour, roleName } from "../roles.js";
import { _, language } from "../words.js";
import { answerTo } from "./answers.js";
import { icon, roleIcon } from "./art.js";
import { confirmFirst, openDialog, perform, tabbed } from "./dialog.js";
import { form } from "./forms.js";
import { invitation } from "./invitation.js";
import { cast, markChoices, notes } from "./game/players.js";
import { recipe } from "./recipe.js";
import { roomButton } from "./rooms.js";

/** @typedef {(block: Block | undefined) => Child} Paint */

/** @param {Session} session @param {Block | undefined} block @returns {Child} */
export function paint(session, block) {
  if (!block || typeof block === "string") return block;
  /** @type {Paint} */
  const again = (each) => paint(session, each);
  if (Array.isArray(block)) {
    const [selector, ...children] = block;
    return h(selector, {}, children.map(again));
  }
  switch (block.is) {
    case "button":
      return command(session, block);
    case "form":
      return form(session, block);
    case "recipe":
      return recipe(session, block, again);
    case "tabs":
      return tabbed(block.pages.map(([label, blocks]) => [label, () => blocks.map(again)]));
    case "page":
      return h(
        "section.page.stack",
        { "aria-labelledby": "dialog-title", tabindex: 0 },
        block.of.map(again),
      );
    case "answer":
      return answer(session, block.to);
    case "emblem":
      return roleIcon(block.role);
    case "icon":
      return icon(block.name);
    case "date":
      return new Date(block.seconds * 1000).toLocaleDateString(language, { dateStyle: "long" });
    case "roles":
      return roles(block.counts);
    case "notes":
      return notes(session.view, block.of, again) ?? again(block.otherwise);
    case "cast":
      return cast(block.seats, again);
    case "room":
      return roomButton(session, block.name, again(block.label));
    case "marks":
      return markChoices(session, again);
    case "invitation":
      return invitation(session);
  }
}

/** @param {Session} session @param {Block[] | undefined} blocks */
export const paintAll = (session, blocks = []) => blocks.map((block) => paint(session, block));

/** A named sheet follows the view, and closes when that has it no more. @param {string | Sheet} given */
export function openSheet(given) {
  openDialog((session) => {
    const sheet = typeof given === "string" ? session.view[`sheet/${given}`] : given;
    if (!sheet) return null;
    const body = paintAll(session, sheet.body);
    return { ...sheet, body: sheet.tall ? body : h("div.stack", {}, body) };
  });
}

/** @param {Session} session @param {Button} offer @param {Attributes} [attributes] */
export function command(session, offer, attributes) {
  const { label, run = [], sheet, warning, title, count } = offer;
  const turn = session.view.you?.turn;
  const go = () => {
    goToTable();
    perform(session, run, turn);
  };
  const tap = () => {
    if (sheet) openSheet(sheet);
    else if (warning) confirmFirst(title ?? String(label), warning, go);
    else go();
  };
  const cast = count && session.view.votes?.counts[count];
  const words = paint(session, label);
  return button(
    String(run.length ? run : typeof sheet === "object" ? sheet.title : (sheet ?? label)),
    [offer.icon && icon(offer.icon), words, cast && h("small", {}, ` ${cast}`)],
    tap,
    {
      class: offer.kind,
      "aria-pressed": offer.pressed,
      "aria-label": !offer.kind && title ? title : null,
      "aria-busy": run.some((each) => session.isPending(each)),
      ...attributes,
    },
  );
}

/** @param {Session} session @param {string} question */
function answer(session, question) {
  const given = answerTo(session, question);
  if (!given) return h("p.hint", { role: "status" }, _("Loading…"));
  // A refusal that came with the answer was of what they typed on another device.
  return given.blocks ? paintAll(session, given.blocks) : problem(given.problem);
}

/** What each of those roles does, or every role. @param {Record<string, number>} [counts] */
function roles(counts) {
  const rows = ROLES.filter(({ id }) => !counts || id in counts).map(({ id, card }) => {
    const name = h("b", {}, roleName(id), counts && counts[id] > 1 && ` ×${counts[id]}`);
    return h(`li.${roleColour(id)}`, {}, roleIcon(id), h("span", {}, name, " ", _(card)));
  });
  return h("ul.roles", {}, rows);
}
