"""A command's declaration, and one use of it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cached_property
from typing import Any

from mafia_irc.bot.asker import Asker
from mafia_irc.bot.commands.player_names import find_player
from mafia_irc.game.moves import Move, Reason
from mafia_irc.game.state import State
from mafia_irc.game.terms import Phase
from mafia_irc.ircd.model import User
from mafia_irc.ircd.server import Server
from mafia_irc.table.hall import Hall
from mafia_irc.table.lobby import Lobby
from mafia_irc.table.match import Match
from mafia_irc.table.table import Table
from mafia_irc.words.catalogue import Text, _
from mafia_irc.words.news import News
from mafia_irc.words.reading.text import bare, did_you_mean, is_slip_for, nearest, tidy
from mafia_irc.words.refusals import (
    Code,
    Denied,
    away_from,
    explain,
    no_game,
    not_host,
)
from mafia_irc.words.vocabulary import aside

_COURTESIES = frozenset({"", "please", "pls", "plz", "now", "thanks", "요", "좀", "해줘", "주세요"})


class Who(IntEnum):
    ANYONE = auto()
    OPERATOR = auto()
    FREE = auto()  # not alive in a live game
    AT_A_TABLE = auto()
    FREE_AT_A_TABLE = auto()
    BETWEEN_GAMES = auto()
    HOST = auto()  # between games
    AT_A_GAME = auto()
    PLAYER = auto()  # dead or alive
    LIVING = auto()
    LIVING_EVEN_AWAY = auto()


AT_ANY_TIME = (Who.ANYONE, Who.AT_A_TABLE)


@dataclass(frozen=True, eq=False)
class Command:
    """`!help`, the `legal` event, the hints and the refusals all come from this declaration."""

    names: tuple[str, ...]
    run: "Run"
    usage: Text
    summary: Text
    who: Who = Who.ANYONE
    when: Collection[Phase] | None = None
    offered: Callable[["Request"], bool] | None = None
    """False when `run` would refuse it, whatever its arguments."""
    picks: Callable[["Request"], Collection[str]] | None = None
    """The names that it could be given now. With none, it is not offered."""
    final: Callable[["Request"], bool] | None = None
    """Whether a choice made now could not be changed."""
    secret: bool = False
    """Its arguments hold a password or a key."""
    admits: bool = False
    """It may be typed in place of a name."""
    irrevocable: bool = False
    """It cannot be undone, so it is obeyed only when it is plainly meant."""
    harmful: bool = False
    """It can kill or remove someone, so it is never suggested for a word that is only like it."""
    any_phase: bool = False
    """It means the same all through a game, so it cannot come too late in one."""
    cost: int = 0
    """With a cost it waits its turn, and each piece of its work counts as that many more lines."""

    @cached_property
    def arity(self) -> int:
        """How many words follow it in its usage."""
        return self.usage.render("en").count(" ")

    @cached_property
    def own_words_from(self) -> int | None:
        """How many arguments must come before the words that someone else will read, if any."""
        usage = self.usage.render("en").split()
        if usage[-1].strip("[]") not in ("TEXT", "REASON"):
            return None
        return sum(not word.startswith("[") for word in usage[1:-1])

    def could_take(self, arguments: str) -> bool:
        """False for a sentence that merely begins with its name, such as "no way"."""
        return self.arity > 0 or _COURTESIES.issuperset(map(bare, tidy(arguments).split()))


Run = Callable[["Request"], Iterator[None] | None]
"""A command that has a cost may be a generator, which yields between the pieces of its work."""


def command(*names: str, **declared: Any) -> Callable[[Run], Command]:
    """The keywords are `Command`'s fields."""
    return lambda run: Command(names, run, **declared)


def unknown_command(word: str, commands: Mapping[str, Command], lead: str) -> Denied:
    safe = [
        name
        for name, known in commands.items()
        if not (known.harmful or known.irrevocable) or is_slip_for(word, name)
    ]
    closest = nearest(word, safe, cutoff=0.7) or ["help"]
    return Denied(Code.UNKNOWN_COMMAND, _("There is no such command."), did_you_mean(lead, closest))


