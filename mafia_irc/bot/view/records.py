"""Finished games, records and ladders: what the page shows in answer to a question."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from mafia_irc.bot.view import rules
from mafia_irc.bot.view.blocks import (
    Block,
    Control,
    answer,
    box,
    button,
    colour,
    control,
    emblem,
    hint,
    present,
    role_name,
    role_tag,
    sheet,
    tabs,
    tag,
)
from mafia_irc.game.events import Began, Ended
from mafia_irc.game.terms import Winner
from mafia_irc.words.catalogue import Text, _, join
from mafia_irc.words.news import News
from mafia_irc.words.records import placed
from mafia_irc.words.vocabulary import ROLE, outcome

Event = Mapping[str, Any]
Endings = Callable[[int], tuple[Began, Ended] | None]

_SKIES: Mapping[str, str] = {Winner.TOWN: "day", Winner.DRAW: "dusk"}


def ending(game: int, began: Began, end: Ended, nick: str) -> Control:
    """The screen after a game. Its story is asked for, so it is whole whenever it is opened."""
    prompt = _("Here is who everyone was.")
    if nick in began.names and began.names.index(nick) in end.winners:
        prompt = _("You won. Here is who everyone was.")
    elif nick in began.names and end.winner != Winner.DRAW:
        prompt = _("You lost. Here is who everyone was.")
    return {
        "game": game,
        "title": outcome(end),
        "prompt": prompt,
        "sky": _SKIES.get(end.winner, "night"),
        "body": _retold(game, began, end, nick),
    }


def _retold(game: int, began: Began, end: Ended, nick: str | None) -> list[Block]:
    def unmasked(seat: int, name: str, role: str) -> Control:
        first = end.dealt[seat]
        tags = [
            role_tag(role),
            first != role and tag("plain", _("at first {role}", role=ROLE.get(first, first))),
            name == nick and tag("you", _("you")),
            seat in end.winners and tag("won", _("won")),
        ]
        is_computer = seat in began.computers
        return {
            "nick": name,
            "computer": is_computer,
            "colour": colour(role),
            "tags": present(tags),
        }

    seats = [unmasked(seat, name, end.roles[seat]) for seat, name in enumerate(began.names)]
    story = box("section.story", box("h2", _("How it happened")), answer(f"replay {game}"))
    return [control("cast", seats=seats), story]


def of(nick: str) -> Control:
    pages = tabs(
        (_("Record"), [answer(f"stats {nick}")]),
        (_("Past games"), [answer(f"games {nick}")]),
        (_("Leaderboard"), [answer("top")]),
    )
    return sheet(nick, pages, tall=True)


def chapter(told: News) -> Iterator[Block]:
    event: Event = told.event or {}
    day, lines = event["day"], getattr(told.text, "parts", ())[1:]
    heading = _("Night {day}", day=day) if event["night"] else _("Day {day}", day=day)
    kind = "by-night" if event["night"] else "by-day"
    yield box(f"div.chapter.{kind}", box("h3", heading), *(box("p", line) for line in lines))


def _figures(headings: Sequence[Text], rows: Iterable[tuple[bool, Block, Sequence[int]]]) -> Block:
    body = (
        box("tr.own" if is_own else "tr", box("th", first), *(box("td", str(n)) for n in numbers))
        for is_own, first, numbers in rows
    )
    head = box("thead", box("tr", *(box("th", heading) for heading in headings)))
    return box("table.figures.records", head, box("tbody", *body))


def _chip(role: str) -> Block:
    return box(f"span.chip.{colour(role)}", emblem(role), role_name(role))


def record(stats: Event) -> Iterator[Block]:
    """It leads with every game that was played, whoever else was in it."""
    computers, roles, rating = stats["computers"], stats["roles"], stats["rating"]
    totals = [
        (_("Games"), stats["games"] + computers["games"]),
        (_("Wins"), stats["wins"] + computers["wins"]),
        (_("Rating"), "–" if rating is None else rating),
    ]
    yield box("dl.totals", *(box("div", box("dt", name), box("dd", str(n))) for name, n in totals))
    if computers["games"]:
        yield hint(_("Of those, with computers: won {wins} of {games}.", **computers))
    if roles:
        rows = ((False, _chip(role), (row["games"], row["wins"])) for role, row in roles.items())
        yield _figures([_("Role"), _("Games"), _("Wins")], rows)
    if stats["called_off"]:
        yield hint(_("Games called off: {count}.", count=stats["called_off"]))
    if rating is None and stats["registered"]:
        yield hint(_("A rating comes with the first game that has no computer players."))
    elif rating is None:
        yield hint(_("Only a name that is kept with a password gets a rating."))


def leaderboard(top: Event, nick: str) -> Iterator[Block]:
    ranked = placed(top["rows"])
    if (you := top.get("you")) and all(row["nick"] != you["nick"] for _rank, row in ranked):
        ranked.append((you["rank"], you))
    rows = [
        (
            row["nick"] == nick,
            button(
                box("span", box("small", str(rank)), box("bdi", row["nick"])), sheet=of(row["nick"])
            ),
            (row["rating"], row["games"], row["wins"]),
        )
        for rank, row in ranked
    ]
    if rows:
        yield _figures([_("Player"), _("Rating"), _("Games"), _("Wins")], rows)
    else:
        yield box("p", _("Nobody is on the leaderboard yet."))
    days = top["days"]
    yield hint(
        _("Accounts that finished a game without computers in the last {days} days.", days=days)
    )


def past_games(games: Event, endings: Endings) -> Iterator[Block]:
    rows = [
        box("li", _past_game(row, *ended, games["nick"]))
        for row in games["rows"]
        if (ended := endings(row["game"]))
    ]
    yield box("ul.past.stack", *rows) if rows else hint(_("No finished games yet."))


def _past_game(row: Event, began: Began, end: Ended, nick: str | None) -> Block:
    game, won = row["game"], row["won"]
    facts = join(" · ", [rules.title(row["rules"]), _("{count} players", count=row["players"])])
    label = box(
        "span",
        box("b", outcome(end)),
        won and box("span.result.won", _("won")),
        won is False and end.winner != Winner.DRAW and box("span.result", _("lost")),
        box("small", control("date", seconds=row["ended"]), " · ", facts),
        row["role"] and _chip(row["role"]),
    )
    body = control("page", of=[box("h3", outcome(end)), *_retold(game, began, end, nick)])
    return button(label, sheet=sheet(_("Game {game}", game=game), body, tall=True))
