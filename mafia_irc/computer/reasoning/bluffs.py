"""False claims. There is one for each occasion on which a true claim is made, so that the occasion
alone never proves a claim.
"""

from collections.abc import Sequence

from mafia_irc.computer.reasoning.claim_history import is_damning
from mafia_irc.computer.reasoning.deals import Camp, camp_of
from mafia_irc.computer.reasoning.mind import Mind
from mafia_irc.computer.reasoning.voting import cases
from mafia_irc.game.effects.pursue import QUARRY
from mafia_irc.game.roles import ROLES
from mafia_irc.game.spec import Aim, Manner
from mafia_irc.game.terms import Role

# Chances, each for a day.
COUNTERS_ITS_ACCUSER = 0.9
BLUFFS_WHEN_ACCUSED = 0.85
# And these are for a whole team.
COUNTERS_FOR_A_PARTNER = 0.4
VOUCHES_FOR_A_PARTNER = 0.25
COUNTERS_A_RIVAL = 1.0
COUNTERS_FALSELY_ON_DAY_ONE = 0.3  # like a true holder, it would rather wait a night
COUNTERS_TO_BE_FOUND_OUT = 0.05  # that day, where the dead are shown: it trades one for one
BLUFFS_UNPROVOKED = 0.25
BLUFFS_TO_WIN = 0.7
BLUFFS_RUTHLESSLY = 0.1  # at the hardest level: it pays better to wait, and counter
VOLUNTEERS = 0.15
PROVOKES = 0.5
HOUNDS = 0.6  # whomever it must have executed

PAYS = 0.4  # the bluffs that are at least this common are those that win games
UNCOUNTERABLE = 10  # times the appeal

# Shares of invented findings.
FRAMES = 0.5
FRAMES_TO_WIN = 0.9
FRAMES_BESIDE_A_RIVAL = 0.35  # who is there to be blamed
BETRAYS = 0.1  # of those frames, to be believed later
BETRAYS_A_PERSON = 0.03


def bluff(mind: Mind) -> str | None:
    """The role that an enemy of the town wants to claim now, if any."""
    record, partners = mind.record, mind.partners
    covers = _covers(mind)
    if mind.agreed_role not in (None, Role.CITIZEN):
        return mind.agreed_role
    keeps_quiet = mind.agreed_role and not record.in_danger(mind.seat)
    if not covers or keeps_quiet or mind.slips:
        return None

    def dares(deed: str, chance: float) -> bool:
        return mind.is_ruthless or mind.dares(deed, chance)

    def team_dares(deed: str, chance: float) -> bool:
        if mind.tactics.manner is Manner.PROVOKING:
            return mind.dares("provoke", PROVOKES)
        is_sure = mind.is_ruthless and chance >= PAYS
        return is_sure or mind.dares(deed, chance / (1 + len(partners)))

    def roles_of(tellers: Sequence[int]) -> list[str]:
        return [role for seat in tellers if (role := record.histories[seat].role) in covers]

    if (roles := roles_of(record.accusers(mind.seat))) and dares("deny", COUNTERS_ITS_ACCUSER):
        return roles[0]
    if record.in_danger(mind.seat):
        return _one_of(mind, covers) if dares("plead", BLUFFS_WHEN_ACCUSED) else None
    roles = roles_of([teller for partner in partners for teller in record.accusers(partner)])
    if roles and team_dares("back", COUNTERS_FOR_A_PARTNER):
        return roles[0]
    to_win = record.state.day > 1 and record.is_last_chance
    roles = [role for role in _open_to_counter(mind) if role in covers]
    counters = COUNTERS_A_RIVAL
    if record.state.day == 1:
        is_a_trade = record.state.rules.reveal_on_death
        counters = COUNTERS_TO_BE_FOUND_OUT if is_a_trade else COUNTERS_FALSELY_ON_DAY_ONE
    if roles and team_dares("counter", counters):
        return roles[-1]
    free = [role for role in covers if not record.is_taken(role)]
    if record.state.day == 1:
        candid = [role for role in free if ROLES[role].tactics.volunteers]
        return _one_of(mind, candid) if team_dares("volunteer", VOLUNTEERS) else None
    finders = [role for role in free if ROLES[role].tactics.accuracy]
    if _quarry(mind) is not None:
        return _one_of(mind, finders) if mind.dares("hound", HOUNDS) else None
    if any(map(record.in_danger, partners)) and team_dares("vouch", VOUCHES_FOR_A_PARTNER):
        return _one_of(mind, finders)
    chance = BLUFFS_TO_WIN if to_win else BLUFFS_UNPROVOKED
    if team_dares("bluff", BLUFFS_RUTHLESSLY if mind.is_ruthless else chance):
        return _one_of(mind, free + 2 * finders if to_win else finders)
    return None


