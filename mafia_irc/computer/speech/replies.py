"""The answer that fits what a person asked, requested or argued in the room.

As in `talk`, a player's secrets choose only its `suspect`, and the night that it owns up to once
it has claimed a role. Whatever its side, it declines and gives in at the same points.
"""

from collections.abc import Callable
from dataclasses import replace

from mafia_irc.computer.hearing import Heard
from mafia_irc.computer.hearing.topics import REQUESTS, Argument, Deed, Topic
from mafia_irc.computer.reasoning.record import PublicRecord
from mafia_irc.computer.speech.accounts import Accounts
from mafia_irc.computer.speech.facts import check, most_suspected, what_they_were
from mafia_irc.computer.speech.reasons import despite_the_claim, is_credible, reasons
from mafia_irc.computer.speech.remarks import Point, Remark, Speech
from mafia_irc.computer.speech.responses import Responses
from mafia_irc.computer.speech.talk import Conversation
from mafia_irc.computer.speech.views import Views
from mafia_irc.game.roles import ROLES
from mafia_irc.game.terms import Role

_PLAIN = {
    Topic.PERSUADE: Point.SHOW_ME,
    Topic.SURVIVED: Point.SURVIVED,
    Topic.HELLO: Point.HELLO,
    Topic.HURRY: Point.WILL_SKIP,
    Topic.SHOULD_ABSTAIN: Point.ADVISE_VOTING,
    Topic.HUNCH: Point.NEED_MORE,
    Topic.UNSURE: Point.NO_RUSH,
    Topic.AGREE: Point.GLAD,
    Topic.DISAGREE: Point.WHO_THEN,
    Topic.RETRACT: Point.TAKEN_BACK,
    Topic.LIE_LOW: Point.ROLES_CAN_WAIT,
    Topic.WILL_POSE: Point.WILL_REMEMBER,
    Topic.FOR_LATER: Point.WILL_REMEMBER,
    Topic.FRAMED: Point.MAYBE_FRAMED,
    Topic.WONT_CLAIM: Point.ROLES_CAN_WAIT,
    Topic.IGNORED: Point.ALL_EARS,
    Topic.OF_ONESELF: Point.YOUR_WORD,
}
# What a remark on its greeting may be taken for.
_OF_A_GREETING = {Topic.WHY, Topic.WHY_HID, Topic.WEAK, Topic.PROVE, Topic.MENTION}
_OF_A_GREETING |= {Topic.KILLED, Topic.TEASE, Topic.MUSING}
# Between two whose claims clash, any of these would sound like a confession.
_CONCESSIONS = {Point.GOOD_CATCH, Point.SEE_THE_POINT, Point.FOLLOWS, Point.GLAD}
_CONCESSIONS |= {Point.COUNTS_FOR_YOU, Point.WORTH_A_THOUGHT, Point.YOUR_WORD, Point.REASSURE}
_TRUST, _DOUBTS = {"good", "trust"}, {"bad", "mafia", "lie"}  # senses of words
_FAVOUR_OF = {Topic.WHOM_TO_GUARD: Topic.GUARD, Topic.WHOM_TO_CHECK: Topic.CHECK}
_OF_THE_LIVING = {Topic.OPINION, *REQUESTS}


def can_do(role: str, favour: Topic | None) -> bool:
    """Could it guard someone, or check them?"""
    spec = ROLES[role]
    if favour is Topic.GUARD:
        return any(effect.protects for effect in spec.effects)
    return bool(spec.tactics.accuracy)


