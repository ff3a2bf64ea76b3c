"""A line that settles something: its orders, or a yes or a no to what was last said."""

from mafia_irc.computer.hearing.team import Said
from mafia_irc.computer.hearing.team.orders import Order
from mafia_irc.computer.hearing.team.phrases import Want
from mafia_irc.computer.plotting import opinions
from mafia_irc.computer.plotting.agreeing import PROVISOS, agree
from mafia_irc.computer.plotting.plan import SUGGESTIONS, Plan
from mafia_irc.computer.reasoning.mind import Mind
from mafia_irc.computer.speech.remarks import Point, Remark, Speech

_ON_A_YES = {
    **dict.fromkeys((*SUGGESTIONS, Point.DO_YOU_MEAN), Want.TONIGHT),
    Point.PROPOSE_VOTE: Want.VOTE,
    Point.PROPOSE_POSE: Want.CLAIM,
    Point.PROPOSE_FOLLOW: Want.FOLLOW,
    Point.PROPOSE_APART: Want.KEEP_APART,
}
_ON_A_NO = {
    **dict.fromkeys((*SUGGESTIONS, Point.FOLLOW, Point.TONIGHT), Want.SPARE),
    Point.PLAN_VOTE: Want.NO_VOTE,
    Point.PLAN_POSE: Want.NO_CLAIM,
}
_IMPLIED = (Point.PLAN_SPARE, Point.WILL_FOLLOW)  # by agreeing on someone


def settle(plan: Plan, mind: Mind, person: int, said: Said, last: Remark | None) -> Speech:
    """Nothing, if the line settles nothing."""
    had_a_target, point = plan.target is not None, last.point if last else None
    meant = _ON_A_YES if said.agrees else _ON_A_NO
    if said.orders:
        speech = _take(plan, mind, person, said, is_of_the_vote=point is Point.PROPOSE_VOTE)
    elif said.agrees is None:
        return ()
    elif last and last.point in meant:
        speech = agree(plan, mind, person, Order(meant[last.point], last.who, last.role))
    elif said.agrees:
        is_open = had_a_target and opinions.is_about_tonight(plan)  # so say what it takes that for
        return (Remark(Point.STILL_TONIGHT, plan.target) if is_open else Remark(Point.WITH_YOU),)
    elif point is Point.DO_YOU_MEAN and had_a_target:
        return (Remark(Point.STILL_TONIGHT, plan.target),)
    else:
        if point in PROVISOS.values():
            del plan.provisos[-1:]
        return (Remark(Point.AS_YOU_LIKE),)
    is_open_again = had_a_target and plan.target is None
    return (*speech, *(opinions.propose(plan, mind) if is_open_again else ()))


def _take(plan: Plan, mind: Mind, person: int, said: Said, is_of_the_vote: bool) -> Speech:
    orders = list(said.orders)
    if orders[0].want is Want.ANOTHER:
        if is_of_the_vote or not opinions.is_about_tonight(plan):
            others = [seat for seat in plan.foes if seat != plan.them]
            return opinions.propose(plan, mind, others, is_tonight=False)
        named = (seat for seat in said.named if seat in plan.foes)
        orders = [Order(Want.SPARE, next(named, plan.target))]
    elif is_of_the_vote and said.is_bare and orders[0].want is Want.TARGET:
        orders = [orders[0]._replace(want=Want.VOTE)]
    speech = [remark for order in orders for remark in agree(plan, mind, person, order)]
    rest = [remark for remark in speech if remark.point not in _IMPLIED]
    return tuple(rest if any(remark.who is not None for remark in rest) else speech)
