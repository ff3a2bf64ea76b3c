"""Answers once the game is over. Every role has been told by then, so nothing here is secret."""

from functools import partial
from random import Random

from mafia_irc.computer.hearing.afterwards import Word, hear_afterwards
from mafia_irc.computer.hearing.topics import Topic
from mafia_irc.computer.reasoning.claim_history import is_damning
from mafia_irc.computer.speech.phrasebook import Phrasebook
from mafia_irc.computer.speech.remarks import Point, Remark, Speech
from mafia_irc.computer.speech.replies import can_do
from mafia_irc.game.events import Ended
from mafia_irc.game.roles import ROLES
from mafia_irc.game.state import State
from mafia_irc.game.terms import Cause, Role
from mafia_irc.words.catalogue import Text

ANSWERS = 2  # to a line

_PLAIN = {
    Topic.SORRY: Point.NO_HARD_FEELINGS,
    Topic.HURRY: Point.REMATCH,
    Topic.AWAY: Point.GOODBYE,
    Topic.THANKS: Point.GLAD_TO,
    Topic.FOR_LATER: Point.NO_PROMISES,
}
_OF_A_NIGHT = (Topic.WHY_KILLED, Topic.WHY_CHOSE)
_WHYS = (*_OF_A_NIGHT, Topic.WHY, Topic.WHY_HID, Topic.WHY_VOTED)


