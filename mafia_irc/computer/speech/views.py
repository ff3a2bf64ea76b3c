"""What a computer player says that it thinks of the others, and why, from the public record."""

from collections import Counter
from itertools import islice

from mafia_irc.computer.reasoning.record import PublicRecord
from mafia_irc.computer.speech.facts import claim_of, claims
from mafia_irc.computer.speech.reasons import (
    despite_the_claim,
    grounds_for_belief,
    reasons,
    rivals_of,
    vouchers,
    was_provoked,
)
from mafia_irc.computer.speech.remarks import Point, Remark, Speech
from mafia_irc.computer.speech.talk import Conversation
from mafia_irc.game.terms import Role

# Public chances of being an enemy, as shares of the usual one.
TRUSTED = 0.6
DOUBTED = 1.15


class Views:
    def __init__(self, record: PublicRecord, talk: Conversation) -> None:
        self._record = record
        self._talk = talk

    def opinion(self, who: int, seat: int, suspect: int) -> Speech:
        record = self._record
        if who == seat:
            return (Remark(Point.NOT_MAFIA),)
        if who == suspect:
            view = self._talk.answer(seat, suspect)
            return view if view[1:] else (*view, *despite_the_claim(record, who))
        told = record.histories.get(who)
        rivals = rivals_of(record, who) if told and record.is_contested(told.role) else []
        if suspect in rivals and seat not in rivals:
            return self._preference(seat, who, suspect)
        if trust := self._grounds_for_trust(who, seat, suspect):
            return (Remark(Point.SEEMS_FINE, who), *trust[1:])
        doubts = tuple(islice(reasons(record, seat, who), 1))
        if was_provoked(record, seat, who):
            doubts = doubts or (Remark(Point.AFTER_ME, who, seat),)
        if doubts or self.standing(who) > DOUBTED:
            return (Remark(Point.WARY, who), *doubts)
        if told and told.role != Role.CITIZEN and not rivals:
            return (Remark(Point.SEEMS_FINE, who), Remark(Point.UNCONTESTED, role=told.role))
        if record.chatter.suspects.get(who) == suspect == record.chatter.suspects.get(seat):
            return (Remark(Point.SEEMS_FINE, who), Remark(Point.SAME_SUSPECT))
        return (Remark(Point.NO_READ, who),)

    def standing(self, who: int) -> float:
        suspicion, alive = self._record.odds.suspicion(), self._record.state.alive
        return suspicion[who] * len(alive) / (sum(suspicion[seat] for seat in alive) or 1)

    def who_else(self, person: int, seat: int, suspect: int, besides: int | None) -> Speech:
        """Its suspect if that is news, or else the next by what is public."""
        record = self._record
        others = [s for s in record.state.alive if s not in (seat, suspect, person, besides)]
        others = [s for s in others if not record.are_at_odds(s, suspect)]
        if besides is None:
            besides = record.chatter.suspects.get(seat)
        if not others or besides != suspect:
            return self._talk.answer(seat, suspect)
        backing = Counter(record.chatter.suspects.values())
        who = max(others, key=lambda s: (round(self.standing(s), 1), backing[s]))
        return (Remark(Point.NEXT_WORST, who), *islice(reasons(record, seat, who), 1))

    def _grounds_for_trust(self, who: int, seat: int, suspect: int) -> Speech:
        record = self._record
        fine, history = Remark(Point.SEEMS_FINE, who), record.histories.get(who)
        if record.are_at_odds(seat, who):
            return ()
        for finder in vouchers(record, who):
            if finder == seat:
                return (fine, Remark(Point.REPORT, who, role=Role.CITIZEN))
            if finder != suspect:
                return (fine, Remark(Point.TRUST, who, finder))
        if self.standing(who) > TRUSTED:
            return ()
        if history and history.role != Role.CITIZEN and not record.is_contested(history.role):
            return (fine, Remark(Point.UNCONTESTED, role=history.role))
        return (fine,)

    def most_trusted(self, seat: int, suspect: int) -> Speech:
        others = [who for who in self._record.state.alive if who not in (seat, suspect)]
        each = (
            self._grounds_for_trust(s, seat, suspect) for s in sorted(others, key=self.standing)
        )
        return next(filter(None, each), (Remark(Point.TRUST_NOBODY),))

    def who_is_real(self, seat: int, suspect: int, role: str | None) -> Speech:
        """Of those who claim one role."""
        record = self._record
        is_its_own = role and record.claimants(role) == [seat]  # as in "you are the doctor, so..."
        if role in (None, Role.MAFIA, Role.CITIZEN) or is_its_own:
            roles = [told.role for told in record.histories.values() if told.role != Role.CITIZEN]
            role = max(reversed(roles), key=record.is_contested, default=None)
        if role is None:
            return self.most_trusted(seat, suspect)
        tellers = sorted(record.claimants(role), key=lambda s: (s == suspect, self.standing(s)))
        if len(tellers) < 2 or not record.is_contested(role):
            is_alone = len(tellers) == 1
            return (*claims(record, seat, role), *[Remark(Point.UNCONTESTED, role=role)] * is_alone)
        if seat in tellers:
            return (Remark(Point.TOOK_MY_ROLE, rivals_of(record, seat)[0], seat, role),)
        real, fake = tellers[0], tellers[-1]
        if fake != suspect and self.standing(fake) < DOUBTED * self.standing(real):
            return (Remark(Point.TORN, real, fake),)
        news = self._talk.news(seat, suspect) if fake == suspect else ()
        return (*self._preference(seat, real, fake), *news[:1])

    def _preference(self, seat: int, real: int, fake: int) -> Speech:
        if real in self._record.state.roles:
            return Remark(Point.REAL_ONE, real, fake), claim_of(self._record, seat, real)
        why = next(grounds_for_belief(self._record, seat, real, fake), Remark(Point.HUNCH))
        return Remark(Point.REAL_ONE, real, fake), why
