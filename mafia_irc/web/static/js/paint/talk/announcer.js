// What a screen reader is told. The panes stay quiet, so a line is heard once, shown or not.

import { byId, h } from "../../dom.js";
import { ROOM } from "../../panes.js";
import { isHiding } from "../../kept/preferences.js";
import { logLine } from "./log.js";

const LINGER_MS = 5_000;

/** @param {Child[]} content */
export function announce(...content) {
  const line = h("p", {}, content);
  byId("announcer").append(line);
  setTimeout(() => line.remove(), LINGER_MS);
}

/** @param {View} view @param {string} pane @param {Entry} entry */
export function announceEntry(view, pane, entry) {
  const isSecret = view.panes?.some(({ channel, secret }) => channel === pane && secret);
  if (entry.kind === "typed" || (isSecret && isHiding(view))) return;
  const line = logLine(view, entry);
  if (line) announce(pane !== ROOM && `${pane} `, line.textContent);
}