class Hindsight:
    def __init__(self, state: State, ending: Ended, rng: Random) -> None:
        self._state = state
        self._ending = ending
        self._rng = rng
        self._phrasebook = Phrasebook(rng)
        self._last: int | None = None  # to answer

    def answers(self, person: int, text: str, *, is_alone: bool) -> list[tuple[int, Text]]:
        """Who answers, and how. Among several people, a computer waits to be named."""
        words: dict[int, Word] = {}
        for word in hear_afterwards(text, self._state.names):
            seat = self._best_placed(person, word) if word.to is None and is_alone else word.to
            if seat is not None and seat in self._state.computers:
                self._last = seat
                words.setdefault(seat, word)
        said = [(seat, self._text(person, seat, words[seat])) for seat in [*words][:ANSWERS]]
        return [(seat, text) for seat, text in said if text]

    def _text(self, person: int, seat: int, word: Word) -> Text | None:
        say = partial(self._phrasebook.word, seat, public=self._state)
        return say(self._speech(person, seat, word)) or say((Remark(Point.GOOD_GAME),))

    def _best_placed(self, person: int, word: Word) -> int:
        seats, roles, topic = sorted(self._state.computers), self._ending.roles, word.topic
        holders = [seat for seat in seats if roles[seat] == word.role]
        killers = [seat for seat in seats if is_damning(roles[seat])]
        if topic is Topic.WHY_KILLED and killers:
            return self._last if self._last in killers else self._rng.choice(killers)
        if topic in (Topic.CLAIMS, *_WHYS) and holders and word.role != Role.MAFIA:
            return holders[0]
        if topic in (Topic.WAS, *_WHYS) and self._last is not None:
            return self._last
        wants_a_friend = topic in (Topic.PRAISE, Topic.SIGH, Topic.GLOAT, Topic.INSULT)
        fit = [seat for seat in seats if self._are_friends(person, seat) is wants_a_friend]
        return self._rng.choice(fit or seats)

    def _are_friends(self, person: int, seat: int) -> bool:
        return (person in self._ending.winners) is (seat in self._ending.winners)

    def _speech(self, person: int, seat: int, word: Word) -> Speech:
        roles = self._ending.roles
        own = Remark(Point.I_WAS, role=roles[seat])
        match word.topic:
            case Topic.WAS:  # and how that went
                return own, Remark(self._reaction(person, seat, Topic.SIGH))
            case Topic.CLAIMS:
                holders = [s for s, role in enumerate(roles) if role == word.role][:ANSWERS]
                told = (Remark(Point.WHO_HELD, s, role=word.role) for s in holders if s != seat)
                return (*[own] * (seat in holders), *told) or (own,)
            case Topic.WHY_KILLED | Topic.WHY_CHOSE:
                return (self._of_its_nights(person, seat, word) or own,)
            case Topic.WHY_HID:
                return (self._of_its_claim(seat) or own,)
            case Topic.WHY if word.role == roles[seat] and is_damning(roles[person]):
                return own, Remark(Point.NICE_TRY)  # they had posed as what it was
            case Topic.WHY | Topic.WHY_VOTED:
                return (self._of_its_votes(person, seat, word),)
        return (Remark(self._reaction(person, seat, word.topic)),)

    def _of_its_nights(self, person: int, seat: int, word: Word) -> Remark | None:
        role = self._ending.roles[seat]
        if is_damning(role):
            victims = [death.seat for death in self._state.deaths if death.cause is Cause.KILLED]
            is_of_them = person in victims and not word.others
            return Remark(Point.FEARED_YOU if is_of_them else Point.PICKED_THE_TRUSTED)
        if can_do(role, Topic.GUARD):
            return Remark(Point.GUESSED_THE_TARGET)
        return Remark(Point.WENT_BY_DOUBT) if ROLES[role].abilities else None

    def _of_its_claim(self, seat: int) -> Remark | None:
        role = self._ending.roles[seat]
        has_claimed = any(claim.seat == seat for claim in self._state.claims)
        if is_damning(role):
            return Remark(Point.FAKED_IT if has_claimed else Point.LAY_LOW)
        point = Point.CLAIMED_WHEN_I_HAD_TO if has_claimed else Point.STAYED_HIDDEN
        return None if role == Role.CITIZEN else Remark(point)

    def _of_its_votes(self, person: int, seat: int, word: Word) -> Remark:
        roles, is_a_friend = self._ending.roles, self._are_friends(person, seat)
        voted_for = {ballot.votes.get(seat) for ballot in self._state.ballots}
        if is_damning(roles[seat]):
            if is_a_friend and not word.others:
                return Remark(Point.FOR_COVER)
            return Remark(
                Point.NEEDED_A_VOTE if word.topic is Topic.WHY_VOTED else Point.HAD_TO_LIE
            )
        for enemy in (other for other in word.others if is_damning(roles[other])):
            has_seen = enemy in voted_for and not (word.is_of_me and person in voted_for)
            has_seen &= word.topic is Topic.WHY or seat in self._ending.winners
            return Remark(Point.WENT_BY_FEEL if has_seen else Point.TAKEN_IN_BY, enemy)
        if is_damning(roles[person]) and not word.others:
            return Remark(Point.SAW_IT_COMING if person in voted_for else Point.YOU_FOOLED_US)
        is_a_fault = word.topic is Topic.WHY_VOTED or seat not in self._ending.winners
        return Remark(Point.MY_FAULT if is_a_fault else Point.WHAT_I_KNEW)

    def _reaction(self, person: int, seat: int, topic: Topic | None) -> Point:
        roles, has_won = self._ending.roles, seat in self._ending.winners
        has_lied, is_a_friend = is_damning(roles[seat]), self._are_friends(person, seat)
        has_wronged = any(ballot.votes.get(seat) == person for ballot in self._state.ballots)
        match topic:
            case Topic.GRUDGE | Topic.INSULT if has_lied:
                return Point.FOR_COVER if is_a_friend else Point.HAD_TO_LIE
            case Topic.GRUDGE:
                return Point.YOU_WERE_MAFIA if is_damning(roles[person]) else Point.I_OWE_YOU
            case Topic.INSULT:
                return Point.NICE_TRY if has_won and not is_a_friend else Point.MY_FAULT
            case Topic.PRAISE if has_lied and not (has_won or is_a_friend):
                return Point.YOU_GOT_ME
            case Topic.PRAISE if not has_won:
                return Point.HARD_LUCK if is_a_friend else Point.GOOD_GAME
            case Topic.PRAISE:
                return Point.TEAMWORK if is_a_friend else Point.MODEST
            case Topic.GLOAT if has_lied and not is_a_friend:
                return Point.RIGHT_TOO_LATE if has_won else Point.YOU_GOT_ME
            case Topic.GLOAT | Topic.TEASE if is_a_friend and not has_lied and has_wronged:
                return Point.MY_FAULT
            case Topic.GLOAT if not has_lied and is_a_friend:
                return Point.YOU_CALLED_IT if has_won else Point.YOU_WERE_RIGHT
            case Topic.GLOAT | Topic.TEASE | Topic.SIGH | Topic.CONFESS if is_a_friend:
                return Point.TEAMWORK if has_won else Point.HARD_LUCK
            case Topic.GLOAT | Topic.TEASE | Topic.SIGH | Topic.CONFESS if has_won:
                return Point.HAD_TO_LIE if has_lied else Point.NICE_TRY
            case Topic.GLOAT | Topic.TEASE | Topic.SIGH:
                return Point.YOU_FOOLED_US if is_damning(roles[person]) else Point.YOU_GOT_ME
        return _PLAIN.get(topic, Point.GOOD_GAME) if topic else Point.GOOD_GAME
