"""Who has been asked to go, and who is being kept out."""

from collections.abc import Callable, Collection, Iterable, Iterator
from math import ceil
from typing import NamedTuple

from mafia_irc.limits import OPEN_PETITIONS, REMOVAL_LASTS
from mafia_irc.people.names import appearance, fold_name
from mafia_irc.people.player import Player
from mafia_irc.store.errors import StorageError
from mafia_irc.store.rooms import Removal, Rooms
from mafia_irc.table.seating import Seat
from mafia_irc.words.catalogue import _
from mafia_irc.words.refusals import Code, Denied, not_saved
from mafia_irc.words.vocabulary import duration

FEWEST_TO_KICK = 2


class Removals:
    """By the room's folded name, so that they hold while it is empty too."""

    def __init__(self, store: Rooms) -> None:
        self._store = store
        self._clock = store.database.clock
        self._by_room: dict[str, list[Removal]] = {}
        for removal in store.removals():
            self._by_room.setdefault(removal.room, []).append(removal)

    def add(
        self, room: str, player: int, nick: str, cloak: str | None, by_operator: bool
    ) -> Removal:
        """This and `lift` raise `Denied` if they cannot be stored."""
        removal = Removal(room, player, nick, cloak, by_operator, self._clock() + REMOVAL_LASTS)
        try:
            self._store.add_removal(removal)
        except StorageError:
            raise not_saved() from None
        self._by_room[room] = [*(r for r in self.at(room) if r.player != player), removal]
        return removal

    def lift(self, removal: Removal) -> None:
        try:
            self._store.lift_removal(removal)
        except StorageError:
            raise not_saved() from None
        self._by_room[removal.room].remove(removal)

    def at(self, room: str) -> list[Removal]:
        return [removal for removal in self._by_room.get(room, ()) if removal.until > self._clock()]

    def everywhere(self) -> Iterator[Removal]:
        return (removal for room in self._by_room for removal in self.at(room))

    def keep_out(self, person: Player, room: str) -> Denied | None:
        """By who they are, by name, or by address."""
        names = fold_name(person.nick), appearance(person.nick)
        return self._refusal(
            removal
            for removal in self.at(room)
            if person.id == removal.player
            or person.cloak == removal.cloak
            or fold_name(removal.nick) in names
        )

    def keep_from_seat(self, name: str, room: str) -> Denied | None:
        """A player is kept from their own game only by their own removal."""
        return self._refusal(r for r in self.at(room) if fold_name(r.nick) == fold_name(name))

    def prune(self) -> None:
        self._by_room = {room: kept for room in self._by_room if (kept := self.at(room))}

    def _refusal(self, removals: Iterable[Removal]) -> Denied | None:
        if until := max((removal.until for removal in removals), default=0):
            time = duration(until - self._clock())
            text = _("You were removed from that room, and can come back in {time}.", time=time)
            return Denied(Code.KICKED, text)
        return None


Party = Player | Seat
"""Someone at a table. A game's players go by their seats, which outlast their connections."""


def name_of(party: Party) -> str:
    return party.name if isinstance(party, Seat) else party.nick


class Petition(NamedTuple):
    signers: set[Party]
    carry: Callable[[], None]


class Petitions:
    """Requests to remove someone. They lapse when a game starts or ends."""

    def __init__(self) -> None:
        self._open: dict[Party, Petition] = {}

    def __bool__(self) -> bool:
        return bool(self._open)

    def __iter__(self) -> Iterator[Party]:
        return iter(self._open)

    def has_signed(self, signer: Party, target: Party) -> bool:
        return target in self._open and signer in self._open[target].signers

    def sign(self, signer: Party, target: Party, carry: Callable[[], None]) -> None:
        self._open.setdefault(target, Petition(set(), carry)).signers.add(signer)
        if len(self._open) > OPEN_PETITIONS:
            del self._open[next(iter(self._open))]

    def tally(self, target: Party, voters: Collection[Party]) -> tuple[int, int]:
        """How many have asked, and how many it takes."""
        others = {*voters} - {target}
        needed = max(FEWEST_TO_KICK, ceil(len(others) * 2 / 3))
        return len(self._open[target].signers & others), needed

    def carry_one(self, voters: Collection[Party]) -> bool:
        """False if none has enough. One that lacked a name may have enough once a voter is gone.

        A name goes when its signer has no vote, and a request goes with its last name.
        """
        for petition in self._open.values():
            petition.signers.intersection_update(voters)
        self._open = {target: one for target, one in self._open.items() if one.signers}
        for target, petition in self._open.items():
            count, needed = self.tally(target, voters)
            if count >= needed:
                del self._open[target]
                petition.carry()
                return True
        return False

    def withdraw(self, target: Party) -> None:
        self._open.pop(target, None)

    def replace(self, old: Party, new: Party) -> None:
        self.withdraw(old)
        for signers, _carry in self._open.values():
            if old in signers:
                signers ^= {old, new}
