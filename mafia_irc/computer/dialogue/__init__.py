"""Who answers a person in the room, and with what. It all follows from what is public."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from mafia_irc.computer.dialogue.answer_queue import AnswerQueue, Reply, Say
from mafia_irc.computer.dialogue.answerers import ANSWERS_TO_A_LINE, Answerers
from mafia_irc.computer.dialogue.drift import as_meant
from mafia_irc.computer.dialogue.thread import Threads
from mafia_irc.computer.hearing import Context, Heard
from mafia_irc.computer.hearing.topics import ASIDES, THEORIES, Topic
from mafia_irc.computer.reasoning.claim_history import is_damning
from mafia_irc.computer.reasoning.record import PublicRecord
from mafia_irc.computer.speech.facts import check, fact
from mafia_irc.computer.speech.rebuttals import Rebuttals
from mafia_irc.computer.speech.remarks import Point, Remark, Speech
from mafia_irc.computer.speech.replies import Replies
from mafia_irc.computer.speech.talk import Conversation
from mafia_irc.computer.timers import TO_ANSWER, TO_REPLY, Span, TaskTimers
from mafia_irc.game import events as e
from mafia_irc.game.terms import Role

LINES_OF_A_DEFENSE = 2  # that are answered: the last

_NAME_A_SUSPECT = {Topic.SUSPECT, Topic.VOTE, Topic.PLAN, Topic.VOTE_FOR, Topic.SPEAK_UP}
_EXPLAINS = {Topic.WHY, Topic.WEAK, Topic.HOW_SURE, Topic.WHY_SWITCHED, Topic.WHY_NOT}
_EXPLAINS |= {Topic.GRUDGE, Topic.FOLLOWING, Topic.WHY_VOTED}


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
        self._rebuttals = Rebuttals(record, replies.views)
        self._timers = timers
        self._queue = AnswerQueue(record, timers, speakers, deliver)
        self._answerers = Answerers(record, self._queue, timers.rng)
        self._threads = Threads(record)
        self._charges: set[tuple[int, int, int]] = set()  # each a day, a person and their suspect
        self._defense: deque[tuple[int, Heard | e.Claimed]] = deque(maxlen=LINES_OF_A_DEFENSE)
        self.asker: int | None = None  # the last person to speak
        self.urged: int | None = None  # whom they then asked a computer to vote for

    def begin_phase(self) -> None:
        self._queue.begin_phase()
        self._threads.begin_phase()
        self.asker = self.urged = None

    def recall(self, seat: int, speech: Speech) -> None:
        """A line from before a restart. The first after a person's is taken for its answer."""
        self._talk.recall(seat, speech)
        self.note(seat, speech, None if self._threads.is_answered else self.asker)

    def note(self, seat: int, speech: Speech, to: int | None) -> None:
        """A computer player's line."""
        speech = tuple(remark for remark in speech if remark.point is not Point.EARLIER) or speech
        self._threads.note_speech(seat, speech, to)
        self._replies.accounts.note(seat, speech)

    def context(self, person: int) -> Context:
        """If they have not waited for an answer, "you" is whoever owes it."""
        context, owing = self._threads.context(person), self._queue.owing(person)
        return context._replace(you=owing[-1]) if owing else context

    def begin_line(self, person: int) -> None:
        self._queue.overtake(person)

    def put_off(self, person: int, said: Heard | e.Claimed) -> None:
        """A line of their defense, when nobody may answer."""
        self._defense.append((person, said))

    def take_up_the_defense(self) -> None:
        """As the vote on it opens."""
        while self._defense:
            person, said = self._defense.popleft()
            if isinstance(said, Heard):
                self.take_up(person, said)
            else:
                self.take_up_claim(said)

    def take_up(self, person: int, heard: Heard) -> None:
        self.asker, self.urged = person, None
        heard = self._as_meant(person, heard)
        has_substance = heard.accused or heard.trusted or heard.argument or heard.claims
        if heard.topic in ASIDES - {Topic.AGREE, Topic.MISHEARD} and has_substance:
            heard = replace(heard, topic=None)
        self._threads.note_heard(person, heard)
        if heard.topic is not None:
            self._take_up_topic(person, heard)
        elif has_substance:
            self._take_up_stands(person, heard)
        elif heard.addressed or heard.asks or len(self._record.state.living_people) == 1:
            self._take_up_topic(person, heard)

    def _as_meant(self, person: int, heard: Heard) -> Heard:
        record = self._record
        if heard.topic is Topic.SAME:
            return self._threads.again(person, heard)
        if heard.topic is Topic.MISHEARD and heard.named and not heard.accused:
            return self._threads.put_right(person, heard, self.context(person).you)
        subject, own = heard.subject, record.chatter.suspects.get(person)
        if heard.topic is Topic.MENTION and subject is not None and subject in record.state.alive:
            is_a_foe = subject == own or record.are_at_odds(person, subject)
            if is_a_foe and not (heard.accused or heard.trusted):
                self._is_news(person, subject)  # too faint a charge to protest at
                return replace(heard, topic=None, accused=(subject,))
        return as_meant(record, person, heard)

    def take_up_claim(self, claim: e.Claimed) -> None:
        person, record = claim.seat, self._record
        self._threads.last = Heard(topic=Topic.CLAIMS)
        concerned = record.claimants(claim.role) if claim.role != Role.CITIZEN else []
        if claim.target is not None and claim.result and is_damning(claim.result):
            concerned.append(claim.target)
        say: Say = partial(self._replies.responses.on_claim, person)
        if is_damning(claim.role):
            say, concerned = partial(_just, Point.TAKE_YOUR_WORD), []
        elif claim.role == Role.CITIZEN and record.histories[person].changed:
            say = partial(_just, Point.OWNED_UP)
        seats = [*self._queue.free(dict.fromkeys(concerned)), *self._queue.anyone(but=concerned)]
        reply = Reply(say, person, takes_turn=claim.role != Role.CITIZEN)
        self._answer(seats[:ANSWERS_TO_A_LINE], reply, TO_ANSWER)  # time for a counter-claim

    def _take_up_topic(self, person: int, heard: Heard) -> None:
        def say(seat: int, suspect: int) -> Speech:
            return (
                self._replies.on_its_greeting(heard, seat)
                or fact(self._record, seat, heard, self._timers.seconds_left)
                or self._replies.answer(person, heard, seat, suspect)
            )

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
            self._answer(
                unasked, Reply(partial(self._replies.responses.denial, person, heard), person)
            )

    def _take_up_stands(self, person: int, heard: Heard) -> None:
        responses, argument = self._replies.responses, heard.argument
        accused = heard.accused[0] if heard.accused else None
        denial = Reply(partial(responses.denial, person, heard), person, takes_turn=True)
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
                respond = partial(responses.response, person, heard, accused)
                urged = accused if heard.is_reasoned else None
                reply = Reply(respond, person, urged, takes_turn=True)
                self._answer(self._asked(person, heard, but=heard.accused), reply)
        elif heard.trusted:
            self._answer(heard.trusted[:1], Reply(partial(responses.thanks, person), person))
            opinion = Reply(partial(self._replies.views.opinion, heard.trusted[0]), person)
            suspects = self._record.chatter.suspects
            asked = heard.addressed or [s for s in suspects if suspects[s] == heard.trusted[0]][:1]
            if not self._queue.free((*heard.trusted[:1], *asked)):
                asked = self._asked(person, heard, but=heard.trusted)
            others = [seat for seat in asked if seat != heard.trusted[0]]
            self._answer(others[:ANSWERS_TO_A_LINE], opinion)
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
        return self._answerers.to(person, heard, self.context(person).you, but)

    def _answer(self, seats: Iterable[int], reply: Reply, span: Span = TO_REPLY) -> None:
        self.urged = self.urged if reply.urged is None else reply.urged
        heard, person = self._threads.last, reply.to

        def say(seat: int, suspect: int) -> Speech:
            speech = reply.say(seat, suspect)
            if person is not None:
                speech = self._rebuttals.to_the_point(person, heard, seat, suspect, speech)
            has_misheard = heard.is_restated and seat not in heard.accused
            return (Remark(Point.MY_MISTAKE),) * has_misheard + speech

        self._queue.add(heard, seats, reply._replace(say=say), span)


def _just(point: Point, seat: int, suspect: int) -> Speech:
    return (Remark(point),)
