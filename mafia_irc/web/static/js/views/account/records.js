// A player's record, their past games, and the leaderboard.

import { button, h } from "../../dom.js";
import { roleColour, roleName } from "../../game/roles.js";
import { outcome, rulesTitle } from "../../narration.js";
import { _, language } from "../../words.js";
import { roleIcon } from "../art.js";
import { openDialog, tabbed, turnTab } from "../dialog.js";
import { gameRecord } from "../ending/ending.js";

const TABS = "records";

/** Ask now. Gives a function that draws the answer's events with `view`, once they have come. */
function inquire(session, ...command) {
  let answer;
  session.ask(...command).then((given) => (answer = given));
  return (view) => {
    if (!answer) return h("p.hint", { role: "status" }, _("Loading…"));
    if (answer.problem) return h("p.problem", { role: "alert" }, answer.problem);
    return view((type) => answer.events.filter((event) => event.type === type));
  };
}

const whilePresent = (content) => (session) => session.state === "present" && content();

export function openRecords(session, nick) {
  const [stats, games] = ["stats", "games"].map((command) => inquire(session, command, nick));
  const top = inquire(session, "top");
  const replay = (game) => openGame(session, game, nick, () => openDialog(dialog));
  const dialog = whilePresent(() => ({
    title: nick,
    tall: true,
    body: tabbed(TABS, [
      [_("Record"), () => stats((all) => record(all("stats")[0]))],
      [_("Past games"), () => games((all) => pastGames(all("games")[0], replay))],
      [_("Leaderboard"), () => top((all) => leaderboard(all("top")[0], session))],
    ]),
  }));
  turnTab(TABS, 0);
  openDialog(dialog);
}

function figures(headings, rows) {
  const heading = (text) => h("th", { scope: "col" }, text);
  const row = ({ cells: [first, ...others], ...attributes }) =>
    h(
      "tr",
      attributes,
      h("th", { scope: "row" }, first),
      others.map((cell) => h("td", {}, `${cell}`)),
    );
  return h(
    "table.figures.records",
    {},
    h("thead", {}, h("tr", {}, headings.map(heading))),
    h("tbody", {}, rows.map(row)),
  );
}

const roleChip = (role) => h(`span.chip.${roleColour(role)}`, {}, roleIcon(role), roleName(role));

function record({ games, wins, rating, registered, roles, computers, called_off }) {
  const total = (label, value) => h("div", {}, h("dt", {}, label), h("dd", {}, `${value}`));
  const byRole = Object.entries(roles).map(([role, { games, wins }]) => ({
    cells: [roleChip(role), games, wins],
  }));
  const note = (text) => h("p.hint", {}, text);
  return [
    h(
      "dl.totals",
      {},
      total(_("Games"), games),
      total(_("Wins"), wins),
      total(_("Rating"), rating ?? "–"),
    ),
    byRole.length > 0 && figures([_("Role"), _("Games"), _("Wins")], byRole),
    computers.games > 0 &&
      note(_("Counted apart, with computers: won {wins} of {games}.", computers)),
    called_off > 0 && note(_("Games called off: {count}.", { count: called_off })),
    rating === null &&
      note(
        registered
          ? _("A rating comes with the first game that has no computer players.")
          : _("Only a name that is kept with a password gets a rating."),
      ),
  ];
}

function pastGames({ rows }, replay) {
  if (!rows.length) return h("p.hint", {}, _("No finished games yet."));
  const dates = new Intl.DateTimeFormat(language.replace("_", "-"), { dateStyle: "long" });
  const row = ({ game, ended, rules, players, winner, role, won }) => {
    const facts = [
      dates.format(ended * 1000),
      rulesTitle(rules),
      _("{count} players", { count: players }),
    ];
    const label = [
      h("b", {}, outcome(winner)),
      winner !== "draw" &&
        h("span.result", { "data-won": Boolean(won) }, won ? _("won") : _("lost")),
      h("small", {}, facts.join(" · ")),
      role && roleChip(role),
    ];
    return h(
      "li",
      { "data-key": game },
      button(`game ${game}`, label, () => replay(game)),
    );
  };
  return h("ul.past.stack", {}, rows.map(row));
}

function leaderboard({ days, rows }, session) {
  const row = ({ nick, rating, games, wins }, index) => ({
    "data-me": nick === session.account,
    cells: [
      button(nick, [h("small", {}, `${index + 1}`), h("bdi", {}, nick)], () =>
        openRecords(session, nick),
      ),
      rating,
      games,
      wins,
    ],
  });
  return [
    rows.length > 0
      ? figures([_("Player"), _("Rating"), _("Games"), _("Wins")], rows.map(row))
      : h("p", {}, _("Nobody is on the leaderboard yet.")),
    h(
      "p.hint",
      {},
      _("Accounts that finished a game without computers in the last {days} days.", { days }),
    ),
  ];
}

function openGame(session, game, nick, back) {
  const replay = inquire(session, "replay", game);
  const retold = (all) => {
    const [{ winner, winners, roles }] = all("replay");
    const story = all("story");
    return [
      h("h3", {}, outcome(winner)),
      gameRecord(
        { winners, roles: new Map(Object.entries(roles)), story },
        nick === session.me && nick,
      ),
    ];
  };
  const body = () => [
    h(
      "section.page.stack",
      { "data-key": "game", "aria-labelledby": "dialog-title", tabindex: 0 },
      replay(retold),
    ),
    button("back", _("Back to the list"), back),
  ];
  openDialog(whilePresent(() => ({ title: _("Game {game}", { game }), tall: true, body: body() })));
}
