"""The thread of each person's talk: whom their pronouns mean, and what their next line follows."""

from collections import deque
from dataclasses import replace
from typing import NamedTuple

from mafia_irc.computer.hearing import Awaited, Context, Heard
from mafia_irc.computer.hearing.topics import QUESTIONS, Topic
from mafia_irc.computer.reasoning.record import PublicRecord
from mafia_irc.computer.speech.remarks import Point, Speech
from mafia_irc.game.terms import Role

LINES_IN_A_THREAD = 2  # of others, after which "you" is no longer whoever last answered
PLAYERS_IN_MIND = 8

_PROTESTS = (Point.EXCUSE, Point.DENY, Point.HOW_IT_LOOKS, Point.RETORT)
_OWN = (*_PROTESTS, Point.DISAGREE, Point.WONT_VOTE)  # after which the subject is as it was
_AWAITS = {
    Point.ASK: Awaited.NAME,
    Point.WHO_THEN: Awaited.NAME,
    Point.ASK_WHY: Awaited.GROUNDS,
    Point.WHAT_CHARGE: Awaited.GROUNDS,
}
_TO_FOLLOW_UP = {Topic.ROLE, Topic.NIGHT, Topic.VOTE, Topic.SUSPECT, Topic.OPINION, Topic.VOTE_FOR}
_TO_FOLLOW_UP |= {Topic.TRUSTED, Topic.WHO_IS_REAL, Topic.WHO_ELSE, Topic.SPEAK_UP, Topic.VOTE_OF}
_TO_FOLLOW_UP |= {Topic.VOTERS, Topic.WHY_VOTED, Topic.WAS, Topic.CLAIMS, Topic.PROVE}
_TO_AGREE_WITH = {Topic.SHOULD_ABSTAIN, Topic.PROPOSAL, Topic.SPARE, Topic.LIE_LOW, Topic.UNITE}


class _Line(NamedTuple):
    seat: int
    to: int | None


class Threads:
    def __init__(self, record: PublicRecord) -> None:
        self._record = record
        self._lines: deque[_Line] = deque(maxlen=LINES_IN_A_THREAD + 1)
        self._questions: dict[int, Heard] = {}  # each person's last
        self._spoken_of: dict[int, int | None] = {}  # whom each person means by "she"
        self._lately: deque[int] = deque(maxlen=PLAYERS_IN_MIND)  # the last first
        self._awaited: dict[int, Awaited] = {}  # from each person
        self._askers: dict[int, int] = {}  # who awaits it
        self.last = Heard()  # the last line of a person's
        self.is_answered = False

    def begin_phase(self) -> None:
        state = self._record.state
        self._awaited.clear()
        self._spoken_of = dict.fromkeys(state.living_people, next(iter(state.accused), None))

    def note_speech(self, seat: int, speech: Speech, to: int | None) -> None:
        """A computer player's line."""
        last = self._lines[-1] if self._lines else None
        # A protest at what another was asked does not take the thread from them.
        if not (speech[0].point in _PROTESTS and last and last.to == to and self.is_answered):
            self._lines.append(_Line(seat, to))
        self.is_answered |= to is not None
        about = [remark.who for remark in speech if remark.who not in (None, to)]
        self._lately.extendleft((*about, seat))
        if about and to is not None and speech[0].point not in _OWN:
            self._spoken_of[to] = about[-1]
        for remark in speech:
            person = remark.who if remark.point is Point.ASK else to
            if person is not None and remark.point in _AWAITS:
                self._awaited[person], self._askers[person] = _AWAITS[remark.point], seat

    def note_heard(self, person: int, heard: Heard) -> None:
        self.last, self.is_answered = heard, False
        self._awaited.pop(person, None)
        self._lately.extendleft(reversed(heard.named))
        if heard.accused and not heard.argument:
            self._awaited[person] = Awaited.REASON
        if heard.topic in _TO_FOLLOW_UP:
            self._questions[person] = heard
        if (named := (*heard.accused, *heard.trusted, heard.subject)[0]) not in (None, person):
            self._spoken_of[person] = named

    def context(self, person: int) -> Context:
        """Among several people, a bare "you" is a computer only if that has just answered them."""
        state, suspects = self._record.state, self._record.chatter.suspects
        dead = {death.seat for death in state.deaths}
        you, them = None, self._spoken_of.get(person)
        lines = [line for line in self._lines if line.seat in state.alive]
        thread = [line for line in lines if line.to == person]
        if lines := thread or lines * (len(state.living_people) == 1):
            you = lines[-1].seat
            them = them if (thread or state.accused) and them is not None else suspects.get(you)
        awaits, asker = self._awaited.get(person), self._askers.get(person)
        lately = [seat for seat in self._lately if seat != you and seat not in dead]
        friends, foe = self._record.friends_of(person), self._record.foe_of(person)
        claimants = [s for s, told in self._record.histories.items() if told.role != Role.CITIZEN]
        context = Context(person, you, them, suspects, awaits, dead, asker)
        return context._replace(lately=lately, friends=friends, foe=foe, claimants=claimants)

    def put_right(self, person: int, heard: Heard, you: int | None) -> Heard:
        """ "Not Ada, I meant Bo": their last line again, with the one whom it did not take."""
        last = self.last
        taken = (*last.accused[:1], last.subject, you, *heard.trusted)
        taken += heard.addressed if last.accused else ()
        meant = next((seat for seat in reversed(heard.named) if seat not in taken), None)
        if meant is None and last.subject in heard.named and not last.addressed:
            meant, last = last.subject, replace(last, topic=Topic.SUSPECT, subject=None)
        if meant is None or meant not in self._record.state.alive:
            return heard
        if last.topic in QUESTIONS and meant in last.named:
            return replace(last, addressed=(meant,), accused=(), trusted=())
        if last.accused and last.accused[0] in heard.named:
            self._record.note_accusation(person, meant)
            hearers = tuple(seat for seat in heard.addressed if seat != meant)
            return Heard((meant,), addressed=hearers, is_long=True, is_restated=bool(hearers))
        return heard

    def again(self, person: int, heard: Heard) -> Heard:
        """Their last question. "And Bo?" is about Bo if that was about a third player."""
        if "AGREE" in heard.senses and (self.last.accused or self.last.topic in _TO_AGREE_WITH):
            return replace(self.last, addressed=heard.addressed or heard.named[:1])
        last = self._questions.get(person, Heard(topic=Topic.SUSPECT))
        last = Heard(topic=Topic.ROLE) if heard.claims else last  # "I am a citizen. And you?"
        last = replace(last, accused=(), trusted=(), second=None, to_all=False)
        if heard.subject is None:
            return replace(last, addressed=heard.addressed)
        if last.subject in (None, person) or last.topic is Topic.VOTE_FOR:
            return replace(last, addressed=(heard.subject,))
        return replace(last, subject=heard.subject)
