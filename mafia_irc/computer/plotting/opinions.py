"""What a computer thinks, for its team's ears. Each rests on the record or on its secrets."""

from collections.abc import Sequence

from mafia_irc.computer.plotting.plan import Plan
from mafia_irc.computer.reasoning.claim_history import is_damning
from mafia_irc.computer.reasoning.mind import Mind
from mafia_irc.computer.reasoning.night import choose
from mafia_irc.computer.reasoning.picks import PICKS
from mafia_irc.computer.reasoning.voting import cases
from mafia_irc.computer.speech.remarks import Point, Remark, Speech
from mafia_irc.game.roles import ROLES
from mafia_irc.game.spec import Ability, Pick
from mafia_irc.game.terms import ATTACK, Role

_THREATS = (Point.REPORT, Point.THREAT_CLAIMS, Point.THREAT_ONTO_US, Point.THREAT_ONTO_ME)


def worth(role: str) -> float:
    return ROLES[role].tactics.worth


def is_needed(role: str | None) -> bool:
    return role is not None and worth(role) > 1


def follows_the_attack(power: Ability) -> bool:
    return power.effect.pick is Pick.VICTIM


def is_about_tonight(plan: Plan) -> bool:
    """And not about the vote, where a line does not say."""
    return plan.is_night and plan.power is not None and not plan.is_final


# Of foes


def read(plan: Plan, mind: Mind, who: int) -> Remark:
    """What matters most about them."""
    suspects, role = plan.record.chatter.suspects, plan.record.apparent_role(who)
    if who in mind.findings:
        return Remark(Point.REPORT, who, role=mind.findings[who])
    if is_needed(role):
        return Remark(Point.THREAT_CLAIMS, who, role=role)
    if suspects.get(who) in plan.team:
        is_me = suspects[who] == mind.seat
        return Remark(Point.THREAT_ONTO_ME if is_me else Point.THREAT_ONTO_US, who)
    if any(on == who and by in plan.foes for by, on in suspects.items()):
        return Remark(Point.SCAPEGOAT, who)
    return Remark(Point.THREAT_TRUSTED if suspects else Point.NO_THREAT, who)


def grounds(plan: Plan, mind: Mind, who: int, is_tonight: bool) -> Remark:
    """Why them, for the night or for the vote."""
    remark, power = read(plan, mind, who), plan.power
    if is_tonight and power and power.id != ATTACK and remark.point is not Point.SCAPEGOAT:
        return Remark(Point.WOULD_SERVE, who)
    is_against = remark.point is (Point.SCAPEGOAT if is_tonight else Point.THREAT_TRUSTED)
    return Remark(Point.NO_THREAT, who) if is_against else remark


def offer(plan: Plan, who: int, is_tonight: bool) -> Speech:
    """A question, unless that is the plan already."""
    if is_tonight and plan.power and not plan.is_final:
        return (Remark(Point.DO_YOU_MEAN, who),) * (who != plan.target)
    return (Remark(Point.PROPOSE_VOTE, who),) * (who != plan.vote)


def propose(plan: Plan, mind: Mind, among: Sequence[int] = (), is_tonight: bool = True) -> Speech:
    """What is planned, or else what it would do, and why if it has a reason."""
    power, spared = plan.power, plan.tonight.spared
    if is_tonight and power and not plan.is_final:
        pool = among or [seat for seat in plan.foes if seat not in spared] or plan.foes
        who = plan.target
        if who is not None and who in pool and plan.tonight.agreed == who:
            return (Remark(Point.TONIGHT, who),)
        if who is None or who not in pool:
            # A scapegoat is worth more alive.
            pool = [s for s in pool if read(plan, mind, s).point is not Point.SCAPEGOAT] or pool
            who = choose(mind, Pick.PREY if power.id == ATTACK else Pick.ALLY, pool)
        point = Point.PROPOSE if power.id == ATTACK else Point.RECRUIT
        is_open = plan.tonight.agreed not in plan.foes and who not in spared
        last = Remark(point if is_open else Point.DO_YOU_MEAN, who)
    elif plan.vote is not None and plan.vote in (among or plan.foes):
        return (Remark(Point.PLAN_VOTE, plan.vote),)
    else:
        doomed = plan.target if plan.is_night and power else None
        pool = among or [seat for seat in plan.foes if seat != doomed] or plan.foes
        who, is_tonight = max(pool, key=cases(mind).__getitem__), False
        last = Remark(Point.PROPOSE_VOTE, who)
    why = grounds(plan, mind, who, is_tonight)
    return (last,) if why.point in (Point.NO_THREAT, Point.THREAT_TRUSTED) else (why, last)


