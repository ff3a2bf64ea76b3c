// One line of a pane.

import { h } from "../../dom.js";
import { isHiding } from "../../kept/preferences.js";
import { _ } from "../../words.js";

/** @param {string} text */
const aside = (text) => h("span.aside", {}, text, " ");

/** @param {View} view @param {Entry} entry @param {string} text */
function speech(view, { from = "", action, to }, text) {
  const hue = view.seats?.findIndex(({ nick }) => nick === from) ?? -1;
  return h(
    `p.said${action ? ".action" : ""}${to ? ".private" : ""}`,
    {},
    h(`bdi.speaker.hue-${hue}`, {}, from),
    " ",
    to && aside(_("(privately, to {name})", { name: to })),
    h("bdi", {}, text),
  );
}

/** Nothing, for an entry that is not to be seen. @param {View} view @param {Entry} entry */
export function logLine(view, entry) {
  const { kind, of } = entry;
  if (entry.private && isHiding(view)) {
    // A gap where a night move was would show that there was one, so those leave no trace.
    const trace = _("A command and its answer, hidden with your role.");
    return kind === "typed" ? h("p.told", {}, trace) : null;
  }
  const text = typeof entry.text === "string" ? entry.text : entry.text();
  if (kind === "said") return speech(view, entry, text);
  if (kind !== "told") return h(`p.${kind}`, {}, text);
  return h(
    `p.told.of-${of}${entry.private ? ".private" : ""}`,
    {},
    entry.private && aside(_("(only you)")),
    text,
  );
}
