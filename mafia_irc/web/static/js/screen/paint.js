// What the shared screen shows.

import { isReachable, linkTo } from "../address.js";
import { h } from "../dom.js";
import { icon, portrait, roleIcon, village } from "../paint/art.js";
import { orb } from "../paint/game/clock.js";
import { _ } from "../words.js";

const LONG_NAME = 9;

/** The public blocks: nothing here can be tapped. @param {Block} block @returns {Child} */
function paint(block) {
  if (typeof block === "string") return block;
  if (Array.isArray(block)) {
    const [selector, ...children] = block;
    return h(selector, {}, children.map(paint));
  }
  if (block.is === "emblem") return roleIcon(block.role);
  return block.is === "icon" && icon(block.name);
}

/** @param {ScreenView} view @param {Seat} player @param {number} index */
function seat({ table, votes }, player, index) {
  const [count, ballot] = [votes?.counts[index], votes?.ballots[index]];
  const card = h(
    "div.seat",
    { "data-dead": player.dead, "data-accused": player.accused },
    h("span.number", {}, String(index + 1)),
    portrait(index, { ...player, asleep: table?.phase === "night" }),
    h(`bdi.name${player.nick.length > LONG_NAME ? ".long" : ""}`, {}, player.nick),
    count && h("span.count", {}, h("span.unseen", {}, ` ${_("votes:")} `), String(count)),
    votes?.done.includes(index) && h("span.done", {}, icon("done")),
    h("span.tags", {}, player.tags.map(paint), ballot && h("span.tag.ballot", {}, ballot)),
  );
  return h("li", { "data-key": player.nick, "data-nick": player.nick }, card);
}

/** @param {ScreenView} view */
function seats(view) {
  const players = view.seats ?? [];
  const places = players.map((player, index) => seat(view, player, index));
  if (!view.clock && view.table?.vacant !== 0) {
    places.push(h("li", {}, h("div.seat.empty", {}, _("Free seat"))));
  }
  const columns = places.length > 12 ? 6 : Math.max(3, Math.min(4, Math.ceil(places.length / 2)));
  return h("ul.seats", { "aria-label": _("Seats"), "data-columns": columns }, places);
}

/** @param {string} room */
function invitation(room) {
  const link = linkTo(room);
  const nowhere = _(
    "This link works on this machine only. For friends, the server needs its https listener or server.url.",
  );
  return h(
    "section.joining",
    {},
    isReachable
      ? h("img.qr", {
          src: `qr.svg?${new URLSearchParams({ url: link })}`,
          alt: _("QR code of the link"),
        })
      : h("p.problem", {}, nowhere),
    h(
      "div",
      {},
      isReachable && h("h2", {}, _("Scan to join")),
      h("p.link", {}, decodeURI(link).replace("https://", "")),
    ),
  );
}

/** @param {NonNullable<ScreenView["ending"]>} ending */
function lastGame({ cast }) {
  const rows = cast.map(({ nick, role, won }) =>
    h("li", {}, h("bdi", {}, nick), paint(role), won && h("span.tag.ready", {}, _("won"))),
  );
  return h("ul.unmasked", { "aria-label": _("Last game") }, rows);
}

/** @param {import("./feed.js").Feed} feed @param {string} room @param {Child} controls */
export function screen({ view, news, isConnected }, room, controls) {
  const { table, ending, clock, votes } = view;
  const others = { abstain: _("abstains"), no: _("innocent") };
  const tally = Object.entries(others)
    .filter(([choice]) => votes?.counts[choice])
    .map(([choice, label]) => `${label} ${votes?.counts[choice]}`);
  const standing = clock && !clock.runs ? _("The game is paused.") : tally.join(" · ");
  const stage = h(
    "section.stage",
    { "data-phase": table?.phase ?? "lobby" },
    village(),
    h(
      "div.headline",
      {},
      h("h1", {}, ending?.title ?? table?.title ?? _("The town gathers")),
      h("p", { role: "status" }, isConnected ? standing : _("Connecting…")),
    ),
    orb(clock),
  );
  const latest = news.map((text) => h("li", {}, text));
  return [
    stage,
    seats(view),
    h(
      "div.side",
      {},
      ending ? lastGame(ending) : clock && h("ol.latest", { "aria-label": _("News") }, latest),
      invitation(room),
      controls,
    ),
  ];
}
