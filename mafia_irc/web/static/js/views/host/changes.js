// The panel's commands, and the server's reason when it refuses one.

import { choice } from "../../dom.js";

const REFUSAL_SHOWN_MS = 8_000;

/** By a list's name: what was picked in it, until the server has answered. */
const asked = new Map();
let problem = null;
let timer;

export const refusal = () => problem;

/** Resolves to whether the server took it. */
export async function change(session, ...words) {
  ({ problem } = await session.ask(...words));
  session.changed();
  clearTimeout(timer);
  timer = setTimeout(() => {
    problem = null;
    session.changed();
  }, REFUSAL_SHOWN_MS);
  return !problem;
}

/** A list that shows `value`, and sends `command` followed by whatever is picked. */
export function setting(session, label, options, value, ...command) {
  const name = command.join(" ");
  const onchange = async ({ target: { value: picked } }) => {
    asked.set(name, picked);
    await change(session, ...command, picked);
    if (asked.get(name) === picked) asked.delete(name);
    session.changed();
  };
  return choice(label, options, { name, onchange, "data-value": asked.get(name) ?? String(value) });
}
