"""Answers once the game is over. Every role has been told by then, so nothing here is secret."""

from random import Random

from mafia_irc.computer.hearing.afterwards import hear_afterwards
from mafia_irc.computer.hearing.topics import Topic
from mafia_irc.computer.reasoning.claim_history import is_damning
from mafia_irc.computer.speech.phrasebook import Phrasebook
from mafia_irc.computer.speech.remarks import Point, Remark
from mafia_irc.game.events import Ended
from mafia_irc.game.state import State
from mafia_irc.words.catalogue import Text

ANSWERS = 2  # to a line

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

    def answers(self, person: int, text: str, *, is_alone: bool) -> list[tuple[int, Text]]:
        """Who answers, and how. Among several people, a computer waits to be named."""
        topics: dict[int, Topic | None] = {}
        for topic, seat in hear_afterwards(text, self._state.names):
            seat = self._best_placed(person, topic) if seat is None and is_alone else seat
            if seat is not None and seat in self._state.computers:
                self._last = seat
                topics.setdefault(seat, topic)
        said = [(seat, self._words(person, seat, topics[seat])) for seat in [*topics][:ANSWERS]]
        return [(seat, words) for seat, words in said if words]

    def _words(self, person: int, seat: int, topic: Topic | None) -> Text | None:
        role, word = self._ending.roles[seat], self._phrasebook.word
        topics = (topic, Topic.SIGH) if topic is Topic.WAS else (topic,)  # and how that went
        speech = tuple(Remark(self._point(person, seat, one), role=role) for one in topics)
        fitting = word(seat, speech, self._state)
        return fitting or word(seat, (Remark(Point.GOOD_GAME),), self._state)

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
            case Topic.WHY | Topic.INSULT if has_lied:
                return Point.FOR_COVER if is_a_friend else Point.HAD_TO_LIE
            case Topic.WHY if is_damning(roles[person]) and not is_a_friend:
                has_seen = any(one.votes.get(seat) == person for one in self._state.ballots)
                return Point.SAW_IT_COMING if has_seen else Point.YOU_FOOLED_US
            case Topic.WHY if has_won or not is_a_friend:
                return Point.WHAT_I_KNEW
            case Topic.WHY | Topic.INSULT:
                return Point.MY_FAULT
            case Topic.PRAISE if has_lied and not (has_won or is_a_friend):
                return Point.YOU_GOT_ME
            case Topic.PRAISE if not has_won:
                return Point.HARD_LUCK if is_a_friend else Point.GOOD_GAME
            case Topic.PRAISE:
                return Point.TEAMWORK if is_a_friend else Point.MODEST
            case Topic.GLOAT if not has_lied:
                return Point.YOU_WERE_RIGHT
            case Topic.GLOAT | Topic.TEASE | Topic.SIGH if is_a_friend:
                return Point.TEAMWORK if has_won else Point.HARD_LUCK
            case Topic.GLOAT | Topic.TEASE | Topic.SIGH if has_won:
                return Point.HAD_TO_LIE if has_lied else Point.NICE_TRY
            case Topic.GLOAT | Topic.TEASE | Topic.SIGH:
                return Point.YOU_FOOLED_US if is_damning(roles[person]) else Point.YOU_GOT_ME
        return _PLAIN.get(topic, Point.GOOD_GAME) if topic else Point.GOOD_GAME
