// A command's form: its fields, whose values follow the command's first words.

import { choice, field, h, submitting, valueOf } from "../dom.js";
import { ROOM } from "../panes.js";
import { goToTable } from "../places.js";
import { _ } from "../words.js";
import { submit } from "./dialog.js";

/** By a form's command: what was picked in it, until the server has answered. @type {Map<string, string>} */
const asked = new Map();

/** A list that shows what stands, and changes it. @param {Session} session @param {string} run @param {Field} list */
function setting(session, run, list) {
  const onchange = async (/** @type {Event} */ event) => {
    const picked = valueOf(event);
    asked.set(run, picked);
    await submit(session, `${run} ${picked}`);
    if (asked.get(run) === picked) asked.delete(run);
  };
  const shown = asked.get(run) ?? list.value;
  return choice(list.label, list.options ?? [], { name: run, onchange, "data-value": shown });
}

/** What is typed in a form outlasts it, as when night falls in the middle of a whisper. @param {Session} session @param {string} run @param {string} label @param {string} name */
function text(session, run, label, name) {
  const oninput = (/** @type {Event} */ event) => {
    session.drafts.inputs.set(run, valueOf(event));
    session.saveDrafts();
  };
  const value = session.drafts.inputs.get(run);
  return field(label, { name, value, oninput, autocomplete: "off", autofocus: true });
}

/** @param {Session} session @param {string} run @param {Field} given @param {number} index */
function input(session, run, given, index) {
  const name = String(index);
  if (given.is === "select") return choice(given.label, given.options ?? [], { name }, given.value);
  if (given.is === "several") {
    const boxes = (given.options ?? []).map(([value, words]) =>
      h("label", {}, h("input", { type: "checkbox", name: `${name} ${value}`, value }), words),
    );
    return h("fieldset.chips", {}, h("legend", {}, given.label), boxes);
  }
  if (given.is === "text") return text(session, run, given.label, name);
  const autocomplete = given.new ? "new-password" : "current-password";
  return field(given.label, { name, type: "password", autocomplete });
}

/** So that none of it is taken for a second argument. @param {string} password */
const quoted = (password) => (/["“”]\s/.test(password) ? `'${password}'` : `"${password}"`);

/** @param {Field} given @param {number} index @param {Record<string, string>} values */
function typed({ is, options = [], none }, index, values) {
  if (is === "password") return quoted(values[index]);
  if (is !== "several") return values[index];
  return options.flatMap(([value]) => values[`${index} ${value}`] ?? []).join(" ") || none;
}

/** @param {Session} session @param {Form} given */
export function form(session, { run, label, fields = [] }) {
  if (!label) return setting(session, run, fields[0]);
  const isSecret = fields.some(({ is }) => is === "password");
  const send = async (/** @type {Record<string, string>} */ values) => {
    const words = fields.map((given, at) => typed(given, at, values));
    if (session.isPending(run) || !(await submit(session, [run, ...words].join(" "), ROOM))) return;
    session.drafts.inputs.delete(run);
    goToTable();
  };
  // A password manager files the password under this.
  const name = { name: "name", value: session.me, readonly: true, autocomplete: "username" };
  return h(
    fields.every(({ is }) => is === "select") ? "form.grid" : "form.stack",
    { "data-key": run, onsubmit: submitting(send) },
    isSecret && field(_("Your name"), name),
    fields.map((given, at) => input(session, run, given, at)),
    h("button.primary", { "aria-busy": session.isPending(run) }, label),
  );
}
