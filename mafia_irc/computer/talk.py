"""What to say in the room.

A player's secrets choose only whom it suspects. Everything else here is drawn from the public
record, so that the same stand gets the same reasons whatever the role.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from mafia_irc.computer.record import Record
from mafia_irc.computer.remarks import Point, Remark, Speech
from mafia_irc.game.rules import Cause, Role

CONVINCING = 0.6


class Conversation:
    """The computer players' side of one table's talk. It remembers, so that they do not repeat."""

    def __init__(self, record: Record) -> None:
        self._record = record
        self._said: set[Remark] = set()

    def opening(self, seat: int, suspect: int) -> Speech:
        """Its turn in the day's round of talk."""
        record = self._record
        accuser = self._accuser(seat)
        aside = self._fresh(self._asides(seat))
        if aside and record.state.day == 1 and accuser is None and not record.stories:
            return aside
        if accuser is not None and not aside:
            return (Remark(Point.DENY, accuser), *self.opinion(seat, suspect))
        return (*aside, *self.opinion(seat, suspect))

    def opinion(self, seat: int, suspect: int, *, asked: bool = False) -> Speech:
        """Whom it suspects, and a reason that has not been given yet unless it was `asked`."""
        record = self._record
        allies = [s for s, on in record.chatter.suspects.items() if on == suspect and s != seat]
        record.note_accusation(seat, suspect)
        reasons = list(self._reasons(seat, suspect))
        reason = self._fresh(reasons)
        if allies and not asked:
            return (Remark(Point.AGREE, suspect, allies[0]), *reason)
        sure = record.odds.suspicion()[suspect] > CONVINCING
        stand = Remark(Point.CONVINCED if sure else Point.SUSPECT, suspect)
        return (stand, *(reason or reasons[:1] or [Remark(Point.HUNCH)]))

    def prompt(self, seat: int, suspect: int) -> Speech:
        """Something for a day that has gone quiet."""
        record = self._record
        if record.chatter.suspects.get(seat) != suspect:
            return self.opinion(seat, suspect)
        ready = Remark(Point.READY_TO_VOTE, suspect)
        return self._fresh([*self._questions(), *self._trust(seat, suspect)]) or (ready,)

    def defense(self, seat: int, suspect: int) -> Speech:
        return (Remark(Point.PLEAD), *self._alibi(seat), *self.opinion(seat, suspect, asked=True))

    def denial(self, seat: int, accuser: int, suspect: int) -> Speech:
        alibi = self._alibi(seat)
        return (Remark(Point.DENY, accuser), *(alibi or self.opinion(seat, suspect, asked=True)))

    def response(self, seat: int, speaker: int, accused: int, suspect: int) -> Speech:
        """To a person who has accused a third player."""
        if accused != suspect:
            return (Remark(Point.DISAGREE, accused), *self.opinion(seat, suspect, asked=True))
        self._record.note_accusation(seat, suspect)
        return (Remark(Point.AGREE, suspect, speaker), *self._fresh(self._reasons(seat, suspect)))

    def _fresh(self, remarks: Iterable[Remark]) -> Speech:
        for remark in remarks:
            if remark not in self._said:
                self._said.add(remark)
                return (remark,)
        return ()

    def _accuser(self, seat: int) -> int | None:
        suspects = self._record.chatter.suspects
        return next((speaker for speaker in suspects if suspects[speaker] == seat), None)

    def _asides(self, seat: int) -> Iterator[Remark]:
        record, state = self._record, self._record.state
        if state.day == 1:
            yield Remark(Point.GREET)
            yield from self._questions()
            if len(record.chatter.suspects) >= 2:
                yield Remark(Point.WATCH_VOTES)
                if record.odds.dealt[Role.POLICE]:
                    yield Remark(Point.POLICE_WAIT)
            return
        victim = record.victims.get(state.day - 1)
        yield Remark(Point.NOBODY_DIED) if victim is None else Remark(Point.MOURN, victim)
        if record.is_last_chance:
            yield Remark(Point.LAST_CHANCE)

    def _questions(self) -> Iterator[Remark]:
        state, chatter = self._record.state, self._record.chatter
        quiet = [s for s in state.living_people if s not in chatter.speakers | state.skips]
        if quiet:
            yield Remark(Point.ASK, quiet[state.day % len(quiet)])

    def _trust(self, seat: int, suspect: int) -> Iterator[Remark]:
        for cleared in self._record.state.alive:
            if cleared not in (seat, suspect):
                for police in self._reporters(cleared, is_mafia=False):
                    if police not in (seat, suspect):
                        yield Remark(Point.TRUST, cleared, police)

    def _reporters(self, seat: int, *, is_mafia: bool) -> list[int]:
        """Who has reported that finding about this seat, and might be believed."""
        suspicion = self._record.odds.suspicion()
        return [
            teller
            for teller, story in self._record.stories.items()
            if (seat, is_mafia) in story.reports
            and teller != seat
            and not story.too_early
            and suspicion[teller] < 0.8
        ]

    def _alibi(self, seat: int) -> Speech:
        story = self._record.stories.get(seat)
        if story:
            return (Remark(Point.MY_ROLE, role=story.role),)
        vouchers = self._reporters(seat, is_mafia=False)
        return (Remark(Point.VOUCHED, other=vouchers[0]),) if vouchers else ()

    def _reasons(self, seat: int, who: int) -> Iterator[Remark]:
        """The strongest first."""
        yield from self._reasons_from_claims(seat, who)
        yield from self._reasons_from_votes(seat, who)
        record = self._record
        rest = [s for s in record.state.alive if s not in (seat, who)]
        suspicion = record.odds.suspicion()
        if sum(suspicion[s] < suspicion[who] / 2 for s in rest) * 2 >= len(rest):
            yield Remark(Point.ELIMINATION, who)

    def _reasons_from_claims(self, seat: int, who: int) -> Iterator[Remark]:
        record = self._record
        reporters = self._reporters(who, is_mafia=True)
        if seat in record.stories and (who, True) in record.stories[seat].reports:
            yield Remark(Point.I_FOUND, who, seat)
        if story := record.stories.get(who):
            if story.role is Role.MAFIA:
                yield Remark(Point.CONFESSED, who)
            elif not record.odds.dealt[story.role]:
                yield Remark(Point.NO_SUCH_ROLE, who, role=story.role)
            elif story.too_early:
                yield Remark(Point.TOO_EARLY, who)
            if story.changed:
                yield Remark(Point.CHANGED_STORY, who)
            if (seat, True) in story.reports:
                yield Remark(Point.FRAMED_ME, who, seat)
        yield from (Remark(Point.NAMED, who, teller) for teller in reporters if teller != seat)
        if story and story.role is not Role.MAFIA and record.is_contested(story.role):
            rivals = [rival for rival in record.claimants(story.role) if rival != who]
            if seat in rivals:
                yield Remark(Point.TOOK_MY_ROLE, who, seat, story.role)
            elif rivals:
                yield Remark(Point.RIVALS, who, rivals[0], story.role)

    def _reasons_from_votes(self, seat: int, who: int) -> Iterator[Remark]:
        record = self._record
        suspicion, town = record.odds.suspicion(), record.known_town()
        executed = {d.seat for d in record.state.deaths if d.cause is Cause.EXECUTED}
        recent = [ballot for ballot in record.ballots if ballot.day >= record.state.day - 1]
        for ballot in reversed(recent):
            target = ballot.votes.get(who)
            spared = ballot.verdicts.get(who) is False or target not in (None, *ballot.accused)
            for accused in ballot.accused:
                if spared and accused not in (who, seat) and suspicion[accused] > 0.4:
                    yield Remark(Point.SPARED, who, accused)
            if target in town:
                yield Remark(Point.HOUNDED, who, target)
            victim = record.victims.get(ballot.day)
            if victim is not None and ballot.votes.get(victim) == who:
                yield Remark(Point.SILENCED, who, victim)
            first = next((voter for voter, on in ballot.votes.items() if on == target), None)
            led = first == who != target and not ballot.accused
            if led and target in executed and suspicion[target] < 0.4:
                yield Remark(Point.STARTED_IT, who, target)
            if target == seat:
                yield Remark(Point.AGAINST_ME, who, seat)
            if ballot.votes.get(who, who) is None or ballot.verdicts.get(who, True) is None:
                yield Remark(Point.ABSTAINED, who)
        for before, after in pairwise(recent):
            old, new = before.votes.get(who), after.votes.get(who)
            if before.day == after.day and None not in (old, new) and old != new != seat:
                yield Remark(Point.SWITCHED, who, new)
