"""The computer players' talk in the minutes after a game."""

from functools import partial
from random import Random

from twisted.internet.interfaces import IReactorTime

from mafia_irc.computer.speech.hindsight import Hindsight
from mafia_irc.computer.timers import TO_REPLY
from mafia_irc.countdown import Countdown
from mafia_irc.game.events import Ended
from mafia_irc.people.player import Player
from mafia_irc.table.log import EVERYONE, Entry
from mafia_irc.table.match import Match
from mafia_irc.words.catalogue import Text
from mafia_irc.words.news import News

SECONDS = 300
LINES_HEARD = 10


class Afterword:
    def __init__(self, match: Match, ending: Ended, clock: IReactorTime, rng: Random) -> None:
        self._room, self._log, self._names = match.room, match.log, match.state.names
        self._seats = {seat.holder: seat.number for seat in match.seats if not seat.is_computer}
        self._clock, self._rng = clock, rng
        self._hindsight = Hindsight(match.state, ending, rng)
        self._until, self._lines_left = clock.seconds() + SECONDS, LINES_HEARD
        self._timer = Countdown(clock, 0, bool)

    def hear(self, person: Player, text: str) -> None:
        """Their line in the room. A newer one takes the place of one that awaits its answer."""
        seat, is_alone = self._seats.get(person.id), len(self._room.seating.present) == 1
        if seat is None or not self._lines_left or self._clock.seconds() > self._until:
            return
        self._lines_left -= 1
        if answers := self._hindsight.answers(seat, text, is_alone=is_alone):
            self.stop()
            delay = self._rng.uniform(*TO_REPLY)
            self._timer = Countdown(self._clock, delay, partial(self._say, answers))
            self._timer.run()

    def stop(self) -> None:
        self._timer.stop()
        self._timer = Countdown(self._clock, 0, bool)

    def _say(self, answers: list[tuple[int, Text]]) -> None:
        room = self._room
        seated = [room.seating.holder_of(seat).nick for seat in room.seating.computers]
        for seat, text in answers:
            if (name := self._names[seat]) in seated:
                entry = Entry(EVERYONE, room.name, News(text), speaker=name)
                room.outlet.deliver(self._log, entry, room.seating.present)
