"""Answering one line of a partner's."""

from dataclasses import dataclass

from mafia_irc.computer.hearing.team import Said
from mafia_irc.computer.hearing.team.orders import Order
from mafia_irc.computer.hearing.team.phrases import Want
from mafia_irc.computer.hearing.topics import ASIDES, QUESTIONS, Topic
from mafia_irc.computer.plotting import opinions
from mafia_irc.computer.plotting.agreeing import ON_A_YES, PROVISOS, agree
from mafia_irc.computer.plotting.plan import SUGGESTIONS, Plan
from mafia_irc.computer.reasoning.mind import Mind
from mafia_irc.computer.speech.facts import fact
from mafia_irc.computer.speech.remarks import Point, Remark, Speech
from mafia_irc.game.terms import Phase, Role

_PLAIN = {
    **dict.fromkeys((Topic.PRAISE, Topic.LUCK, Topic.GLOAT, Topic.LAUGH), Point.CHEER),
    **dict.fromkeys((Topic.OKAY, Topic.AGREE), Point.WITH_YOU),
    Topic.FOR_LATER: Point.WILL_CARRY_ON,
    Topic.HELLO: Point.GREET_PARTNER,
    Topic.HURRY: Point.WILL_SKIP,
    Topic.BE_CAREFUL: Point.WILL_BE_CAREFUL,
    Topic.SUPPORT: Point.THANKS_PARTNER,
    Topic.HOW_TO_PLAY: Point.HOW_WE_PLAY,
    Topic.LIE_LOW: Point.WILL_BE_CAREFUL,
    # What is only like an order gets a question.
    **dict.fromkeys((Topic.FOLLOW_ME, Topic.UNITE), Point.PROPOSE_FOLLOW),
    Topic.DISTANCE: Point.PROPOSE_APART,
    Topic.SIGH: Point.TAKE_HEART,
}
_WANTS_A_PLAN = {Topic.PLAN, Topic.UNSURE, Topic.SPEAK_UP, Topic.SHOULD_ABSTAIN, Topic.TRUSTED}
_WANTS_A_PLAN |= {Topic.SUSPECT, Topic.VOTE, Topic.EASY, Topic.WHO_ELSE}
_IMPLIED = (Point.PLAN_SPARE, Point.WILL_FOLLOW)  # by agreeing on someone
# These are answered as well as any order in the same line.
_BESIDE_ORDERS = {Topic.WHO_ACTS, Topic.ALIVE}
# Whomever these name, they ask for no opinion of them.
_OF_THE_RECORD = {Topic.VOTE_OF, Topic.VOTERS, Topic.BACKERS, Topic.WAS, Topic.WHY_VOTED}
_OF_THE_RECORD |= {
    Topic.NO_KILL,
    Topic.GUARD,
    Topic.WHOM_TO_GUARD,
    Topic.STAKES,
    Topic.RECAP,
    Topic.FINDINGS,
}
_OF_THE_RECORD |= {Topic.WHO_ACTS, Topic.COVER, Topic.SHOULD_CLAIM, Topic.WHOM_TO_CHECK}


