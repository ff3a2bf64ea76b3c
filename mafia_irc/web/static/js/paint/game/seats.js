// The players. A seat that you may pick is a button; any other opens what is known of its player.

import { button, h } from "../../dom.js";
import { activePick, heldSeats, pickSeat } from "../../picking.js";
import { isHiding } from "../../kept/preferences.js";
import { _ } from "../../words.js";
import { icon, portrait } from "../art.js";
import { command, paint, paintAll } from "../blocks.js";
import { markTag, nameplate, openPlayer } from "./players.js";

/** @param {string} text */
const unseen = (text) => h("span.unseen", {}, text);

/** @param {Session} session @param {Seat} player @param {number} index */
function face(session, player, index) {
  const { view, me } = session;
  const { counts = {}, ballots = {}, done = [] } = view.votes ?? {};
  const [isMe, count, ballot] = [player.nick === me, counts[index], ballots[index]];
  const secrets = isHiding(view) ? [] : view.known?.[index];
  return [
    h("span.number", { "aria-hidden": true }, isMe ? _("you") : String(index + 1)),
    portrait(index, { ...player, asleep: view.table?.phase === "night" }),
    nameplate(player),
    isMe && unseen(` (${_("you")})`),
    count && h("span.count", {}, unseen(` ${_("votes:")} `), String(count)),
    done.includes(index) && h("span.done", {}, icon("done"), unseen(_("done"))),
    h(
      "span.tags",
      {},
      paintAll(session, player.tags),
      markTag(view, index),
      paintAll(session, secrets),
    ),
    // There before the vote is cast too, so that no seat moves from under a finger.
    ballot === null && h("span.tag.ballot.uncast", {}, "…"),
    ballot && h("span.tag.ballot", {}, ballot),
  ];
}

/** @param {Session} session @param {Seat} player @param {number} index */
function seat(session, player, index) {
  const { view, me } = session;
  const { nick } = player;
  const pick = activePick(view);
  const held = heldSeats(view);
  const picked = Boolean((held.length ? held : pick?.chosen)?.includes(index));
  const state = {
    class: "seat",
    "data-me": nick === me,
    "data-dead": player.dead,
    "data-picked": picked,
    "data-accused": player.accused,
  };
  const content = face(session, player, index);
  const card = pick?.among?.includes(index)
    ? button(
        `${view.you?.turn} ${nick}`,
        [unseen(`${pick.label} `), content],
        () => pickSeat(session, pick, index),
        {
          ...state,
          "aria-pressed": picked,
          "aria-busy": session.isPending(`${pick.run} ${index + 1}`),
        },
      )
    : h("div", state, content);
  const open = () => openPlayer(nick, (block) => paint(session, block));
  const about = button("about", icon("notes"), open, {
    class: "about",
    "aria-label": _("About {name}", { name: nick }),
  });
  return h("li", { "data-key": nick, "data-nick": nick }, card, about);
}

/** The arrow keys move between the seats as they are laid out. @param {KeyboardEvent} event */
function onkeydown(event) {
  const list = /** @type {HTMLElement} */ (event.currentTarget);
  const places = [...list.querySelectorAll("li")].filter((place) => place.querySelector("button"));
  const across = places.filter(({ offsetTop }) => offsetTop === places[0].offsetTop).length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across }[event.key];
  if (!step) return;
  event.preventDefault();
  const from = places.findIndex((place) => place.contains(document.activeElement));
  places[from + step]?.querySelector("button")?.focus();
}

/** @param {Session} session */
export function seats(session) {
  const { table, seats: players, vacancy } = session.view;
  if (!table) return null;
  const vacant = Array.from({ length: table.vacant }, (_unused, index) =>
    h(
      "li.vacancy",
      {},
      index === 0 && vacancy
        ? command(session, vacancy, { class: "seat empty", "data-key": "add" })
        : h("div.seat.empty", {}, _("Free seat")),
    ),
  );
  return h(
    "ul.seats",
    { "aria-label": _("Seats"), onkeydown },
    players?.map((player, index) => seat(session, player, index)),
    vacant,
  );
}
