// The switches for sound and notifications, and the ways to a group's chat and the shared screen.

import { isOn, ring, turn } from "../calls/alerts.js";
import { canPush, isPushOn, subscribe, unsubscribe } from "../calls/push.js";
import { button, h, problem } from "../dom.js";
import { TurnedAway } from "../link/carriers.js";
import { thisBrowser } from "../kept/memory.js";
import { _ } from "../words.js";
import { icon } from "./art.js";
import { openSheet } from "./blocks.js";
import { openDialog } from "./dialog.js";

let isAsking = false;
/** @type {string | null} */
let trouble = null;

/** @param {string} key @param {string} label @param {boolean} on @param {() => unknown} flip */
function toggle(key, label, on, flip, attributes = {}) {
  return button(key, [on && icon("done"), label], flip, { "aria-pressed": on, ...attributes });
}

/** @param {import("../calls/alerts.js").Alert} alert @param {string} label */
function alertSwitch(alert, label) {
  return toggle(alert, label, isOn(alert), () => {
    turn(alert, !isOn(alert));
    if (isOn(alert) && alert !== "awake") ring("phase");
  });
}

/** @param {Session} session */
async function flipPush(session) {
  if (isAsking) return;
  [isAsking, trouble] = [true, null];
  try {
    if (isPushOn()) await unsubscribe();
    else if ((await Notification.requestPermission()) === "granted") await subscribe();
    else trouble = _("Allow this site's notifications in the browser's settings first.");
  } catch (error) {
    trouble =
      error instanceof TurnedAway
        ? _("The server refused: {reason}", { reason: error.message })
        : _("The browser could not set that up. The server needs a certificate that it trusts.");
  }
  isAsking = false;
  session.changed();
}

/** @param {Session} session @returns {Dialog} */
function callsDialog(session) {
  const push = _("Notify me when the page is closed");
  const body = h(
    "div.stack",
    {},
    h("p.hint", {}, _("You are called when a game begins, a phase opens or time is running out.")),
    alertSwitch("sound", _("Sound")),
    "vibrate" in navigator && alertSwitch("vibration", _("Vibration")),
    "wakeLock" in navigator && alertSwitch("awake", _("Keep the screen awake")),
    canPush
      ? toggle("push", push, isPushOn(), () => flipPush(session), { "aria-busy": isAsking })
      : h(
          "p.hint",
          {},
          _("Notifications need HTTPS. On an iPhone, first add this page to the Home Screen."),
        ),
    problem(trouble),
  );
  return { title: _("Sound and calls"), body };
}

/** For the menu. @param {Session} session */
export function callButtons({ view }) {
  const room = view.table?.room;
  const openScreen = () =>
    window.open(`screen.html#${encodeURIComponent(room?.slice(1) ?? "")}`, "_blank", "noopener");
  return [
    button("calls", _("Sound and calls"), () => openDialog(callsDialog)),
    view["sheet/chat"] && button("chat", view["sheet/chat"].title, () => openSheet("chat")),
    room && button("screen", _("Shared screen"), openScreen),
  ];
}

/** For a player of a slow game, until they have looked at it once. @param {Session} session */
export function offerOfCalls({ view }) {
  if (!view.card || view.clock?.live || isPushOn() || thisBrowser.get("offered")) return null;
  return button("calls", _("Get notified"), () => {
    thisBrowser.set("offered", true);
    openDialog(callsDialog);
  });
}
