// What is seldom needed: the rules, another room, and the ways out of a game.

import { button, h, holdEnterWhileComposing, submitting } from "../dom.js";
import { channelName } from "../irc.js";
import { isAlive, mayMove, seatOf } from "../legal.js";
import { secretsHidden } from "../preferences.js";
import { _ } from "../words.js";
import { closeDialog, openDialog } from "./dialog.js";
import { rules } from "./rules.js";

const closing = (act) => (value) => {
  closeDialog();
  act(value);
};

export function menu(session) {
  if (session.state !== "present") return null;
  const { table, me, ticket } = session;
  const order = (word, label) =>
    button(
      word,
      label,
      closing(() => session.command(word)),
    );
  const playing = isAlive(table, me);
  const body = h(
    "div.stack",
    {},
    table.rules && button("rules", _("How to play"), () => openDialog(rules)),
    mayMove(table, me) && order("pause", _("Pause the game")),
    playing && !table.game.aborts.has(me) && order("abort", _("Ask to call the game off")),
    playing && button("leave", _("Leave the game"), () => openDialog(leaving)),
    !table.game && seatOf(table, me) && order("watch", _("Give up my seat and watch")),
    !playing &&
      button(
        "quit",
        _("Sign out"),
        closing(() => session.quit()),
      ),
    !playing && roomForm(session),
    ticket.key &&
      !secretsHidden &&
      h(
        "p.hint",
        {},
        _("To take your seat on another device, use your name and this key:"),
        " ",
        h("code", {}, ticket.key),
      ),
  );
  return { title: _("Menu"), body };
}

function leaving(session) {
  if (!isAlive(session.table, session.me)) return null;
  const leave = closing(() => session.command("leave"));
  const body = h(
    "div.stack",
    {},
    h("p", {}, _("You will be out of this game for good.")),
    button("stay", _("Stay"), closeDialog),
    button("really leave", _("Leave the game"), leave, { class: "primary" }),
  );
  return { title: _("Leave the game"), body };
}

function roomForm(session) {
  const go = closing(({ room }) => channelName(room) && session.send("JOIN", channelName(room)));
  return h(
    "form.row",
    { onsubmit: submitting(go) },
    h(
      "label",
      {},
      _("Open or enter another room"),
      h("input", {
        name: "room",
        required: true,
        autocomplete: "off",
        placeholder: "#friends",
        onkeydown: holdEnterWhileComposing,
      }),
    ),
    h("button", {}, _("Go")),
  );
}
