"""What a lobby and a match have in common: a table is always the one or the other."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from itertools import islice, takewhile
from typing import NamedTuple

from mafia_irc.game.rules import Rules
from mafia_irc.people.player import Player
from mafia_irc.table.outlet import Asker
from mafia_irc.table.removals import Party, Petitions, name_of
from mafia_irc.table.room import Room
from mafia_irc.words.catalogue import Text, _, sentences
from mafia_irc.words.news import News, news

WATCHERS_NAMED = 32


class SeatShown(NamedTuple):
    nick: str
    ready: bool
    computer: bool
    away: bool
    program: bool


class Stage(ABC):
    def __init__(self, room: Room) -> None:
        self.room, self.seating = room, room.seating
        self.petitions = Petitions()

    @property
    @abstractmethod
    def rules(self) -> Rules: ...

    @property
    @abstractmethod
    def seats_shown(self) -> list[SeatShown]: ...

    @property
    @abstractmethod
    def host_name(self) -> str | None: ...

    @property
    @abstractmethod
    def voters(self) -> Collection[Party]:
        """Those whose requests count toward removing someone."""

    @abstractmethod
    def party_of(self, person: Player) -> Party: ...

    @abstractmethod
    def admit(self, person: Player) -> None:
        """They have come into the room. `welcome` follows, once they are caught up."""

    @abstractmethod
    def welcome(self, asker: Asker) -> None: ...

    @abstractmethod
    def dismiss(self, person: Player, *, on_purpose: bool) -> None:
        """They are out of the room."""

    @abstractmethod
    def went_away(self, person: Player) -> None: ...

    @abstractmethod
    def came_back(self, asker: Asker, *, was_away: bool, is_up_to_date: bool) -> None: ...

    @abstractmethod
    def replace(self, guest: Player, person: Player) -> None:
        """Someone has logged in, and keeps their place."""

    @abstractmethod
    def heard(self, person: Player) -> None: ...

    @abstractmethod
    def answered(self, person: Player) -> None:
        """A line of theirs has been obeyed, refused or relayed."""

    @abstractmethod
    def update(self, change: Text | None = None) -> None:
        """Do whatever follows from a change between games, and tell the room of it."""

    @abstractmethod
    def announce(self, what: News) -> None: ...

    @abstractmethod
    def report(self, asker: Asker) -> None: ...

    @abstractmethod
    def who_sits(self) -> Text: ...

    @abstractmethod
    def standing(self, person: Player) -> Text:
        """What they are here, and what they can do about it."""

    @abstractmethod
    def stop(self) -> None:
        """The server is stopping."""

    @property
    def hosts(self) -> list[Player]:
        """The host, and each next in line while those before are away or idle."""
        line = self.room.line_of_hosts()
        return line[: len([*takewhile(self.is_inattentive, line)]) + 1]

    @property
    def seat_names(self) -> list[str]:
        return [seat.nick for seat in self.seats_shown]

    @property
    def watchers(self) -> list[Player]:
        """The spectators who came first."""
        seated = {*self.seating.people}
        return [*islice((who for who in self.seating.present if who not in seated), WATCHERS_NAMED)]

    @property
    def parties(self) -> dict[str, Party]:
        """The seated and those spectators, by name."""
        seated = (s if s.views else self.seating.holder_of(s) for s in self.seating.seats)
        return {name_of(party): party for party in (*seated, *self.watchers)}

    def is_inattentive(self, person: Player) -> bool:
        return person.is_away

    def room_event(self, text: Text | None = None) -> News:
        return news(
            text or self.where(),
            "room",
            room=self.room.name,
            private=self.room.is_private,
            host=self.host_name,
            rules=self.rules.name,
            fewest=self.rules.fewest,
            seats=[seat._asdict() for seat in self.seats_shown],
            spectators=len(self.seating.present) - len(self.seating.people),
            watching=[watcher.nick for watcher in self.watchers],
        )

    def rules_event(self, text: Text, author: Player | None = None) -> News:
        return self.room.rules_event(text, self.rules, author)

    def where(self) -> Text:
        room = self.room
        text = _("This is {room}, with {rules} rules.", room=room.name, rules=self.rules.name)
        invitation = _("It is private: friends type /join {room} to come in.", room=room.name)
        elsewhere = room.state.webhook and _("Its public news also goes to a group's chat.")
        return sentences(text, invitation if room.is_kept else None, elsewhere)
