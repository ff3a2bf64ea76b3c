"""Who sits at a table, and what each can do about it."""

from collections.abc import Collection
from itertools import islice
from typing import Protocol

from mafia_irc.bot.tables.match import Match
from mafia_irc.bot.tables.seating import Seating
from mafia_irc.game.rules import Rules
from mafia_irc.ircd.interface import Channel, Person
from mafia_irc.words import reports
from mafia_irc.words.catalogue import Text, _, listing, sentences
from mafia_irc.words.news import News, news
from mafia_irc.words.vocabulary import aside

WATCHERS_NAMED = 32


class Scene(Protocol):
    """What can be seen of a table."""

    room: Channel
    is_private: bool
    seating: Seating
    match: Match | None

    @property
    def people(self) -> Collection[Person]: ...

    @property
    def rules(self) -> Rules: ...

    @property
    def host_name(self) -> str | None: ...


def room_event(table: Scene, text: Text) -> News:
    if match := table.match:
        computers, is_attending = match.state.computers, match.audience.is_attending
        rows = [
            (p.nick, True, p.seat in computers, not (p.is_computer or is_attending(p.seat)))
            for p in match.places
        ]
        seated = len(match.audience.seated)
    else:
        rows = [(s.person.nick, s.ready, s.computer, s.person.is_away) for s in table.seating.seats]
        seated = len(table.seating.people)
    return news(
        text,
        "room",
        room=table.room.name,
        private=table.is_private,
        host=table.host_name,
        rules=table.rules.name,
        fewest=table.rules.fewest,
        seats=[dict(zip(("nick", "ready", "computer", "away"), row, strict=True)) for row in rows],
        spectators=len(table.people) - seated,
        watching=watchers(table),
    )


def watchers(table: Scene) -> list[str]:
    """The names of the spectators who came first."""
    seated = {*(table.match.audience.seated if table.match else table.seating.people)}
    return [*islice((who.nick for who in table.people if who not in seated), WATCHERS_NAMED)]


def seat_names(table: Scene) -> list[str]:
    if table.match:
        return [place.nick for place in table.match.places]
    return [seat.person.nick for seat in table.seating.seats]


def who_sits(table: Scene) -> Text:
    if table.match:
        return reports.roll_call(table.match.views.of(None), table.match.away)
    if not table.seating.seats:
        return _("Nobody is seated.")
    host = table.host_name
    players = listing(
        aside(
            f"{number} {seat.person.nick}",
            _("host") if seat.person.nick == host else None,
            _("computer") if seat.computer else _("ready") if seat.ready else None,
            _("away") if seat.person.is_away else None,
        )
        for number, seat in enumerate(table.seating.seats, 1)
    )
    return sentences(
        _("Players: {players}.", players=players),
        None if not host or host in seat_names(table) else _("{nick} is the host.", nick=host),
    )


def progress(table: Scene) -> Text:
    seated, ready, fewest = len(table.seating.seats), table.seating.ready, table.rules.fewest
    text = _("{ready} of {seated} ready.", ready=ready, seated=seated)
    if seated < fewest:
        return sentences(text, _("A game needs {count} more.", count=fewest - seated))
    if fewest <= ready < seated:
        by_host = _("The host's !start begins without the rest.")
        return sentences(
            text, by_host if table.is_private else _("!start begins without the rest.")
        )
    return text


def where(table: Scene) -> Text:
    text = _("This is {room}, with {rules} rules.", room=table.room.name, rules=table.rules.name)
    invitation = _("It is private: friends type /join {room} to come in.", room=table.room.name)
    return sentences(text, invitation if table.is_private else None)


def standing(table: Scene, person: Person) -> Text:
    """What they are here, and what they can do about it."""
    spectator = _("You are a spectator.")
    elsewhere = _("!play finds you a table with a free seat.")
    if table.match:
        dealt = table.match.seat_of(person)
        if dealt in table.match.state.alive:
            return _("You have your seat back.")
        if dealt is not None:
            return _("You can read the room, and talk in #dead.")
        way_in = _("If you were playing here, type !rejoin KEY. To talk in #dead, type !watch.")
        return sentences(spectator, way_in, elsewhere)
    if not (seat := table.seating.seat_of(person)):
        queued = table.seating.is_waiting(person)
        seat_here = _("You are in line for a seat.") if queued else _("!join asks for a seat.")
        return sentences(spectator, seat_here, elsewhere)
    alone = person.nick == table.host_name and len(table.seating.seats) < table.rules.fewest
    return sentences(
        where(table),
        _("You are ready.") if seat.ready else _("Type !ready when you want to play."),
        _("Too few friends? !fill seats computer players.") if alone else None,
    )
