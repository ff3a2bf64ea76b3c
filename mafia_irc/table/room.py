"""What a room keeps from game to game, and through a restart: its people, owner and rules."""

import re
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace
from twisted.internet.interfaces import IReactorTime
from twisted.logger import Logger

from mafia_irc.game.keys import as_keys, lay
from mafia_irc.game.rule_sets import BUILT_IN
from mafia_irc.game.rules import Rules, Unplayable
from mafia_irc.game.terms import USUAL_LEVEL
from mafia_irc.people.names import fold_channel
from mafia_irc.people.player import Player
from mafia_irc.people.seat_keys import ALPHABET
from mafia_irc.store.accounts import Accounts
from mafia_irc.store.conduct.sanctions import SanctionRows
from mafia_irc.store.errors import StorageError
from mafia_irc.store.rooms import Rooms
from mafia_irc.table.outlet import Outlet
from mafia_irc.table.seating import Seat, Seating
from mafia_irc.words import reports
from mafia_irc.words.catalogue import LANGUAGES, Text
from mafia_irc.words.news import News
from mafia_irc.words.refusals import not_saved

LEAVERS_REMEMBERED = 8

_PREFIX, _LETTERS, _LENGTH = "#p-", ALPHABET.lower(), 12  # 60 bits
_PRIVATE_NAME = re.compile(f"({_PREFIX}[{_LETTERS}]{{{_LENGTH}}})(\\W*)")

log = Logger()


def new_private_name(rng: Random) -> str:
    return _PREFIX + "".join(rng.choices(_LETTERS, k=_LENGTH))


def private_name(name: str) -> str | None:
    """By its shape alone, so that a link which has expired never leads to a listed room.

    A link may have been pasted with the punctuation that followed it.
    """
    shape = _PRIVATE_NAME.fullmatch(fold_channel(name))
    return shape and shape[1]


@dataclass(frozen=True)
class RoomSettings:
    """What a host can set about rooms."""

    lobby: str = "#lobby"
    hosted: str = "#*"
    rules: str = "classic"
    rejoin_grace: float = 180
    idle_seat: float = 120
    rule_sets: Mapping[str, Rules] = field(default_factory=lambda: BUILT_IN)
    capacity: int = 100
    keep_talk: float = 7 * 86_400


class RoomRules(msgspec.Struct, frozen=True):
    """A rule set by its name, so that it follows the settings, and the keys laid over it."""

    set: str | None = None  # None is the server's default
    changes: Mapping[str, Any] = {}

    def base(self, settings: RoomSettings) -> Rules:
        return settings.rule_sets.get(self.set or "") or settings.rule_sets[settings.rules]

    def amended_to(self, rules: Rules, settings: RoomSettings) -> "RoomRules":
        usual = as_keys(self.base(settings))
        changes = {key: value for key, value in as_keys(rules).items() if usual.get(key) != value}
        return RoomRules(self.set, changes)


class Webhook(msgspec.Struct, frozen=True):
    """Where a room's public news goes. The address is a secret."""

    url: str
    language: str
    giver: int

    def __repr__(self) -> str:
        return "Webhook(…)"


class RoomState(msgspec.Struct, frozen=True, omit_defaults=True):
    """What is stored."""

    rules: RoomRules = RoomRules()
    stand_in_rules: RoomRules | None = None
    """Those of someone who hosts for the owner, which last until the owner is back."""
    owners_setup: tuple[tuple[str, ...], Mapping[str, Any]] | None = None
    """The computers and the modes as they were before such a host changed either."""
    owner: int | None = None
    first_game: int = 0
    """Earlier games under its name were another room's."""
    modes: Mapping[str, Any] = {}
    computers: tuple[str, ...] = ()
    webhook: Webhook | None = None
    level: str = USUAL_LEVEL
    role: str | None = None
    """What is dealt to someone who is alone in it."""
    seats: tuple[tuple[int, bool, frozenset[str]], ...] = ()
    kept: tuple[tuple[int, bool, tuple[str, ...]], ...] = ()
    """A slow room's seats until its game begins: whose, whether ready, and from what addresses."""


