// What a screen reader is told. The panes stay quiet, so a line is heard once, shown or not.

import { h } from "../dom.js";
import { MAFIA_CHANNEL } from "../irc.js";
import { ROOM } from "../panes.js";
import { secretsHidden } from "../preferences.js";
import { logLine } from "./log.js";

const LINGER_MS = 5_000;

export function announce(...content) {
  const line = h("p", {}, content);
  document.getElementById("announcer").append(line);
  setTimeout(() => line.remove(), LINGER_MS);
}

export function announceEntry(pane, entry) {
  if (entry.typed || (secretsHidden && pane === MAFIA_CHANNEL)) return;
  const line = logLine(entry);
  if (line) announce(pane !== ROOM && `${pane} `, line.textContent);
}
