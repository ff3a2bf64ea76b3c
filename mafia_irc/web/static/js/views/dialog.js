// The one modal dialog. Its content is a view, drawn again with the rest of the page.

import { button, h, patch } from "../dom.js";
import { _ } from "../words.js";
import { icon } from "./art.js";

const dialog = document.getElementById("dialog");
let view = null;
/** By the name of a tabbed body: the page that it was left at. */
const openTabs = new Map();

/** `content(session)` gives {title, body, tall}, or nothing once the dialog no longer applies. */
export function openDialog(content) {
  view = content;
}

export function closeDialog() {
  view = null;
}

/** Pages of [label, view], one at a time. */
export function tabbed(name, pages) {
  const open = openTabs.get(name) ?? 0;
  const tab = ([label], index) =>
    button(`tab ${index}`, label, () => turnTab(name, index), { "aria-pressed": index === open });
  const [label, page] = pages[open];
  const attributes = { "data-key": `${name} ${open}`, "aria-label": label, tabindex: 0 };
  return [h("div.tabs", {}, pages.map(tab)), h("section.page.stack", attributes, page())];
}

export const turnTab = (name, index) => openTabs.set(name, index);

dialog.addEventListener("cancel", closeDialog);

export function drawDialog(session) {
  const content = view?.(session);
  if (!content) {
    closeDialog();
    dialog.close();
    patch(dialog);
    return;
  }
  const close = button("close", icon("close"), closeDialog, {
    class: "round",
    "aria-label": _("Close"),
  });
  patch(
    dialog,
    h("div.head", {}, h("h2", { id: "dialog-title" }, content.title), close),
    content.body,
  );
  dialog.classList.toggle("tall", Boolean(content.tall));
  if (!dialog.open) dialog.showModal();
  // One view has led to another, and taken the button in use with it.
  else if (!dialog.contains(document.activeElement)) dialog.querySelector("button").focus();
}