def _open_to_counter(mind: Mind) -> list[str]:
    """The roles whose true holder might speak up today, and has not."""
    record = mind.record
    roles = [
        history.role
        for seat, history in record.histories.items()
        if seat in mind.others
        and (history.day == record.state.day or ROLES[history.role].tactics.accuracy)
        and max(2, history.day) >= record.state.day
    ]
    return [role for role in roles if record.is_taken(role) and not record.is_contested(role)]


def _covers(mind: Mind) -> list[str]:
    record = mind.record
    team = [
        record.histories[s].role for s in mind.view.partners(mind.seat) if s in record.histories
    ]
    left = record.odds.pool.less(team).expected
    return [role for role in left if ROLES[role].tactics.cover]


def _one_of(mind: Mind, roles: Sequence[str]) -> str | None:
    record = mind.record
    appeal = [
        ROLES[r].tactics.cover * min(1, record.expected[r]) * (0.1 if record.is_taken(r) else 1)
        for r in roles
    ]
    # Nobody can counter a role whose holder it knows to be dead.
    dead = [role for seat, role in mind.findings.items() if seat not in mind.view.alive]
    appeal = [
        worth * (UNCOUNTERABLE if r in dead else 1) for r, worth in zip(roles, appeal, strict=True)
    ]
    return mind.rng.choices(roles, appeal)[0] if roles else None


def invent_findings(mind: Mind, role: str, told: dict[int, str]) -> dict[int, str]:
    """As many as that role would have by now, such that the story could be true."""
    spec, record = ROLES[role], mind.record
    if not spec.abilities:
        return {} if told else _fellows(mind, role)
    missing = record.nights - len(told)
    if spec.tactics.accuracy < 1:  # it would have seen something on one night in several
        missing = min(missing, int(not told))
    if missing <= 0:
        return {}
    dead = [death.seat for death in record.state.deaths if death.seat not in told]
    killed = [seat for victims in record.victims.values() for seat in victims if seat not in told]
    if spec.abilities[0].aim is Aim.DEAD:
        # Those who died last night have not been asked yet.
        pool = [seat for seat in dead if seat not in record.victims.get(record.nights, ())]
        shown = {seat: is_damning(role) for seat, role in record.state.roles.items()}
        harmless = [seat for seat in pool if not shown.get(seat)]
        mark = next((seat for seat in pool if shown.get(seat, seat not in killed)), None)
    else:
        pool = [seat for seat in mind.others if seat not in told]
        planned = mind.agreed_votes.get(record.state.day)
        harmless = [s for s in pool if s not in (*record.claimants(role), planned)] + killed
        mark = planned if planned in pool else _mark(mind, pool)
    enemies = sum(n for dealt, n in record.expected.items() if camp_of(dealt) is Camp.MAFIA)
    frames = FRAMES_TO_WIN if record.is_last_chance or spec.tactics.accuracy < 1 else FRAMES
    if spec.tactics.accuracy == 1 and set(record.claimants(role)) - {mind.seat}:
        frames = FRAMES_BESIDE_A_RIVAL
    found: dict[int, str] = {}
    if mind.agreed_finding and mind.agreed_finding[0] in pool:
        found = dict([mind.agreed_finding])
    elif (quarry := _quarry(mind)) in pool:
        found = {quarry: Role.MAFIA}
    elif mark is not None and sum(map(is_damning, told.values())) < enemies:
        found = {mark: Role.MAFIA} if mind.dares("frame", frames) else {}
    if spec.tactics.accuracy == 1:
        harmless = [seat for seat in harmless if seat not in found]
        mind.rng.shuffle(harmless)
        harmless.sort(key=lambda seat: not (seat in mind.partners and record.in_danger(seat)))
        for seat in harmless[: missing - len(found)]:
            found[seat] = record.as_harmless(seat, role)
    # The newest finding comes last, and it is the one that made a real finder speak up.
    return dict(reversed(found.items()))


def _quarry(mind: Mind) -> int | None:
    return next((seat for seat in mind.bound_to(QUARRY) if seat in mind.others), None)


def _fellows(mind: Mind, role: str) -> dict[int, str]:
    return dict.fromkeys(mind.partners[: mind.record.places(role) - 1], role)


def _mark(mind: Mind, pool: Sequence[int]) -> int | None:
    """The living player to report as mafia."""
    case, suspicion, partners = cases(mind), mind.suspicion(), mind.partners
    for partner in partners:
        betrays = BETRAYS if partner in mind.view.computers else BETRAYS_A_PERSON
        if partner in pool and not mind.is_ruthless and mind.dares("betray", betrays):
            return partner
    marks = [seat for seat in pool if seat not in partners and suspicion[seat] > 0]
    return max(marks, key=case.__getitem__, default=None)
