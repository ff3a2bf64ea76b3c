"""Who sits at a table, and what each can do about it."""

from collections.abc import Collection
from typing import Protocol

from mafia_irc.bot.tables.match import Match
from mafia_irc.bot.tables.seating import Seating
from mafia_irc.bot.text import reports
from mafia_irc.bot.text.catalogue import Text, _, listing, sentences
from mafia_irc.bot.text.vocabulary import aside
from mafia_irc.bot.text.voice import News, news
from mafia_irc.game.rules import MIN_SEATS, Rules
from mafia_irc.ircd.interface import Channel, Person


class Scene(Protocol):
    """What can be seen of a table."""

    room: Channel
    seating: Seating
    match: Match | None

    @property
    def people(self) -> Collection[Person]: ...

    @property
    def rules(self) -> Rules: ...


def room_event(table: Scene, text: Text) -> News:
    if table.match:
        began = table.match.began
        rows = [(nick, True, n in began.computers) for n, nick in enumerate(began.names)]
        spectators = sum(table.match.seat_of(person) is None for person in table.people)
    else:
        rows = [(seat.person.nick, seat.ready, seat.computer) for seat in table.seating.seats]
        spectators = len(table.people) - len(table.seating.people)
    return news(
        text,
        "room",
        room=table.room.name,
        host=next((nick for nick, _ready, computer in rows if not computer), None),
        rules=table.rules.name,
        seats=[dict(zip(("nick", "ready", "computer"), row, strict=True)) for row in rows],
        spectators=spectators,
    )


def who_sits(table: Scene) -> Text:
    if table.match:
        return reports.roll_call(table.match.views.of(None), table.match.away)
    if not table.seating.seats:
        return _("Nobody is seated.")
    players = listing(
        aside(
            f"{number} {seat.person.nick}",
            _("host") if seat.person is table.seating.host else None,
            _("computer") if seat.computer else _("ready") if seat.ready else None,
        )
        for number, seat in enumerate(table.seating.seats, 1)
    )
    return _("Players: {players}.", players=players)


def progress(table: Scene) -> Text:
    seated, ready = len(table.seating.seats), table.seating.ready
    text = _("{ready} of {seated} ready.", ready=ready, seated=seated)
    if seated < MIN_SEATS:
        return sentences(text, _("A game needs {count} more.", count=MIN_SEATS - seated))
    if MIN_SEATS <= ready < seated:
        return sentences(text, _("!start begins without the rest."))
    return text


def where(table: Scene) -> Text:
    return _("This is {room}, with {rules} rules.", room=table.room.name, rules=table.rules.name)


def standing(table: Scene, person: Person) -> Text:
    """What they are here, and what they can do about it."""
    spectator = _("You are a spectator.")
    elsewhere = _("!play finds you a table with a free seat.")
    if table.match:
        if table.match.seat_of(person) is not None:
            return _("You have your seat back.")
        way_in = _("If you were playing here, type !rejoin KEY. To talk in #dead, type !watch.")
        return sentences(spectator, way_in, elsewhere)
    if not (seat := table.seating.seat_of(person)):
        queued = person in table.seating.waiting
        seat_here = _("You are in line for a seat.") if queued else _("!join asks for a seat.")
        return sentences(spectator, seat_here, elsewhere)
    alone = person is table.seating.host and len(table.seating.seats) < MIN_SEATS
    return sentences(
        where(table),
        _("You are ready.") if seat.ready else _("Type !ready when you want to play."),
        _("Too few friends? !fill seats computer players.") if alone else None,
    )