def weigh(plan: Plan, mind: Mind, who: int) -> Speech:
    """Whether to choose them tonight, and if not, whom."""
    if plan.power is None or plan.power.id != ATTACK:
        return (grounds(plan, mind, who, True), *offer(plan, who, True))
    against = objection(plan, who)
    if against is None:
        return (Remark(Point.NO_RISK, who), *offer(plan, who, True))
    return (against, *instead(plan, mind, who))


def instead(plan: Plan, mind: Mind, who: int) -> Speech:
    """Another for tonight, and one that was spoken of before if it will do."""
    night = plan.tonight
    rest = [s for s in plan.foes if s != who and s not in night.spared and not objection(plan, s)]
    if not rest or plan.is_final:
        return ()
    earlier = (seat for seat in (plan.target, *reversed(night.suggested)) if seat in rest)
    return (Remark(Point.INSTEAD, next(earlier, max(rest, key=mind.hunch))),)


def objection(plan: Plan, who: int) -> Remark | None:
    """To attacking them."""
    if is_guarded(plan, who):
        return Remark(Point.MAY_BE_GUARDED, who)
    is_onto_us = plan.record.chatter.suspects.get(who) in plan.team
    return Remark(Point.TOO_OBVIOUS, who) if is_onto_us and not is_needed(plan.seems(who)) else None


def danger(plan: Plan, mind: Mind, among: Sequence[int]) -> Speech:
    threat = PICKS[Pick.THREAT](mind, among or plan.foes)
    reads = [read(plan, mind, s) for s in sorted(threat, key=threat.__getitem__, reverse=True)]
    reads = [one for one in reads if one.point is not Point.REPORT or is_needed(one.role)] or reads
    worst = next((one for one in reads if one.point in _THREATS), None)
    if worst is None or worst.who is None:
        return (Remark(Point.NO_DANGER), reads[0])
    return (worst, *offer(plan, worst.who, is_about_tonight(plan)))


def holder(plan: Plan, mind: Mind, role: str, among: Sequence[int] = ()) -> Speech:
    """Who probably has that role."""
    record = plan.record
    if not record.places(role):
        return (Remark(Point.NOT_IN_THE_DECK, role=role),)
    found = [seat for seat, result in mind.findings.items() if result == role]
    told = [seat for seat in record.claimants(role) if seat not in mind.view.partners(mind.seat)]
    known = [seat for seat in (*found, *told) if seat != mind.seat]
    if living := [seat for seat in known if seat in plan.foes]:
        says = Remark(Point.REPORT if living[0] in found else Point.CLAIMED, living[0], role=role)
        return (says, *offer(plan, living[0], is_about_tonight(plan)))
    if known:
        return (Remark(Point.HOLDER_GONE, known[0], role=role),)
    pool = [
        s
        for s in among or plan.foes
        if s not in mind.findings and not is_needed(record.apparent_role(s))
    ]
    if is_damning(role):
        return (
            Remark(
                Point.GUESS, max(pool or plan.foes, key=mind.suspicion().__getitem__), role=role
            ),
        )
    if ROLES[role].tactics.accuracy:
        clue, point = (
            [s for s in pool if record.chatter.suspects.get(s) in plan.team],
            Point.GUESS_ONTO_US,
        )
    else:
        clue, point = (
            [s for s in pool if mind.withstood[s] and _guards(role)],
            Point.GUESS_WITHSTOOD,
        )
    guess = max(clue or pool or plan.foes, key=mind.hunch)
    return (Remark(point if clue else Point.GUESS, guess, role=role),)


def _guards(role: str) -> bool:
    return any(effect.protects for effect in ROLES[role].effects)


def ward(plan: Plan) -> int | None:
    """Whom a guard would plainly choose, if one may be alive."""
    record, survivors = plan.record, plan.survivors
    if survivors:
        return survivors[0] if record.state.rules.doctor_repeat else None
    gone = [record.apparent_role(death.seat) for death in record.state.deaths]
    if not any(_guards(r) and record.places(r) > gone.count(r) for r in record.expected):
        return None
    role = role_to_counter(plan)
    is_open = not _guards(role) or (role == Role.DOCTOR and record.state.rules.doctor_self)
    return next(iter(plan.claimants(role)), None) if is_open else None


def is_guarded(plan: Plan, who: int) -> bool:
    """Probably."""
    rules = plan.record.state.rules
    may_again = rules.doctor_repeat or who not in plan.survivors
    return who == ward(plan) or (plan.seems(who) == Role.DOCTOR and rules.doctor_self and may_again)


