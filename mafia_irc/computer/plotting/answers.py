"""Answering a partner's question or remark. Nothing here changes the plan."""

from dataclasses import dataclass

from mafia_irc.computer.hearing.team import Said
from mafia_irc.computer.hearing.topics import ASIDES, QUESTIONS, Topic
from mafia_irc.computer.plotting import opinions
from mafia_irc.computer.plotting.plan import Plan
from mafia_irc.computer.reasoning.mind import Mind
from mafia_irc.computer.speech.facts import fact
from mafia_irc.computer.speech.remarks import Point, Remark, Speech
from mafia_irc.game.terms import Phase, Role

_PLAIN = {
    **dict.fromkeys((Topic.PRAISE, Topic.GLOAT, Topic.LAUGH), Point.CHEER),
    Topic.LUCK: Point.HOPE,
    **dict.fromkeys((Topic.BE_CAREFUL, Topic.LIE_LOW), Point.WILL_BE_CAREFUL),
    **dict.fromkeys((Topic.FOLLOW_ME, Topic.UNITE), Point.PROPOSE_FOLLOW),
    Topic.DISTANCE: Point.PROPOSE_APART,
    Topic.AGREE: Point.WITH_YOU,
    Topic.DISAGREE: Point.YOUR_PICK,
    Topic.FOR_LATER: Point.WILL_CARRY_ON,
    Topic.HURRY: Point.WILL_SKIP,
    Topic.SUPPORT: Point.THANKS_PARTNER,
    Topic.HOW_TO_PLAY: Point.HOW_WE_PLAY,
    Topic.SIGH: Point.TAKE_HEART,
}
_NO_VIEW = (Point.THREAT_TRUSTED, Point.NO_THREAT)
_OF_CLAIMS = {Topic.SHOULD_CLAIM, Topic.STORY}
_WANTS_A_PLAN = {Topic.PLAN, Topic.UNSURE, Topic.SPEAK_UP, Topic.SHOULD_ABSTAIN, Topic.TRUSTED}
_WANTS_A_PLAN |= {Topic.SUSPECT, Topic.VOTE, Topic.EASY, Topic.WHO_ELSE}
_OF_A_GUARD = {Topic.GUARD, Topic.WHOM_TO_GUARD}
_WANTS_A_REASON = {Topic.WHY, Topic.WEAK, Topic.WHY_CHOSE, Topic.HOW_SURE}
# Whomever these name, they ask for no opinion of them.
_OF_SOMETHING_ELSE = {Topic.VOTE_OF, Topic.VOTERS, Topic.BACKERS, Topic.WAS, Topic.WHY_VOTED}
_OF_SOMETHING_ELSE |= {Topic.NO_KILL, Topic.GUARD, Topic.WHOM_TO_GUARD, Topic.STAKES, Topic.RECAP}
_OF_SOMETHING_ELSE |= {Topic.WHO_ACTS, Topic.COVER, Topic.SHOULD_CLAIM, Topic.WHOM_TO_CHECK}


