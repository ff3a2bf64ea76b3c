"""Who answers a person in the room, and with what. It all follows from what is public."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from mafia_irc.computer.answer_queue import AnswerQueue, Reply, Say
from mafia_irc.computer.drift import as_meant
from mafia_irc.computer.hearing import Awaited, Context, Heard
from mafia_irc.computer.hearing.topics import ASIDES, FACTS, QUESTIONS, REQUESTS, THEORIES, Topic
from mafia_irc.computer.reasoning.claim_history import is_damning
from mafia_irc.computer.reasoning.record import PublicRecord
from mafia_irc.computer.speech.facts import check, fact
from mafia_irc.computer.speech.remarks import Point, Remark, Speech
from mafia_irc.computer.speech.replies import Replies
from mafia_irc.computer.speech.talk import Conversation
from mafia_irc.computer.timers import TO_ANSWER, TO_REPLY, Span, TaskTimers
from mafia_irc.game import events as e
from mafia_irc.game.terms import Role

# So that they do not drown the room.
ANSWERS_TO_A_LINE = 2
ANSWERS_BY_NAME = 4  # to a question for each of those who are named
ANSWERS_TO_ALL = 6  # to a line such as "everyone, say your roles"
JOINS_IN = 0.4  # how often they take up what one of several people says to the room
LINES_IN_A_THREAD = 2  # of others, after which "you" is no longer whoever last answered

_NAME_A_SUSPECT = {Topic.SUSPECT, Topic.VOTE, Topic.PLAN, Topic.VOTE_FOR, Topic.SPEAK_UP}
_PROTESTS = (Point.DENY, Point.HOW_IT_LOOKS, Point.RETORT)
_OWN = (*_PROTESTS, Point.DISAGREE, Point.WONT_VOTE)  # after which the subject is as it was
_AWAITS = {
    Point.ASK: Awaited.NAME,
    Point.WHO_THEN: Awaited.NAME,
    Point.ASK_WHY: Awaited.GROUNDS,
    Point.WHAT_CHARGE: Awaited.GROUNDS,
}
_FOR_EACH = {Topic.ROLE, Topic.NIGHT, Topic.VOTE, Topic.SUSPECT, Topic.OPINION, Topic.VOTE_FOR}
_TO_FOLLOW_UP = _FOR_EACH | {Topic.TRUSTED, Topic.WHO_IS_REAL, Topic.WHO_ELSE, Topic.SPEAK_UP}
_TO_FOLLOW_UP |= {
    Topic.VOTE_OF,
    Topic.VOTERS,
    Topic.WHY_VOTED,
    Topic.WAS,
    Topic.CLAIMS,
    Topic.PROVE,
}
_EXPLAINS = {Topic.WHY, Topic.WEAK, Topic.HOW_SURE, Topic.WHY_SWITCHED, Topic.WHY_NOT}
_EXPLAINS |= {Topic.GRUDGE, Topic.FOLLOWING, Topic.WHY_VOTED}
_NOT_TO_THE_NAMED = FACTS | REQUESTS | {Topic.FOR_LATER, Topic.AGREE, Topic.MENTION, Topic.WHY}
_FOR_A_CLAIMANT = {Topic.NIGHT, Topic.PROVE, Topic.WHY_HID, Topic.WHY_CHOSE, Topic.SURVIVED}
_FOR_A_CLAIMANT |= {Topic.CAUGHT}


class _Line(NamedTuple):
    seat: int
    to: int | None


class Dialogue:
    def __init__(
        self,
        record: PublicRecord,
        talk: Conversation,
        replies: Replies,
        timers: TaskTimers,
        speakers: Callable[[], list[int]],
        deliver: Callable[[Reply, int], None],
    ) -> None:
        self._record = record
        self._talk = talk
        self._replies = replies
        self._timers = timers
        self._speakers = speakers
        self._queue = AnswerQueue(record, timers, speakers, deliver)
        self._lines: deque[_Line] = deque(maxlen=LINES_IN_A_THREAD + 1)
        self._questions: dict[int, Heard] = {}  # each person's last
        self._spoken_of: dict[int, int | None] = {}  # whom each person means by "she"
        self._awaited: dict[int, Awaited] = {}  # from each person
        self._askers: dict[int, int] = {}  # who awaits it
        self._is_answered = False  # the last line of a person's
        self._charges: set[tuple[int, int, int]] = set()  # each a day, a person and their suspect
        self._heard = Heard()  # the line that is being taken up
        self._defense: tuple[int, Heard | e.Claimed] | None = None  # its speaker and last line
        self.asker: int | None = None  # the last person to speak
        self.urged: int | None = None  # whom they then asked a computer to vote for

    def begin_phase(self) -> None:
        state = self._record.state
        self._queue.begin_phase()
        self._awaited.clear()
        self._spoken_of = dict.fromkeys(state.living_people, next(iter(state.accused), None))
        self.asker = self.urged = None

    def recall(self, seat: int, speech: Speech) -> None:
        """A line from before a restart. The first after a person's is taken for its answer."""
        self._talk.recall(seat, speech)
        self.note(seat, speech, None if self._is_answered else self.asker)

    def note(self, seat: int, speech: Speech, to: int | None) -> None:
        """A computer player's line."""
        speech = tuple(remark for remark in speech if remark.point is not Point.EARLIER) or speech
        about = (remark.who for remark in reversed(speech) if remark.who not in (None, to))
        last = self._lines[-1] if self._lines else None
        # A protest at what another was asked does not take the thread from them.
        if not (speech[0].point in _PROTESTS and last and last.to == to and self._is_answered):
            self._lines.append(_Line(seat, to))
        self._is_answered |= to is not None
        if (
            (who := next(about, None)) is not None
            and to is not None
            and speech[0].point not in _OWN
        ):
            self._spoken_of[to] = who
        for remark in speech:
            person = remark.who if remark.point is Point.ASK else to
            if person is not None and remark.point in _AWAITS:
                self._awaited[person], self._askers[person] = _AWAITS[remark.point], seat
        self._replies.accounts.note(seat, speech)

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
        owing = self._queue.owing(person)
        you = owing[-1] if owing else you  # they have not waited for its answer
        awaits, asker = self._awaited.get(person), self._askers.get(person)
        return Context(person, you, them, suspects, awaits, dead, asker)

    def begin_line(self, person: int) -> None:
        self._queue.overtake(person)

    def put_off(self, person: int, said: Heard | e.Claimed) -> None:
        """A line of their defense, when nobody may answer."""
        self._defense = person, said

    def take_up_the_defense(self) -> None:
        """As the vote on it opens."""
        defense, self._defense = self._defense, None
        match defense:
            case (_, e.Claimed() as claim):
                self.take_up_claim(claim)
            case (person, Heard() as heard):
                self.take_up(person, heard)

    def take_up(self, person: int, heard: Heard) -> None:
        self._is_answered, self.asker, self.urged = False, person, None
        self._awaited.pop(person, None)
        if heard.accused and not heard.argument:
            self._awaited[person] = Awaited.REASON
        heard = self._as_meant(person, heard)
        has_substance = heard.accused or heard.trusted or heard.argument or heard.claims
        if heard.topic in ASIDES - {Topic.AGREE, Topic.MISHEARD} and has_substance:
            heard = replace(heard, topic=None)
        self._heard = heard
        if heard.topic in _TO_FOLLOW_UP:
            self._questions[person] = heard
        if (named := (*heard.accused, *heard.trusted, heard.subject)[0]) not in (None, person):
            self._spoken_of[person] = named
        if heard.topic is not None:
            self._take_up_topic(person, heard)
        elif has_substance:
            self._take_up_stands(person, heard)
        elif heard.addressed or heard.asks or len(self._record.state.living_people) == 1:
            self._take_up_topic(person, heard)

    def _as_meant(self, person: int, heard: Heard) -> Heard:
        record = self._record
        if heard.topic is Topic.SAME:
            return self._again(person, heard)
        if heard.topic is Topic.MISHEARD and heard.named and not heard.accused:
            return self._put_right(person, heard)
        subject, own = heard.subject, record.chatter.suspects.get(person)
        if heard.topic is Topic.MENTION and subject is not None and subject in record.state.alive:
            is_a_foe = subject == own or record.are_at_odds(person, subject)
            if is_a_foe and not (heard.accused or heard.trusted):
                self._is_news(person, subject)  # too faint a charge to protest at
                return replace(heard, topic=None, accused=(subject,))
        return as_meant(record, person, heard)

    def _put_right(self, person: int, heard: Heard) -> Heard:
        """ "Not Ada, I meant Bo": their last line again, with the one whom it did not take."""
        last, you = self._heard, self.context(person).you
        taken = (*last.accused[:1], last.subject, you, *heard.trusted)
        meant = next((seat for seat in reversed(heard.named) if seat not in taken), None)
        if meant is None or meant not in self._record.state.alive:
            return heard
        if last.topic in QUESTIONS and meant in last.named:
            return replace(last, addressed=(meant,), accused=(), trusted=())
        if last.accused and last.accused[0] in heard.named:
            self._record.note_accusation(person, meant)
            return Heard(accused=(meant,), is_long=True)
        return heard

    def _again(self, person: int, heard: Heard) -> Heard:
        """Their last question. "And Bo?" is about Bo if that was about a third player."""
        last = self._questions.get(person, Heard(topic=Topic.SUSPECT))
        last = replace(last, accused=(), trusted=(), second=None, to_all=False)
        if heard.subject is None:
            return replace(last, addressed=heard.addressed)
        if last.subject in (None, person) or last.topic is Topic.VOTE_FOR:
            return replace(last, addressed=(heard.subject,))
        return replace(last, subject=heard.subject)

    def take_up_claim(self, claim: e.Claimed) -> None:
        person, record, self._heard = claim.seat, self._record, Heard(topic=Topic.CLAIMS)
        concerned = record.claimants(claim.role) if claim.role != Role.CITIZEN else []
        if claim.target is not None and claim.result and is_damning(claim.result):
            concerned.append(claim.target)
        say: Say = partial(self._talk.on_claim, person)
        if is_damning(claim.role):
            say, concerned = partial(_just, Point.TAKE_YOUR_WORD), []
        elif claim.role == Role.CITIZEN and record.histories[person].changed:
            say = partial(_just, Point.OWNED_UP)
        seats = [*self._queue.free(dict.fromkeys(concerned)), *self._queue.anyone(but=concerned)]
        reply = Reply(say, person, takes_turn=claim.role != Role.CITIZEN)
        self._answer(seats[:ANSWERS_TO_A_LINE], reply, TO_ANSWER)  # time for a counter-claim

    def _take_up_topic(self, person: int, heard: Heard) -> None:
        def say(seat: int, suspect: int) -> Speech:
            known = fact(self._record, seat, heard, self._timers.seconds_left)
            return known or self._replies.answer(person, heard, seat, suspect)

        if heard.topic is Topic.OKAY:
            return
        alive = self._record.state.alive
        if heard.addressed and not set(heard.addressed) & set(alive) and heard.topic not in ASIDES:
            heard = replace(heard, topic=Topic.OPINION, subject=heard.addressed[0], addressed=())
        is_gone = heard.subject is not None and heard.subject not in alive
        if is_gone and heard.topic is Topic.MENTION:
            heard = replace(heard, topic=Topic.WAS)
        urged = heard.subject if heard.topic is Topic.VOTE_FOR else None
        urged = next(iter(heard.accused), None) if heard.topic in THEORIES else urged
        if heard.topic is Topic.REASON:
            urged = self._record.chatter.suspects.get(person)
        explains = heard.topic in _EXPLAINS
        reply = Reply(say, person, urged, explains, heard.topic in _NAME_A_SUSPECT)
        asked = self._asked(person, heard)
        # One shrug is enough, and so is one reminder of a death.
        self._answer(asked if heard.topic and not is_gone else asked[:1], reply)
        is_soft = heard.topic in (Topic.OPINION, Topic.ROLE, Topic.WHO_IS_REAL, *ASIDES)
        is_soft &= heard.topic is not Topic.MISHEARD
        if heard.accused and not is_soft and self._is_news(person, heard.accused[0]):
            unasked = [seat for seat in heard.accused[:1] if seat not in asked]
            self._answer(unasked, Reply(partial(self._talk.denial, person, heard), person))

    def _take_up_stands(self, person: int, heard: Heard) -> None:
        talk, argument = self._talk, heard.argument
        accused = heard.accused[0] if heard.accused else None
        denial = Reply(partial(talk.denial, person, heard), person, takes_turn=True)
        if argument:
            if accused is None and self._record.chatter.suspects.get(person) == argument.who:
                accused = argument.who  # it is their reason for what they said before
            is_sound = argument.who == accused and check(self._record, person, argument)[0]
            weigh = partial(self._replies.weigh, person, argument, accused)
            reply = Reply(weigh, person, accused if is_sound else None)
            self._answer(heard.accused[:1], reply._replace(urged=None))
            if accused is None and argument.other == person and not heard.addressed:
                self._answer([argument.who], reply)
            elif heard.addressed or not (heard.says_you and self._queue.free(heard.accused[:1])):
                but = heard.accused[:1] if heard.addressed else (argument.who, *heard.accused)
                self._answer(self._asked(person, heard, but), reply)
        elif accused is not None:
            charged = heard.accused[:ANSWERS_TO_A_LINE]
            news = [seat for seat in charged if self._is_news(person, seat)]
            hearers = heard.addressed or (self.context(person).you,)
            is_to_its_face = heard.says_you or not set(charged).isdisjoint(hearers)
            protesters = self._queue.free(charged if is_to_its_face else news)
            self._answer(protesters, denial)
            if heard.addressed or not protesters or news == [*charged] == [accused]:
                respond = partial(talk.response, person, heard, accused)
                urged = accused if heard.is_reasoned else None
                reply = Reply(respond, person, urged, takes_turn=True)
                self._answer(self._asked(person, heard, but=heard.accused), reply)
        elif heard.trusted:
            self._answer(heard.trusted[:1], Reply(partial(talk.thanks, person), person))
            opinion = Reply(partial(self._replies.views.opinion, heard.trusted[0]), person)
            suspects = self._record.chatter.suspects
            asked = heard.addressed or [s for s in suspects if suspects[s] == heard.trusted[0]][:1]
            if not self._queue.free((*heard.trusted[:1], *asked)):
                asked = self._asked(person, heard, but=heard.trusted)
            self._answer(asked[:ANSWERS_TO_A_LINE], opinion)
        else:
            has_claimed = person in self._record.histories
            say = partial(_just, Point.HEARD_YOU if has_claimed else Point.NOD)
            self._answer(self._asked(person, heard), Reply(say, person))

    def _is_news(self, person: int, accused: int) -> bool:
        charge = self._record.state.day, person, accused
        is_news = charge not in self._charges
        self._charges.add(charge)
        return is_news

    def _asked(self, person: int, heard: Heard, but: Sequence[int] = ()) -> list[int]:
        """Those who were named, or else whoever is best placed to answer."""
        record, topic, subject = self._record, heard.topic, heard.subject
        if set(heard.addressed) & set(record.state.alive):
            count = 1 if topic in ASIDES else ANSWERS_TO_A_LINE
            count = ANSWERS_BY_NAME if topic in {*_FOR_EACH, Topic.SPEAK_UP} else count
            return [seat for seat in heard.addressed if seat not in but][:count]
        if topic in (Topic.VOTE_OF, Topic.CLAIMS) and subject in self._speakers():
            return [subject] * (subject is not None)
        if topic in THEORIES and (charged := self._queue.free(heard.accused[:1])):
            return charged
        if topic is Topic.NIGHT and heard.role and record.claimants(heard.role)[1:]:
            return record.claimants(heard.role)[:ANSWERS_TO_A_LINE]
        you = self.context(person).you
        if topic is Topic.WHO_IS_REAL:  # each claimant's answer is known
            but = [s for s, told in record.histories.items() if record.is_contested(told.role)]
        if topic in (Topic.GUARD, Topic.CHECK, Topic.AGREE, Topic.FOR_LATER):
            but = (
                *but,
                *heard.accused,
                *filter(partial(record.are_at_odds, person), record.state.alive),
            )
        if topic is Topic.REASON:
            subject = record.chatter.suspects.get(person)
        if subject is not None:
            but = (*but, subject, subject if heard.second is None else heard.second)
        if heard.to_all and topic in {*_FOR_EACH, Topic.SPEAK_UP} and not heard.supposes:
            return self._queue.anyone(but, ANSWERS_TO_ALL)
        is_alone = len(record.state.living_people) == 1
        if not is_alone and you is None and self._timers.rng.random() > JOINS_IN:
            return []
        placed = [] if you is None or heard.to_all or topic is Topic.SUSPECT else [you]
        if topic not in _NOT_TO_THE_NAMED and not heard.says_you:
            # A name may have been a call after all.
            placed = [seat for seat in heard.named if seat not in heard.trusted] + placed
        if topic in (Topic.WHY, Topic.WEAK, Topic.SPARE) and subject is not None:
            against = [s for s, on in record.chatter.suspects.items() if on == subject]
            placed = sorted(against, key=lambda seat: seat != you) + placed
        if topic in _FOR_A_CLAIMANT and not heard.says_you:
            powers = [s for s, told in record.histories.items() if told.role != Role.CITIZEN]
            powers = record.claimants(heard.role) if heard.role else powers
            placed = sorted(powers, key=lambda s: (s not in heard.named, s != you)) + placed
        return self._queue.free(seat for seat in placed if seat not in but)[
            :1
        ] or self._queue.anyone(but)

    def _answer(self, seats: Iterable[int], reply: Reply, span: Span = TO_REPLY) -> None:
        self.urged = self.urged if reply.urged is None else reply.urged
        self._queue.add(self._heard, seats, reply, span)


def _just(point: Point, seat: int, suspect: int) -> Speech:
    return (Remark(point),)
