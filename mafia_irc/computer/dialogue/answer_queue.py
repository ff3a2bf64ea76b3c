"""The answers that are yet to be given in the room, in their order."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from mafia_irc.computer.hearing import Heard
from mafia_irc.computer.hearing.topics import SMALL_TALK, Topic
from mafia_irc.computer.reasoning.record import PublicRecord
from mafia_irc.computer.speech.reasons import true_to_claim
from mafia_irc.computer.speech.remarks import Point, Remark, Speech
from mafia_irc.computer.timers import TO_HURRY, Span, TaskTimers

# For each computer player, so that they do not drown the room.
ANSWERS_PER_PHASE = 20
ANSWERS_WAITING = 2

Say = Callable[[int, int], Speech]
"""What a seat says, given whom it suspects by then."""


class Reply(NamedTuple):
    say: Say
    to: int | None = None  # a person
    urged: int | None = None  # whom they want it to vote for
    explains: bool = False  # what it has said, so this is no time to change its mind
    takes_turn: bool = False  # it names its suspect whoever that is, which does for its turn


class _Due(NamedTuple):
    seat: int
    reply: Reply
    is_owed: bool  # or else it is not worth giving once the person has moved on
    is_late: bool = False


class AnswerQueue:
    def __init__(
        self,
        record: PublicRecord,
        timers: TaskTimers,
        speakers: Callable[[], list[int]],
        deliver: Callable[[Reply, int], None],
    ) -> None:
        self._record = record
        self._timers = timers
        self._speakers = speakers
        self._deliver = deliver
        self._due: list[_Due] = []
        self._answers: Counter[int] = Counter()

    def begin_phase(self) -> None:
        self._answers.clear()

    def free(self, seats: Iterable[int]) -> list[int]:
        """Those of them who can take on another."""
        speakers, busy = self._speakers(), Counter(due.seat for due in self._pending())
        return [
            seat
            for seat in seats
            if seat in speakers
            and self._answers[seat] < ANSWERS_PER_PHASE
            and busy[seat] < ANSWERS_WAITING
        ]

    def anyone(self, but: Sequence[int] = (), count: int = 1) -> list[int]:
        free = self.free(seat for seat in self._speakers() if seat not in but)
        return self._timers.rng.sample(free, min(count, len(free)))

    def owing(self, person: int) -> list[int]:
        return [due.seat for due in self._pending() if due.reply.to == person and due.is_owed]

    def add(self, heard: Heard, seats: Iterable[int], reply: Reply, span: Span) -> None:
        """One after another. Of those who answer one line, whoever it addressed comes first."""
        is_weighty = heard.topic not in SMALL_TALK and heard.topic is not Topic.MUSING
        is_weighty &= bool(heard.topic or heard.accused or heard.trusted or heard.argument)
        for seat in self.free(seats):
            self._answers[seat] += 1
            fresh = [
                n for n, due in enumerate(self._due) if due.reply.to == reply.to and not due.is_late
            ]
            is_addressed = seat in heard.addressed
            is_owed = is_weighty and (is_addressed or heard.to_all or not fresh)
            unasked = (
                n for n in fresh if is_addressed and self._due[n].seat not in heard.addressed
            )
            self._due.insert(next(unasked, len(self._due)), _Due(seat, reply, is_owed))
            if not self._timers.waiting("answer"):
                self._timers.in_turn(span, "answer", [seat], self._next)

    def overtake(self, person: int) -> None:
        """They have said something more, so the answers to their last line are late."""
        self._due = [
            due._replace(is_late=True) if due.reply.to == person else due
            for due in self._pending()
            if due.is_owed or due.reply.to != person
        ]
        if not self._due:
            self._timers.cancel("answer", *self._timers.waiting("answer"))

    def _pending(self) -> list[_Due]:
        if not self._timers.waiting("answer"):  # they went with the timers
            self._due.clear()
        return self._due

    def _next(self, _seat: int) -> None:
        seat, reply, _is_owed, is_late = self._due.pop(0)
        if self._due:
            self._timers.in_turn(TO_HURRY, "answer", [self._due[0].seat], self._next)
        if seat not in self._speakers():
            return

        def say(seat: int, suspect: int) -> Speech:
            speech = true_to_claim(self._record, seat, reply.say(seat, suspect))
            return (Remark(Point.EARLIER),) * (is_late and bool(speech)) + speech

        self._deliver(reply._replace(say=say), seat)
