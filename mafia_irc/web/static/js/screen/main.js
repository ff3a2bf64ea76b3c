// The shared screen: which room it shows, its voice, and redrawing.

import { keepAwake } from "../calls/alerts.js";
import { button, byId, field, h, patch, problem, submitting, valueOf } from "../dom.js";
import { channelName } from "../irc.js";
import { thisTab } from "../kept/memory.js";
import { linkedRoom } from "../places.js";
import { LANGUAGES, MARK, _, language, setLanguage } from "../words.js";
import { Feed } from "./feed.js";
import { screen } from "./paint.js";

const CLOCK_TICK_MS = 500;

const feed = new Feed((said) => {
  if (isSpeaking) said.forEach(speak);
  draw();
});
let isSpeaking = false;

/** @param {string} text */
function speak(text) {
  const words = new SpeechSynthesisUtterance(text.replaceAll(MARK, ""));
  words.lang = language.replace("_", "-");
  speechSynthesis.speak(words);
}

function watch() {
  const room = linkedRoom();
  if (room) feed.watch(room, thisTab.get("screen") ?? {});
  else feed.stop();
  draw();
}

function door() {
  const [room, { refusal }] = [linkedRoom(), feed.view];
  const go = (/** @type {Record<string, string>} */ { name, ...secrets }) => {
    // A room's whole link will do for its name.
    const wanted = channelName(name.replace(/^\s*https?:[^#]*/, ""))?.slice(1) ?? "";
    thisTab.set("screen", { ...thisTab.get("screen"), ...secrets });
    history.replaceState(
      null,
      "",
      `#${name.includes("://") ? wanted : encodeURIComponent(wanted)}`,
    );
    watch();
  };
  return h(
    "form.which.stack",
    { onsubmit: submitting(go) },
    h("h1", {}, _("Shared screen")),
    field(_("Room"), { name: "name", value: room, placeholder: _("#friends") }),
    refusal?.key && field(_("The room's key"), { name: "key", type: "password" }),
    refusal?.password && field(_("Password"), { name: "password", type: "password" }),
    problem(room && refusal?.text),
    h("button.primary", {}, _("Go")),
  );
}

function controls() {
  const flipVoice = () => {
    isSpeaking = !isSpeaking;
    speechSynthesis.cancel();
    // Safari lets a page speak only once it has done so at a tap.
    if (isSpeaking) speak(feed.news[0] ?? _("The town gathers"));
  };
  const onchange = (/** @type {Event} */ event) => {
    setLanguage(valueOf(event));
    watch();
  };
  const languages = LANGUAGES.map((code) => {
    const tag = code.replace("_", "-");
    const name = new Intl.DisplayNames(tag, { type: "language" }).of(tag);
    return h("option", { value: code, selected: code === language }, name);
  });
  return h(
    "div.row",
    {},
    "speechSynthesis" in window &&
      button("speak", _("Read aloud"), flipVoice, { "aria-pressed": isSpeaking }),
    document.fullscreenEnabled &&
      !document.fullscreenElement &&
      button("fill", _("Full screen"), () => document.documentElement.requestFullscreen()),
    h("select", { "aria-label": _("Language"), onchange }, languages),
  );
}

function draw() {
  const [room, { view }, page] = [linkedRoom(), feed, document.documentElement];
  const isAtDoor = !room || Boolean(view.refusal);
  const phase = view.table?.phase ?? "lobby";
  page.lang = language;
  page.dataset.sky = { lobby: "day", day: "day", night: "night" }[phase] ?? "dusk";
  page.dataset.screen = isAtDoor ? "door" : view.ending ? "ending" : view.clock ? "game" : "lobby";
  document.title = `${_("Shared screen")} · ${_("Mafia")}`;
  keepAwake(!isAtDoor);
  patch(byId("screen"), room && !isAtDoor ? screen(feed, room, controls()) : door());
}

addEventListener("hashchange", watch);
for (const name of ["click", "fullscreenchange"]) document.addEventListener(name, draw);
setInterval(() => feed.view.clock?.runs && draw(), CLOCK_TICK_MS);
watch();
