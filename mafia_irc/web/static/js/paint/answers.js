// What a command is answered with. It is asked when first shown, and kept while it is on screen.

import { language } from "../words.js";

/** @type {Map<string, {line?: Outgoing, isUsed: boolean}>} */
const answers = new Map();

/** Nothing, until it has come. @param {Session} session @param {string} command */
export function answerTo(session, command) {
  const key = `${language} ${command}`;
  const known = answers.get(key) ?? { isUsed: true };
  if (!answers.has(key) && session.state === "present") {
    answers.set(key, known);
    session.ask(command).then((line) => {
      if (line.outcome === "answered") known.line = line;
      else answers.delete(key);
    });
  }
  known.isUsed = true;
  return known.line;
}

/** Call after each drawing. */
export function forgetUnusedAnswers() {
  for (const [key, known] of answers) {
    if (!known.isUsed) answers.delete(key);
    known.isUsed = false;
  }
}
