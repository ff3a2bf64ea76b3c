"""Taking a partner's order into the plan, or saying why it cannot be."""

from mafia_irc.computer.hearing.team.orders import Condition, Order
from mafia_irc.computer.hearing.team.phrases import If, Want
from mafia_irc.computer.plotting import opinions
from mafia_irc.computer.plotting.plan import Plan, Proviso
from mafia_irc.computer.reasoning.claim_history import is_damning
from mafia_irc.computer.reasoning.mind import Mind
from mafia_irc.computer.speech.remarks import Point, Remark, Speech
from mafia_irc.game.terms import ATTACK, BALLOTS, Role

AT_NIGHT = (Want.TARGET, Want.TONIGHT, Want.ATTACK, Want.RECRUIT, Want.NEXT_NIGHT, Want.AGAIN)
_CHANGES_NOTHING = {Want.PASS: Point.NO_PASSING, Want.ENTER: Point.GO_AHEAD}
_REPORTS = (Want.CALL_GUILTY, Want.CALL_CLEAN)
PROVISOS = {
    (If.CLAIMS, Want.CLAIM): Point.IF_CLAIMED_COUNTER,
    (If.CLAIMS, Want.TONIGHT): Point.IF_CLAIMED_TARGET,
    (If.CLAIMS, Want.VOTE): Point.IF_CLAIMED_VOTE,
    (If.SURVIVES, Want.TONIGHT): Point.IF_ALIVE_TARGET,
    (If.SURVIVES, Want.VOTE): Point.IF_ALIVE_VOTE,
    (If.ACCUSED, Want.CLAIM): Point.IF_CORNERED_POSE,
    (If.ACCUSED, Want.VOTE): Point.IF_CAUGHT_VOTE,
}


def agree(plan: Plan, mind: Mind, person: int, order: Order) -> Speech:
    want, who = order.want, order.who
    if want in _CHANGES_NOTHING:
        return (Remark(_CHANGES_NOTHING[want]),)
    if want is Want.DEFEND:
        plan.follow(person)
        return agree(plan, mind, person, Order(Want.NO_VOTE, person))
    if want in (Want.FOLLOW, Want.KEEP_APART):
        plan.follow(person if want is Want.FOLLOW else None)
        return (Remark(Point.WILL_FOLLOW if want is Want.FOLLOW else Point.WILL_KEEP_APART),)
    if want is Want.NO_CLAIM and order.is_own:
        return (Remark(Point.WITH_YOU),)
    if want is Want.NO_CLAIM:
        plan.provisos = [p for p in plan.provisos if (p.want, p.seat) != (Want.CLAIM, mind.seat)]
        mind.agreed_role, mind.agreed_finding = Role.CITIZEN, None
        return (Remark(Point.PLAN_LIE_LOW),)
    if want is Want.CLAIM and order.is_own:
        role = order.role or Role.POLICE
        return (Remark(Point.WITH_YOU) if role == Role.CITIZEN else _leave_role(plan, role),)
    if want in (Want.VOTE, Want.NO_VOTE) and who == mind.seat:
        return (Remark(Point.GIVE_ME_UP if want is Want.VOTE else Point.THANKS_PARTNER),)
    if order.condition and not _is_so(plan, order, order.condition) and want not in _REPORTS:
        return _on_condition(plan, mind, person, order, order.condition)
    if want is Want.CLAIM:
        return (_pose(plan, mind, order.role or opinions.role_to_counter(plan)),)
    if who is None:
        who = next(iter(plan.claimants(order.role) if order.role else plan.survivors), None)
    if want is Want.RECRUIT and order.role and is_damning(order.role):
        return (Remark(Point.ONLY_TOWN),)
    if who is None and order.role:
        guess = opinions.holder(plan, mind, order.role)[0]
        is_open = want in AT_NIGHT and guess.who is not None and guess.who in plan.foes
        return (
            guess,
            *[Remark(Point.DO_YOU_MEAN, guess.who)] * (is_open and opinions.is_about_tonight(plan)),
        )
    if who is None:
        return opinions.propose(plan, mind)
    if who not in plan.record.state.alive:
        return (Remark(Point.GONE, who),)
    if want in _REPORTS:
        return _report(plan, mind, person, order, who)
    return _on_a_player(plan, mind, person, order, who)


