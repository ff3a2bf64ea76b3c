// What is seldom needed: the rules, another room, and the ways out of a game.

import { button, h, holdEnterWhileComposing, submitting } from "../dom.js";
import { may } from "../game/offers.js";
import { channelName } from "../irc.js";
import { isAlive } from "../table.js";
import { _ } from "../words.js";
import { accountMenu } from "./account/menu.js";
import { closeDialog, openDialog } from "./dialog.js";
import { invitationDialog } from "./invitation.js";
import { languageChoice } from "./language.js";
import { rules } from "./rules.js";
import { abortQuestion, leaveQuestion } from "./table/questions.js";

const closing = (act) => (value) => {
  closeDialog();
  act(value);
};

export function menu(session) {
  if (session.state !== "present") return null;
  const { table, me } = session;
  const order = (command, label) =>
    may(table, command) &&
    button(
      command,
      label,
      closing(() => session.command(command)),
    );
  const leadTo = (view, label) => button(view.name, label, () => openDialog(view));
  const body = h(
    "div.stack",
    {},
    table.rules && leadTo(rules, _("How to play")),
    table.room && leadTo(invitationDialog, _("Invite friends")),
    order("pause", _("Pause the game")),
    may(table, "abort") && leadTo(abortQuestion, _("Ask to call the game off")),
    may(table, "leave") && leadTo(leaveQuestion, _("Leave the game")),
    !table.game && order("watch", _("Give up my seat and watch")),
    order("new", _("Open a private room")),
    !isAlive(table, me) && roomForm(session),
    accountMenu(session),
    table.game && languageChoice(session),
  );
  return { title: _("Menu"), body };
}

function roomForm(session) {
  const go = closing(({ room }) => channelName(room) && session.join(channelName(room)));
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
        placeholder: _("#friends"),
        onkeydown: holdEnterWhileComposing,
      }),
    ),
    h("button", {}, _("Go")),
  );
}
