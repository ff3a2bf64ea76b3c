// A command's form: its fields, whose values follow the command's first words.

import { choice, field, h, submitting, valueOf } from "../dom.js";
import { ROOM } from "../panes.js";
import { _, marked } from "../words.js";
import { submit } from "./dialog.js";

/** By a form's command: what was picked in it, until the server has answered. @type {Map<string, string>} */
const asked = new Map();

/** @param {Field} list */
const optionsOf = ({ options = [] }) => options.map(([value, text]) => [value, marked(text)]);

/** A list that shows what stands, and changes it. @param {Session} session @param {string} run @param {Field} list */
function setting(session, run, list) {
  const onchange = async (/** @type {Event} */ event) => {
    const picked = valueOf(event);
    asked.set(run, picked);
    await submit(session, `${run} ${picked}`);
    if (asked.get(run) === picked) asked.delete(run);
  };
  const shown = asked.get(run) ?? list.value;
  return choice(list.label, optionsOf(list), { name: run, onchange, "data-value": shown });
}

/** @param {Field} given @param {number} index */
function input(given, index) {
  const name = String(index);
  if (given.is === "select") return choice(given.label, optionsOf(given), { name });
  if (given.is === "text") return field(given.label, { name, autocomplete: "off" });
  const autocomplete = given.new ? "new-password" : "current-password";
  return field(given.label, { name, type: "password", autocomplete });
}

/** So that none of it is taken for a second argument. @param {string} password */
const quoted = (password) => (/["“”]\s/.test(password) ? `'${password}'` : `"${password}"`);

/** @param {Session} session @param {Form} given */
export function form(session, { run, label, fields = [] }) {
  if (!label) return setting(session, run, fields[0]);
  const isSecret = fields.some(({ is }) => is === "password");
  const send = (/** @type {Record<string, string>} */ values) => {
    const words = fields.map(({ is }, at) => (is === "password" ? quoted(values[at]) : values[at]));
    if (!session.isPending(run)) submit(session, [run, ...words].join(" "), ROOM);
  };
  // A password manager files the password under this.
  const name = { name: "name", value: session.me, readonly: true, autocomplete: "username" };
  return h(
    fields.every(({ is }) => is === "select") ? "form.grid" : "form.stack",
    { "data-key": run, onsubmit: submitting(send) },
    isSecret && field(_("Your name"), name),
    fields.map(input),
    h("button.primary", { "aria-busy": session.isPending(run) }, label),
  );
}
