// The one modal dialog. It shows the last of a stack of contents, drawn again with the page.

import { button, byId, h, patch, problem } from "../dom.js";
import { _ } from "../words.js";
import { icon } from "./art.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));

/**
 * @typedef {object} Layer
 * @property {(session: Session) => Dialog} content nothing, once it no longer applies
 * @property {number} tab the page that it is open at
 * @property {boolean} [tall] and so it stays open after a command
 * @property {string} [problem] why the last command from it was refused
 */
/** @type {Layer[]} */
const stack = [];
let changes = 0;

/** Changes whenever a dialog opens, closes or leads to another. */
export const dialogMoment = () => changes;

/** @param {Layer["content"]} content */
export function openDialog(content) {
  stack.push({ content, tab: 0 });
  changes++;
}

function goBack() {
  stack.pop();
  changes++;
}

/** False if none was open. */
export function closeDialog() {
  changes += stack.length;
  return stack.splice(0).length > 0;
}

/** What cannot be taken back is asked about first. @param {string} title @param {string} warning @param {() => void} go */
export function confirmFirst(title, warning, go) {
  const yes = () => {
    goBack();
    go();
  };
  const body = () => [
    h("p", {}, warning),
    h(
      "div.row",
      {},
      button("no", _("Cancel"), goBack),
      button("yes", title, yes, { class: "primary" }),
    ),
  ];
  openDialog(({ state }) => state === "present" && { title, body: h("div.stack", {}, body()) });
}

/**
 * Send a button's commands. A tall dialog stays open and shows any refusal; any other closes.
 * @param {Session} session @param {string[]} commands @param {string | undefined} turn
 */
export function perform(session, commands, turn) {
  const stays = stack.at(-1)?.tall;
  if (!stays) closeDialog();
  for (const command of commands) {
    if (stays) submit(session, command);
    else session.command(command, turn);
  }
}

/**
 * Send a form's command, and tell whether the server took it. Until then the form stays as it is.
 * @param {Session} session @param {string} command @param {string} [pane] for its answer
 */
export async function submit(session, command, pane) {
  const layer = stack.at(-1);
  const { problem: refusal } = await session.ask(command, { pane, turn: session.view.you?.turn });
  if (layer) layer.problem = refusal;
  if (layer && !layer.tall && !refusal && stack.length) closeDialog();
  return !refusal;
}

/** Pages, one at a time. @param {[string, () => Child][]} pages */
export function tabbed(pages) {
  const layer = stack[stack.length - 1];
  const tabs = pages.map(([label], tab) =>
    button(`tab ${tab}`, label, () => Object.assign(layer, { tab, problem: undefined }), {
      "aria-pressed": tab === layer.tab,
    }),
  );
  const [label, page] = pages[layer.tab];
  const attributes = { "data-key": `page ${layer.tab}`, "aria-label": label, tabindex: 0 };
  return [h("div.tabs", {}, tabs), h("section.page.stack", attributes, page())];
}

dialog.addEventListener("cancel", closeDialog);

/** @param {Session} session */
export function drawDialog(session) {
  const layer = stack.at(-1);
  const content = layer?.content(session);
  if (!layer || !content) {
    closeDialog();
    dialog.close();
    return patch(dialog);
  }
  layer.tall = content.tall;
  /** @param {string} name @param {string} label @param {() => unknown} go */
  const round = (name, label, go) =>
    button(name, icon(name), go, { class: "round", "aria-label": label });
  patch(
    dialog,
    h(
      "div.head",
      {},
      stack.length > 1 && round("back", _("Back"), goBack),
      h("h2", { id: "dialog-title" }, content.title),
      round("close", _("Close"), closeDialog),
    ),
    h("div.body", { "data-key": `${stack.length} ${content.title}` }, content.body),
    problem(layer.problem),
  );
  dialog.classList.toggle("tall", Boolean(content.tall));
  if (!dialog.open) dialog.showModal();
  // One content has led to another, and taken the button in use with it.
  else if (!dialog.contains(document.activeElement)) dialog.querySelector("button")?.focus();
}
