"""The making of a match: from a fresh deal, or from the journal."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from twisted.logger import Logger

from mafia_irc.bot.tables import keys
from mafia_irc.bot.tables.private_rooms import is_private
from mafia_irc.bot.tables.registry import Place, identity_of
from mafia_irc.bot.tables.seating import Seat
from mafia_irc.bot.tables.services import Services
from mafia_irc.game import engine
from mafia_irc.game.events import Began, Event
from mafia_irc.game.rules import Rules
from mafia_irc.game.views import Views
from mafia_irc.ircd.interface import Channel
from mafia_irc.store.database import StorageError
from mafia_irc.store.journal import Identity, Privacy

log = Logger()


class Deal(NamedTuple):
    """A stored game that no match is running yet."""

    places: Sequence[Place]
    events: Sequence[Event]
    keys: Mapping[int, str]  # only their hashes are stored


def deal(services: Services, room: Channel, seats: Sequence[Seat], rules: Rules) -> Deal:
    """Raises `StorageError`."""
    people = {number: seat.person for number, seat in enumerate(seats) if not seat.computer}
    computers = [number for number in range(len(seats)) if number not in people]
    events = engine.deal([seat.person.nick for seat in seats], rules, services.rng, computers)
    seat_keys = {number: keys.new_key(services.rng) for number in people}
    hashes = {number: keys.key_hash(key) for number, key in seat_keys.items()}
    holders = {number: identity_of(person) for number, person in people.items()}
    game = services.journal.begin(room.name, hashes, events, holders, _privacy(room))
    log.info("Game {game} begins, with {count} players", game=game, count=len(seats))
    places = _places(game, room.name, events, hashes, holders)
    for number, person in people.items():
        places[number].origin = person.origin
    with suppress(StorageError):  # only a comfort, so no reason to refuse the game
        services.journal.note_languages(game, {n: person.language for n, person in people.items()})
    return Deal(places, events, seat_keys)


def reread(services: Services, game: int, room: str) -> Deal:
    """Raises `StorageError`."""
    journal = services.journal
    events = journal.events(game)
    places = _places(game, room, events, journal.key_hashes(game), journal.identities(game))
    return Deal(places, events, {})


def _places(
    game: int,
    room: str,
    events: Sequence[Event],
    hashes: Mapping[int, bytes],
    holders: Mapping[int, Identity],
) -> list[Place]:
    began, views = events[0], Views()
    assert isinstance(began, Began)
    if not began.names or not set(began.computers) <= set(range(len(began.names))):
        raise ValueError("no such seats")
    return [
        Place(
            *(game, room, seat, nick, views),
            is_computer=seat in began.computers,
            key_hash=hashes.get(seat),
            holder=holders.get(seat, Identity()),
        )
        for seat, nick in enumerate(began.names)
    ]


def _privacy(room: Channel) -> Privacy:
    if is_private(room.name):
        return Privacy.PRIVATE
    return Privacy.UNLISTED if room.is_secret or room.key else Privacy.OPEN
