// One line of a pane.

import { h } from "../dom.js";
import { narrate } from "../narration.js";
import { secretsHidden } from "../preferences.js";
import { explain } from "../refusals.js";
import { _ } from "../words.js";

function speech({ from, text, action, to, hue }) {
  return h(
    `p.said${action ? ".action" : ""}`,
    {},
    h(`bdi.speaker.hue-${hue}`, {}, from),
    " ",
    to && h("span.aside", {}, _("(privately, to {name})", { name: to }), " "),
    h("bdi", {}, text),
  );
}

function unconfirmed({ sent, lost }) {
  const state = h("span.aside", {}, lost ? _("(not sent)") : _("(sending…)"));
  return h(`p.${lost ? "lost" : "pending"}`, {}, h("bdi", {}, sent), " ", state);
}

/** Nothing, for an entry that is not to be seen. */
export function logLine(entry) {
  if (entry.secret && secretsHidden) {
    // A gap where a night move was would show that there was one, so those leave no trace.
    return entry.typed && h("p.told", {}, _("A command and its answer, hidden with your role."));
  }
  if (entry.sent) return unconfirmed(entry);
  if (entry.from) return speech(entry);
  if (entry.typed) return h("p.typed", {}, entry.typed);
  if (entry.answer) return h("p.answer", {}, entry.answer);
  if (entry.problem) return h("p.problem", {}, entry.problem);
  if (entry.refusal) return h("p.problem", {}, explain(entry.refusal));
  const sentence = entry.event && narrate(entry.event, entry.prose);
  return sentence && h(`p.told.of-${entry.event.type}`, {}, sentence);
}