@dataclass(slots=True)
class Answer:
    plan: Plan
    mind: Mind
    person: int
    said: Said
    seconds_left: float
    last: Remark | None  # that the line may answer

    def speech(self) -> Speech:
        return self._to_the_point() or self._on_small_talk() or self._on_anything()

    def aside(self) -> Speech:
        """To the rest of a line that has settled something."""
        heard = self.said.heard
        asks = heard.asks or heard.topic in (Topic.HEAT, Topic.WHO_ACTS)
        is_settled = heard.topic is Topic.PLAN and heard.when is not Phase.DAY
        if not asks or is_settled or heard.topic in (Topic.RECAP, Topic.MENTION):
            return ()
        return self._to_the_point()

    def _to_the_point(self) -> Speech:
        if self.said.heard.topic is Topic.RULE:
            return self._on_small_talk()
        return (
            self._on_a_doubt()
            or self._on_foes()
            or self._on_the_dead()
            or self._on_the_plan()
            or self._on_the_town()
            or self._on_the_team()
            or self._on_the_day()
        )

    @property
    def _is_tonight(self) -> bool:
        """And not about the vote."""
        heard = self.said.heard
        if heard.topic in (Topic.VOTE, Topic.EASY) or heard.when is Phase.DAY:
            return False
        return heard.when is Phase.NIGHT or opinions.is_about_tonight(self.plan)

    def _on_a_doubt(self) -> Speech:
        """Whether to choose someone."""
        plan, said, topic = self.plan, self.said, self.said.heard.topic
        named = [seat for seat in said.named if seat in plan.foes]
        meant = named or plan.claimants(said.heard.role)
        who = next((s for s in (*meant, plan.them, plan.target) if s in plan.foes), None)
        if who is None or said.is_a_choice:
            return ()
        is_of_claims = topic in _OF_CLAIMS and (said.heard.role or "claim" in said.heard.senses)
        is_weighed = bool(said.orders) or (said.weighs and bool(meant) and not is_of_claims)
        is_put_to_the_vote = self.last == Remark(Point.PROPOSE_VOTE, who) and not meant
        if not self._is_tonight or is_put_to_the_vote or (who == plan.vote != plan.target):
            is_of_the_vote = is_weighed or topic is Topic.RISK
            view = opinions.read(plan, self.mind, who)
            return (view, *opinions.offer(plan, who, False)) if is_of_the_vote else ()
        # Having been warned, they ask what else there is.
        agreed = plan.tonight.agreed
        if (
            agreed is not None
            and topic in (Topic.PLAN, *_OF_A_GUARD)
            and opinions.is_guarded(plan, agreed)
        ):
            return opinions.weigh(plan, self.mind, agreed)
        is_passed_over = topic is Topic.PLAN and bool(named) and opinions.is_guarded(plan, who)
        if is_weighed or is_passed_over or topic is Topic.RISK:
            return opinions.weigh(plan, self.mind, who)
        return ()

    def _on_foes(self) -> Speech:
        plan, mind, heard = self.plan, self.mind, self.said.heard
        named = [seat for seat in self.said.named if seat in plan.foes]
        if len(named) > 1 and self.said.is_a_choice:
            if heard.role and opinions.is_needed(heard.role):
                return opinions.holder(plan, mind, heard.role, named)
            return opinions.propose(plan, mind, named, self._is_tonight)
        if not named or heard.topic in _OF_SOMETHING_ELSE:
            return ()
        # Beside the target, another name is there to be compared with it.
        is_compared = named[0] == plan.target and len(named) > 1 and self._is_tonight
        if (
            is_compared
            and heard.topic in _WANTS_A_REASON
            and not opinions.objection(plan, named[1])
        ):
            return (*self._on_a_foe(named[0]), *opinions.offer(plan, named[1], True))
        return self._on_a_foe(named[is_compared and heard.topic is Topic.MENTION])

    def _on_a_foe(self, who: int) -> Speech:
        """An opinion, and a question in case more was meant."""
        plan, heard = self.plan, self.said.heard
        if heard.topic in _WANTS_A_REASON and who in (plan.target, plan.vote):
            rivals = [s for s in (*self.said.named, *plan.claimants(heard.role)) if s != who]
            against = (
                opinions.objection(plan, s) for s in rivals if who == plan.target and s in plan.foes
            )
            return tuple(filter(None, against))[:1] or (
                opinions.grounds(plan, self.mind, who, who == plan.target),
            )
        if heard.topic is Topic.SPARE:
            is_chosen = who == plan.target and opinions.is_about_tonight(plan)
            return (
                Remark(Point.WORTH_KEEPING, who),
                *opinions.instead(plan, self.mind, who) * is_chosen,
            )
        view = opinions.read(plan, self.mind, who)
        if opinions.is_needed(heard.role) and not view.role:
            if holders := plan.claimants(heard.role):
                is_guarded = opinions.is_guarded(plan, holders[0])
                return (
                    Remark(Point.CLAIMED, holders[0], role=heard.role),
                    *[Remark(Point.MAY_BE_GUARDED, holders[0])] * is_guarded,
                    view,
                    *opinions.offer(plan, who, self._is_tonight),
                )
            view = Remark(Point.COULD_BE, who, role=heard.role)
        elif who in heard.trusted and view.point in _NO_VIEW:
            return (Remark(Point.HARMLESS, who),)
        elif heard.topic is Topic.AGREE and who == plan.target:
            return (Remark(Point.STILL_TONIGHT, who),)
        elif view.point in _NO_VIEW and not heard.asks:
            view = Remark(Point.TAKEN_IN)  # they have noticed more than it has
        if who in (plan.target, plan.vote, *plan.tonight.spared):
            return (view,)
        is_better_hanged = view.point is Point.SCAPEGOAT and heard.when is not Phase.NIGHT
        return (view, *opinions.offer(plan, who, self._is_tonight and not is_better_hanged))

    def _on_the_dead(self) -> Speech:
        record, topic = self.plan.record, self.said.heard.topic
        dead = [seat for seat in self.said.named if seat not in record.state.alive]
        if not dead or topic not in (None, Topic.WAS, Topic.OPINION, *ASIDES):
            return ()
        if dead[0] in self.mind.view.partners(self.mind.seat):
            return (Remark(Point.TAKE_HEART),)
        if role := record.apparent_role(dead[0]):
            return (Remark(Point.HOLDER_GONE, dead[0], role=role),)
        return () if topic is Topic.WAS else (Remark(Point.ONE_FEWER),)

    def _on_the_plan(self) -> Speech:
        plan, mind, heard, them = self.plan, self.mind, self.said.heard, self.plan.them
        match heard.topic:
            case Topic.WHY_CHOSE if mind.seat not in mind.view.mafia:
                return (Remark(Point.WHY_YOU),)
            case topic if topic in _WANTS_A_REASON and heard.subject is None and them is not None:
                return (opinions.grounds(plan, mind, them, them == plan.target),) * (
                    them in plan.foes
                )
            case Topic.RECAP if agreed := opinions.recap(plan, mind):
                return agreed
            case topic if topic is Topic.RECAP or topic in _WANTS_A_PLAN:
                return opinions.propose(plan, mind, (), self._is_tonight)
            case Topic.WHO_ACTS if plan.power is None:
                return (Remark(Point.NO_MOVE),)
            case Topic.WHO_ACTS:
                can = any(plan.team_power(one.seat) for one in plan.minds)
                return (Remark(Point.I_WILL_ACT if can else Point.YOU_MUST_ACT),)
        return ()

    def _on_the_town(self) -> Speech:
        plan, mind, role = self.plan, self.mind, self.said.heard.role
        is_a_rival = role == Role.MAFIA and mind.seat not in mind.view.mafia
        match self.said.heard.topic:
            case Topic.STAKES | Topic.ENEMIES:
                is_open = opinions.is_about_tonight(plan) and plan.tonight.agreed is None
                return (*opinions.standing(plan), *opinions.propose(plan, mind)[-1:] * is_open)
            case Topic.DANGER:
                return opinions.danger(plan, mind, ())
            case Topic.WHO_IS_REAL | Topic.CLAIMS if role and (
                is_a_rival or opinions.is_needed(role)
            ):
                told = opinions.holder(plan, mind, role)
                who, is_open = told[-1].who, len(told) == 1 and plan.tonight.agreed is None
                if who is None or who not in plan.foes or not is_open or is_a_rival:
                    return told
                return (*told, *opinions.offer(plan, who, True) * opinions.is_about_tonight(plan))
            case Topic.NO_KILL:
                return opinions.failure(plan)
            case Topic.WHOM_TO_GUARD | Topic.GUARD:
                meant = (
                    s for s in (*self.said.named, plan.them) if s is not None and s in plan.foes
                )
                ward = next((s for s in meant if opinions.is_guarded(plan, s)), opinions.ward(plan))
                return (
                    Remark(Point.GUARD_UNKNOWN if ward is None else Point.MAY_BE_GUARDED, ward),
                )
        return ()

    def _on_the_team(self) -> Speech:
        plan, mind = self.plan, self.mind
        match self.said.heard.topic:
            case Topic.ROLE:
                return (Remark(Point.I_AM, role=mind.role),)
            case Topic.TEAM:
                others = [seat for seat in mind.partners if seat != self.person]
                told = (Remark(Point.PARTNER_IS, s, role=mind.view.roles[s]) for s in others)
                return (*told,) or (Remark(Point.JUST_US),)
            case Topic.FINDINGS:
                return opinions.findings(mind)[-2:] or (Remark(Point.NO_FINDINGS),)
            case Topic.NIGHT:
                return opinions.own_move(plan, mind) or opinions.propose(plan, mind)
            case Topic.WHOM_TO_CHECK if power := plan.own_power(self.person):
                best = opinions.use_of(plan, mind, self.person, power)
                return () if best is None else (Remark(Point.ADVISE_USE, best),)
            case Topic.HEAT | Topic.OWN_HEAT as topic:
                who = self.person if topic is Topic.HEAT else mind.seat
                return (opinions.heat(plan, mind, self.person, who),)
        return ()

    def _on_the_day(self) -> Speech:
        """How they acted, and how they will."""
        plan, mind, heard = self.plan, self.mind, self.said.heard
        claimed = plan.record.apparent_role(mind.seat)
        match heard.topic:
            case Topic.COVER | Topic.FRAMED | Topic.PLEA | Topic.PERSUADE:
                return opinions.way_out(plan, mind, self.person)
            case Topic.SHOULD_CLAIM | Topic.WILL_POSE:
                return opinions.cover(plan, mind, self.person, heard.role)
            case Topic.STORY | Topic.POSE if claimed:
                return (Remark(Point.KEEP_POSING, role=claimed),)
            case Topic.STORY if role := mind.agreed_role:
                point = Point.PLAN_LIE_LOW if role == Role.CITIZEN else Point.PLAN_POSE
                return (Remark(point, role=role),)
            case Topic.STORY:
                return (Remark(Point.MAY_BLUFF),)
            case Topic.POSE if heard.role:
                return (Remark(Point.PROPOSE_POSE, role=heard.role),)
            case Topic.WHY_HID:
                return (Remark(Point.HAD_TO_BLUFF if claimed else Point.HELD_FIRE),)
            case Topic.WHY | Topic.WHY_VOTED:
                is_of_a_foe = set(self.said.named).difference(plan.team)
                return (Remark(Point.HAD_TO_NAME if is_of_a_foe else Point.KEPT_APART),)
        return ()

    def _on_small_talk(self) -> Speech:
        """And what it would tell anyone."""
        heard = self.said.heard
        if heard.topic is Topic.HELLO:
            return (Remark(Point.GREET_PARTNER, self.person),)
        if heard.topic in _PLAIN:
            return (Remark(_PLAIN[heard.topic]),)
        is_idle = heard.topic is Topic.MUSING
        return () if is_idle else fact(self.plan.record, self.mind.seat, heard, self.seconds_left)

    def _on_anything(self) -> Speech:
        """It has missed the point, but may know what the line is about."""
        plan, mind, heard = self.plan, self.mind, self.said.heard
        if heard.role and opinions.is_needed(heard.role) and not heard.supposes:
            return opinions.holder(plan, mind, heard.role)
        for seat in (*self.said.named, heard.subject):
            if seat is not None and seat in plan.team and seat not in heard.addressed:
                return (opinions.heat(plan, mind, self.person, seat),)
        if heard.asks or heard.topic in QUESTIONS:
            return (Remark(Point.IF_IT_COMES if heard.supposes else Point.CANNOT_TELL),)
        return (Remark(Point.TAKEN_IN),)
