"""The names and seat keys that running games hold, across the server."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from mafia_irc.ircd.names import appearance, fold

if TYPE_CHECKING:
    from mafia_irc.bot.tables.match import Match


class Place(NamedTuple):
    match: Match
    seat: int

    @property
    def nick(self) -> str:
        return self.match.state.names[self.seat]

    @property
    def alive(self) -> bool:
        return self.seat in self.match.state.alive


class Registry:
    """Only a key gives a reserved name to someone new, so whoever has the name is that player."""

    def __init__(self) -> None:
        self._by_name: dict[str, list[Place]] = {}  # the dead can be in a later game too
        self._by_key_hash: dict[bytes, Place] = {}

    def add(self, match: Match) -> None:
        for name, place in _places(match):
            self._by_name.setdefault(name, []).append(place)
        for seat, key_hash in match.key_hashes.items():
            self._by_key_hash[key_hash] = Place(match, seat)

    def remove(self, match: Match) -> None:
        for name, place in _places(match):
            self._by_name[name].remove(place)
            if not self._by_name[name]:
                del self._by_name[name]
        for key_hash in match.key_hashes.values():
            del self._by_key_hash[key_hash]

    def is_reserved(self, nick: str) -> bool:
        return fold(nick) in self._by_name or appearance(nick) in self._by_name

    def places(self, nick: str) -> Sequence[Place]:
        return self._by_name.get(fold(nick), ())

    def living(self, nick: str) -> Place | None:
        for place in self.places(nick):
            if place.alive:
                return place
        return None

    def opened_by(self, key_hash: bytes) -> Place | None:
        return self._by_key_hash.get(key_hash)


def _places(match: Match) -> Iterator[tuple[str, Place]]:
    for seat, name in enumerate(match.folded_names):
        yield name, Place(match, seat)
