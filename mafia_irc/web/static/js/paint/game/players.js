// One player: their name, your mark on them, and what they have claimed and voted.

import { button, h } from "../../dom.js";
import { SUSPECT, TRUSTED, markOf, setMark } from "../../kept/marks.js";
import { isHiding } from "../../kept/preferences.js";
import { roleColour, roleName } from "../../roles.js";
import { MARK, _ } from "../../words.js";
import { portrait, roleIcon } from "../art.js";
import { closeDialog, openDialog } from "../dialog.js";

/** @typedef {import("../blocks.js").Paint} Paint */

const WIDEST_NAME = 9;
const MARK_WIDTH = 3;

/** In Latin letters, of which a Hangul or Chinese character takes two. @param {string} name */
const width = (name) => name.replace(/[\u2e80-\ud7ff]/g, "..").length;

/** @param {Seat} seat */
export function nameplate({ nick }) {
  const name = nick.replace(MARK, "");
  return h(
    `span.name${width(name) + (name === nick ? 0 : MARK_WIDTH) > WIDEST_NAME ? ".long" : ""}`,
    { title: nick },
    h("bdi", {}, name, name !== nick && h("small", {}, MARK)),
  );
}

/** Everyone of a finished game, unmasked. @param {(Seat & {colour: string})[]} seats @param {Paint} paint */
export function cast(seats, paint) {
  const unmasked = seats.map((seat, index) =>
    h(
      "li",
      { "data-key": seat.nick, "data-nick": seat.nick },
      h(
        `div.unmasked.${seat.colour}`,
        {},
        portrait(index, seat),
        nameplate(seat),
        h("span.tags", {}, seat.tags.map(paint)),
      ),
    ),
  );
  return h("ul.cast", { "aria-label": _("Seats") }, unmasked);
}

/** Oldest first. @param {View} view @param {string} kind @returns {Note[]} */
const notesOf = (view, kind) =>
  Object.entries(view)
    .filter(([name]) => name.startsWith(`${kind}/`))
    .map(([, note]) => note);

/** @param {Child[]} rows */
function lines(rows) {
  const items = rows.map((row) => h("li", {}, row));
  return items.length ? h("ul.lines", {}, items) : null;
}

/** The latest first, or null if there are none. @param {View} view @param {string} kind @param {Paint} paint */
export const notes = (view, kind, paint) =>
  lines(
    notesOf(view, kind)
      .reverse()
      .map(({ line }) => paint(line)),
  );

/** @param {string} mark */
const markName = (mark) =>
  ({ [TRUSTED]: _("Trusted"), [SUSPECT]: _("Suspect") })[mark] ?? `${roleName(mark)}?`;

/** @param {View} view @param {number} seat */
export function markTag(view, seat) {
  const mark = !isHiding(view) && markOf(view, seat);
  if (!mark) return null;
  const kind = { [TRUSTED]: "trusted", [SUSPECT]: "suspect" }[mark] ?? roleColour(mark);
  return h(
    `span.tag.mark.${kind}`,
    {},
    h("span.unseen", {}, `${_("your mark:")} `),
    markName(mark),
  );
}

/** A button for each player's sheet. @param {Session} session @param {Paint} paint */
export function markChoices({ view }, paint) {
  const buttons = view.seats?.map(({ nick }, seat) =>
    button(nick, [nick, markTag(view, seat)], () => openPlayer(nick, paint)),
  );
  return h("div.grid", {}, buttons);
}

/** @param {View} view @param {number} seat */
function marking(view, seat) {
  const current = markOf(view, seat);
  /** @param {string} mark @param {Child} [picture] */
  const offer = (mark, picture) => {
    const choose = () => {
      setMark(view, seat, mark === current ? undefined : mark);
      closeDialog();
    };
    return button(mark, [picture, markName(mark)], choose, { "aria-pressed": mark === current });
  };
  return [
    h("p.hint", {}, _("Mark this player. Only you see your marks.")),
    h("div.grid", {}, offer(TRUSTED), offer(SUSPECT)),
    h(
      "div.chips",
      { role: "group", "aria-label": _("Guess a role") },
      view.roles?.map((role) => h(`span.${roleColour(role)}`, {}, offer(role, roleIcon(role)))),
    ),
  ];
}

/** Its commands, and its sheet's form, name that player. @param {string} nick @param {Button} offer @returns {Button} */
function aimedAt(nick, { run, sheet, ...offer }) {
  const title = `${offer.label}: ${nick}`;
  /** @param {Block} block @returns {Block} */
  const aim = (block) =>
    typeof block === "object" && "is" in block && block.is === "form"
      ? { ...block, run: `${block.run} ${nick}` }
      : block;
  return {
    ...offer,
    title,
    run: run?.map((command) => `${command} ${nick}`),
    sheet: typeof sheet === "object" ? { ...sheet, title, body: sheet.body.map(aim) } : sheet,
  };
}

/** @param {string} nick @param {Paint} paint */
export function openPlayer(nick, paint) {
  openDialog(({ view, me }) => {
    const seat = view.seats?.findIndex((each) => each.nick === nick) ?? -1;
    if (seat < 0) return null;
    const powers = [...(view.others ?? []), ...(view.conduct ?? [])]
      .filter(({ among }) => among?.includes(nick))
      .map((offer) => aimedAt(nick, offer));
    const record = ["claim", "ballot"].flatMap((kind) => notesOf(view, kind));
    const parts = [
      view.clock && nick !== me && !isHiding(view) && marking(view, seat),
      lines(record.map(({ about }) => paint(about[seat])).filter(Boolean)),
      powers.length > 0 && h("div.row", {}, powers.map(paint)),
    ];
    const nothing = h("p.hint", {}, _("Claims and votes will be listed here."));
    return { title: nick, body: h("div.stack", {}, parts.some(Boolean) ? parts : nothing) };
  });
}
