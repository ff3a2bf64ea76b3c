"""One room, and its turning from a lobby into a match and back."""

from collections.abc import Callable, Collection
from random import Random

from twisted.internet.interfaces import IReactorTime
from twisted.logger import Logger

from mafia_irc.game.events import Ended
from mafia_irc.game.rules import Rules
from mafia_irc.game.terms import USUAL_LEVEL
from mafia_irc.people.player import Player
from mafia_irc.store.errors import StorageError
from mafia_irc.table.dealer import Dealer
from mafia_irc.table.lobby import Lobby
from mafia_irc.table.lobby.afterword import Afterword
from mafia_irc.table.match import Match
from mafia_irc.table.room import Room, RoomRules
from mafia_irc.words.catalogue import _, sentences
from mafia_irc.words.refusals import not_saved
from mafia_irc.words.vocabulary import outcome

log = Logger()


class Table:
    """`ended` is called after each game, and `closed` once it is empty and has none."""

    def __init__(
        self,
        room: Room,
        dealer: Dealer,
        clock: IReactorTime,
        rng: Random,
        *,
        ended: Callable[[], None],
        closed: Callable[["Table"], None],
    ) -> None:
        self.room, self.seating = room, room.seating
        self._dealer, self._clock, self._rng = dealer, clock, rng
        self._ended, self._closed = ended, closed
        self.stage: Lobby | Match = self._lobby(room.rules)
        self.afterword: Afterword | None = None

    @property
    def match(self) -> Match | None:
        return self.stage if isinstance(self.stage, Match) else None

    @property
    def lobby(self) -> Lobby | None:
        return self.stage if isinstance(self.stage, Lobby) else None

    @property
    def people(self) -> Collection[Player]:
        """Everyone here but computers, in order of arrival."""
        return self.seating.present

    @property
    def has_free_seat(self) -> bool:
        return isinstance(self.stage, Lobby) and self.stage.has_free_seat

    def may_host(self, person: Player) -> bool:
        return person in self.stage.hosts

    def lay_afresh(self) -> None:
        """Before anyone has come, so that its rules are no news."""
        self.stage = self._lobby(self.room.rules)

    def restore(self, game: int) -> None:
        """If this raises, the table has closed."""
        room = self.room
        try:
            self.stage = self._dealer.restore(room, game, self._finish)
        except Exception:
            self.seating.after_a_game()
            self.stage.update()
            raise
        name = self.stage.rules.name
        if room.is_new:  # it had nothing to keep but this
            rules = RoomRules(None if name == room.settings.rules else name)
            room.note(rules=rules, first_game=min(game, room.state.first_game))

    def _lobby(self, announced: Rules) -> Lobby:
        return Lobby(
            *(self.room, self._dealer.registry, self._clock, self._rng, announced),
            start=self._start,
            close=self._close,
        )

    def _start(self) -> None:
        lobby, seating, registry = self.stage, self.seating, self._dealer.registry
        refused = {p: why for p in seating.people if (why := registry.why_no_game(p))}
        if not refused:
            try:
                match, deal = self._dealer.deal(self.room, self._finish)
            except StorageError as error:
                log.error("A game could not start: {error}", error=str(error))
                refused = dict.fromkeys(seating.people, not_saved())
            else:
                lobby.stop()
                self._end_afterword()
                self.stage = match
                seating.expected.clear()
                self.room.note(is_used=True)
                match.open(deal)
                return
        for person, denial in refused.items():
            if person in seating.present:
                self.room.outlet.whisper(person, denial.news)
        seating.unready(refused)
        lobby.update(lobby.who_sits())

    def _finish(self) -> None:
        match = self.stage
        assert isinstance(match, Match)
        end = match.views.events[-1]
        assert isinstance(end, Ended)
        if match.state.computers and end.reason == "won":
            self.afterword = Afterword(match, end, self._clock, Random(match.game))
        self.seating.after_a_game()
        self.stage = self._lobby(match.rules)
        self._ended()
        again = _(
            "Type !ready to play again, or !replay {game} to see it once more.", game=match.game
        )
        self.stage.update(sentences(outcome(end), again))

    def _end_afterword(self) -> None:
        if self.afterword:
            self.afterword.stop()
            self.afterword = None

    def _close(self) -> None:
        room = self.room
        self.stage.stop()
        self._end_afterword()
        self.seating.dismiss_computers()  # they stay while it keeps anyone's seat
        if room.is_private and not room.is_kept:
            room.note(
                owner=None, computers=(), rules=RoomRules(), stand_in_rules=None, owners_setup=None
            )
            room.note(level=USUAL_LEVEL, role=None)
        room.outlet.close()
        self._closed(self)
