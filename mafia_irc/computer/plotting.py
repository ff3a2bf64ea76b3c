"""Talk with a person in a team's channel, and the plans that come of it.

It has timers and wordings of its own, so that none of it leaves a mark on what is public.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from msgspec import structs

from mafia_irc.computer.hearing import Context, Heard
from mafia_irc.computer.hearing.marks import mark_names, seats_in
from mafia_irc.computer.hearing.team import hear_a_partner
from mafia_irc.computer.hearing.topics import ASIDES, QUESTIONS, Topic
from mafia_irc.computer.reasoning.claim_history import is_damning
from mafia_irc.computer.reasoning.mind import Mind
from mafia_irc.computer.reasoning.night import victim
from mafia_irc.computer.reasoning.record import PublicRecord
from mafia_irc.computer.reasoning.voting import cases
from mafia_irc.computer.speech.facts import ALWAYS_THE_SAME, claim_of, fact
from mafia_irc.computer.speech.phrasebook import Phrasebook
from mafia_irc.computer.speech.remarks import Point, Remark, Speech
from mafia_irc.computer.stance import Stances
from mafia_irc.computer.timers import GameControls, TaskTimers
from mafia_irc.game.roles import ROLES
from mafia_irc.game.terms import ATTACK, Phase, Role
from mafia_irc.words.catalogue import Text

REMARKS_IN_HAND = 4
_WANTS_A_PLAN = {Topic.PLAN, Topic.SUSPECT, Topic.VOTE, Topic.NIGHT, Topic.UNSURE, Topic.HUNCH}
_WANTS_A_PLAN |= {Topic.SPEAK_UP, Topic.SHOULD_ABSTAIN}
_MEANS: dict[Topic | None, Topic | None] = {
    Topic.WHO_IS_REAL: Topic.CLAIMS,
    Topic.UNITE: Topic.FOLLOW_ME,
    Topic.TRUSTED: Topic.PLAN,
    Topic.WHO_ELSE: Topic.DISAGREE,
    Topic.WONT_CLAIM: Topic.LIE_LOW,
    Topic.LUCK: Topic.PRAISE,
    Topic.GLOAT: Topic.PRAISE,
    Topic.LAUGH: Topic.PRAISE,
    Topic.MUSING: None,
    Topic.OF_ONESELF: None,
}
_PLAIN = {
    Topic.HURRY: Point.WILL_SKIP,
    Topic.BE_CAREFUL: Point.WILL_BE_CAREFUL,
    **dict.fromkeys((Topic.COVER, Topic.FRAMED, Topic.PLEA, Topic.PERSUADE), Point.ADVISE_CALM),
    Topic.WHY_VOTED: Point.KEPT_APART,
    Topic.DISTANCE: Point.WILL_KEEP_APART,
    Topic.WHY_HID: Point.HAD_TO_BLUFF,
    Topic.FOR_LATER: Point.WITH_YOU,
}
_PROPOSALS = {Point.PROPOSE, Point.PROPOSE_CLAIMANT, Point.RECRUIT, Point.PROPOSE_VOTE}
_PROPOSALS |= {Point.DO_YOU_MEAN, Point.STILL_TONIGHT}
_TELLING = (Point.THREAT_CLAIMS, Point.THREAT_ONTO_US, Point.SCAPEGOAT)
_NAME_THE_TARGET = (
    Point.PROPOSE,
    Point.PROPOSE_CLAIMANT,
    Point.RECRUIT,
    Point.FOLLOW,
    Point.TONIGHT,
)


@dataclass(slots=True)
class _Plan:
    """One team's, for one night."""

    target: int | None = None
    spared: set[int] = field(default_factory=set)
    last: Remark | None = None  # that was made about someone


def _is_a_remark(heard: Heard) -> bool:
    """If it names anyone, it does not say what to do about them."""
    is_idle = heard.topic in (None, Topic.MENTION, Topic.UNSURE, Topic.FOR_LATER, Topic.HUNCH)
    is_news = heard.argument and heard.topic in (None, *ASIDES) and not heard.times
    is_open = heard.supposes and heard.accused
    return bool(is_news or is_open or (is_idle and not heard.accused)) and not heard.trusted


