// The small labels on a seat: what is known of a player, what is said of them, and what you think.

import { h } from "../../dom.js";
import { SUSPECT, TRUSTED, markOf } from "../../game/marks.js";
import { roleColour, roleName } from "../../game/roles.js";
import { ballot, causeName, powerName } from "../../narration.js";
import { secretsHidden } from "../../preferences.js";
import { _ } from "../../words.js";
import { icon, roleIcon } from "../art.js";

const WIDEST_NAME = 9;

export const tag = (kind, ...content) => h(`span.tag.${kind}`, {}, content);
export const roleTag = (role) => tag(`known.${roleColour(role)}`, roleIcon(role), roleName(role));
const unseen = (text) => h("span.unseen", {}, `${text} `);

/** The face says "computer", which leaves more room for the name. */
export const shortName = (nick) => nick.replace(/\[bot\]$/, "");

/** In Latin letters, of which a Hangul or Chinese character takes two. */
const width = (name) => name.replace(/[\u2e80-\ud7ff]/g, "..").length;

export function nameplate({ nick, computer }) {
  return h(
    `span.name${width(shortName(nick)) > WIDEST_NAME ? ".long" : ""}`,
    { title: nick },
    h("bdi", {}, computer ? shortName(nick) : nick),
    computer && h("span.unseen", {}, ` (${_("computer")})`),
  );
}

export function lobbyTags({ host }, { nick, ready, away }) {
  return [
    nick === host && tag("plain", _("host")),
    away && tag("away", _("away")),
    ready && tag("ready", icon("done"), h("span.word", {}, _("ready"))),
  ];
}

function knownRole({ game, you }, nick) {
  const shown = [...game.reveals, ...game.deaths].find((each) => each.nick === nick && each.role);
  if (shown || !you || secretsHidden) return shown?.role;
  const found = you.results.findLast(({ target, result }) => target === nick && result);
  return you.partners.get(nick) ?? found?.result;
}

export function markTag(table, nick) {
  const mark = !secretsHidden && markOf(table, nick);
  if (!mark) return null;
  const yours = unseen(_("your mark:"));
  if (mark === TRUSTED) return tag("mark.trusted", yours, _("Trusted"));
  if (mark === SUSPECT) return tag("mark.suspect", yours, _("Suspect"));
  return tag(`mark.${roleColour(mark)}`, yours, `${roleName(mark)}?`);
}

function claimTags({ claims }, nick) {
  const own = claims.findLast((claim) => claim.nick === nick);
  const about = claims.filter(({ target, result }) => target === nick && result);
  const reports = new Map(about.map((claim) => [claim.nick, claim.result]));
  return [
    own && tag("claim", unseen(_("claims")), `“${roleName(own.role)}”`),
    [...reports].map(([name, result]) =>
      tag("claim.report", h("bdi", {}, `${shortName(name)}:`), ` “${roleName(result)}”`),
    ),
  ];
}

/** Tonight's choices of this player, yours and your partners'. */
function choiceTags({ choices }, me, nick) {
  return choices
    .filter(({ target }) => target === nick)
    .map(({ actor, power }) =>
      tag("choice", actor !== me && `${shortName(actor)}: `, powerName(power)),
    );
}

export function gameTags(table, me, player) {
  const { game } = table;
  const { nick } = player;
  const death = game.deaths.find((each) => each.nick === nick);
  const role = knownRole(table, nick);
  return [
    death && tag("plain", causeName(death.cause)),
    game.accused.includes(nick) && tag("accused", _("accused")),
    game.away.has(nick) && tag("away", _("away")),
    !death && !player.computer && game.computers.has(nick) && tag("away", _("stand-in")),
    role && roleTag(role),
    markTag(table, nick),
    claimTags(game, nick),
    !secretsHidden && choiceTags(game, me, nick),
  ];
}

/** There before the vote is cast too, so that no seat moves from under a finger. */
export function ballotTag(choice) {
  if (choice === undefined) return tag("ballot.uncast", "…");
  if (typeof choice === "boolean") return tag("ballot", choice ? _("→ execute") : _("→ spare"));
  return tag("ballot", typeof choice === "string" ? `→ ${shortName(choice)}` : ballot(choice));
}
