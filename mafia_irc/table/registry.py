"""The seats of every running game, by holder, name and key, and how many games an address has."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from math import ceil

from twisted.internet.interfaces import IReactorTime

from mafia_irc.limits import (
    GAMES_PER_ADDRESS,
    SECONDS_PER_START,
    SLOW_SEATS,
    STARTS_AT_ONCE,
)
from mafia_irc.limits.health import Health
from mafia_irc.limits.rates import KeyedRateLimiter
from mafia_irc.people.names import appearance, fold_name
from mafia_irc.people.player import Player
from mafia_irc.table.seating import Seat
from mafia_irc.words import absences
from mafia_irc.words.catalogue import _
from mafia_irc.words.refusals import Code, Denied
from mafia_irc.words.vocabulary import duration


class Registry:
    """The dead can be in a later game too, so a name or a player can have several seats."""

    def __init__(
        self, clock: IReactorTime, health: Health, waits_in: Callable[[int], list[str]]
    ) -> None:
        self._health = health
        self.waits_in = waits_in
        """The slow rooms, by folded name, that keep a seat for a player until their game begins."""
        self._seats: dict[int | str, list[Seat]] = {}  # by holder, by who was dealt in, by name
        self._by_key: dict[bytes, Seat] = {}
        self._keys: dict[Seat, list[bytes]] = {}
        self._founders: dict[int, Collection[str]] = {}  # the addresses charged with each game
        health.games = self.games
        self._games_of: Counter[str] = Counter()
        self._starts = KeyedRateLimiter(clock, STARTS_AT_ONCE, SECONDS_PER_START)

    @property
    def games(self) -> Collection[int]:
        return self._founders.keys()

    def add(self, game: int, seats: Sequence[Seat], origins: Collection[str]) -> None:
        self._founders[game] = origins
        self._games_of.update(origins)
        for origin in origins:
            self._starts.spend(origin)
        for seat in seats:
            self._list(seat)

    def remove(self, game: int, seats: Sequence[Seat]) -> None:
        for origin in self._founders.pop(game):
            self._games_of[origin] -= 1
            if not self._games_of[origin]:
                del self._games_of[origin]
        for seat in seats:
            self._unlist(seat)
            self.void_keys(seat)

    def give(self, seat: Seat, holder: int) -> None:
        self._unlist(seat)
        seat.holder = holder
        self._list(seat)

    def substitute(self, seat: Seat, player: int, name: str) -> None:
        self._unlist(seat)
        self.void_keys(seat)
        seat.holder, seat.dealt_to, seat.name = player, player, name
        self._list(seat)

    def prune(self) -> None:
        self._starts.prune()

    # Players

    def seats_of(self, player: int) -> Sequence[Seat]:
        """Those that they hold or were dealt, the oldest game's first."""
        return self._seats.get(player, ())

    def held_by(self, player: int) -> list[Seat]:
        return [seat for seat in self.seats_of(player) if seat.holder == player]

    def living(self, player: int) -> Seat | None:
        """In a live game, which keeps them from everything else."""
        for seat in self._seats.get(player, ()):
            if seat.holder == player and seat.is_binding:
                return seat
        return None

    def slow_seats(self, player: int) -> list[Seat]:
        """Those in which they are alive."""
        seats = self._seats.get(player, ())
        return [seat for seat in seats if seat.holder == player and seat.is_slow and seat.is_alive]

    def why_no_game(self, person: Player) -> Denied | None:
        """What keeps the server, or their address, from beginning another."""
        if self._health.is_overloaded:
            self._health.games_turned_away += 1
            text = _("The server is too busy to begin another game. Try again in a minute.")
            return Denied(Code.BUSY, text)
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

    def why_no_slow_seat(self, person: Player, room: str = "") -> Denied | None:
        """Any that they have in that room is not counted."""
        if not person.has_account:
            return Denied(Code.NEEDS_ACCOUNT, absences.NEEDS_ACCOUNT)
        rooms = {*self.waits_in(person.id), *(seat.room for seat in self.slow_seats(person.id))}
        if len(rooms - {room}) >= SLOW_SEATS:
            text = _("You have {count} slow seats, which is the most.", count=SLOW_SEATS)
            return Denied(Code.TOO_MANY_GAMES, text, _("!mine lists them."))
        return None

    # Names

    def named(self, nick: str) -> Sequence[Seat]:
        return self._seats.get(fold_name(nick), ())

    def latest_named(self, nick: str) -> Seat | None:
        return next(reversed(self._seats.get(fold_name(nick), ())), None)

    def living_named(self, nick: str) -> Seat | None:
        """In a live game."""
        return next((seat for seat in self.named(nick) if seat.is_binding), None)

    def is_reserved(self, nick: str) -> bool:
        return any(self._lookalikes(nick))

    def is_kept_from(self, person: Player, nick: str) -> bool:
        """A seat's name goes only to whoever holds it. A slow game keeps nobody from their own."""
        if fold_name(person.nick) == fold_name(nick):
            return False
        return any(
            seat.holder != person.id and not (seat.is_slow and seat.dealt_to == person.id)
            for *_earlier, seat in self._lookalikes(nick)
        )

    # Keys

    @property
    def has_keys(self) -> bool:
        return bool(self._by_key)

    def opened_by(self, key_hash: bytes) -> Seat | None:
        return self._by_key.get(key_hash)

    def add_key(self, seat: Seat, key_hash: bytes) -> None:
        self._by_key[key_hash] = seat
        self._keys.setdefault(seat, []).append(key_hash)

    def void_keys(self, seat: Seat) -> None:
        seat.key = None
        for key_hash in self._keys.pop(seat, ()):
            self._by_key.pop(key_hash, None)

    def _lookalikes(self, nick: str) -> Iterator[Sequence[Seat]]:
        return filter(None, map(self._seats.get, {fold_name(nick), appearance(nick)}))

    def _list(self, seat: Seat) -> None:
        for index in _indexes(seat):
            seats = self._seats.setdefault(index, [])
            seats.append(seat)
            seats.sort(key=lambda other: other.game)

    def _unlist(self, seat: Seat) -> None:
        for index in _indexes(seat):
            self._seats[index].remove(seat)
            if not self._seats[index]:
                del self._seats[index]


def _indexes(seat: Seat) -> set[int | str]:
    return {fold_name(seat.name), *filter(None, (seat.holder, seat.dealt_to))}
