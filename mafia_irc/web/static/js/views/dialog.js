// The one modal dialog. Its content is a view, drawn again with the rest of the page.

import { button, h, patch } from "../dom.js";
import { _ } from "../words.js";
import { icon } from "./art.js";

const dialog = document.getElementById("dialog");
let view = null;

/** `content(session)` gives {title, body}, or nothing once the dialog no longer applies. */
export function openDialog(content) {
  view = content;
}

export function closeDialog() {
  view = null;
}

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
  if (!dialog.open) dialog.showModal();
}