def _on_a_player(plan: Plan, mind: Mind, person: int, order: Order, who: int) -> Speech:
    want = order.want
    if want is Want.TARGET:
        want = Want.TONIGHT if opinions.is_about_tonight(plan) else Want.VOTE
    if want is Want.VOTE:
        state = plan.record.state
        if (
            state.phase in BALLOTS
            and mind.seat in state.voted
            and state.votes.get(mind.seat) != who
        ):
            return (Remark(Point.HAVE_VOTED),)  # to vote again now would show when it was asked
        plan.vote_for(who)
        mind.stands_by = None if who == person else mind.stands_by
        if plan.is_night and who != person:
            plan.spare(who)  # they must live to be voted for
        return (Remark(Point.WILL_TURN_ON_YOU if who == person else Point.PLAN_VOTE, who),)
    if who == person and want is Want.NO_VOTE:
        plan.provisos = [p for p in plan.provisos if (p.want, p.who) != (Want.VOTE, person)]
        plan.vote_for(None if plan.vote == person else plan.vote)
        mind.stands_by = person
        return (Remark(Point.WILL_STAND_BY),)
    if who not in plan.foes:
        return (
            Remark(Point.ONE_TEAM) if who in (person, mind.seat) else Remark(Point.ONE_OF_US, who),
        )
    if want is Want.NO_VOTE or (want is Want.SPARE and not opinions.is_about_tonight(plan)):
        plan.vote_for(None if plan.vote == who else plan.vote)
    if want is Want.SPARE and plan.is_final and plan.target == who:
        return (Remark(Point.TOO_LATE, who),)
    if want is Want.SPARE:
        plan.spare(who)
    if want in (Want.SPARE, Want.NO_VOTE):
        return (Remark(Point.PLAN_SPARE, who),)
    if want is Want.NEXT_NIGHT:
        plan.nights[plan.record.state.day + plan.is_night].agreed = who
        return (Remark(Point.NEXT_NIGHT, who),)
    return _aim(plan, mind, want, who) if want in AT_NIGHT else _use(plan, mind, person, order, who)


def _aim(plan: Plan, mind: Mind, want: Want, who: int) -> Speech:
    power = plan.power
    if power is None:
        return (Remark(Point.NO_MOVE), Remark(Point.PROPOSE_VOTE, who))
    if want is (Want.RECRUIT if power.id == ATTACK else Want.ATTACK):
        return (Remark(Point.NOT_OUR_WAY), Remark(Point.DO_YOU_MEAN, who))
    if plan.is_final and plan.target != who:
        return (Remark(Point.TOO_LATE, plan.target),)
    plan.aim_at(who)
    if plan.target != who:
        return (Remark(Point.YOU_CHOSE, plan.target),)
    is_now = plan.is_night and power.id == ATTACK
    warning = (Remark(Point.MAY_BE_GUARDED, who),) * (is_now and opinions.is_guarded(plan, who))
    return (Remark(Point.FOLLOW if is_now else Point.TONIGHT, who), *warning)


def _use(plan: Plan, mind: Mind, person: int, order: Order, who: int) -> Speech:
    def has_it(seat: int) -> bool:
        power = plan.own_power(seat)
        return bool(power and order.want.name.lower() in ("use", power.effect.id))

    holder = next((one for one in (mind, *plan.minds) if has_it(one.seat)), None)
    if has_it(person) and (order.is_own or holder is None):
        return (Remark(Point.GO_AHEAD),)
    if holder is None or (power := plan.own_power(holder.seat)) is None:
        # With no such power, these are figures of speech.
        meant = {Want.FRAME: Point.PROPOSE_VOTE, Want.SILENCE: Point.DO_YOU_MEAN}.get(order.want)
        return (Remark(meant, who) if meant else Remark(Point.YOU_MUST_ACT),)
    if who not in holder.view.targets(holder.seat, power.id):
        return (Remark(Point.NOT_POSSIBLE, who),)
    if opinions.follows_the_attack(power):
        return (Remark(Point.WILL_CLEAN),)
    plan.tonight.powers[holder.seat] = who
    return (
        Remark(Point.WILL_USE, who)
        if holder is mind
        else Remark(Point.THEY_WILL_USE, who, holder.seat),
    )


# Claims


