"""What to say in the room.

A player's secrets choose only its `suspect`. Everything else here is drawn from the public record,
so the same stand gets the same reasons whatever the role.
"""

from collections.abc import Iterable, Iterator

from mafia_irc.computer.reasoning.record import PublicRecord
from mafia_irc.computer.speech.facts import most_suspected
from mafia_irc.computer.speech.reasons import (
    despite_the_claim,
    impressions,
    is_credible,
    is_disproved,
    reasons,
    report,
    rivals_of,
    vouchers,
)
from mafia_irc.computer.speech.remarks import AGAINST, FOR, Point, Remark, Speech
from mafia_irc.game.events import Claimed
from mafia_irc.game.terms import Role

CONVINCING = 0.6  # a public chance of being an enemy
TOO_EAGER = 0.4  # and one of wanting to be executed
KNOWN = {Point.I_FOUND, Point.I_SAW, Point.FRAMED_ME, Point.TOOK_MY_ROLE}  # and not guessed
_A_TOSS_UP = {Point.RIVALS, Point.WRONG_ONE}


class Conversation:
    """The computer players' side of one table's talk. It remembers, so that they do not repeat."""

    def __init__(self, record: PublicRecord) -> None:
        self._record = record
        self._said: set[Remark] = set()
        self._explained: set[tuple[int, int]] = set()  # each a day, and who claimed on it
        self._reported: set[tuple[int, int, int]] = set()  # each a day, a teller and an enemy
        self._day_of_last_nudge = self._day_of_last_claim = 0

    def recall(self, seat: int, speech: Speech) -> None:
        """Put back in the record what a line from before a restart had put there."""
        record = self._record
        self._said.update(speech)
        for remark in speech:
            if remark.point in AGAINST and remark.who is not None:
                record.note_accusation(seat, remark.who)
            elif remark.point in FOR and remark.who is not None:
                record.note_trust(seat, remark.who)
            elif remark.point is Point.I_AM and not record.apparent_role(seat):
                record.note_claim(Claimed(seat, Role.CITIZEN))

    # Of its own accord

    def opening(self, seat: int, suspect: int) -> Speech:
        """Its turn in the day's round of talk."""
        record = self._record
        suspects = record.chatter.suspects
        accusers = [speaker for speaker in suspects if suspects[speaker] == seat]
        accusers *= seat not in suspects  # or it has answered them already
        if suspect in accusers and not self.is_turn(seat, suspect):
            return self.retort(seat, suspect)
        if accusers:
            accuser = next((one for one in accusers if one in record.state.alive), None)
            denial = Remark(Point.NOT_MAFIA if accuser is None else Point.DENY, accuser)
            return (denial, *self._opinion(seat, suspect))
        aside = self.fresh(self._asides(seat, suspect))
        is_reported = (record.state.day, seat, suspect) in self._reported and seat not in suspects
        if suspects.get(seat) == suspect or is_reported:
            return aside or self._afterthought(seat, suspect)
        if aside and record.state.day == 1 and not record.histories:
            return aside
        opinion = self._opinion(seat, suspect)
        return (*(self._second_thoughts(seat, opinion) or aside), *opinion)

    def prompt(self, seat: int, suspect: int) -> Speech:
        """For a day that has gone quiet. Whether there is any must not depend on the `suspect`."""
        record = self._record
        question = self.fresh(self._questions())
        if question or self._day_of_last_nudge == record.state.day:
            return question
        self._day_of_last_nudge = record.state.day
        if turn := self.turn(seat, suspect):
            return turn
        record.note_accusation(seat, suspect)
        trust = self.fresh(self.trust(seat, suspect))
        for remark in trust:
            if remark.who is not None:
                record.note_trust(seat, remark.who)
        point = Point.I_VOTE if record.state.is_voting else Point.READY_TO_VOTE
        return (*trust, Remark(point, suspect))

    def defense(self, seat: int, suspect: int) -> Speech:
        stand, *case = self.case(seat, suspect)
        case = case or self.known(seat, suspect)[:1]
        is_said = any(remark.point is Point.TOOK_MY_ROLE for remark in case)
        return (Remark(Point.PLEAD), *(() if is_said else self.alibi(seat)), stand, *case)

    def last_word(self, seat: int, suspect: int) -> Speech:
        """Before a vote in which nobody may speak: how it will vote, unless it has said so."""
        if (before := self._record.chatter.suspects.get(seat)) == suspect:
            return ()
        speech = self._opinion(seat, suspect)
        return speech if before is None else self._unless_explained(speech, before, suspect)

    def on_vote(self, seat: int, target: int) -> Speech:
        record, before = self._record, self._record.chatter.suspects.get(seat)
        leading, speech = most_suspected(record), self.turn(seat, target)
        record.note_accusation(seat, target)
        if not speech and target in record.state.accused:
            return self.fresh(despite_the_claim(record, target))
        if before is None and not record.state.accused and target != leading:
            return (Remark(Point.I_VOTE, target), *self.fresh(self._grounds(seat, target)))
        is_stray = speech and record.state.accused and target not in record.state.accused
        return self._unless_explained(speech, before, target) or speech * bool(is_stray)

    def on_verdict(self, seat: int, guilty: bool) -> Speech:
        record, accused = self._record, self._record.state.accused[0]
        if guilty:
            turn = self.turn(seat, accused) if (seat, accused) in record.chatter.defended else ()
            return turn or self.fresh(despite_the_claim(record, accused))
        if record.chatter.suspects.get(seat) != accused:
            return ()
        record.note_trust(seat, accused)
        claimed = accused in record.histories
        why = Remark(Point.CLAIM_STANDS, other=accused) if claimed else Remark(Point.SECOND_LOOK)
        return self._unless_explained((Remark(Point.RELENT, accused), why), accused)

    def turn(self, seat: int, suspect: int, led_by: int | None = None) -> Speech:
        """If this goes against what it has said today: that it has changed its mind, and why."""
        if not self.is_turn(seat, suspect):
            return ()
        why = self._cause_of_turn(seat, suspect, led_by)
        self._record.note_accusation(seat, suspect)
        return (Remark(Point.RECONSIDER, suspect), why)

    # When asked

    def answer(self, seat: int, suspect: int) -> Speech:
        is_new = self._record.chatter.suspects.get(seat) != suspect
        stand, *reason = self.case(seat, suspect)
        if reason or not is_new or stand.point is Point.CONVINCED:
            return (stand, *reason)
        impression = self.fresh(impressions(self._record, seat, suspect))
        despite = despite_the_claim(self._record, suspect)
        return (stand, *(impression or despite or [Remark(Point.HUNCH)]))

    def news(self, seat: int, suspect: int) -> Speech:
        """Whom it suspects, unless it has said so already."""
        return (
            () if self._record.chatter.suspects.get(seat) == suspect else self.case(seat, suspect)
        )

    def announcement(self, seat: int, *, is_new: bool) -> Speech:
        """The words that go with a claim of its own, whose role may not be new."""
        record, told = self._record, self._record.histories[seat]
        self._day_of_last_claim = record.state.day
        rivals = [s for s in rivals_of(record, seat) if told.counters and s not in told.cleared]
        claim = [Remark(Point.TOOK_MY_ROLE, s, seat, told.role) for s in rivals[:1]]
        found = tuple(report(record, seat, *finding) for finding in told.reports[-1:])
        self._said.update(claim, (Remark(Point.I_FOUND, who, seat) for who in told.named))
        self._reported.update((record.state.day, seat, who) for who in told.named)
        if not is_new:
            return found
        role = self.alibi(seat)
        is_unasked = told.pressed and not (claim or found or seat in record.chatter.led_by)
        return (
            *(claim or role),
            *found,
            *[Remark(Point.NO_TIME_TO_HIDE)] * is_unasked,
        )

    # Parts

    def known(self, seat: int, who: int) -> list[Remark]:
        return [reason for reason in reasons(self._record, seat, who) if reason.point in KNOWN]

    def _grounds(self, seat: int, who: int) -> Iterator[Remark]:
        """Of its own, and not that others think so."""
        yield from reasons(self._record, seat, who)
        yield from (
            r for r in impressions(self._record, seat, who) if r.point is not Point.NOT_ALONE
        )

    def _opinion(self, seat: int, suspect: int) -> Speech:
        """Like `answer`, but it agrees with whoever spoke first, and repeats no reason."""
        record = self._record
        allies = [s for s, on in record.chatter.suspects.items() if on == suspect and s != seat]
        has_own_view = seat in record.chatter.suspects or record.are_at_odds(seat, suspect)
        if not allies or has_own_view or self.is_turn(seat, suspect):
            return self.answer(seat, suspect)
        record.note_accusation(seat, suspect)
        grounds = self.fresh(self._grounds(seat, suspect))
        return (Remark(Point.AGREE, suspect, allies[0]), *grounds)

    def case(self, seat: int, suspect: int) -> Speech:
        """Whom it suspects, and the best reason if there is one."""
        record = self._record
        if turn := self.turn(seat, suspect):
            return turn
        is_new = record.chatter.suspects.get(seat) != suspect
        grounds = list(reasons(record, seat, suspect))
        is_likely = record.odds.suspicion()[suspect] > CONVINCING
        best = grounds[0].point if grounds else None
        if best in KNOWN or (grounds and is_likely and best not in _A_TOSS_UP):
            stand = Point.CONVINCED
        else:
            stand = Point.SUSPECT if is_new else Point.STILL
        record.note_accusation(seat, suspect)
        if best in KNOWN:  # beside which the rest would sound feeble
            return (Remark(stand, suspect), *self.fresh(grounds[:1]))
        if best is Point.WRONG_ONE and self.fresh(grounds[1:2]):  # such a turn is told in full
            return (Remark(stand, suspect), *grounds[:2])
        stale = grounds[:1] if is_new else ()
        return (Remark(stand, suspect), *(self.fresh(grounds[:2]) or stale))

    def _afterthought(self, seat: int, suspect: int) -> Speech:
        """It has named its suspect already. It must still speak, or its silence could be a tell."""
        record = self._record
        is_lone = [*record.chatter.suspects.values()].count(suspect) == 1
        asks = [Remark(Point.BETTER_NAME, suspect, count=record.state.day)]
        if question := self.fresh(asks * (is_lone and not record.accusers(suspect))):
            return question
        speech = self.answer(seat, suspect)
        return speech if speech[1:] else (Remark(Point.I_VOTE, suspect),)

    def _second_thoughts(self, seat: int, speech: Speech) -> Speech:
        """It may now go by the word of someone whom it last voted against."""
        ballots = self._record.ballots[-1:]
        believed = (r.other for r in speech if r.point in (Point.RIVALS, Point.NAMED, Point.SEEN))
        wronged = [who for who in believed for b in ballots if b.votes.get(seat) == who]
        return self.fresh(Remark(Point.WAS_WRONG, who, seat) for who in wronged)

    def retort(self, seat: int, accuser: int) -> Speech:
        stand, *reason = self.case(seat, accuser)
        known = self.known(seat, accuser)
        return (
            (stand, *(reason or known[:1])) if known else (Remark(Point.RETORT, accuser), *reason)
        )

    def _unless_explained(self, turn: Speech, *concerned: int | None) -> Speech:
        """When one of today's claims turns several votes, the first voter speaks for the rest."""
        day = self._record.state.day
        causes = {
            (day, teller)
            for teller, told in self._record.histories.items()
            if told.day == day
            and told.role != Role.CITIZEN
            and {teller, *dict(told.reports)} & {*concerned}
        }
        if not turn or (causes and causes <= self._explained):
            return ()
        self._explained |= causes
        return turn

    def is_turn(self, seat: int, suspect: int) -> bool:
        chatter = self._record.chatter
        before = chatter.suspects.get(seat, suspect)
        abandons = before != suspect and before in self._record.state.alive
        return abandons or (seat, suspect) in chatter.defended

    def _cause_of_turn(self, seat: int, suspect: int, led_by: int | None) -> Remark:
        record, suspects = self._record, self._record.chatter.suspects
        grounds = list(reasons(record, seat, suspect))
        if grounds and (grounds[0] not in self._said or record.accusers(suspect)):
            self._said.add(grounds[0])
            return grounds[0]
        before = suspects.get(seat)
        history = None if before is None else record.histories.get(before)
        is_news = history and history.day == record.state.day and history.role != Role.CITIZEN
        is_news = is_news and record.apparent_role(suspect) in (None, Role.CITIZEN)
        is_news = is_news and before is not None and not record.are_at_odds(seat, before)
        if before is not None and is_news and is_credible(record, before):
            return Remark(Point.CLAIM_STANDS, other=before)
        stands = {**suspects, **record.state.votes}
        allies = [s for s, on in stands.items() if on == suspect and s != seat]
        if led_by is None and (len(allies) > 2 or suspect in record.state.accused):
            return Remark(Point.CROWD)
        if allies:
            leader = allies[0] if led_by is None else led_by
            has_said_so = suspects.get(leader) == suspect
            return Remark(Point.PERSUADED if has_said_so else Point.BACKS, other=leader)
        return grounds[0] if grounds else Remark(Point.SECOND_LOOK)

    def fresh(self, remarks: Iterable[Remark]) -> Speech:
        """The first that has not been made yet."""
        for remark in remarks:
            if remark not in self._said:
                self._said.add(remark)
                return (remark,)
        return ()

    def _asides(self, speaker: int, suspect: int) -> Iterator[Remark]:
        record, state = self._record, self._record.state
        if state.day == 1:
            if not record.chatter.suspects and not record.chatter.speakers:
                yield Remark(Point.GREET)
            if len(record.chatter.suspects) >= 2:
                yield from self._questions()
                yield from self._reserve(speaker)
            return
        victims = record.victims.get(state.day - 1, [])
        missed = [seat for seat in victims if record.odds.suspicion()[seat] <= CONVINCING]
        has_begun = record.chatter.suspects or self._day_of_last_claim == state.day
        if not has_begun and (missed or not victims):
            yield Remark(Point.MOURN, missed[0]) if missed else Remark(Point.NOBODY_DIED)
        for seat in state.alive:
            if record.odds.martyrdom()[seat] > TOO_EAGER and seat not in (speaker, suspect):
                yield Remark(Point.WANTS_THE_ROPE, seat)
        if record.is_last_chance:
            yield Remark(Point.LAST_CHANCE)

    def _reserve(self, speaker: int) -> Iterator[Remark]:
        """Not all take a side at once."""
        chatter, who = self._record.chatter, most_suspected(self._record)
        if who is None or who == speaker or speaker in chatter.suspects or self._record.histories:
            return
        protesters = {remark.other for remark in self._said if remark.point is Point.DENY}
        if who not in {*chatter.suspects, *chatter.speakers, *protesters}:
            yield Remark(Point.HEAR_MORE, who)
        if (accuser := chatter.led_by.get(who, speaker)) != speaker:
            yield Remark(Point.ON_THE_FENCE, who, accuser)

    def _questions(self) -> Iterator[Remark]:
        state, chatter = self._record.state, self._record.chatter
        silent = [s for s in state.living_people if s not in chatter.speakers | state.skips]
        if silent:
            yield Remark(Point.ASK, silent[state.day % len(silent)])

    def trust(self, seat: int, suspect: int) -> Iterator[Remark]:
        for cleared in self._record.state.alive:
            for finder in vouchers(self._record, cleared):
                if not {cleared, finder} & {seat, suspect}:
                    yield Remark(Point.TRUST, cleared, finder)

    def alibi(self, seat: int) -> Speech:
        if history := self._record.histories.get(seat):
            if history.role == Role.CITIZEN:
                return (Remark(Point.I_AM, role=history.role),)
            if is_disproved(self._record, seat):
                return ()
            is_news = self.fresh([Remark(Point.MY_ROLE, other=seat, role=history.role)])
            return (Remark(Point.MY_ROLE if is_news else Point.STILL_MY_ROLE, role=history.role),)
        return tuple(Remark(Point.VOUCHED, other=s) for s in vouchers(self._record, seat)[:1])