@dataclass(slots=True)
class Answer:
    plan: Plan
    mind: Mind
    person: int
    said: Said
    last: Remark | None  # that the line may be an answer to
    seconds_left: float

    def speech(self) -> Speech:
        plan, said = self.plan, self.said
        had_a_target = plan.target is not None
        if said.orders:
            speech = self._on_orders()
        elif said.agrees is not None or said.heard.topic is Topic.RETRACT:
            speech = self._on_a_yes() if said.agrees else self._on_a_no()
        else:
            speech = self._on_players() or self._on_the_topic() or self._on_anything()
        if had_a_target and plan.target is None:
            speech += opinions.propose(plan, self.mind)
        return speech

    def _agree(self, order: Order) -> Speech:
        if order.want is Want.ANOTHER:
            return self._another()
        return agree(self.plan, self.mind, self.person, order)

    def _on_orders(self) -> Speech:
        orders, last = list(self.said.orders), self.last
        if last and last.point is Point.PROPOSE_VOTE and self.said.is_bare:
            orders = [o._replace(want=Want.VOTE) if o.want is Want.TARGET else o for o in orders]
        if len(orders) > 1:  # "not Ada, someone else"
            orders = [order for order in orders if order.want is not Want.ANOTHER] or orders[:1]
        votes = [order for order in orders if order.want is Want.VOTE and not order.condition]
        if {order.is_own for order in votes} == {True, False} and votes[0].who != votes[1].who:
            self.mind.keeps_apart = True  # "you vote Ada and I'll vote Bo"
            orders = [order for order in orders if not (order in votes and order.is_own)]
        # Of two that plan the same thing, the later corrects the earlier.
        orders = [
            *{(o.want, o.condition, o.want is Want.SPARE and o.who): o for o in orders}.values()
        ]
        speech = [remark for order in orders for remark in self._agree(order)]
        if any(remark.who is not None and remark.point not in _IMPLIED for remark in speech):
            speech = [remark for remark in speech if remark.point not in _IMPLIED]
        is_more = self.said.heard.topic in _BESIDE_ORDERS and not any(o.condition for o in orders)
        return (*dict.fromkeys(speech), *(self._on_the_topic() if is_more and not votes else ()))

    def _on_a_yes(self) -> Speech:
        last = self.last
        if last and last.point in ON_A_YES:
            return self._agree(Order(ON_A_YES[last.point], last.who, last.role))
        return (Remark(Point.WITH_YOU),)

    def _on_a_no(self) -> Speech:
        plan, point = self.plan, self.last and self.last.point
        if point in PROVISOS.values() and plan.provisos:
            plan.provisos.pop()
        elif point is Point.PLAN_VOTE:
            plan.vote_for(None)
        elif point is Point.PLAN_POSE:
            return self._agree(Order(Want.NO_CLAIM))
        elif point in (*SUGGESTIONS, Point.FOLLOW, Point.TONIGHT):
            return self._another()
        elif point is Point.DO_YOU_MEAN and plan.target is not None:
            return (Remark(Point.STILL_TONIGHT, plan.target),)
        return (Remark(Point.AS_YOU_LIKE),)

    def _another(self) -> Speech:
        plan, last = self.plan, self.last
        if (last and last.point is Point.PROPOSE_VOTE) or not opinions.is_about_tonight(plan):
            rest = [seat for seat in plan.foes if seat != plan.them]
            return opinions.propose(plan, self.mind, rest, is_tonight=False)
        if plan.target is None:
            return opinions.propose(plan, self.mind)
        named = (seat for seat in self.said.named if seat in plan.foes)
        return self._agree(Order(Want.SPARE, next(named, plan.target)))

    @property
    def _is_tonight(self) -> bool:
        heard = self.said.heard
        if heard.topic in (Topic.VOTE, Topic.EASY) or heard.when is Phase.DAY:
            return False
        return heard.when is Phase.NIGHT or opinions.is_about_tonight(self.plan)

    def _on_players(self) -> Speech:
        """A remark on a foe gets an opinion and a question, and changes nothing."""
        plan, mind, heard = self.plan, self.mind, self.said.heard
        named = [seat for seat in self.said.named if seat in plan.foes]
        if heard.topic in (Topic.RISK, Topic.DISAGREE) and plan.target is not None:
            named = named or [plan.target]
        if len(named) > 1 and self.said.is_a_choice:
            if heard.role and opinions.is_needed(heard.role):
                return opinions.holder(plan, mind, heard.role, named)
            if heard.topic is Topic.DANGER:
                return opinions.danger(plan, mind, named)
            if self._is_tonight and plan.target not in named:
                plan.tonight.agreed = None  # it is asked to choose afresh
            return opinions.propose(plan, mind, named, self._is_tonight)
        if (
            not named
            and self.said.named
            and heard.topic in (None, Topic.WAS, Topic.OPINION, *ASIDES)
        ):
            who = self.said.named[0]
            role = plan.record.apparent_role(who)
            if role and who not in mind.view.roles:
                return (Remark(Point.HOLDER_GONE, who, role=role),)
            if heard.topic is Topic.WAS:
                return ()
            is_ours = who in plan.team
            return (
                opinions.heat(plan, mind, self.person, who) if is_ours else Remark(Point.ONE_FEWER),
            )
        if not named or heard.topic in _OF_THE_RECORD:
            return ()
        who = named[0]
        if heard.topic is Topic.WHY and who in (plan.target, plan.vote):
            return (opinions.grounds(plan, mind, who, who == plan.target),)
        if heard.topic in (Topic.RISK, Topic.DISAGREE):
            rest = [seat for seat in plan.foes if seat != who and seat not in plan.tonight.spared]
            other = max(rest, key=mind.hunch, default=who) if who == plan.target else plan.target
            return (
                Remark(Point.TOO_OBVIOUS, who),
                *(() if other is None else opinions.offer(plan, other, True)),
            )
        view = opinions.read(plan, mind, who)
        if opinions.is_needed(heard.role) and not view.role:
            view = Remark(Point.COULD_BE, who, role=heard.role)
        elif who in heard.trusted and view.point in (Point.THREAT_TRUSTED, Point.NO_THREAT):
            return (Remark(Point.HARMLESS, who),)
        is_tonight = opinions.is_about_tonight(plan) and view.point is not Point.SCAPEGOAT
        is_tonight = heard.when is Phase.NIGHT or (
            is_tonight and (self._is_tonight or bool(heard.argument))
        )
        is_settled = (
            who in (plan.target, plan.vote, *plan.tonight.spared) or heard.topic is Topic.SPARE
        )
        return (view, *(() if is_settled else opinions.offer(plan, who, is_tonight)))

    def _on_the_topic(self) -> Speech:
        plan, mind, person, heard = self.plan, self.mind, self.person, self.said.heard
        match heard.topic:
            case Topic.STAKES | Topic.ENEMIES:
                return opinions.standing(plan)
            case Topic.WHY_CHOSE if mind.seat not in mind.view.mafia:
                return (Remark(Point.WHY_YOU),)
            case Topic.DANGER:
                return opinions.danger(plan, mind, ())
            case Topic.WHO_IS_REAL | Topic.CLAIMS if opinions.is_needed(heard.role) and heard.role:
                return opinions.holder(plan, mind, heard.role)
            case Topic.WHO_IS_REAL if heard.role == Role.MAFIA and mind.seat not in mind.view.mafia:
                return opinions.holder(plan, mind, Role.MAFIA)
            case Topic.NO_KILL if failure := opinions.failure(plan):
                return failure
            case Topic.WHOM_TO_GUARD | Topic.GUARD:
                ward = opinions.ward(plan)
                return (
                    Remark(Point.GUARD_UNKNOWN if ward is None else Point.MAY_BE_GUARDED, ward),
                )
            case Topic.WHY | Topic.WEAK | Topic.WHY_CHOSE if (
                plan.them in plan.foes and heard.subject is None
            ):
                assert plan.them is not None
                return (opinions.grounds(plan, mind, plan.them, plan.them == plan.target),)
            case Topic.WHY_VOTED if set(self.said.named) - {*plan.team}:
                return (Remark(Point.HAD_TO_NAME),)
            case Topic.WHY | Topic.WHY_VOTED:
                return (Remark(Point.KEPT_APART),)
            case Topic.RECAP:
                return self._recap() or opinions.propose(plan, mind, (), self._is_tonight)
            case topic if topic in _WANTS_A_PLAN:
                return opinions.propose(plan, mind, (), self._is_tonight)
            case topic if topic in _PLAIN:
                return (Remark(_PLAIN[topic], person if topic is Topic.HELLO else None),)
        return self._on_roles() or self._on_conduct()

    def _on_roles(self) -> Speech:
        """Its own and its partners', and their powers."""
        plan, mind, heard = self.plan, self.mind, self.said.heard
        match heard.topic:
            case Topic.ROLE:
                return (Remark(Point.I_AM, role=mind.role),)
            case Topic.TEAM:
                others = [seat for seat in mind.partners if seat != self.person]
                told = (Remark(Point.PARTNER_IS, s, role=mind.view.roles[s]) for s in others)
                return (*told,) or (Remark(Point.JUST_US),)
            case Topic.FINDINGS:
                return opinions.findings(mind)[-2:] or (Remark(Point.NO_FINDINGS),)
            case Topic.NIGHT:
                return opinions.own_move(plan, mind) or (
                    Remark(Point.I_AM, role=mind.role),
                    *opinions.propose(plan, mind, (), self._is_tonight)[-1:],
                )
            case Topic.WHOM_TO_CHECK if power := plan.own_power(self.person):
                return (Remark(Point.ADVISE_USE, opinions.use_of(plan, mind, power)),)
            case Topic.WHO_ACTS if plan.power is None:
                return (Remark(Point.NO_MOVE),)
            case Topic.WHO_ACTS:
                can = any(plan.team_power(one.seat) for one in plan.minds)
                return (Remark(Point.I_WILL_ACT if can else Point.YOU_MUST_ACT),)
        return ()

    def _on_conduct(self) -> Speech:
        """By day."""
        plan, mind, heard = self.plan, self.mind, self.said.heard
        match heard.topic:
            case Topic.HEAT | Topic.OWN_HEAT:
                who = self.person if heard.topic is Topic.HEAT else mind.seat
                return (opinions.heat(plan, mind, self.person, who),)
            case Topic.COVER | Topic.FRAMED | Topic.PLEA | Topic.PERSUADE:
                return opinions.way_out(plan, mind, self.person)
            case Topic.SHOULD_CLAIM | Topic.WILL_POSE:
                return opinions.cover(plan, mind, self.person, heard.role)
            case Topic.STORY | Topic.POSE if role := plan.record.apparent_role(mind.seat):
                return (Remark(Point.KEEP_POSING, role=role),)
            case Topic.STORY:
                role = mind.agreed_role
                point = Point.PLAN_LIE_LOW if role == Role.CITIZEN else Point.PLAN_POSE
                return (Remark(point if role else Point.MAY_BLUFF, role=role),)
            case Topic.POSE if heard.role:
                return (Remark(Point.PROPOSE_POSE, role=heard.role),)
            case Topic.WHY_HID:
                has_claimed = mind.seat in plan.record.histories
                return (Remark(Point.HAD_TO_BLUFF if has_claimed else Point.HELD_FIRE),)
            case Topic.MUSING:
                return ()
        return fact(plan.record, mind.seat, heard, self.seconds_left)

    def _on_anything(self) -> Speech:
        """It has missed the point, but may know what the line is about."""
        plan, mind, heard = self.plan, self.mind, self.said.heard
        if heard.role and opinions.is_needed(heard.role) and not heard.supposes:
            return opinions.holder(plan, mind, heard.role)
        if heard.subject is not None and heard.subject in plan.team:
            return (opinions.heat(plan, mind, self.person, heard.subject),)
        if heard.asks or heard.topic in QUESTIONS:
            return (Remark(Point.IF_IT_COMES if heard.supposes else Point.CANNOT_TELL),)
        return (Remark(Point.TAKEN_IN),)

    def _recap(self) -> Speech:
        plan, role = self.plan, self.mind.agreed_role
        parts = (
            (plan.target is not None, Remark(Point.STILL_TONIGHT, plan.target)),
            (plan.vote in plan.foes, Remark(Point.PLAN_VOTE, plan.vote)),
            (role not in (None, Role.CITIZEN), Remark(Point.PLAN_POSE, role=role)),
        )
        return tuple(remark for is_agreed, remark in parts if is_agreed)
