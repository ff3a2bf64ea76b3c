"""What it says to a `person` who has accused, defended or claimed. Secrets count as in `talk`."""

from mafia_irc.computer.hearing import Heard
from mafia_irc.computer.reasoning.record import PublicRecord
from mafia_irc.computer.speech.reasons import (
    despite_the_claim,
    is_credible,
    reasons,
    rivals_of,
    was_provoked,
)
from mafia_irc.computer.speech.remarks import Point, Remark, Speech
from mafia_irc.computer.speech.talk import Conversation
from mafia_irc.game.terms import Role


class Responses:
    def __init__(self, record: PublicRecord, talk: Conversation) -> None:
        self._record = record
        self._talk = talk

    def denial(self, person: int, heard: Heard, seat: int, suspect: int) -> Speech:
        """It protests once a day, and asks for the charge if they gave none."""
        if self._record.are_at_odds(seat, person):
            return self._to_a_rival(person, seat, suspect)
        day, alibi = self._record.state.day, self._talk.alibi(seat)
        if not self._talk.fresh([Remark(Point.DENY, person, seat, count=day)]):
            return (Remark(Point.AGREE_TO_DIFFER), *self._talk.news(seat, suspect))
        is_retort = (
            not heard.is_reasoned and suspect == person and was_provoked(self._record, seat, person)
        )
        if is_retort and not alibi and not self._talk.is_turn(seat, suspect):
            return self._talk.retort(seat, suspect)
        rest = (
            alibi
            or self._talk.news(seat, suspect)
            or [Remark(Point.WHAT_CHARGE)] * (not heard.is_long)
        )
        return (Remark(Point.HOW_IT_LOOKS if heard.is_reasoned else Point.DENY, person), *rest)

    def _to_a_rival(self, person: int, seat: int, suspect: int) -> Speech:
        """It knows that one of the two is lying."""
        talk = self._talk
        case = talk.news(seat, suspect) if suspect == person else ()
        case = case or talk.fresh(talk.known(seat, person))
        return case or (Remark(Point.DENY, person), *talk.alibi(seat))

    def response(self, person: int, heard: Heard, accused: int, seat: int, suspect: int) -> Speech:
        """To their accusation of a third player, with no reason that can be checked."""
        if accused == suspect:
            return self.agreement(person, seat, suspect)
        point = Point.NOT_ENOUGH if heard.is_reasoned else Point.DISAGREE
        doubt, *case = self.objection(Remark(point, accused), seat, suspect)
        if person in self._record.accusers(accused) and doubt.point is point:  # it is their result
            return (Remark(Point.DOUBT, person), *case)
        if heard.is_reasoned:
            return (Remark(Point.SEE_THE_POINT), doubt, *case[:1])
        asks = [Remark(Point.ASK_WHY, accused, count=self._record.state.day)]
        asks *= not (heard.is_long or self._is_against(seat, accused))
        return (
            doubt,
            *(case or (() if self._record.accusers(accused) else self._talk.fresh(asks))),
        )

    def agreement(self, person: int, seat: int, suspect: int) -> Speech:
        if turn := self._talk.turn(seat, suspect, person):
            return turn
        if self._record.chatter.suspects.get(seat) == suspect:
            return (Remark(Point.AS_I_SAID, suspect),)
        if seat in self._record.accusers(suspect):  # its own finding is nobody's lead
            return self._talk.case(seat, suspect)
        self._record.note_accusation(seat, suspect)
        reason = self._talk.fresh(reasons(self._record, seat, suspect))
        return (Remark(Point.AGREE, suspect, person), *reason)

    def objection(self, doubt: Remark, seat: int, suspect: int) -> Speech:
        """To a case against `doubt.who`."""
        cleared = [remark for remark in self._talk.trust(seat, suspect) if remark.who == doubt.who]
        case = self._talk.news(seat, suspect)
        if case and case[0].point is Point.RECONSIDER:
            return case  # which says as much
        tellers = [] if doubt.who is None else self._record.accusers(doubt.who)
        is_reported = any(is_credible(self._record, one) and one != suspect for one in tellers)
        if is_reported or self._is_against(seat, doubt.who):
            return (Remark(Point.OTHER_FIRST, doubt.who, suspect), *case)
        if cleared and doubt.who is not None:
            self._record.note_trust(seat, doubt.who)
        return (doubt, *cleared[:1], *case)

    def on_claim(self, person: int, seat: int, suspect: int) -> Speech:
        record, history = self._record, self._record.histories[person]
        if seat in history.named:
            lie = Remark(Point.FRAMED_ME, person, seat, history.role)
            return (
                Remark(Point.DENY, person),
                *(self._talk.news(seat, suspect) or self._talk.fresh([lie])),
            )
        if not self._talk.fresh(
            [Remark(Point.DOUBT, person, seat, history.role, count=record.state.day)]
        ):
            return self._talk.answer(seat, suspect)  # it has said what it makes of the claim itself
        rivals = rivals_of(record, person)
        is_contested = history.role != Role.CITIZEN and record.is_contested(history.role)
        if seat in rivals and is_contested:
            lie = Remark(Point.TOOK_MY_ROLE, person, seat, history.role)
            return (lie, *(r for r in self._talk.news(seat, suspect) if r != lie))
        if suspect == person:
            case = self._talk.news(seat, suspect) or despite_the_claim(record, person)
            return (Remark(Point.DOUBT, person), *case)
        if history.role == Role.CITIZEN:
            return (Remark(Point.SO_SAY_ALL, person),)
        if seat in rivals:
            return (Remark(Point.ROOM_FOR_TWO, role=history.role), *self._talk.news(seat, suspect))
        if is_contested and rivals:
            if suspect in rivals:
                return (Remark(Point.REAL_ONE, person, suspect), *self._talk.news(seat, suspect))
            clash = self._talk.fresh([Remark(Point.TWO_CLAIMS, person, rivals[0], history.role)])
            return (
                *(clash or [Remark(Point.TORN, person, rivals[0])]),
                *self._talk.news(seat, suspect),
            )
        if not is_credible(record, person) or is_contested:
            return (Remark(Point.DOUBT, person), *self._talk.news(seat, suspect))
        case = self._talk.news(seat, suspect)
        record.note_trust(seat, person)
        return (Remark(Point.BELIEVE, person), *case)

    def thanks(self, person: int, seat: int, suspect: int) -> Speech:
        """A foe's kind word was more likely misheard than meant."""
        if self._record.are_at_odds(seat, person):
            return self._to_a_rival(person, seat, suspect)
        return (Remark(Point.THANK, person),)

    def _is_against(self, seat: int, who: int | None) -> bool:
        """By its open vote, or by their claims."""
        record = self._record
        return who is not None and (
            record.state.votes.get(seat) == who or record.are_at_odds(seat, who)
        )