@dataclass
class Request:
    """`table`, `lobby`, `match`, `seat` and `view` raise `Denied` for someone who has none."""

    hall: Hall
    asker: Asker
    command: Command
    text: str
    commands: Mapping[str, Command]  # all of them, by each of their names
    called: str = ""  # the word that was typed for it

    @property
    def person(self) -> User:
        return self.asker.person

    @property
    def server(self) -> Server:
        return self.asker.voice.server

    @property
    def words(self) -> list[str]:
        return tidy(self.text).split()

    @property
    def table_if_any(self) -> Table | None:
        if table := self.hall.table_of.get(self.person):
            return table
        seat = self.hall.registry.living(self.person.id)
        return self.hall.tables[seat.room] if seat else None

    @property
    def table(self) -> Table:
        if table := self.table_if_any:
            return table
        raise Denied(Code.NO_ROOM, _("You are not in a room. Type !play, or /join #anything."))

    @property
    def lobby(self) -> Lobby:
        if lobby := self.table.lobby:
            return lobby
        raise Denied(
            Code.GAME_RUNNING, _("A game is running here. Wait for it to end, or type !play.")
        )

    @property
    def match(self) -> Match:
        if match := self.table.match:
            return match
        raise no_game()

    @property
    def view(self) -> State:
        return self.match.views.of(self.match.seat_of(self.person))

    @property
    def seat(self) -> int:
        seat = self.match.seat_of(self.person)
        if seat is None:
            raise explain(Reason.NOT_ALIVE, self.view, seat)
        return seat

    def answer(self, what: News | Text) -> None:
        self.asker.answer(what)

    def play(self, move: Move) -> None:
        self.match.play(move, self.asker)

    def misuse(self) -> Denied:
        how = aside(self.command.usage, self.command.summary)
        return Denied(Code.BAD_ARGUMENT, _("Type it like this: {usage}", usage=how))

    def player(self, position: int = 0) -> int:
        if position >= len(self.words):
            raise self.misuse()
        state = self.match.views.of(None)
        own_seat = self.match.seat_of(self.person)
        return find_player(self.words[position:], state.names, state.alive, own_seat)

    def names(self, seats: Iterable[int]) -> list[str]:
        names = self.match.views.of(None).names
        return [names[seat] for seat in seats]

    def could(self, move: Move) -> bool:
        """Whether it would be allowed: no more than they would learn by trying."""
        return self.match.allows(move)

    def usable(self) -> list[Command]:
        """The commands that would not be refused now."""
        return [command for command, _picks in self.offers(dict.fromkeys(self.commands.values()))]

    def offers(self, among: Iterable[Command]) -> Iterator[tuple[Command, Collection[str] | None]]:
        """Those of them that would not be, each with the names that it could be given, if any."""
        admits: dict[Who, bool] = {}
        for command in among:
            if command.who not in admits:
                admits[command.who] = _passes(self.require, command.who)
            if (
                admits[command.who]
                and (command.when is None or self.match.state.phase in command.when)
                and (command.offered is None or command.offered(self))
            ):
                picks = command.picks(self) if command.picks else None
                if picks is None or picks:
                    yield command, picks

    def check(self, command: Command) -> None:
        """Raise `Denied` unless this person may use the command now."""
        self.require(command.who)
        if command.when is not None and self.match.state.phase not in command.when:
            raise explain(Reason.WRONG_PHASE, self.view, self.seat)

    def require(self, who: Who) -> None:
        match who:
            case Who.OPERATOR if not self.person.is_operator:
                raise Denied(Code.NOT_OPERATOR, _("Only a server operator can do that."))
            case Who.FREE if self.hall.registry.living(self.person.id):
                self.require(Who.LIVING)
                raise Denied(Code.IN_GAME, _("You are alive in a game. Finish it, or type !leave."))
            case Who.AT_A_TABLE:
                _present = self.table
            case Who.FREE_AT_A_TABLE:
                self.require(Who.FREE)
                if self.table.seating.is_alive(self.person):  # in a slow game
                    raise Denied(Code.IN_GAME, _("You have a seat already."))
            case Who.BETWEEN_GAMES:
                self.require(Who.FREE)
                _waiting = self.lobby
            case Who.HOST:
                self.require(Who.BETWEEN_GAMES)
                if not self.table.may_host(self.person):
                    raise not_host()
            case Who.AT_A_GAME:
                _running = self.match
            case Who.PLAYER:
                _dealt = self.seat
            case Who.LIVING_EVEN_AWAY if self.seat not in self.match.state.alive:
                raise explain(Reason.NOT_ALIVE, self.view, self.seat)
            case Who.LIVING:
                self.require(Who.LIVING_EVEN_AWAY)
                if self.person not in self.table.people:
                    raise away_from(self.table.room.name)


def _passes(check: Callable[[Any], None], subject: object) -> bool:
    try:
        check(subject)
    except Denied:
        return False
    return True
