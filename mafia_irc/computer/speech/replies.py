"""The answer that fits what a person asked, requested or argued in the room.

As in `talk`, a player's secrets choose only its `suspect`, and the night that it owns up to once
it has claimed a role. Whatever its side, it declines and gives in at the same points.
"""

from collections import Counter
from collections.abc import Callable
from itertools import chain, islice

from mafia_irc.computer.hearing import Heard
from mafia_irc.computer.hearing.topics import REQUESTS, Argument, Deed, Topic
from mafia_irc.computer.reasoning.record import PublicRecord
from mafia_irc.computer.speech.facts import backers, check, claim_of, claims, vote_of
from mafia_irc.computer.speech.reasons import (
    impressions,
    is_a_witness,
    is_credible,
    reasons,
    report,
    rivals_of,
    vouchers,
    was_provoked,
)
from mafia_irc.computer.speech.remarks import CHOICES, Point, Remark, Speech
from mafia_irc.computer.speech.talk import CONVINCING, Conversation
from mafia_irc.game import events as e
from mafia_irc.game.roles import ROLES
from mafia_irc.game.spec import When
from mafia_irc.game.terms import Role

# Public chances of being an enemy, as shares of the usual one.
TRUSTED = 0.6
DOUBTED = 1.15

_PLAIN = {
    Topic.PERSUADE: Point.SHOW_ME,
    Topic.SURVIVED: Point.SURVIVED,
    Topic.HELLO: Point.HELLO,
    Topic.WHY_HID: Point.LISTENING,
    Topic.HURRY: Point.WILL_SKIP,
    Topic.SHOULD_ABSTAIN: Point.ADVISE_VOTING,
    Topic.HUNCH: Point.NEED_MORE,
    Topic.UNSURE: Point.NO_RUSH,
    Topic.TOO_FAST: Point.NOT_FINAL,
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
_OF_THE_LIVING = {Topic.OPINION, Topic.VOTE, *REQUESTS}
_OF_ITS_NIGHT = {*CHOICES, Point.REPORT, Point.I_SAW}
# The answer to "why?" after each of these.
_BECAUSE = {
    **dict.fromkeys((Point.NOT_TELLING, Point.NIGHT_SECRET), Point.LISTENING),
    **dict.fromkeys(_OF_ITS_NIGHT, Point.HAD_TO_CHOOSE),
    **dict.fromkeys((Point.SEEMS_FINE, Point.DISAGREE, Point.WONT_VOTE), Point.NO_CASE),
    **dict.fromkeys((Point.NO_READ, Point.TORN, Point.BACK_THEN), Point.THATS_ALL),
}
_DOUBTS = (Point.WARY, Point.NEXT_WORST, Point.DOUBT, Point.REAL_ONE)


class Replies:
    def __init__(
        self, record: PublicRecord, talk: Conversation, night: Callable[[int], tuple[int, ...]]
    ) -> None:
        """`night` gives whom a seat says that it chose last night."""
        self._record = record
        self._talk = talk
        self._night = night
        self._asked_for_role: Counter[int] = Counter()
        self._last: dict[int, Remark] = {}  # the gist of each seat's last line

    def note(self, seat: int, speech: Speech) -> None:
        self._last[seat] = speech[0]

    def answer(self, person: int, heard: Heard, seat: int, suspect: int) -> Speech:
        talk, who = self._talk, heard.subject
        if (
            who is not None
            and who not in self._record.state.alive
            and heard.topic in _OF_THE_LIVING
        ):
            return (Remark(Point.GONE, who),)
        match heard.topic:
            case Topic.ROLE | Topic.POSE:
                return (self._role(seat, heard.role),)
            case Topic.NIGHT | Topic.WHY_CHOSE:
                night = self._last_night(seat)
                has_chosen = night[0].point in _OF_ITS_NIGHT
                is_why = has_chosen and heard.topic is Topic.WHY_CHOSE
                return (Remark(Point.HAD_TO_CHOOSE),) if is_why else night
            case Topic.VOTE:
                other = () if who in (None, suspect, seat) else (Remark(Point.NOT_THEM, who),)
                return (*other, *self._commit(Point.I_VOTE, seat, suspect))
            case Topic.SPEAK_UP if seat in self._record.state.accused or self._record.in_danger(
                seat
            ):
                return talk.defense(seat, suspect)
            case Topic.SUSPECT | Topic.SPEAK_UP:
                return talk.answer(seat, suspect)
            case Topic.WHY | Topic.WEAK | Topic.WHY_VOTED | Topic.PROVE | Topic.FOLLOWING:
                return self._explain(person, heard, seat, suspect)
            case Topic.HOW_SURE:
                return self._how_sure(person, seat, suspect, who)
            case Topic.WHO_ELSE:
                return self._who_else(person, seat, suspect, who)
            case Topic.WHO_IS_REAL:
                role = heard.role if who is None else self._record.apparent_role(who)
                return self._who_is_real(seat, suspect, role)
            case Topic.OPINION | Topic.MENTION if who is not None:
                return self._views(person, heard, seat, suspect)
            case Topic.TRUSTED:
                return self._most_trusted(seat, suspect)
            case Topic.VOTE_FOR | Topic.SPARE | Topic.GUARD | Topic.CHECK if who is not None:
                return self._request(person, heard.topic, who, seat, suspect)
            case Topic.PLAN | Topic.SHOULD_CLAIM | Topic.WHOM_TO_CHECK | Topic.WHOM_TO_GUARD:
                return self._advice(person, heard.topic, seat, suspect)
        return self._respond(person, heard, seat, suspect)

    def _respond(self, person: int, heard: Heard, seat: int, suspect: int) -> Speech:
        """To what asks nothing of it."""
        suspects = self._record.chatter.suspects
        match heard.topic:
            case Topic.PLEA if suspect == person:
                return (Remark(Point.UNMOVED), *self._talk.news(seat, suspect))
            case Topic.PLEA:
                turn = self._talk.turn(seat, suspect) if suspects.get(seat) == person else ()
                return turn or (Remark(Point.REASSURE, person),)
            case Topic.REASON if (theirs := suspects.get(person)) is not None:
                point = {suspect: Point.GLAD, seat: Point.NOT_MAFIA}.get(theirs, Point.NOT_ENOUGH)
                return (Remark(point, theirs),)
            case Topic.WHY_HID if self._record.apparent_role(seat) not in (None, Role.CITIZEN):
                return (Remark(Point.TIMED_IT),)
            case Topic.UNITE:
                leading = backers(self._record, None)[: bool(suspects)]
                return (Remark(Point.STICK_TOGETHER), *leading)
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
            return (Remark(Point.TRUE_BUT), *self._excuse(argument, seat, suspect))
        if accused is None:
            return (Remark(Point.YOUR_WORD if argument.who == person else Point.THAT_IS_SO),)
        if accused == suspect:
            return (Remark(Point.THAT_IS_SO), *self._talk.agreement(person, seat, suspect))
        doubt = self._talk.objection(Remark(Point.NOT_ENOUGH, accused), seat, suspect)
        return (Remark(Point.THAT_IS_SO), *doubt)

    def _excuse(self, argument: Argument, seat: int, suspect: int) -> Speech:
        """Why it did what it is charged with."""
        record, (deed, who, other, _role) = self._record, argument
        if who == seat and deed is Deed.VOTED_FIRST:
            other = vote_of(record, seat, seat).other
        if who == seat and other is not None:
            if deed is Deed.DEFENDED:
                return (Remark(Point.NO_CASE),)
            if deed is Deed.ACCUSED and other == suspect:
                return tuple(islice(reasons(record, seat, other), 1)) or (Remark(Point.HUNCH),)
            if deed is not Deed.CLEARED:
                return (Remark(Point.BACK_THEN, other),)
        if deed is Deed.KEPT_QUIET:
            return self._talk.answer(seat, suspect)
        return (claim_of(record, seat, seat),) * (seat in record.histories)

    def opinion(self, who: int, seat: int, suspect: int) -> Speech:
        record = self._record
        if who == seat:
            return (Remark(Point.NOT_MAFIA),)
        if who == suspect:
            return self._talk.answer(seat, suspect)
        told = record.histories.get(who)
        rivals = rivals_of(record, who) if told and record.is_contested(told.role) else []
        if suspect in rivals and seat not in rivals:
            return (Remark(Point.REAL_ONE, who, suspect),)
        if trust := self._grounds_for_trust(who, seat, suspect):
            return (Remark(Point.SEEMS_FINE, who), *trust[1:])
        doubts = tuple(islice(reasons(record, seat, who), 1))
        if was_provoked(record, seat, who):
            doubts = doubts or (Remark(Point.AFTER_ME, who, seat),)
        if doubts or self._standing(who) > DOUBTED:
            return (Remark(Point.WARY, who), *doubts)
        if record.chatter.suspects.get(who) == suspect == record.chatter.suspects.get(seat):
            return (Remark(Point.SEEMS_FINE, who), Remark(Point.SAME_SUSPECT))
        return (Remark(Point.NO_READ, who),)

    # About itself

    def _role(self, seat: int, guess: str | None) -> Remark:
        """Pressed, it says citizen. One with a power must, or the citizens would give it away."""
        record = self._record
        self._asked_for_role[seat] += 1
        is_pressed = self._asked_for_role[seat] > 1 and record.places(Role.CITIZEN)
        if is_pressed and not record.apparent_role(seat):
            record.note_claim(e.Claimed(seat, Role.CITIZEN))
        if role := record.apparent_role(seat):
            return Remark(Point.I_AM, role=role)
        return Remark(Point.NOT_MAFIA if guess == Role.MAFIA else Point.NOT_TELLING)

    def _last_night(self, seat: int) -> Speech:
        record = self._record
        role, history = record.apparent_role(seat), record.histories.get(seat)
        if not record.nights:
            return (Remark(Point.NO_NIGHT_YET),)
        if role is None:
            return (Remark(Point.NIGHT_SECRET),)
        if all(ability.when is When.DAY for ability in ROLES[role].abilities):
            return (Remark(Point.SLEPT, role=role),)
        if history and history.reports:
            return tuple(report(record, seat, on, found) for on, found in history.reports[-2:])
        match self._night(seat):
            case ():
                return (Remark(Point.HELD_BACK),)
            case (first, second, *_):
                return (Remark(Point.CHOSE_TWO, first, second),)
            case (chosen,) if chosen == seat:
                return (Remark(Point.CHOSE_MYSELF, seat),)
        guards = any(ability.effect.protects for ability in ROLES[role].abilities)
        choice = Remark(Point.GUARDED if guards else Point.CHOSE, self._night(seat)[0])
        if is_a_witness(record, seat):
            return (choice, Remark(Point.SAW_NOTHING))
        return (choice, *[Remark(Point.NO_RESULT)] * (role == Role.POLICE))

    def _explain(self, person: int, heard: Heard, seat: int, suspect: int) -> Speech:
        if heard.topic is Topic.PROVE:
            role = self._record.apparent_role(seat)
            is_alone = role and role != Role.CITIZEN and self._record.claimants(role) == [seat]
            return (
                Remark(Point.CANNOT_PROVE),
                *[Remark(Point.UNCONTESTED, role=role)] * bool(is_alone),
            )
        if heard.topic is Topic.WHY_VOTED:
            vote = vote_of(self._record, seat, seat)
            if vote.other is None:
                return (vote,)
            is_mistaken = heard.subject not in (None, vote.other)
            return (*[vote] * is_mistaken, Remark(Point.BACK_THEN, vote.other))
        if heard.topic is Topic.FOLLOWING:
            why = self._why(person, seat, suspect, suspect)
            return (Remark(Point.OWN_MIND), *(r for r in why if r.point is not Point.NOT_ALONE))
        if heard.topic is Topic.WHY:
            return self._why(person, seat, suspect, heard.subject)
        if any(reasons(self._record, seat, suspect)):
            return self._why(person, seat, suspect, suspect)
        return (Remark(Point.THIN), *self._talk.turn(seat, suspect))

    def _how_sure(self, person: int, seat: int, suspect: int, who: int | None) -> Speech:
        if who not in (None, seat, suspect):
            return self._why(person, seat, suspect, who)
        record = self._record
        is_likely = record.odds.suspicion()[suspect] > CONVINCING
        is_sure = any(reasons(record, seat, suspect)) and (
            is_likely or seat in record.accusers(suspect)
        )
        grounds = self._talk.news(seat, suspect) or islice(reasons(record, seat, suspect), 1)
        return (Remark(Point.SURE if is_sure else Point.NOT_SURE), *grounds)

    def _why(self, person: int, seat: int, suspect: int, who: int | None) -> Speech:
        record, last = self._record, self._last.get(seat)
        if who in (None, seat) and last:
            if last.point in _BECAUSE:
                return (Remark(_BECAUSE[last.point]),)
            doubted = last.other if last.point is Point.REAL_ONE else last.who
            if last.point in _DOUBTS and doubted is not None and doubted != suspect:
                return tuple(islice(reasons(record, seat, doubted), 2)) or (Remark(Point.HUNCH),)
            who = last.other if last.point is Point.I_VOTED else None
        if who is None or who in (seat, suspect):
            is_clear = who == suspect or (last is not None and last.who == suspect)
            stand = self._talk.news(seat, suspect) or (Remark(Point.STILL, suspect),) * (
                not is_clear
            )
            grounds = chain(reasons(record, seat, suspect), impressions(record, seat, suspect))
            stale = (*stand, Remark(Point.NOT_ALONE, suspect, person))
            more = [ground for ground in dict.fromkeys(grounds) if ground not in stale][:2]
            has_grounds = stand[1:] or any(ground.point is not Point.NOT_ALONE for ground in more)
            return (*stand, *[Remark(Point.HUNCH)] * (not has_grounds), *more)
        if (seat, who) in record.accusations:
            return (Remark(Point.BACK_THEN, who),)
        view = self.opinion(who, seat, suspect) if who in record.state.alive else ()
        in_favour = view if view and view[0].point in (Point.REAL_ONE, Point.SEEMS_FINE) else ()
        return (Remark(Point.NOT_THEM, who), *in_favour, *self._talk.news(seat, suspect))

    def _commit(self, point: Point, seat: int, suspect: int, led_by: int | None = None) -> Speech:
        turn = self._talk.turn(seat, suspect, led_by)
        self._record.note_accusation(seat, suspect)
        return turn or (Remark(point, suspect),)

    # About others

    def _standing(self, who: int) -> float:
        suspicion, alive = self._record.odds.suspicion(), self._record.state.alive
        return suspicion[who] * len(alive) / (sum(suspicion[seat] for seat in alive) or 1)

    def _views(self, person: int, heard: Heard, seat: int, suspect: int) -> Speech:
        if heard.topic is Topic.MENTION and heard.subject == seat:
            return (Remark(Point.MY_WAY),)
        both = [s for s in self._record.state.alive if s in (heard.subject, heard.second)]
        both.sort(key=lambda who: who != heard.subject)
        views = sum((self.opinion(who, seat, suspect) for who in both), ())
        if both == [suspect] and not views[1:] and heard.topic is Topic.OPINION:
            return (*views, *self._why(person, seat, suspect, suspect)[:1])
        if [view.point for view in views] == [Point.SEEMS_FINE]:
            return (*views, Remark(Point.NO_CASE))
        return views

    def _who_else(self, person: int, seat: int, suspect: int, besides: int | None) -> Speech:
        """Its suspect if that is news, or else the next by what is public."""
        record = self._record
        others = [s for s in record.state.alive if s not in (seat, suspect, person, besides)]
        others = [s for s in others if not record.are_at_odds(s, suspect)]
        if besides is None:
            besides = record.chatter.suspects.get(seat)
        if not others or besides != suspect:
            return self._talk.answer(seat, suspect)
        backing = Counter(record.chatter.suspects.values())
        who = max(others, key=lambda s: (round(self._standing(s), 1), backing[s]))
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
        if self._standing(who) > TRUSTED:
            return ()
        if history and history.role != Role.CITIZEN and not record.is_contested(history.role):
            return (fine, Remark(Point.UNCONTESTED, role=history.role))
        return (fine,)

    def _most_trusted(self, seat: int, suspect: int) -> Speech:
        others = [who for who in self._record.state.alive if who not in (seat, suspect)]
        each = (
            self._grounds_for_trust(s, seat, suspect) for s in sorted(others, key=self._standing)
        )
        return next(filter(None, each), (Remark(Point.TRUST_NOBODY),))

    def _who_is_real(self, seat: int, suspect: int, role: str | None) -> Speech:
        """Of those who claim one role."""
        record = self._record
        if role in (None, Role.MAFIA, Role.CITIZEN):
            roles = [told.role for told in record.histories.values() if told.role != Role.CITIZEN]
            role = max(reversed(roles), key=record.is_contested, default=None)
        if role is None:
            return self._most_trusted(seat, suspect)
        tellers = sorted(record.claimants(role), key=lambda s: (s == suspect, self._standing(s)))
        if len(tellers) < 2 or not record.is_contested(role):
            is_alone = len(tellers) == 1
            return (*claims(record, seat, role), *[Remark(Point.UNCONTESTED, role=role)] * is_alone)
        if seat in tellers:
            return (Remark(Point.TOOK_MY_ROLE, rivals_of(record, seat)[0], seat, role),)
        real, fake = tellers[0], tellers[-1]
        if fake != suspect and self._standing(fake) < DOUBTED * self._standing(real):
            return (Remark(Point.TORN, real, fake),)
        news = self._talk.news(seat, suspect) if fake == suspect else ()
        return (Remark(Point.REAL_ONE, real, fake), *news)

    # What to do

    def _request(self, person: int, topic: Topic, who: int, seat: int, suspect: int) -> Speech:
        talk = self._talk
        if topic in (Topic.GUARD, Topic.CHECK):
            point = Point.MIGHT_GUARD if topic is Topic.GUARD else Point.MIGHT_CHECK
            return (Remark(Point.NOD if who == seat else point, who),)
        if who == seat:
            return (talk.thanks if topic is Topic.SPARE else talk.denial)(person, seat, suspect)
        if topic is Topic.VOTE_FOR and who == suspect:
            return self._commit(Point.WILL_VOTE, seat, suspect, person)
        if topic is Topic.VOTE_FOR:
            return talk.objection(Remark(Point.WONT_VOTE, who), seat, suspect)
        if who == suspect:
            grounds = islice(reasons(self._record, seat, who), 1)
            return (Remark(Point.WONT_SPARE, who), *(talk.news(seat, suspect) or grounds))
        turn = talk.turn(seat, suspect)
        if seat not in self._record.accusers(who):
            self._record.note_trust(seat, who)
        return (Remark(Point.WILL_SPARE, who), *turn)

    def _advice(self, person: int, topic: Topic, seat: int, suspect: int) -> Speech:
        record, alive = self._record, self._record.state.alive
        finders = [s for s, history in record.histories.items() if suspect in history.named]
        match topic:
            case Topic.SHOULD_CLAIM:
                is_time = record.in_danger(person) or (record.nights and record.is_last_chance)
                return (Remark(Point.ADVISE_CLAIMING if is_time else Point.ADVISE_HIDING),)
            case Topic.WHOM_TO_CHECK:
                others = [s for s in alive if s not in (seat, person)] or [seat]
                who = suspect if suspect != person else max(others, key=self._standing)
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
