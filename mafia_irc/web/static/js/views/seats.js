// The players. A seat that you may pick is a button, and no other is.

import { button, h } from "../dom.js";
import { MIN_SEATS, isBallot, targets } from "../legal.js";
import { ballot, causeName, roleName } from "../narration.js";
import { secretsHidden } from "../preferences.js";
import { _ } from "../words.js";
import { icon, portrait } from "./art.js";

export const tag = (kind, ...content) => h(`span.tag.${kind}`, {}, content);
export const roleTag = (role) => tag(`as-${role}`, icon(role), roleName(role));

/** The face says "computer", which leaves more room for the name. */
const shortName = (nick) => nick.replace(/\[bot\]$/, "");

export function nameplate({ nick, computer }) {
  return h(
    "span.name",
    { title: nick },
    h("bdi", {}, computer ? shortName(nick) : nick),
    computer && h("span.unseen", {}, ` (${_("computer")})`),
  );
}

function lobbyTags({ host }, { nick, ready }) {
  return [
    nick === host && tag("plain", _("host")),
    ready && tag("ready", icon("done"), _("ready")),
  ];
}

function knownRole({ game, you }, me, nick) {
  const revealed = game.deaths.find((death) => death.nick === nick)?.role;
  if (revealed || !you || secretsHidden) return revealed;
  if (nick === me) return null;
  return you.partners.includes(nick) ? "mafia" : you.findings.get(nick);
}

function gameTags(table, me, nick) {
  const { game } = table;
  const death = game.deaths.find((each) => each.nick === nick);
  const role = knownRole(table, me, nick);
  const claimed = game.claims.findLast((claim) => claim.nick === nick);
  const reports = new Map(
    game.claims.filter(({ target }) => target === nick).map((claim) => [claim.nick, claim.result]),
  );

  const plotted = nick !== me && !secretsHidden && game.choices.get(nick);
  return [
    death && tag("plain", causeName(death.cause)),
    game.accused.includes(nick) && tag("accused", _("accused")),
    game.away.has(nick) && tag("away", _("away")),
    role && roleTag(role),
    claimed && tag("claim", h("span.unseen", {}, `${_("claims")} `), `“${roleName(claimed.role)}”`),
    [...reports].map(([name, result]) => tag("claim", `${shortName(name)}: “${roleName(result)}”`)),
    game.skips.has(nick) && tag("ready", icon("done"), _("done")),

    plotted && ballotTag(plotted),
  ];
}

/** There before the vote is cast too, so that no seat moves from under a finger. */
function ballotTag(choice) {
  if (choice === undefined) return tag("ballot.uncast", "…");
  if (typeof choice === "boolean") return tag("ballot", choice ? _("→ execute") : _("→ spare"));
  return tag("ballot", typeof choice === "string" ? `→ ${shortName(choice)}` : ballot(choice));
}

function votesAgainst({ votes, phase, accused }, nick) {
  const against = phase === "verdict" && accused.includes(nick) ? true : nick;
  return [...votes.values()].filter((choice) => choice === against).length;
}

function pickLabel({ game, you }) {
  if (isBallot(game)) return _("Vote for");
  return { mafia: _("Attack"), doctor: _("Guard"), police: _("Investigate") }[you.role];
}

function seat(session, player, index) {
  const { table, me } = session;
  const { game } = table;
  const { nick, computer } = player;
  const night = game?.phase === "night";
  const masked = night && secretsHidden;
  const dead = Boolean(game) && !game.alive.includes(nick);
  const count = game ? votesAgainst(game, nick) : 0;
  const picked = Boolean(game) && !masked && (night ? game.choices : game.votes).get(me) === nick;
  const content = [
    h("span.number", { "aria-hidden": true }, nick === me ? _("you") : String(index + 1)),
    portrait(index, { computer, dead, asleep: night }),
    nameplate(player),
    nick === me && h("span.unseen", {}, ` (${_("you")})`),
    count > 0 && h("span.count", {}, h("span.unseen", {}, ` ${_("votes:")} `), String(count)),
    h("span.tags", {}, game ? gameTags(table, me, nick) : lobbyTags(table, player)),
    game && isBallot(game) && !dead && ballotTag(game.votes.get(nick)),
  ];
  const marks = {
    "data-me": nick === me,
    "data-dead": dead,
    "data-picked": picked,
    "data-accused": Boolean(game?.accused.includes(nick)),
  };
  const pick = () => session.command(night ? "act" : "vote", index + 1);
  const card =
    !masked && targets(table, me).includes(nick)
      ? button(
          `${game.phase} ${nick}`,
          [h("span.unseen", {}, `${pickLabel(table)} `), content],
          pick,
          {
            class: "seat",
            "aria-pressed": picked,
            ...marks,
          },
        )
      : h("div.seat", marks, content);
  return h("li", { "data-key": nick, "data-nick": nick }, card);
}

function emptySeats(session) {
  const { seats, rules, host } = session.table;
  const add = () => session.command("fill", seats.length + 1);
  return Array.from({ length: (rules?.seats ?? MIN_SEATS) - seats.length }, (_unused, index) =>
    h(
      "li.vacancy",
      {},
      index === 0 && host === session.me
        ? button("add", [icon("plus"), _("Add a computer")], add, { class: "seat empty" })
        : h("div.seat.empty", {}, _("Free seat")),
    ),
  );
}

export function seats(session) {
  const { table } = session;
  if (!table.room) return null;
  return h(
    "ul.seats",
    { "aria-label": _("Seats") },
    table.seats.map((player, index) => seat(session, player, index)),
    !table.game && emptySeats(session),
  );
}