def _obstacle(plan: Plan, mind: Mind, role: str) -> Remark | None:
    if not plan.record.places(role):
        return Remark(Point.NOT_IN_THE_DECK, role=role)
    if is_damning(role) or plan.record.apparent_role(mind.seat) not in (None, Role.CITIZEN, role):
        return Remark(Point.CANNOT_POSE, role=role)
    return None


def _pose(plan: Plan, mind: Mind, role: str) -> Remark:
    if obstacle := _obstacle(plan, mind, role):
        return obstacle
    if plan.record.apparent_role(mind.seat) == role:
        return Remark(Point.KEEP_POSING, role=role)
    mind.agreed_role = role
    return Remark(Point.PLAN_LIE_LOW if role == Role.CITIZEN else Point.PLAN_POSE, role=role)


def _leave_role(plan: Plan, role: str) -> Remark:
    if not plan.record.places(role):
        return Remark(Point.NOT_IN_THE_DECK, role=role)
    for mind in plan.minds:
        if mind.agreed_role in (None, role):
            mind.agreed_role = Role.CITIZEN
    return Remark(Point.PLAN_BACK_UP, role=role)


def _report(plan: Plan, mind: Mind, person: int, order: Order, who: int) -> Speech:
    if order.is_own:
        return (Remark(Point.WITH_YOU) if who == person else _leave_role(plan, Role.POLICE),)
    if obstacle := _obstacle(plan, mind, Role.POLICE):
        return (obstacle,)
    is_guilty = order.want is Want.CALL_GUILTY
    mind.agreed_finding = who, Role.MAFIA if is_guilty else Role.CITIZEN
    if is_guilty and plan.is_night:
        plan.spare(who)
    point = Point.WILL_CLEAR_YOU if who == person else Point.WILL_CLEAR
    told = Remark(Point.WILL_DAMN if is_guilty else point, who)
    is_posing = Role.POLICE in (mind.agreed_role, plan.record.apparent_role(mind.seat))
    if is_posing or any(p.want is Want.CLAIM for p in plan.provisos):
        return (told,)
    return (
        *agree(plan, mind, person, Order(Want.CLAIM, None, Role.POLICE, False, order.condition)),
        told,
    )


# Plans that hang on an "if"


def _is_so(plan: Plan, order: Order, given: Condition) -> bool:
    """The "if" only gives a reason."""
    if given.kind is If.HAS_ROLE:
        return plan.seems(given.who) == given.role
    return given.kind is If.GRANTED or (given.kind is If.GUARDED and order.want is not Want.VOTE)


def _on_condition(plan: Plan, mind: Mind, person: int, order: Order, given: Condition) -> Speech:
    want = Want.TONIGHT if order.want in AT_NIGHT else order.want
    if given.kind is None and (order.who == person or (want is Want.CLAIM and order.role)):
        given = Condition(If.ACCUSED)  # as it nearly always is, and the answer says so
    if given.kind is If.GUARDED:
        given = Condition(If.SURVIVES)  # which is how the morning tells
    who, role = given.who, order.role or given.role or Role.POLICE
    match given.kind, want:
        case If.SURVIVES, _:
            who = plan.target if who is None else who
            who = order.who if who is None else who
            fits = who in plan.foes and order.who in (who, None)
        case If.ACCUSED, Want.VOTE:
            who, fits = person, order.who == person
            mind.stands_by = None if fits else mind.stands_by
        case If.ACCUSED, _:
            who, fits = mind.seat if who is None else who, True
        case _:
            fits = given.role in (None, role)
    point = PROVISOS.get((given.kind, want)) if given.kind and fits else None
    if point is None or given.kind is None:
        named = order.who if order.who in plan.foes else None
        asks = () if named is None else opinions.offer(plan, named, want is Want.TONIGHT)
        return (Remark(Point.CANNOT_KEEP), *asks)
    if want is Want.CLAIM:
        if obstacle := _obstacle(plan, mind, role):
            return (obstacle,)
        mind.agreed_role = Role.CITIZEN  # until then
        point = Point.IF_CAUGHT_POSE if (given.kind, who) == (If.ACCUSED, person) else point
    day = plan.record.state.day + plan.is_night
    plan.provisos.append(Proviso(given.kind, want, mind.seat, who, role, day))
    return (Remark(point, who if given.kind is If.SURVIVES else None, role=role),)
