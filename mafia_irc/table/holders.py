"""Who holds each seat of a running game, the keys that open it, and what each may read."""

from contextlib import suppress
from random import Random

from mafia_irc.limits import CONNECTIONS_PER_PLAYER
from mafia_irc.people import seat_keys
from mafia_irc.people.player import Player
from mafia_irc.store.conduct.ignores import Ignores
from mafia_irc.store.errors import StorageError
from mafia_irc.store.journal import Journal
from mafia_irc.store.logs import Selection
from mafia_irc.table.audience import Audience
from mafia_irc.table.log import SEATS, SPECTATORS_IN_DEAD, Log
from mafia_irc.table.outlet import Reading
from mafia_irc.table.registry import Registry
from mafia_irc.table.room import Room
from mafia_irc.table.seating import NOBODY, Seat
from mafia_irc.words import absences
from mafia_irc.words.refusals import Code, Denied, not_saved


class Holders:
    def __init__(
        self,
        room: Room,
        log: Log,
        audience: Audience,
        journal: Journal,
        registry: Registry,
        rng: Random,
    ) -> None:
        self._room, self._seats = room, room.seating.seats
        self._log, self._audience = log, audience
        self._journal, self._registry, self._rng = journal, registry, rng

    def give(self, seat: Seat, holder: int) -> None:
        """It still counts for whoever was dealt in. Raises `Denied`."""
        try:
            seen = self._log.reader(seat.holder).seen
            self._journal.set_holder(seat.game, seat.number, holder)
        except StorageError:
            raise not_saved() from None
        self._let_go(seat)
        self._log.admit(holder, 1 << seat.number, seen)
        self._registry.give(seat, holder)
        self._room.note()

    def forfeit(self, seat: Seat) -> None:
        self._let_go(seat)
        self._registry.give(seat, NOBODY)

    def substitute(self, seat: Seat, player: int, name: str) -> None:
        """It is stored already."""
        self._let_go(seat)
        self._log.admit(player, 1 << seat.number, seen=0)
        self._registry.substitute(seat, player, name)
        seat.addresses, seat.is_heir, seat.authored = (), False, frozenset()
        self._room.note()

    def why_no_substitute(self, person: Player) -> Denied | None:
        if self.is_insider(person):
            return Denied(Code.INSIDER, absences.INSIDER)
        return self._registry.why_no_slow_seat(person) if self._seats[0].is_slow else None

    def is_insider(self, person: Player) -> bool:
        """They may know more than one seat does."""
        own, has_deaths = set(person.addresses), not all(seat.is_alive for seat in self._seats)
        return any(
            person.id in (seat.holder, seat.dealt_to) or own.intersection(seat.addresses)
            for seat in self._seats
        ) or self._log.is_insider(person.id, person.addresses, by_watching=has_deaths)

    def involves(self, player: int) -> bool:
        """They play, have played, are watching, or have been in #dead."""
        return (
            any(player in (seat.holder, seat.dealt_to) for seat in self._seats)
            or self._room.seating.find(player) is not None
            or self._log.is_insider(player, (), by_watching=True)
        )

    def unread(self, player: int) -> int:
        """How many lines that they may read have come since they were last here."""
        reader, here = self._log.reader(player), self._room.seating.find(player)
        if here and not here.is_away:
            return 0
        ignored = Ignores(self._journal.database).of(player)
        wanted = Selection(after=reader.seen, but_from=ignored)
        latest, more = self._log.read(reader.spans, wanted, most=1)
        return len(latest) + more

    def lost_by(self, player: int) -> Seat | None:
        """The seat that they held, and that has gone to another or to a computer."""
        for span in reversed(self._log.reader(player).spans):
            if span.audience & SEATS:
                seat = self._seats[span.audience.bit_length() - 1]
                return None if seat.holder == player else seat
        return None

    def note_addresses(self, person: Player) -> None:
        """They have come, perhaps from somewhere new."""
        seat = self._room.seating.seat_of(person)
        if seat and not set(seat.addresses).issuperset(person.addresses):
            known = dict.fromkeys([*seat.addresses, *person.addresses])
            seat.addresses = tuple(known)[-CONNECTIONS_PER_PLAYER:]
            self._journal.note_addresses(seat.game, seat.number, seat.addresses)
        if person.addresses:
            self._audience.note_watcher(person)
            self._audience.bar_second_tabs()

    def key_of(self, seat: Seat) -> str | None:
        """Where none is known, a new one. The earlier ones stay good."""
        if seat.key is None:
            with suppress(StorageError):
                key = seat_keys.new_key(self._rng)
                self._journal.add_keys(seat.game, {seat.number: seat_keys.key_hash(key)})
                self._registry.add_key(seat, seat_keys.key_hash(key))
                seat.key = key
        return seat.key

    def reading(self, person: Player) -> Reading:
        spans, seat = self._log.reader(person.id).spans, self._room.seating.seat_of(person)
        game = [seat.name for seat in self._seats], self._seats[0].is_slow
        if seat:
            return Reading(self._log, spans, True, lambda: self.key_of(seat), *game)
        if self._audience.shares_an_address(person):
            spans = [span._replace(audience=span.audience & ~SPECTATORS_IN_DEAD) for span in spans]
        return Reading(self._log, spans, True, None, *game)

    def close(self) -> None:
        self._registry.remove(self._log.game, self._seats)

    def _let_go(self, seat: Seat) -> None:
        if seat.holder:
            self._log.note_insider(seat.holder, seat.addresses, had_seat=True)
        if self._log.reader(seat.holder).audience & SEATS:
            self._log.admit(seat.holder, 0)
