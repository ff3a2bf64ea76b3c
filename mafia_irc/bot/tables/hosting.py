"""Who runs a table, and the rules that they have chosen for it."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from mafia_irc.bot.settings import RoomSettings
from mafia_irc.bot.tables.registry import identity_of, is_recognised
from mafia_irc.game.keys import as_keys, lay
from mafia_irc.game.rules import Rules, Unplayable
from mafia_irc.ircd.interface import Person
from mafia_irc.store.journal import Identity


class Hosting:
    """The owner, while in the room; else whoever was handed it, while seated; else by seniority."""

    def __init__(self, owner: Identity | None) -> None:
        self.owner = owner
        self._owner_here: Person | None = None
        self._heir: str | None = None  # a session

    def line(self, seated: Sequence[Person]) -> list[Person]:
        """The host, and then each who would stand in."""
        return list(dict.fromkeys([*self.appointed(seated), *seated]))

    def appointed(self, seated: Sequence[Person]) -> list[Person]:
        heirs = [person for person in seated if person.session == self._heir]
        return [self._owner_here, *heirs] if self._owner_here else heirs

    def is_owner(self, person: Person) -> bool:
        return self.owner is not None and is_recognised(person, self.owner)

    def notice(self, person: Person) -> None:
        """They have come in, or their account has changed."""
        if self.owner and self.is_owner(person):
            self.owner = Identity(person.session, person.account or self.owner.account)
            self._owner_here = person
        elif person is self._owner_here:
            self._owner_here = None

    def see_off(self, person: Person) -> None:
        if person is self._owner_here:
            self._owner_here = None

    def hand_over(self, giver: Person, taker: Person) -> None:
        """Only its owner can give a room away."""
        if giver is self._owner_here:
            self.owner, self._owner_here, self._heir = identity_of(taker), taker, None
        else:
            self._heir = taker.session

    def follow_seat(self, old_session: str | None, person: Person) -> None:
        """A seat key carries hosting with it, but never a room."""
        if self._heir is not None and self._heir == old_session:
            self._heir = person.session

    def lapse(self, seated: Sequence[Person]) -> None:
        if all(person.session != self._heir for person in seated):
            self._heir = None


class _Change(NamedTuple):
    value: object
    author: str | None  # a session


class RoomRules:
    """A rule set by its name, so that it follows the settings, and the keys laid over it."""

    def __init__(self, name: str | None = None, changes: Mapping[str, object] | None = None):
        self.name = name  # None is the server's default
        self._changes = {key: _Change(value, None) for key, value in (changes or {}).items()}
        self._laid: tuple[Rules, Rules] | None = None  # the set, and what the changes make of it

    @property
    def changes(self) -> dict[str, object]:
        return {key: change.value for key, change in self._changes.items()}

    def under(self, settings: RoomSettings) -> Rules:
        base = self._base(settings)
        if not self._changes:
            return base
        if self._laid is None or self._laid[0] is not base:
            try:
                self._laid = base, lay(base, self.changes)
            except Unplayable:  # the set has changed under them, or one that they needed lapsed
                self._replace({})
                return base
        return self._laid[1]

    def choose(self, name: str) -> None:
        self.name = name
        self._replace({})

    def amend(self, rules: Rules, author: Person, settings: RoomSettings) -> None:
        usual, before = as_keys(self._base(settings)), self.changes
        self._replace(
            {
                key: self._changes[key]
                if before.get(key) == value
                else _Change(value, author.session)
                for key, value in as_keys(rules).items()
                if usual.get(key) != value
            }
        )

    def follow_seat(self, old_session: str | None, person: Person) -> None:
        for key, change in self._changes.items():
            if change.author == old_session:
                self._changes[key] = _Change(change.value, person.session)

    def lapse(self, hosts: Collection[Person]) -> None:
        """Drop what was set by anyone but these."""
        sessions = {host.session for host in hosts}
        kept = {key: change for key, change in self._changes.items() if change.author in sessions}
        if len(kept) < len(self._changes):
            self._replace(kept)

    def _base(self, settings: RoomSettings) -> Rules:
        return settings.rule_sets.get(self.name or "") or settings.rule_sets[settings.rules]

    def _replace(self, changes: dict[str, _Change]) -> None:
        self._changes, self._laid = changes, None
