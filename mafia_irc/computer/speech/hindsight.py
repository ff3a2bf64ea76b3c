"""Answers once the game is over. Every role has been told by then, so nothing here is secret."""

from random import Random

from mafia_irc.computer.hearing import hear_afterwards
from mafia_irc.computer.hearing.topics import Topic
from mafia_irc.computer.reasoning.claim_history import is_damning
from mafia_irc.computer.speech.phrasebook import Phrasebook
from mafia_irc.computer.speech.remarks import Point, Remark
from mafia_irc.game.events import Ended
from mafia_irc.game.state import State
from mafia_irc.words.catalogue import Text

_PLAIN = {
    Topic.SORRY: Point.NO_HARD_FEELINGS,
    Topic.HURRY: Point.REMATCH,
    Topic.AWAY: Point.GOODBYE,
}


class Hindsight:
    def __init__(self, state: State, ending: Ended, rng: Random) -> None:
        self._state = state
        self._ending = ending
        self._rng = rng
        self._phrasebook = Phrasebook(rng)
        self._last: int | None = None  # to answer

    def answer(self, person: int, text: str, *, is_alone: bool) -> tuple[int, Text] | None:
        """Who answers, and how. Among several people, a computer waits to be named."""
        topic, named = hear_afterwards(text, self._state.names)
        seats = [seat for seat in named if seat in self._state.computers]
        if not seats and (named or not is_alone):
            return None
        seat = self._last = seats[0] if seats else self._best_placed(person, topic)
        remark = Remark(self._point(person, seat, topic), role=self._ending.roles[seat])
        words = self._phrasebook.word(seat, (remark,), self._state)
        words = words or self._phrasebook.word(seat, (Remark(Point.GOOD_GAME),), self._state)
        return (seat, words) if words else None

    def _best_placed(self, person: int, topic: Topic | None) -> int:
        if topic in (Topic.WHY, Topic.WAS) and self._last is not None:
            return self._last
        seats = sorted(self._state.computers)
        wants_a_friend = topic in (Topic.PRAISE, Topic.SIGH, Topic.GLOAT, Topic.INSULT)
        fit = [seat for seat in seats if self._are_friends(person, seat) is wants_a_friend]
        return self._rng.choice(fit or seats)

    def _are_friends(self, person: int, seat: int) -> bool:
        return (person in self._ending.winners) is (seat in self._ending.winners)

    def _point(self, person: int, seat: int, topic: Topic | None) -> Point:
        roles, has_won = self._ending.roles, seat in self._ending.winners
        has_lied, is_a_friend = is_damning(roles[seat]), self._are_friends(person, seat)
        match topic:
            case Topic.WAS:
                return Point.I_WAS
            case Topic.WHY:
                return Point.HAD_TO_LIE if has_lied else Point.WHAT_I_KNEW
            case Topic.INSULT:
                return Point.HAD_TO_LIE if has_lied else Point.MY_FAULT
            case Topic.PRAISE:
                return Point.TEAMWORK if is_a_friend and has_won else Point.MODEST
            case Topic.GLOAT if not has_lied:
                return Point.YOU_WERE_RIGHT
            case Topic.GLOAT | Topic.TEASE | Topic.SIGH if is_a_friend:
                return Point.TEAMWORK if has_won else Point.HARD_LUCK
            case Topic.GLOAT | Topic.TEASE | Topic.SIGH if has_won:
                return Point.NICE_TRY
            case Topic.GLOAT | Topic.TEASE | Topic.SIGH:
                return Point.YOU_FOOLED_US if is_damning(roles[person]) else Point.YOU_GOT_ME
        return _PLAIN.get(topic, Point.GOOD_GAME) if topic else Point.GOOD_GAME