def role_to_counter(plan: Plan) -> str:
    """The weightiest that a foe claims."""
    claimed = filter(None, map(plan.record.apparent_role, plan.foes))
    return max(filter(is_needed, claimed), key=worth, default=Role.POLICE)


def failure(plan: Plan) -> Speech:
    return tuple(Remark(Point.WITHSTOOD, seat) for seat in plan.survivors[:1])


def findings(mind: Mind) -> Speech:
    return tuple(Remark(Point.REPORT, seat, role=role) for seat, role in mind.findings.items())


def own_move(plan: Plan, mind: Mind) -> Speech:
    """What it will do with a power of its own, if it has one."""
    if (power := plan.own_power(mind.seat)) is None:
        return ()
    if follows_the_attack(power):
        return (Remark(Point.WILL_CLEAN),)
    made = mind.view.choice(mind.seat, power.id)
    chosen = plan.tonight.powers.get(mind.seat, made[0] if made else None)
    chosen = use_of(plan, mind, mind.seat, power) if chosen is None else chosen
    return () if chosen is None else (Remark(Point.WILL_USE, chosen),)


def use_of(plan: Plan, mind: Mind, holder: int, power: Ability) -> int | None:
    """Whom a member's own power is best used on."""
    allowed = [seat for seat in plan.foes if seat in mind.view.targets(holder, power.id)]
    pool = [seat for seat in allowed if seat != plan.target and seat not in mind.findings]
    if not allowed:
        return None
    pick = Pick.THREAT if power.effect.pick is Pick.SUSPECT else power.effect.pick
    worths = PICKS[pick](mind, pool or allowed)
    return max(worths, key=lambda seat: worths[seat] * mind.hunch(seat))


# Of the team


def recap(plan: Plan, mind: Mind) -> Speech:
    role = mind.agreed_role
    parts = (
        (plan.target is not None, Remark(Point.STILL_TONIGHT, plan.target)),
        (plan.vote in plan.foes, Remark(Point.PLAN_VOTE, plan.vote)),
        (role not in (None, Role.CITIZEN), Remark(Point.PLAN_POSE, role=role)),
    )
    return tuple(remark for is_agreed, remark in parts if is_agreed)


def standing(plan: Plan) -> Speech:
    ours, theirs = len(plan.team), len(plan.foes)
    if theirs <= ours:
        return (Remark(Point.RIVALS_LEFT),)
    is_close = theirs - ours == 1
    return (Remark(Point.ONE_MORE) if is_close else Remark(Point.TO_WIN, count=theirs - ours),)


def heat(plan: Plan, mind: Mind, person: int, who: int) -> Remark:
    suspects = plan.record.chatter.suspects
    against = tuple(
        s for s in plan.foes if suspects.get(s) == who or s in plan.record.accusers(who)
    )
    points = {
        person: (Point.ONTO_YOU, Point.NOT_ONTO_YOU),
        mind.seat: (Point.ONTO_ME, Point.NOT_ONTO_ME),
    }.get(who, (Point.UNDER_FIRE, Point.UNSUSPECTED))
    return Remark(points[not against], who, seats=against)


def way_out(plan: Plan, mind: Mind, person: int) -> Speech:
    """For a person who fears the next day."""
    record, fire = plan.record, heat(plan, mind, person, person)
    if tellers := [seat for seat in record.accusers(person) if seat in plan.foes]:
        return (Remark(Point.ADVISE_COUNTER, tellers[0], role=record.apparent_role(tellers[0])),)
    if fire.seats:
        return (fire, *propose(plan, mind, is_tonight=False)[-1:])
    return (fire, Remark(Point.ADVISE_CALM))


def cover(plan: Plan, mind: Mind, person: int, role: str | None) -> Speech:
    """Whether a person should claim that role, or else which."""
    record = plan.record
    if role and not record.places(role):
        return (Remark(Point.NOT_IN_THE_DECK, role=role),)
    if rivals := plan.claimants(role) if role != Role.CITIZEN else []:
        return (Remark(Point.WORD_AGAINST_WORD, rivals[0], role=role),)
    if role and not is_damning(role):
        return (Remark(Point.ADVISE_BLUFF),)
    if (way := way_out(plan, mind, person))[0].point is Point.ADVISE_COUNTER:
        return way
    free = [r for r in record.expected if ROLES[r].tactics.cover and not record.is_taken(r)]
    best = max(
        free, key=lambda r: ROLES[r].tactics.cover * record.expected[r], default=Role.CITIZEN
    )
    return (Remark(Point.ADVISE_ROLE, role=best),)