class Replies:
    def __init__(
        self, record: PublicRecord, talk: Conversation, night: Callable[[int], tuple[int, ...]]
    ) -> None:
        """`night` gives whom a seat says that it chose last night."""
        self._record = record
        self._talk = talk
        self.responses = Responses(record, talk)
        self.views = Views(record, talk)
        self.accounts = Accounts(record, talk, self.views, night)

    def on_its_greeting(self, heard: Heard, seat: int) -> Speech:
        """With nothing else said, a question about its words can be only about that."""
        is_asked = heard.asks and seat in heard.addressed and heard.subject in (None, seat)
        fits = (
            is_asked
            and heard.topic in (None, *_OF_A_GREETING)
            and self.accounts.has_only_greeted(seat)
        )
        return (Remark(Point.ICEBREAKER),) * fits

    def answer(self, person: int, heard: Heard, seat: int, suspect: int) -> Speech:
        who = heard.subject
        is_gone = who is not None and who not in self._record.state.alive
        if who is not None and is_gone and heard.topic is Topic.OPINION:
            return (what_they_were(self._record, seat, who),)
        if is_gone and heard.topic in _OF_THE_LIVING:
            return (Remark(Point.GONE, who),)
        kinds = self._of_its_role, self._of_its_reasons, self._of_others, self._to_a_theory
        each = (kind(person, heard, seat, suspect) for kind in (*kinds, self._respond))
        speech = next(filter(None, each), ())
        if speech and speech[0].point in _CONCESSIONS and self._record.are_at_odds(seat, person):
            return self.responses.denial(person, heard, seat, suspect)
        if speech and speech[0].point is Point.GLAD and suspect == person:
            return (Remark(Point.UNMOVED), *self._talk.news(seat, suspect))
        return speech

    def _of_its_role(self, person: int, heard: Heard, seat: int, suspect: int) -> Speech:
        accounts = self.accounts
        match heard.topic:
            case Topic.ROLE | Topic.POSE:
                return (accounts.role(seat, heard.role),)
            case Topic.NIGHT:
                return accounts.last_night(seat)
            case Topic.WHY_CHOSE:
                return accounts.why_chosen(seat, heard.subject)
            case Topic.WHY_HID:
                return (accounts.why_claimed(seat),)
            case Topic.PROVE:
                return accounts.proof(seat)
            case Topic.CAUGHT if self._record.apparent_role(seat) not in (None, Role.CITIZEN):
                return (accounts.story(seat),) * (seat in self._record.histories)
        return ()

    def _of_its_reasons(self, person: int, heard: Heard, seat: int, suspect: int) -> Speech:
        accounts, asked = self.accounts, (person, seat, suspect)
        is_challenged = heard.is_reasoned and heard.subject in (None, suspect)
        match heard.topic:
            case Topic.WHY if is_challenged and accounts.has_given_grounds(seat, suspect):
                return accounts.weak(*asked)
            case Topic.WHY:
                return accounts.why(*asked, heard.subject)
            case Topic.WHY_VOTED:
                return self._and_today(accounts.why_voted(*asked, heard.subject), heard, *asked)
            case Topic.WHY_SWITCHED:
                named = [s for s in (heard.subject, *heard.named) if s is not None and s != seat]
                speech = accounts.why_switched(*asked, named, is_past="PAST" in heard.senses)
                return self._and_today(speech, heard, *asked)
            case Topic.WHY_NOT:
                return accounts.why_not(*asked, heard.subject)
            case Topic.HOW_SURE:
                return accounts.how_sure(*asked, heard.subject)
            case Topic.WEAK:
                return accounts.weak(*asked)
            case Topic.FOLLOWING:
                return accounts.following(*asked)
            case Topic.GRUDGE:
                return accounts.grudge(*asked)
        return ()

    def _and_today(
        self, past: Speech, heard: Heard, person: int, seat: int, suspect: int
    ) -> Speech:
        """ "Yesterday it was Ada, so why Bo?" asks about both."""
        if suspect not in heard.named or any(suspect in (r.who, r.other) for r in past):
            return past
        return (*past[:1], *self.accounts.case(person, seat, suspect, is_clear=False)[:2])

    def _of_others(self, person: int, heard: Heard, seat: int, suspect: int) -> Speech:
        record, who = self._record, heard.subject
        is_of_its_power = heard.role is not None and heard.role == record.apparent_role(seat)
        is_of_its_partner = "partner" in heard.senses and not heard.supposes
        match heard.topic:
            case Topic.VOTE:
                is_another = who in record.state.alive and who not in (suspect, seat)
                other = [Remark(Point.NOT_THEM, who)] * is_another
                return (*other, *self._commit(Point.I_VOTE, seat, suspect))
            case Topic.SPEAK_UP:
                return self._speak_up(person, heard, seat, suspect)
            case Topic.SUSPECT:
                return self._talk.answer(seat, suspect)
            case Topic.WHO_ELSE if is_of_its_partner and self._is_charged(seat, person):
                return (Remark(Point.NOT_MAFIA), *self._talk.answer(seat, suspect))
            case Topic.WHO_ELSE:
                return self.views.who_else(person, seat, suspect, who)
            case Topic.WHO_IS_REAL:
                role = heard.role if who is None else record.apparent_role(who)
                return self.views.who_is_real(seat, suspect, role)
            case Topic.OPINION | Topic.MENTION if who is not None:
                return self._views(person, heard, seat, suspect)
            case Topic.TRUSTED:
                return self.views.most_trusted(seat, suspect)
            case Topic.VOTE_FOR | Topic.SPARE | Topic.GUARD | Topic.CHECK if who is not None:
                return self._request(person, heard.topic, who, seat, suspect)
            case Topic.WHOM_TO_CHECK | Topic.WHOM_TO_GUARD if is_of_its_power:
                return (Remark(Point.NOT_IN_ADVANCE),)
            case Topic.PLAN | Topic.SHOULD_CLAIM | Topic.WHOM_TO_CHECK | Topic.WHOM_TO_GUARD:
                return self._advice(person, heard.topic, seat, suspect)
        return ()

    def _speak_up(self, person: int, heard: Heard, seat: int, suspect: int) -> Speech:
        record, talk = self._record, self._talk
        if seat in record.state.accused or record.in_danger(seat):
            return talk.defense(seat, suspect)
        has_spoken = seat in record.chatter.suspects
        if "quiet" in heard.senses:
            lead = [Remark(Point.SPOKE_UP if has_spoken else Point.WAS_LISTENING)]
        elif self._is_charged(seat, person):
            lead = [Remark(Point.DENY, person)]
        else:
            lead = [Remark(Point.NOT_MAFIA)] * (seat in record.chatter.suspects.values())
        if has_spoken and not lead:
            return self.accounts.case(person, seat, suspect, is_clear=False)
        return (*lead, *talk.answer(seat, suspect))

    def _is_charged(self, seat: int, person: int) -> bool:
        record = self._record
        return record.chatter.suspects.get(person) == seat or record.are_at_odds(person, seat)

    def _to_a_theory(self, person: int, heard: Heard, seat: int, suspect: int) -> Speech:
        """It cannot follow the steps, so it goes by where they lead."""
        talk, accused = self._talk, heard.accused
        is_doubted = seat in heard.named and seat not in (*heard.addressed, *heard.trusted)
        is_doubted &= bool(heard.senses & _DOUBTS) or not heard.senses & _TRUST
        is_doubted |= self._record.are_at_odds(seat, person)
        match heard.topic:
            case Topic.PAIR if seat in accused or (heard.says_you and len(accused) == 1):
                others = [other for other in accused if other != seat]
                return (Remark(Point.NO_DEAL, others[0]) if others else Remark(Point.NOT_MAFIA),)
            case Topic.PAIR:
                point = Point.COULD_BE_A_PAIR if suspect in accused[:2] else Point.NO_PAIR_SEEN
                return (Remark(point), *talk.answer(seat, suspect)[:1])
            case Topic.CAUGHT if suspect == person and despite_the_claim(self._record, person):
                return despite_the_claim(self._record, person)
            case Topic.CAUGHT if seat in heard.addressed and heard.named in ((), (seat,)):
                return (Remark(Point.LOOKS_ODD), *talk.answer(seat, suspect)[:1])
            case Topic.DEDUCE | Topic.CAUGHT if seat in accused or is_doubted:
                return (Remark(Point.NOT_FROM_MY_SIDE), *talk.answer(seat, suspect)[:1])
            case Topic.DEDUCE:
                return (
                    Remark(self._to_a_deduction(person, heard, suspect)),
                    *talk.answer(seat, suspect),
                )
            case Topic.CAUGHT if heard.role and not self._record.is_contested(heard.role):
                if self._record.claimants(heard.role)[1:] and heard.role != Role.CITIZEN:
                    return (Remark(Point.ROOM_FOR_TWO, role=heard.role),)
                return (Remark(Point.SEE_THE_POINT), *talk.answer(seat, suspect))
            case Topic.CAUGHT if not accused:
                return (Remark(Point.SEE_THE_POINT), *talk.answer(seat, suspect))
            case Topic.CAUGHT:
                return (Remark(Point.GOOD_CATCH), *talk.news(seat, suspect))
            case Topic.KNEW_IT:
                return (Remark(Point.COULD_HAVE_GUESSED), *talk.news(seat, suspect))
            case Topic.PROPOSAL if seat in accused:
                return self.responses.denial(person, heard, seat, suspect)
            case Topic.PROPOSAL:
                return (Remark(Point.WORTH_A_THOUGHT), *self._commit(Point.I_VOTE, seat, suspect))
            case Topic.OWN_RECORD if suspect == person:
                return (Remark(Point.COULD_BE_COVER), *talk.news(seat, suspect))
            case Topic.OWN_RECORD:
                return (Remark(Point.COUNTS_FOR_YOU), *talk.turn(seat, suspect))
        return ()

    def _to_a_deduction(self, person: int, heard: Heard, suspect: int) -> Point:
        if suspect in heard.accused:
            return Point.FOLLOWS
        is_on_their_word = bool(heard.accused) and person in self._record.histories
        is_doubted = suspect == person or is_on_their_word
        return Point.IF_YOU_ARE_HONEST if is_doubted else Point.SEE_THE_POINT

    def _respond(self, person: int, heard: Heard, seat: int, suspect: int) -> Speech:
        """To what asks nothing of it."""
        suspects = self._record.chatter.suspects
        match heard.topic:
            case Topic.PLEA if suspect == person:
                case = self._talk.news(seat, suspect) or despite_the_claim(self._record, person)
                return (Remark(Point.UNMOVED), *case)
            case Topic.TOO_FAST if seat in heard.addressed and seat in suspects:
                return self.accounts.following(person, seat, suspect)
            case Topic.TOO_FAST if suspect == heard.subject:
                return (Remark(Point.NOT_FINAL), *self.accounts.case(person, seat, suspect)[:1])
            case Topic.TOO_FAST:
                return (Remark(Point.NOT_FINAL),)
            case Topic.CONFESS:
                is_caught = suspect == person and self._record.accusers(person)
                return (Remark(Point.TAKE_YOUR_WORD if is_caught else Point.CAREFUL),)
            case Topic.PLEA:
                turn = self._talk.turn(seat, suspect) if suspects.get(seat) == person else ()
                return turn or (Remark(Point.REASSURE, person),)
            case Topic.REASON if (theirs := suspects.get(person)) is not None:
                if theirs not in (seat, suspect):
                    return Remark(Point.SEE_THE_POINT), Remark(Point.NOT_ENOUGH, theirs)
                turn = self._talk.turn(seat, suspect, person) if suspect == theirs else ()
                return turn or (
                    Remark(Point.HOW_IT_LOOKS if theirs == seat else Point.GLAD, theirs),
                )
            case Topic.AGREE if suspects.get(person) == seat:
                return (Remark(Point.DENY, person),)
            case Topic.UNITE:
                return self._unite(seat, suspect)
            case Topic.PERSUADE if suspect == person and self._record.apparent_role(person):
                return (Remark(Point.DOUBT, person), *self.accounts.case(person, seat, suspect)[:1])
            case Topic.OF_ONESELF if heard.is_reasoned and (heard.role or heard.when):
                return (Remark(Point.SEE_THE_POINT), *self._talk.answer(seat, suspect)[:1])
        if heard.topic in _PLAIN:
            return (Remark(_PLAIN[heard.topic], person),)
        return (Remark(Point.PUZZLED if heard.asks else Point.NOD),)

    def weigh(
        self, person: int, argument: Argument, accused: int | None, seat: int, suspect: int
    ) -> Speech:
        """An argument, perhaps made against someone."""
        is_true, facts = check(self._record, seat, argument)
        if not is_true and argument[:2] == (Deed.KEPT_QUIET, seat):  # a matter of degree
            return (Remark(Point.SPOKE_UP), *self._talk.answer(seat, suspect))
        if not is_true:
            return facts if is_true is None else (Remark(Point.NOT_SO), *facts)
        if accused == seat or (accused is None and argument.who == seat):
            return (Remark(Point.TRUE_BUT), *self.accounts.excuse(argument, seat, suspect))
        if accused is None:
            return (Remark(Point.YOUR_WORD if argument.who == person else Point.THAT_IS_SO),)
        if accused == suspect:
            return (Remark(Point.THAT_IS_SO), *self.responses.agreement(person, seat, suspect))
        doubt = self.responses.objection(Remark(Point.NOT_ENOUGH, accused), seat, suspect)
        return (Remark(Point.THAT_IS_SO), *doubt)

    def _unite(self, seat: int, suspect: int) -> Speech:
        """It cannot cheer for one vote while it splits it."""
        vote, leader = self._commit(Point.I_VOTE, seat, suspect), most_suspected(self._record)
        if leader in (None, suspect):
            return (Remark(Point.STICK_TOGETHER), *vote)
        return (*[Remark(Point.WONT_VOTE, leader)] * (leader != seat), *vote)

    def _commit(self, point: Point, seat: int, suspect: int, led_by: int | None = None) -> Speech:
        turn = self._talk.turn(seat, suspect, led_by)
        self._record.note_accusation(seat, suspect)
        return turn or (Remark(point, suspect),)

    def _views(self, person: int, heard: Heard, seat: int, suspect: int) -> Speech:
        if heard.topic is Topic.MENTION and heard.subject == seat:
            return (Remark(Point.MY_WAY),)
        if heard.topic is Topic.MENTION and heard.is_reasoned and not heard.asks:
            return (
                Remark(Point.SEE_THE_POINT),
                *self._views(person, replace(heard, is_reasoned=False), seat, suspect),
            )
        both = [s for s in self._record.state.alive if s in (heard.subject, heard.second)]
        both.sort(key=lambda who: who != heard.subject)
        views = sum((self.views.opinion(who, seat, suspect) for who in both), ())
        if both == [suspect] and not views[1:] and heard.topic is Topic.OPINION:
            return (*views, *self.accounts.why(person, seat, suspect, suspect)[:1])
        if [view.point for view in views] == [Point.SEEMS_FINE]:
            return (*views, Remark(Point.NO_CASE))
        return views

    def _request(self, person: int, topic: Topic, who: int, seat: int, suspect: int) -> Speech:
        talk = self._talk
        if topic in (Topic.GUARD, Topic.CHECK):
            role = self._record.apparent_role(seat)
            point = Point.MIGHT_GUARD if topic is Topic.GUARD else Point.MIGHT_CHECK
            if role is not None:
                point = Point.WILL_CONSIDER if can_do(role, topic) else Point.NOT_MY_JOB
            return (Remark(Point.NOD if who == seat else point, who),)
        if who == seat and topic is Topic.SPARE:
            return self.responses.thanks(person, seat, suspect)
        if who == seat:
            return self.responses.denial(person, Heard(is_long=True), seat, suspect)
        if topic is Topic.VOTE_FOR and who == suspect:
            return self._commit(Point.WILL_VOTE, seat, suspect, person)
        if topic is Topic.VOTE_FOR:
            refusal = self.responses.objection(Remark(Point.WONT_VOTE, who), seat, suspect)
            is_bare = [remark.point for remark in refusal] == [Point.WONT_VOTE]
            return (*refusal, *talk.answer(seat, suspect)) if is_bare else refusal
        if who == suspect:
            grounds = (*despite_the_claim(self._record, who), *reasons(self._record, seat, who))
            return (Remark(Point.WONT_SPARE, who), *(talk.news(seat, suspect) or grounds[:1]))
        if self._record.are_at_odds(seat, who):
            return (Remark(Point.OTHER_FIRST, who, suspect), *talk.news(seat, suspect))
        was_its_suspect = self._record.chatter.suspects.get(seat) == who
        turn = talk.turn(seat, suspect)
        if seat not in self._record.accusers(who):
            self._record.note_trust(seat, who)
        return (*[Remark(Point.WILL_SPARE, who)] * (not was_its_suspect), *turn)

    def _advice(self, person: int, topic: Topic, seat: int, suspect: int) -> Speech:
        record, alive = self._record, self._record.state.alive
        role, favour = record.apparent_role(seat), _FAVOUR_OF.get(topic)
        is_its_job = role is not None and can_do(role, favour)
        finders = [s for s, history in record.histories.items() if suspect in history.named]
        match topic:
            case Topic.SHOULD_CLAIM:
                is_time = record.in_danger(person) or (record.nights and record.is_last_chance)
                return (Remark(Point.ADVISE_CLAIMING if is_time else Point.ADVISE_HIDING),)
            case Topic.WHOM_TO_CHECK | Topic.WHOM_TO_GUARD if is_its_job:
                return (Remark(Point.NOT_IN_ADVANCE),)
            case Topic.WHOM_TO_CHECK:
                others = [s for s in alive if s not in (seat, person)] or [seat]
                who = suspect if suspect != person else max(others, key=self.views.standing)
                return (Remark(Point.ADVISE_CHECK, who),)
            case Topic.WHOM_TO_GUARD:
                for who, history in record.histories.items():
                    is_useful = ROLES[history.role].tactics.worth > 1 and is_credible(record, who)
                    if is_useful and who in alive and who not in (seat, person, suspect):
                        return (Remark(Point.ADVISE_GUARD, who),)
                return (Remark(Point.ADVISE_GUARD_ANY),)
        if finders and finders[0] != seat:
            advice = Remark(Point.ADVISE_FINDING, other=finders[0])
        else:
            advice = Remark(Point.ADVISE_VOTES if record.ballots else Point.ADVISE_TALK)
        return (advice, *self._commit(Point.I_VOTE, seat, suspect))
