"""What to say in the room.

A player's secrets choose only its `suspect`. Everything else here is drawn from the public record,
so the same stand gets the same reasons whatever the role.
"""

from collections.abc import Iterable, Iterator

from mafia_irc.computer.reasons import is_credible, reasons, reporters
from mafia_irc.computer.record import PublicRecord
from mafia_irc.computer.remarks import Point, Remark, Speech
from mafia_irc.game.rules import Role

CONVINCING = 0.6  # a public chance of being mafia


class Conversation:
    """The computer players' side of one table's talk. It remembers, so that they do not repeat."""

    def __init__(self, record: PublicRecord) -> None:
        self._record = record
        self._said: set[Remark] = set()
        self._explained: set[tuple[int, int]] = set()  # by day, the targets of turned votes
        self._day_of_last_nudge = 0

    # Of its own accord

    def opening(self, seat: int, suspect: int) -> Speech:
        """Its turn in the day's round of talk."""
        record = self._record
        suspects = record.chatter.suspects
        accusers = [speaker for speaker in suspects if suspects[speaker] == seat]
        if suspect in accusers:
            return self._retort(seat, suspect)
        if accusers:
            return (Remark(Point.DENY, accusers[0]), *self._opinion(seat, suspect))
        aside = self._fresh(self._asides())
        if aside and record.state.day == 1 and not record.stories:
            return aside
        return (*aside, *self._opinion(seat, suspect))

    def prompt(self, seat: int, suspect: int) -> Speech:
        """For a day that has gone quiet. Whether there is any must not depend on the `suspect`."""
        record = self._record
        question = self._fresh(self._questions())
        if question or self._day_of_last_nudge == record.state.day:
            return question
        self._day_of_last_nudge = record.state.day
        if record.chatter.suspects.get(seat, suspect) != suspect:
            return self._change_of_mind(seat, suspect)
        record.note_accusation(seat, suspect)
        return (*self._fresh(self._trust(seat, suspect)), Remark(Point.READY_TO_VOTE, suspect))

    def defense(self, seat: int, suspect: int) -> Speech:
        case = self._case(seat, suspect)
        return (Remark(Point.PLEAD), *self._alibi(seat), *case)

    def on_vote(self, seat: int, target: int) -> Speech:
        """The first to turn on someone new says why."""
        record, state = self._record, self._record.state
        before = state.votes.get(seat, record.chatter.suspects.get(seat, target))
        if target in (before, *state.accused) or (state.day, target) in self._explained:
            return ()
        if not any(reasons(record, seat, target)):
            return ()
        self._explained.add((state.day, target))
        return self._change_of_mind(seat, target)

    # To a `person`

    def answer(self, seat: int, suspect: int) -> Speech:
        stand, *reason = self._case(seat, suspect)
        return (stand, *(reason or [Remark(Point.HUNCH)]))

    def denial(self, person: int, seat: int, suspect: int) -> Speech:
        if suspect == person and not self._alibi(seat):
            return self._retort(seat, suspect)
        return (Remark(Point.DENY, person), *(self._alibi(seat) or self._case(seat, suspect)))

    def response(self, person: int, accused: int, seat: int, suspect: int) -> Speech:
        """To their accusation of a third player."""
        if accused == suspect:
            self._record.note_accusation(seat, suspect)
            reason = self._fresh(reasons(self._record, seat, suspect))
            return (Remark(Point.AGREE, suspect, person), *reason)
        cleared = [remark for remark in self._trust(seat, suspect) if remark.who == accused]
        return (*(cleared[:1] or [Remark(Point.DISAGREE, accused)]), *self._case(seat, suspect))

    def on_claim(self, person: int, seat: int, suspect: int) -> Speech:
        record, story = self._record, self._record.stories[person]
        if suspect == person:
            return self._case(seat, suspect)
        if story.role is Role.CITIZEN:
            return (Remark(Point.SO_SAY_ALL, person),)
        believed = story.role is not Role.MAFIA and is_credible(record, person)
        if not believed or record.is_contested(story.role) or (seat, True) in story.reports:
            return (Remark(Point.DOUBT, person), *self._case(seat, suspect))
        return (Remark(Point.BELIEVE, person), *self._case(seat, suspect))

    def thanks(self, person: int, seat: int, suspect: int) -> Speech:
        return (Remark(Point.THANK, person),)

    def greeting(self, person: int, seat: int, suspect: int) -> Speech:
        return self._fresh([Remark(Point.HELLO, person)])

    def use_claim(self, person: int, role: Role, seat: int, suspect: int) -> Speech:
        if person in self._record.stories:
            return ()
        return self._fresh([Remark(Point.USE_CLAIM, person, role=role)])

    # Parts

    def _opinion(self, seat: int, suspect: int) -> Speech:
        """Like `answer`, but it agrees with whoever spoke first, and repeats no reason."""
        record = self._record
        allies = [s for s, on in record.chatter.suspects.items() if on == suspect and s != seat]
        if not allies:
            return self.answer(seat, suspect)
        record.note_accusation(seat, suspect)
        return (
            Remark(Point.AGREE, suspect, allies[0]),
            *self._fresh(reasons(record, seat, suspect)),
        )

    def _case(self, seat: int, suspect: int) -> Speech:
        """Whom it suspects, and the best reason if there is one."""
        record = self._record
        if record.odds.suspicion()[suspect] > CONVINCING:
            stand = Point.CONVINCED
        else:
            stand = Point.STILL if record.chatter.suspects.get(seat) == suspect else Point.SUSPECT
        record.note_accusation(seat, suspect)
        grounds = list(reasons(record, seat, suspect))
        return (Remark(stand, suspect), *(self._fresh(grounds[:2]) or grounds[:1]))

    def _retort(self, seat: int, accuser: int) -> Speech:
        _, *reason = self._case(seat, accuser)
        return (Remark(Point.RETORT, accuser), *reason)

    def _change_of_mind(self, seat: int, suspect: int) -> Speech:
        _, *reason = self._case(seat, suspect)
        return (Remark(Point.RECONSIDER, suspect), *reason)

    def _fresh(self, remarks: Iterable[Remark]) -> Speech:
        """The first that has not been made yet."""
        for remark in remarks:
            if remark not in self._said:
                self._said.add(remark)
                return (remark,)
        return ()

    def _asides(self) -> Iterator[Remark]:
        record, state = self._record, self._record.state
        if state.day == 1:
            if not record.chatter.suspects:
                yield Remark(Point.GREET)
            if len(record.chatter.suspects) >= 2:
                yield from self._questions()
                yield Remark(Point.POLICE_WAIT if record.odds.dealt[Role.POLICE] else Point.VOTES)
                yield Remark(Point.VOTES)
            return
        victim = record.victims.get(state.day - 1)
        if not record.chatter.suspects:
            yield Remark(Point.NOBODY_DIED) if victim is None else Remark(Point.MOURN, victim)
        if record.is_last_chance:
            yield Remark(Point.LAST_CHANCE)

    def _questions(self) -> Iterator[Remark]:
        state, chatter = self._record.state, self._record.chatter
        silent = [s for s in state.living_people if s not in chatter.speakers | state.skips]
        if silent:
            yield Remark(Point.ASK, silent[state.day % len(silent)])

    def _trust(self, seat: int, suspect: int) -> Iterator[Remark]:
        for cleared in self._record.state.alive:
            for police in reporters(self._record, cleared, is_mafia=False):
                if not {cleared, police} & {seat, suspect}:
                    yield Remark(Point.TRUST, cleared, police)

    def _alibi(self, seat: int) -> Speech:
        if story := self._record.stories.get(seat):
            return (Remark(Point.MY_ROLE, role=story.role),)
        vouchers = reporters(self._record, seat, is_mafia=False)
        return (Remark(Point.VOUCHED, other=vouchers[0]),) if vouchers else ()