class Room:
    def __init__(
        self,
        outlet: Outlet,
        store: Rooms,
        clock: IReactorTime,
        settings: RoomSettings,
        stored: tuple[str, int | None] | None,
        *,
        is_lobby: bool,
        next_game: int,
    ) -> None:
        self.outlet, self._store = outlet, store
        self.name, self.folded = outlet.name, fold_channel(outlet.name)
        self.is_lobby, self.is_private = is_lobby, private_name(self.name) == self.folded
        self.seating = Seating(outlet, clock)
        self.reconfigure(settings)
        self.lately_left: deque[str] = deque(maxlen=LEAVERS_REMEMBERED)  # given up names too
        self._laid: tuple[RoomRules, Rules, Rules] | None = None
        self._stored = _read(stored[0]) if stored else None
        owner = stored[1] if stored else None
        self.is_new = self._stored is None
        self.is_kept = owner is not None
        """It is a private room that lasts while it is empty."""
        state = self._stored or RoomState(first_game=0 if self.is_private else next_game)
        self.state = replace(state, owner=owner or state.owner)
        outlet.restore(state.modes, is_private=self.is_private)
        for holder, is_heir, authored in state.seats:
            seat = self.seating.expected[holder] = self.seating.new_seat(holder)
            seat.is_heir, seat.authored = is_heir, authored
        for holder, is_ready, addresses in state.kept if self.keeps_seats else ():
            seat = self.seating.expected[holder]
            seat.is_ready, seat.addresses = is_ready, addresses

    def reconfigure(self, settings: RoomSettings) -> None:
        self.settings = settings

    @property
    def keeps_seats(self) -> bool:
        """For those who leave it between games."""
        return self.rules.is_slow and (self.is_kept or not self.is_private)

    def absentee(self, seat: Seat) -> Player | None:
        """What stands for its holder while they are away, if they have an account and no ban."""
        account = Accounts(self._store.database).get(seat.holder)
        if not account or SanctionRows(self._store.database).bans(account.id):
            return None
        player = Player(LANGUAGES[0], account.nick, account.id)
        player.has_account = player.is_stored = True
        player.addresses = seat.addresses
        return player

    @property
    def owner(self) -> Player | None:
        """If they are in it."""
        return self.seating.find(self.state.owner) if self.state.owner else None

    @property
    def chosen_rules(self) -> RoomRules:
        return self.state.stand_in_rules or self.state.rules

    @property
    def rules(self) -> Rules:
        chosen = self.chosen_rules
        base = chosen.base(self.settings)
        if not chosen.changes:
            return base
        if not (self._laid and self._laid[0] is chosen and self._laid[1] is base):
            try:
                self._laid = chosen, base, lay(base, chosen.changes)
            except Unplayable:  # the set has changed under them, or one that they needed lapsed
                self._laid = chosen, base, base
        return self._laid[2]

    def appointed(self) -> list[Player]:
        """The owner, while in the room; then whoever was handed the hosting, while seated."""
        heirs = (self.seating.find(seat.holder) for seat in self.seating.seats if seat.is_heir)
        return [host for host in (self.owner, *heirs) if host]

    def line_of_hosts(self) -> list[Player]:
        """The host, and then each who would stand in, by seniority.

        A slow room may have only guests, who wait for seats.
        """
        return list(
            dict.fromkeys([*self.appointed(), *(self.seating.people or self.seating.waiting)])
        )

    def rules_event(self, text: Text, rules: Rules, author: Player | None = None) -> News:
        event = reports.rules_event(text, rules, self.settings.rule_sets).event
        more = {"changed": list(self.chosen_rules.changes), "nick": author and author.nick}
        return News(text, {**(event or {}), **more})

    def say(self, what: News) -> None:
        self.outlet.say(self.seating.present, what)

    # Storage

    def change(self, **changes: Any) -> None:
        """Store it with these fields of `RoomState`, or raise `Denied` and change nothing."""
        state = replace(self._snapshot(), **changes)
        try:
            self._store.save(*self._row(state))
        except StorageError as error:
            log.error("A room could not be saved: {error}", error=str(error))
            raise not_saved() from None
        self.state = self._stored = state
        self.outlet.wait_for_disk(self.seating.present)

    def set_up(self, author: Player, **changes: Any) -> None:
        """As `change`, for its computers or its modes. A stand-in's are taken back later."""
        state = self.state
        if state.owner not in (None, author.id) and not (state.owners_setup or author.is_operator):
            changes["owners_setup"] = state.computers, state.modes
        self.change(**changes)

    def note(self, *, is_used: bool = False, **changes: Any) -> None:
        """Store what has followed from other things. `is_used` is for a game, and for its end."""
        self.state = replace(self.state, **changes) if changes else self.state
        if self._stored is None:
            can_come_back = is_used or any(person.can_come_back for person in self.seating.present)
            if not (can_come_back and (self.outlet.modes or self.state.owner or self.keeps_seats)):
                return
        state = self._snapshot()
        if state != self._stored or (is_used and self.is_kept):
            self._store.note(*self._row(state))
            self.state = self._stored = state

    def _snapshot(self) -> RoomState:
        seating = self.seating
        seats = sorted([*seating.seats, *seating.expected.values()], key=lambda seat: seat.rank)
        computers = tuple(seating.holder_of(seat).nick for seat in seating.computers)
        kept = (seat for seat in seats if self.keeps_seats and not (seat.is_computer or seat.views))
        return replace(
            self.state,
            kept=tuple((seat.holder, seat.is_ready, seat.addresses) for seat in kept),
            modes=self.outlet.modes,
            computers=computers if seating.people or computers else self.state.computers,
            seats=tuple((s.holder, s.is_heir, s.authored) for s in seats if not s.is_computer),
        )

    def _row(self, state: RoomState) -> tuple[str, str, int | None]:
        return (
            self.folded,
            msgspec.json.encode(state).decode(),
            state.owner if self.is_kept else None,
        )


def _read(stored: str) -> RoomState:
    try:
        return msgspec.json.decode(stored, type=RoomState)
    except msgspec.MsgspecError:
        log.error("What was stored of a room is unreadable, so it starts afresh")
        return RoomState()
