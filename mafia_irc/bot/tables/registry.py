"""The names and seat keys that running games hold, across the server, and whose they are."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil

from twisted.internet.interfaces import IReactorTime

from mafia_irc.game.views import Views
from mafia_irc.ircd.interface import Person
from mafia_irc.limits import GAMES_PER_ADDRESS, SECONDS_PER_START, STARTS_AT_ONCE
from mafia_irc.limits.rates import KeyedRateLimiter
from mafia_irc.people.names import appearance, fold_name
from mafia_irc.store.journal import Identity
from mafia_irc.words.catalogue import _
from mafia_irc.words.refusals import Code, Denied
from mafia_irc.words.vocabulary import duration


def identity_of(person: Person) -> Identity:
    return Identity(person.session, person.account)


def is_recognised(person: Person, known: Identity) -> bool:
    """By session or account, and never by name."""
    return known.session == person.session or (
        known.account is not None and known.account == person.account
    )


@dataclass(eq=False, slots=True)
class Place:
    """A seat in a running game."""

    game: int
    room: str
    seat: int
    nick: str
    views: Views
    is_computer: bool  # from the deal
    key_hash: bytes | None
    holder: Identity
    origin: str | None = None  # the holder's address: unknown after a restart, until they are back

    @property
    def alive(self) -> bool:
        return self.seat in self.views.truth.alive

    @property
    def is_forfeit(self) -> bool:
        return self.seat in self.views.truth.kicked


class Registry:
    """A reserved name goes only to its seat's key or holder, so whoever has it is that player."""

    def __init__(self, clock: IReactorTime) -> None:
        self._by_name: dict[str, list[Place]] = {}  # the dead can be in a later game too
        self._by_key_hash: dict[bytes, Place] = {}
        self._by_game: dict[int, Sequence[Place]] = {}
        self._founders: dict[int, set[str]] = {}  # the addresses that each game is charged to
        self._games_of: Counter[str] = Counter()
        self._starts = KeyedRateLimiter(clock, STARTS_AT_ONCE, SECONDS_PER_START)

    def add(self, places: Sequence[Place]) -> None:
        """All the seats of one game."""
        game = places[0].game
        self._by_game[game] = places
        self._founders[game] = {place.origin for place in places if place.origin}
        self._games_of.update(self._founders[game])
        self._starts.prune()
        for origin in self._founders[game]:
            self._starts.spend(origin)
        for place in places:
            namesakes = self._by_name.setdefault(fold_name(place.nick), [])
            namesakes.append(place)
            namesakes.sort(key=lambda namesake: namesake.game)
            if place.key_hash:
                self._by_key_hash[place.key_hash] = place

    def remove(self, game: int) -> None:
        for origin in self._founders.pop(game):
            self._games_of[origin] -= 1
            if not self._games_of[origin]:
                del self._games_of[origin]
        for place in self._by_game.pop(game):
            name = fold_name(place.nick)
            self._by_name[name].remove(place)
            if not self._by_name[name]:
                del self._by_name[name]
            if place.key_hash:
                del self._by_key_hash[place.key_hash]

    def why_no_game(self, person: Person) -> Denied | None:
        """What keeps their address from beginning another."""
        if person.is_exempt:
            return None
        if self._games_of[person.origin] >= GAMES_PER_ADDRESS:
            text = _(
                "Your address has {count} games running, which is the most. Wait for one to end.",
                count=GAMES_PER_ADDRESS,
            )
        elif wait := self._starts.delay(person.origin):
            text = _(
                "Your address has begun too many games. Try again in {time}.",
                time=duration(ceil(wait)),
            )
        else:
            return None
        return Denied(Code.TOO_MANY_GAMES, text)

    def has_seat_of(self, account: int) -> bool:
        places = (place for game in self._by_game.values() for place in game)
        return any(place.holder.account == account for place in places)

    def is_reserved(self, nick: str) -> bool:
        return any(self._lookalikes(nick))

    def is_kept_from(self, person: Person, nick: str) -> bool:
        if fold_name(person.nick) == fold_name(nick):
            return False
        return not all(
            is_recognised(person, places[-1].holder) and not places[-1].is_forfeit
            for places in self._lookalikes(nick)
        )

    def places(self, nick: str) -> Sequence[Place]:
        """The oldest game's first."""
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

    def place(self, game: int, seat: int) -> Place | None:
        return self._by_game[game][seat] if game in self._by_game else None

    def _lookalikes(self, nick: str) -> Iterator[Sequence[Place]]:
        return filter(None, map(self._by_name.get, {fold_name(nick), appearance(nick)}))
