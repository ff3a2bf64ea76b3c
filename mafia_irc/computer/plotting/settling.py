"""A line that settles something: its orders, or a yes or a no to what was last said."""

from mafia_irc.computer.hearing.team import Said
from mafia_irc.computer.hearing.team.orders import POINTING, Order
from mafia_irc.computer.hearing.team.phrases import Want
from mafia_irc.computer.plotting import opinions
from mafia_irc.computer.plotting.agreeing import AT_NIGHT, PROVISOS, agree
from mafia_irc.computer.plotting.plan import OFFERS, SUGGESTIONS, Plan
from mafia_irc.computer.reasoning.mind import Mind
from mafia_irc.computer.speech.remarks import Point, Remark, Speech

_ON_A_YES = {
    **dict.fromkeys((*SUGGESTIONS, *OFFERS), Want.TONIGHT),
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
# Each goes without saying beside one of these.
_IMPLIED = {
    Point.PLAN_SPARE: {Point.FOLLOW, Point.TONIGHT, Point.PLAN_VOTE},
    Point.WILL_FOLLOW: {Point.PLAN_VOTE},
    Point.WITH_YOU: {Point.FOLLOW, Point.TONIGHT, Point.PLAN_VOTE},
}


def settle(plan: Plan, mind: Mind, person: int, said: Said, last: Remark | None) -> Speech:
    """Nothing, if the line settles nothing."""
    if said.agrees is False:
        plan.tonight.offered = None
    if said.is_a_choice:
        plan.tonight.among = said.named
    if _wants_advice(plan, said):
        return ()
    had_a_target = plan.target is not None
    orders = _meant(plan, said, last)
    if not orders:
        return _on_a_bare_answer(plan, mind, said, last)
    speech = [remark for order in orders for remark in agree(plan, mind, person, order)]
    points = {remark.point for remark in speech}
    speech = [remark for remark in speech if points.isdisjoint(_IMPLIED.get(remark.point, ()))]
    is_a_veto = speech[-1].point is Point.PLAN_SPARE and opinions.is_about_tonight(plan)
    if is_a_veto or (had_a_target and plan.target is None):
        speech += _who_then(plan, mind, said)
    return tuple(speech)


def _wants_advice(plan: Plan, said: Said) -> bool:
    """It only asks whether to choose someone, and has not heard that they may be guarded."""
    if len(said.orders) != 1 or not said.only_asks or not opinions.is_about_tonight(plan):
        return False
    (order,) = said.orders
    is_tonight = order.want in (Want.TARGET, Want.TONIGHT, Want.ATTACK) and not order.condition
    who = next(iter(plan.claimants(order.role)), order.who)
    is_news = who not in plan.tonight.warned_of
    return is_tonight and is_news and who is not None and opinions.is_guarded(plan, who)


def _meant(plan: Plan, said: Said, last: Remark | None) -> list[Order]:
    """Its orders, as they stand to what was last said."""
    meanings = {True: _ON_A_YES, False: _ON_A_NO, None: {}}[said.agrees]
    orders = [one for order in said.orders if (one := _in_its_place(plan, said, order, last))]
    if last is None or last.point not in meanings or (orders and not said.agrees):
        return orders
    answer = Order(meanings[last.point], last.who, last.role)
    kind = (*AT_NIGHT, Want.SPARE) if answer.want is Want.TONIGHT else (answer.want,)
    # To guess at the role of the one who was offered is to name nobody else.
    orders = [o for o in orders if not (o.want in AT_NIGHT and o.role) or plan.claimants(o.role)]
    is_overruled = any(o.want in kind or (o.who is not None and o.who == last.who) for o in orders)
    return orders if is_overruled else [answer, *orders]


def _in_its_place(plan: Plan, said: Said, order: Order, last: Remark | None) -> Order | None:
    point, offered = (last.point, last.who) if last else (None, None)
    is_of_the_vote = point is Point.PROPOSE_VOTE
    if order.want is Want.TARGET:
        is_an_echo = order.who == offered and point in (Point.PROPOSE_VOTE, Point.PLAN_VOTE)
        is_a_vote = is_an_echo or (is_of_the_vote and said.is_bare)
        return order._replace(want=Want.VOTE) if is_a_vote else order
    if order.want not in POINTING:
        return order
    if order.want is Want.AS_SUGGESTED and last and last.point in _ON_A_YES:
        return Order(_ON_A_YES[last.point], last.who, last.role)
    if order.want is not Want.ANOTHER:
        suggested = plan.tonight.suggested
        return (
            Order(Want.TONIGHT, suggested[0 if order.want is Want.AS_AT_FIRST else -1])
            if suggested
            else None
        )
    if is_of_the_vote or not opinions.is_about_tonight(plan):
        return None
    named = (seat for seat in said.named if seat in plan.foes)
    return Order(Want.SPARE, next(named, offered if point in OFFERS else plan.target))


def _on_a_bare_answer(plan: Plan, mind: Mind, said: Said, last: Remark | None) -> Speech:
    """One that gives nothing to take into the plan."""
    point = last.point if last else None
    if any(order.want is Want.ANOTHER for order in said.orders):
        others = [seat for seat in plan.foes if seat != plan.them]
        return opinions.propose(plan, mind, others, is_tonight=False)
    if said.agrees is None or said.rest:
        return ()
    if plan.target is not None and (
        opinions.is_about_tonight(plan) if said.agrees else point in OFFERS
    ):
        return (Remark(Point.STILL_TONIGHT, plan.target),)  # so they know what it took that for
    if said.agrees:
        return (Remark(Point.WITH_YOU),)
    if point in PROVISOS.values():
        del plan.provisos[-1:]
    return (Remark(Point.AS_YOU_LIKE),)


def _who_then(plan: Plan, mind: Mind, said: Said) -> Speech:
    """Someone is ruled out, and the line may hint at another."""
    free = [seat for seat in plan.foes if seat not in plan.tonight.spared]
    if hinted := [seat for seat in (said.rest.named if said.rest else ()) if seat in free]:
        return (Remark(Point.DO_YOU_MEAN, hinted[0]),)
    if plan.target is not None:
        return (Remark(Point.STILL_TONIGHT, plan.target),)
    return opinions.propose(plan, mind, [seat for seat in plan.tonight.among if seat in free])