class Plotting:
    def __init__(
        self,
        game: GameControls,
        timers: TaskTimers,
        phrasebook: Phrasebook,
        record: PublicRecord,
        minds: Mapping[int, Mind],
        stances: Stances,
        act: Callable[[int], None],
    ) -> None:
        self._game = game
        self._timers = timers
        self._phrasebook = phrasebook
        self._record = record
        self._minds = minds
        self._stances = stances
        self._act = act
        self._plans: dict[tuple[int, str | None], _Plan] = {}
        self._in_hand: dict[int, Speech] = {}

    def accomplices(self) -> list[int]:
        """The computer players who have a living person to plot with."""
        minds = self._minds
        return [seat for seat in minds if any(s not in minds for s in minds[seat].partners)]

    def share_plans(self) -> None:
        for seat in self.accomplices():
            self._share_plan(self._minds[seat])

    def open_night(self) -> None:
        """One of each team suggests a target, or recalls the one that was agreed by day."""
        teams = {self._minds[s].view.channel_of(s): s for s in reversed(self.accomplices())}
        for seat in teams.values():
            self._timers.soon("propose", seat, self._open)

    def overhear(self, person: int, text: str) -> None:
        team = [seat for seat in self.accomplices() if person in self._minds[seat].partners]
        if not team:
            return
        last = self._plan(self._minds[team[0]]).last
        state = self._record.state
        dead, them = {death.seat for death in state.deaths}, last.who if last else None
        context = Context(person, team[0], them, dead=dead, in_a_team=True)
        heard = hear_a_partner(text, state.names, context)
        mind = self._minds[next((seat for seat in heard.addressed if seat in team), team[0])]
        # It is agreed at once, so that a word in the night's last second still counts.
        named = seats_in(mark_names(text, state.names))
        speech = self._reply(mind, person, heard, [s for s in named if s in self._foes(mind)])
        plan = self._plan(mind)
        if plan.last and plan.last.point is Point.DO_YOU_MEAN and plan.last is last:
            is_open = any(remark.who == last.who for remark in speech)
            plan.last = last if is_open else None  # or a later yes would be taken for its answer
        if any(remark.who is not None for remark in speech):
            self._timers.cancel("propose", *team)
        if mind.seat not in self._timers.waiting("plot"):
            self._in_hand[mind.seat] = ()
            self._timers.soon("plot", mind.seat, partial(self._answer, person))
        self._in_hand[mind.seat] = (*self._in_hand[mind.seat], *speech)[-REMARKS_IN_HAND:]
        if not self._timers.held:
            self._choose_again(mind)

    def recall(self, seat: int, text: Text) -> None:
        """Its line from before a restart. The people's are heard again, and give the rest."""
        mind = self._minds[seat]
        for remark in self._phrasebook.recall(text, self._record.state, None):
            if remark.point in (*_NAME_THE_TARGET, *_PROPOSALS, Point.PLAN_VOTE):
                self._plan(mind).last = remark
            if remark.point in _NAME_THE_TARGET:
                self._plan(mind).target = remark.who
                self._share_plan(mind)

    # What to say

    def _reply(self, mind: Mind, person: int, heard: Heard, named: list[int]) -> Speech:
        """`named` are those in the line who could be a target."""
        heard = replace(heard, topic=_MEANS.get(heard.topic, heard.topic))
        if heard.topic is Topic.PRAISE and not (named and heard.accused):
            return (Remark(Point.CHEER),)
        if heard.topic in ASIDES & {Topic.PRAISE, *ALWAYS_THE_SAME} and named:
            heard = replace(heard, topic=None)
        if len(named) > 1 and (heard.second is not None or heard.topic in _WANTS_A_PLAN):
            return self._propose(mind, heard, [seat for seat in named if seat not in heard.trusted])
        if named and _is_a_remark(heard):
            about = heard.argument.who if heard.argument else heard.subject
            return self._ask_about(mind, heard, next((s for s in named if s == about), named[-1]))
        if heard.topic is Topic.CLAIMS and heard.subject is None and heard.role:
            return self._on_a_role(mind, heard, heard.role)
        if known := fact(self._record, mind.seat, heard, self._game.seconds_left):
            is_own = heard.topic is Topic.CLAIMS and heard.subject in (mind.seat, *mind.partners)
            known = self._role_of(mind, heard.subject) if is_own else known
            return (*known, *self._on_orders(mind, person, heard))
        match heard.topic:
            case Topic.ROLE:
                return self._role_of(mind, mind.seat)
            case Topic.POSE | Topic.WILL_POSE | Topic.LIE_LOW | Topic.SHOULD_CLAIM:
                return (self._on_claiming(mind, heard), *self._on_orders(mind, person, heard))
            case Topic.FOLLOW_ME:
                for seat in self._team(mind):
                    self._stances.follow(self._minds[seat], person)
                return (*self._on_names(mind, person, heard), Remark(Point.WILL_FOLLOW))
            case Topic.WHO_ACTS:
                can = self._power(mind, self._team(mind))
                point = Point.I_WILL_ACT if can else Point.YOU_MUST_ACT
                return (*self._on_names(mind, person, heard), Remark(point))
        return self._on_players(mind, person, heard)

    def _ask_about(self, mind: Mind, heard: Heard, who: int) -> Speech:
        """It is not sure what is wanted, so it changes nothing until it is told yes."""
        plan = self._plan(mind)
        is_vote = (heard.when is Phase.DAY and not heard.argument) or not self._can_choose(mind)
        if heard.supposes and is_vote and who == plan.target:  # "if she survives, vote for her"
            return (Remark(Point.IF_IT_COMES),)
        grounds = self._grounds(mind, who, is_vote)
        telling = (grounds,) * (grounds.point in _TELLING)
        if who == (self._stances.planned(mind) if is_vote else plan.target):
            return (*telling, self._settle(mind, who, is_vote))
        plan.last = Remark(Point.PROPOSE_VOTE if is_vote else Point.DO_YOU_MEAN, who)
        return (*telling, plan.last)

    def _on_a_role(self, mind: Mind, heard: Heard, role: str) -> Speech:
        """Here, to ask who holds a role is to look for a target."""
        tellers = [seat for seat in self._record.claimants(role) if seat in self._foes(mind)]
        if heard.supposes and not tellers:
            return (Remark(Point.IF_IT_COMES),)
        if len(tellers) == 1 and heard.when and not (heard.asks or heard.supposes):
            return (self._settle(mind, tellers[0], heard.when is Phase.DAY),)
        if tellers:
            return self._ask_about(mind, heard, tellers[0])
        known = fact(self._record, mind.seat, heard, self._game.seconds_left)
        return (*known, *self._propose(mind, heard) * self._can_choose(mind))

    def _on_players(self, mind: Mind, person: int, heard: Heard) -> Speech:
        last, subject = self._plan(mind).last, heard.subject
        match heard.topic:
            case Topic.WHY | Topic.WHY_VOTED if heard.supposes:  # "what if they ask why?"
                return (Remark(Point.ADVISE_CALM),)
            case Topic.WHY if subject == person and heard.when is Phase.DAY:
                return (Remark(Point.KEPT_APART),)
            case Topic.MENTION if subject == mind.seat:
                return (Remark(Point.WILL_BE_CAREFUL),)
            case Topic.WHY | Topic.OPINION | Topic.MENTION if subject in (
                mind.seat,
                *mind.partners,
            ):
                is_accused = subject in self._record.chatter.suspects.values()
                return (Remark(Point.UNDER_FIRE if is_accused else Point.UNSUSPECTED, subject),)
            case Topic.WHY | Topic.WEAK | Topic.UNSURE if (
                subject is None and last and last.who is not None
            ):
                return (self._grounds(mind, last.who, last.point is Point.PROPOSE_VOTE),)
            case Topic.WHY if subject is not None:
                return (self._grounds(mind, subject, heard.when is Phase.DAY),)
            case Topic.MENTION if subject is not None and not (heard.accused or heard.trusted):
                if subject not in mind.view.alive:
                    return (Remark(Point.CHEER),)
                return self._ask_about(mind, heard, subject)
            case Topic.OPINION if subject is not None and heard.role:
                told = claim_of(self._record, mind.seat, subject)
                is_a_foe = subject in self._foes(mind)
                return (told, *(self._ask_about(mind, heard, subject) if is_a_foe else ()))
            case Topic.OPINION if subject is not None:
                heard = replace(heard, accused=(subject,), trusted=())
            case Topic.DISAGREE | Topic.RETRACT if last and last.who is not None:
                heard = replace(heard, trusted=heard.trusted or (last.who,))
        return self._on_names(mind, person, heard) or self._chat(mind, person, heard)

    def _on_orders(self, mind: Mind, person: int, heard: Heard) -> Speech:
        """Any clear one, in a line that is mainly about something else."""
        return self._on_names(mind, person, heard) if heard.times else ()

    def _on_names(self, mind: Mind, person: int, heard: Heard) -> Speech:
        """Here, to name someone is to suggest them."""
        plan, team = self._plan(mind), (mind.seat, *mind.partners)
        wanted = [seat for seat in heard.accused if seat not in heard.trusted]
        wanted = [seat for seat in wanted if seat not in team] or wanted
        spared = [seat for seat in heard.trusted if seat not in team]
        plan.spared = plan.spared.union(spared).difference(wanted)
        was_target = plan.target in spared or self._stances.planned(mind) in spared
        if plan.target in spared:
            plan.target = None
        if self._stances.planned(mind) in spared:
            self._agree_to_vote(mind, None)
        self._share_plan(mind)
        speech = [Remark(Point.PLAN_SPARE, seat) for seat in spared[:2] if not wanted]
        first: dict[bool, int] = {}  # for the vote, and for the night
        for seat in wanted:
            times = [when for who, when in heard.times if who == seat]
            usual = Phase.DAY if seat == self._stances.planned(mind) else None
            for when in times or (heard.when or usual,):
                first.setdefault(self._is_about_the_vote(mind, replace(heard, when=when)), seat)
        had_a_target = plan.target is not None
        speech += [self._settle(mind, first[by], by) for by in (True, False) if by in first]
        if had_a_target and plan.target is None:
            speech += self._propose(mind, replace(heard, when=Phase.NIGHT))
        instead = [s for s in heard.addressed if s in self._foes(mind) and s not in spared]
        if spared and instead and not wanted:
            speech += self._ask_about(mind, heard, instead[-1])
        elif was_target and not wanted:
            speech += self._propose(mind, heard)
        return tuple(speech)

    def _chat(self, mind: Mind, person: int, heard: Heard) -> Speech:
        if heard.topic in _WANTS_A_PLAN:
            return self._propose(mind, heard)
        if heard.topic in (Topic.OKAY, Topic.AGREE):
            last = self._plan(mind).last
            if last and last.who is not None and last.point in _PROPOSALS:
                return (self._settle(mind, last.who, last.point is Point.PROPOSE_VOTE),)
            return (Remark(Point.WITH_YOU),)
        if heard.topic is Topic.HELLO:
            return (Remark(Point.GREET_PARTNER, person),)
        if heard.topic is Topic.WHY_HID and mind.seat not in self._record.histories:
            return (claim_of(self._record, mind.seat, mind.seat),)
        if heard.topic in _PLAIN:
            return (Remark(_PLAIN[heard.topic]),)
        if heard.supposes and not heard.asks:
            return (Remark(Point.IF_IT_COMES),)
        is_a_question = heard.asks or heard.topic in QUESTIONS
        point = Point.CANNOT_TELL if is_a_question else Point.TAKEN_IN
        return (Remark(point), *self._standing_plan(mind))

    def _standing_plan(self, mind: Mind) -> Speech:
        """So that its partner can tell if it has missed a change."""
        plan, vote = self._plan(mind), self._stances.planned(mind)
        if plan.target is not None and self._can_choose(mind):
            plan.last = Remark(Point.STILL_TONIGHT, plan.target)
        elif vote is not None:
            plan.last = Remark(Point.PLAN_VOTE, vote)
        else:
            return ()
        return (plan.last,)

    def _role_of(self, mind: Mind, seat: int | None) -> Speech:
        if seat == mind.seat or seat is None:
            return (Remark(Point.I_AM, role=mind.role),)
        return (Remark(Point.PARTNER_IS, seat, role=mind.view.roles[seat]),)

    def _on_claiming(self, mind: Mind, heard: Heard) -> Remark:
        record, role = self._record, heard.role
        if heard.topic is Topic.SHOULD_CLAIM:
            return Remark(Point.ADVISE_BLUFF)
        is_for_later = heard.topic is Topic.POSE and heard.supposes  # "if they push you"
        if role is None or heard.topic is Topic.LIE_LOW or is_for_later:
            if heard.topic is not Topic.WILL_POSE:
                mind.agreed_role = Role.CITIZEN
            return Remark(Point.WITH_YOU if heard.topic is Topic.WILL_POSE else Point.PLAN_LIE_LOW)
        if not record.places(role):
            return Remark(Point.NOT_IN_THE_DECK, role=role)
        if heard.topic is Topic.WILL_POSE:
            for seat in self._team(mind):
                if self._minds[seat].agreed_role in (None, role):
                    self._minds[seat].agreed_role = Role.CITIZEN
            return Remark(Point.PLAN_BACK_UP, role=role)
        if is_damning(role) or record.apparent_role(mind.seat) not in (None, Role.CITIZEN, role):
            return Remark(Point.CANNOT_POSE, role=role)
        mind.agreed_role = role
        return Remark(Point.PLAN_POSE, role=role)

    def _grounds(self, mind: Mind, who: int, is_vote: bool) -> Remark:
        record = self._record
        role = record.apparent_role(who)
        if role and ROLES[role].tactics.worth > 1:
            return Remark(Point.THREAT_CLAIMS, who, role=role)
        if record.chatter.suspects.get(who) in (mind.seat, *mind.partners):
            return Remark(Point.THREAT_ONTO_US, who)
        is_accused = who in record.chatter.suspects.values()
        if is_vote or is_accused:
            return Remark(Point.SCAPEGOAT if is_accused and is_vote else Point.NO_THREAT, who)
        return Remark(Point.THREAT_TRUSTED, who)

    # Plans

    def _plan(self, mind: Mind) -> _Plan:
        night = self._record.state.day, mind.view.channel_of(mind.seat)
        return self._plans.setdefault(night, _Plan())

    def _team(self, mind: Mind) -> list[int]:
        return [seat for seat in (mind.seat, *mind.partners) if seat in self._minds]

    def _foes(self, mind: Mind) -> list[int]:
        return [seat for seat in mind.others if seat not in mind.partners]

    def _can_choose(self, mind: Mind) -> bool:
        return self._is_night and bool(self._power(mind)) and not self._is_final(mind)

    def _power(self, mind: Mind, among: Sequence[int] = ()) -> tuple[int, str] | None:
        """Who can attack or recruit for the team in the coming night, and by which ability."""
        view = mind.view if self._is_night else structs.replace(mind.view, phase=Phase.NIGHT)
        seats = among or (mind.seat, *mind.partners)
        held = ((seat, one) for seat in seats for one in view.usable(seat))
        return next(((s, a.id) for s, a in held if a.id == ATTACK or a.effect.gives_role), None)

    @property
    def _is_night(self) -> bool:
        return self._record.state.phase is Phase.NIGHT

    def _is_about_the_vote(self, mind: Mind, heard: Heard) -> bool:
        if heard.when is not None:
            return heard.when is Phase.DAY
        last = self._plan(mind).last
        was_vote = last is not None and last.point is Point.PROPOSE_VOTE
        return was_vote or not self._is_night or not self._power(mind)

    def _settle(self, mind: Mind, who: int, is_vote: bool) -> Remark:
        view, plan, power = mind.view, self._plan(mind), self._power(mind)
        if who not in view.alive:
            return Remark(Point.GONE, who)
        if is_vote and who != mind.seat:
            self._agree_to_vote(mind, who)
            if self._is_night:
                plan.spared.add(who)  # they must live to be voted for
                plan.target = None if plan.target == who else plan.target
                self._share_plan(mind)
            plan.last = Remark(Point.PLAN_VOTE, who)
            return plan.last
        if who in (mind.seat, *mind.partners):
            own = Point.GIVE_ME_UP if is_vote else Point.WILL_BE_CAREFUL
            return Remark(own) if who == mind.seat else Remark(Point.ONE_OF_US, who)
        if power is None:
            return Remark(Point.NOT_POSSIBLE, who)
        if self._is_final(mind) and (chosen := next(iter(view.attack_votes.values()))) != who:
            return Remark(Point.TOO_LATE, chosen)
        plan.target = who
        plan.spared.discard(who)
        plan.last = Remark(
            Point.FOLLOW if self._is_night and power[1] == ATTACK else Point.TONIGHT, who
        )
        self._share_plan(mind)
        return plan.last

    def _propose(self, mind: Mind, heard: Heard, among: Sequence[int] = ()) -> Speech:
        plan, power, foes = self._plan(mind), self._power(mind), self._foes(mind)
        pool = among or [seat for seat in foes if seat not in plan.spared] or foes
        if not pool:
            return ()
        if power is None or self._is_about_the_vote(mind, heard) or self._is_final(mind):
            if (agreed := self._stances.planned(mind)) is not None and (
                agreed in among or not among
            ):
                return (Remark(Point.PLAN_VOTE, agreed),)
            plan.last = Remark(Point.PROPOSE_VOTE, max(pool, key=cases(mind).__getitem__))
            return (plan.last,)
        if plan.target in pool:
            return (Remark(Point.TONIGHT, plan.target),)
        is_attack, suspicion = power[1] == ATTACK, self._record.odds.suspicion()
        who = victim(mind) if is_attack else None
        if who is None or who not in pool:
            who = min(pool, key=lambda s: suspicion[s] * mind.hunch(s))
        role = self._record.apparent_role(who)
        if is_attack and role and ROLES[role].tactics.worth > 1:
            plan.last = Remark(Point.PROPOSE_CLAIMANT, who, role=role)
        else:
            plan.last = Remark(Point.PROPOSE if is_attack else Point.RECRUIT, who)
        plan.target = who
        plan.spared.discard(who)
        self._share_plan(mind)
        return (plan.last,)

    def _is_final(self, mind: Mind) -> bool:
        return mind.view.choice_is_final(mind.seat, ATTACK)

    def _agree_to_vote(self, mind: Mind, who: int | None) -> None:
        for seat in self._team(mind):
            self._stances.plan(self._minds[seat], who)

    def _share_plan(self, mind: Mind) -> None:
        plan = self._plan(mind)
        for seat in self._team(mind) if self._is_night else ():
            self._minds[seat].partner_wants = plan.target
            self._minds[seat].partner_spares = plan.spared

    def _choose_again(self, mind: Mind) -> None:
        """Bring any choice already made into line with the plan."""
        for seat in self._team(mind) if self._is_night else ():
            if any(actor == seat for actor, _power in self._minds[seat].view.choices):
                self._act(seat)

    # Tasks

    def _open(self, seat: int) -> None:
        mind = self._minds[seat]
        if not mind.view.attack_votes.keys() - self._minds.keys():
            self._say(seat, self._propose(mind, Heard()))
            self._choose_again(mind)

    def _answer(self, person: int, seat: int) -> None:
        self._say(seat, self._in_hand.pop(seat), person)

    def _say(self, seat: int, speech: Speech, to: int | None = None) -> None:
        if text := self._phrasebook.word(seat, speech, self._record.state, to):
            self._game.plot(seat, text)
