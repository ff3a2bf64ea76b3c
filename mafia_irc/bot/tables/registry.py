"""The names and seat keys that running games hold, across the server."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from mafia_irc.game.views import Views
from mafia_irc.ircd.names import appearance, fold_name


class Place(NamedTuple):
    """A seat in a running game."""

    game: int
    room: str
    seat: int
    nick: str
    key_hash: bytes | None  # a computer has no key
    views: Views

    @property
    def alive(self) -> bool:
        return self.seat in self.views.truth.alive


class Registry:
    """Only a key gives a reserved name to someone new, so whoever has the name is that player."""

    def __init__(self) -> None:
        self._by_name: dict[str, list[Place]] = {}  # the dead can be in a later game too
        self._by_key_hash: dict[bytes, Place] = {}

    def add(self, places: Iterable[Place]) -> None:
        for place in places:
            self._by_name.setdefault(fold_name(place.nick), []).append(place)
            if place.key_hash:
                self._by_key_hash[place.key_hash] = place

    def remove(self, places: Iterable[Place]) -> None:
        for place in places:
            name = fold_name(place.nick)
            self._by_name[name].remove(place)
            if not self._by_name[name]:
                del self._by_name[name]
            if place.key_hash:
                del self._by_key_hash[place.key_hash]

    def is_reserved(self, nick: str) -> bool:
        return fold_name(nick) in self._by_name or appearance(nick) in self._by_name

    def places(self, nick: str) -> Sequence[Place]:
        return self._by_name.get(fold_name(nick), ())

    def living(self, nick: str) -> Place | None:
        for place in self.places(nick):
            if place.alive:
                return place
        return None

    @property
    def has_keys(self) -> bool:
        return bool(self._by_key_hash)

    def opened_by(self, key_hash: bytes) -> Place | None:
        return self._by_key_hash.get(key_hash)
