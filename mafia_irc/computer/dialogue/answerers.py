"""Who answers a person's line: those who were named, or else whoever is best placed."""

from collections.abc import Sequence
from random import Random

from mafia_irc.computer.dialogue.answer_queue import AnswerQueue
from mafia_irc.computer.hearing import Heard
from mafia_irc.computer.hearing.topics import ASIDES, FACTS, REQUESTS, THEORIES, Topic
from mafia_irc.computer.reasoning.record import PublicRecord
from mafia_irc.computer.speech.facts import most_suspected
from mafia_irc.computer.speech.replies import can_do
from mafia_irc.game.terms import Role

# So that they do not drown the room.
ANSWERS_TO_A_LINE = 2
ANSWERS_BY_NAME = 4  # to a question for each of those who are named
ANSWERS_TO_ALL = 6  # to a line such as "everyone, say your roles"
JOINS_IN = 0.4  # how often they take up what one of several people says to the room

_FOR_EACH = {Topic.ROLE, Topic.NIGHT, Topic.VOTE, Topic.SUSPECT, Topic.OPINION, Topic.VOTE_FOR}
_FOR_EACH |= {Topic.SPEAK_UP}
_NOT_TO_THE_NAMED = FACTS | REQUESTS | {Topic.FOR_LATER, Topic.AGREE, Topic.MENTION, Topic.WHY}
_NOT_TO_THE_NAMED |= {Topic.WHY_NOT, Topic.MISHEARD}
_FOR_A_CLAIMANT = {Topic.NIGHT, Topic.PROVE, Topic.WHY_HID, Topic.WHY_CHOSE, Topic.SURVIVED}
_FOR_A_CLAIMANT |= {Topic.CAUGHT}
_NOT_TO_A_FOE = {Topic.GUARD, Topic.CHECK, Topic.AGREE, Topic.FOR_LATER, Topic.REASON, None}


class Answerers:
    def __init__(self, record: PublicRecord, queue: AnswerQueue, rng: Random) -> None:
        self._record = record
        self._queue = queue
        self._rng = rng

    def to(self, person: int, heard: Heard, you: int | None, but: Sequence[int] = ()) -> list[int]:
        record, queue, topic = self._record, self._queue, heard.topic
        if set(heard.addressed) & set(record.state.alive):
            count = 1 if topic in ASIDES else ANSWERS_TO_A_LINE
            count = ANSWERS_BY_NAME if topic in _FOR_EACH else count
            return [seat for seat in heard.addressed if seat not in but][:count]
        if concerned := self._concerned(heard):
            return concerned
        but = [*but, *self._unfit(person, heard)]
        if heard.to_all and topic in _FOR_EACH and not heard.supposes:
            # Were all to answer a plea for votes, it would be a sure way to win.
            return queue.anyone(but, 1 if topic is Topic.VOTE_FOR else ANSWERS_TO_ALL)
        is_alone = len(record.state.living_people) == 1
        if not is_alone and you is None and self._rng.random() > JOINS_IN:
            return []
        placed = (seat for seat in self._best_placed(person, heard, you) if seat not in but)
        return queue.free(placed)[:1] or queue.anyone(but)

    def _concerned(self, heard: Heard) -> list[int]:
        """Those who would answer for themselves, though nobody called them."""
        if heard.topic in (Topic.VOTE_OF, Topic.CLAIMS) and heard.subject is not None:
            return self._queue.free([heard.subject])
        if heard.topic in THEORIES:
            return self._queue.free(heard.accused[:1])
        if heard.topic in (Topic.GUARD, Topic.CHECK):
            able = (
                s for s, told in self._record.histories.items() if can_do(told.role, heard.topic)
            )
            return self._queue.free(seat for seat in able if seat != heard.subject)[:1]
        told = self._record.histories.values()
        contested = (one.role for one in told if self._record.is_contested(one.role))
        role = heard.role or (next(contested, None) if heard.to_all else None)
        rivals = self._record.claimants(role) if role else []
        return rivals[:ANSWERS_TO_A_LINE] if heard.topic is Topic.NIGHT and rivals[1:] else []

    def _unfit(self, person: int, heard: Heard) -> list[int]:
        record, topic = self._record, heard.topic
        subject = record.chatter.suspects.get(person) if topic is Topic.REASON else heard.subject
        unfit = [seat for seat in (subject, heard.second) if seat is not None]
        if topic is Topic.WHO_IS_REAL:  # each claimant's answer is known
            unfit += [s for s, told in record.histories.items() if record.is_contested(told.role)]
        if topic in _NOT_TO_A_FOE and not heard.says_you:
            foes = [s for s in record.state.alive if record.are_at_odds(person, s)]
            unfit += [*foes, *heard.accused]
        return unfit

    def _best_placed(self, person: int, heard: Heard, you: int | None) -> list[int]:
        record, topic, subject = self._record, heard.topic, heard.subject
        placed = [] if you is None or heard.to_all or topic is Topic.SUSPECT else [you]
        if topic not in _NOT_TO_THE_NAMED and not heard.says_you:
            # A name may have been a call after all.
            placed = [seat for seat in heard.named if seat not in heard.trusted] + placed
        if topic in (Topic.WHY, Topic.WEAK, Topic.SPARE, Topic.TOO_FAST) and subject is not None:
            against = [s for s, on in record.chatter.suspects.items() if on == subject]
            placed = sorted(against, key=lambda seat: seat != you) + placed
        if topic is Topic.UNITE and not heard.says_you:
            leader = most_suspected(record)
            placed = [s for s, on in record.chatter.suspects.items() if on == leader] + placed
        if topic in (Topic.WHY_NOT, Topic.WEAK, Topic.FOLLOWING) and not heard.says_you:
            placed = self._accusers(heard, you) + placed
        if topic in (Topic.PLEA, Topic.OWN_RECORD, Topic.FRAMED):
            against = [s for s, on in record.chatter.suspects.items() if on == person]
            placed = sorted(against, key=lambda seat: seat != you) + placed
        if topic in _FOR_A_CLAIMANT and not heard.says_you:
            powers = [s for s, told in record.histories.items() if told.role != Role.CITIZEN]
            powers = record.claimants(heard.role) if heard.role else powers
            placed = sorted(powers, key=lambda s: (s not in heard.named, s != you)) + placed
        return placed

    def _accusers(self, heard: Heard, you: int | None) -> list[int]:
        """Those whose choice it questions, by the names in it if it has any."""
        chatter = self._record.chatter
        seats = [s for s, on in chatter.suspects.items() if on in heard.named or not heard.named]
        if heard.topic is Topic.FOLLOWING:
            seats = [s for s in seats if chatter.led_by[chatter.suspects[s]] != s]
        return sorted((s for s in seats if s not in heard.named), key=lambda seat: seat != you)
