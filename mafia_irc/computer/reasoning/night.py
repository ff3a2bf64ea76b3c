"""When to use a power, and on whom."""

from collections.abc import Mapping, Sequence

from mafia_irc.computer.reasoning.deals import Camp
from mafia_irc.computer.reasoning.mind import Mind
from mafia_irc.computer.reasoning.picks import PICKS
from mafia_irc.game.effects.attack import STRIKE
from mafia_irc.game.effects.guess import DECOY
from mafia_irc.game.effects.love import LOVER
from mafia_irc.game.moment import Trait
from mafia_irc.game.moves import Act
from mafia_irc.game.roles import ROLES
from mafia_irc.game.spec import Ability, Pick, When
from mafia_irc.game.terms import ATTACK

SLACK = 0.4  # how much worse than the best a choice can be
ASKED_FOR = 1.3  # a factor, for whomever a person asked it to name
AMBUSH = 0.15  # and for visiting someone who may attack their visitors
SPARED = 0.5  # and for a person, on a night when it goes easy on them

# For a power that names nobody. The chances are for a night or a day.
LIES_IN_WAIT = 0.3
LIES_IN_WAIT_WHEN_TRUSTED = 0.7
TAKES_OFFICE = 0.35  # from day 3
WORTH_A_FIRE = 0.3  # the share of the others who are primed
UNDER_SUSPICION = 0.45  # a public chance of being an enemy, from which it may not see another night

_SOMEONE_NEW = (Pick.UNKNOWN, Pick.ALLY, Pick.THREAT, Pick.PREY, Pick.SCAPEGOAT)
_ONCE_EACH = (Pick.ALLY, Pick.PREY, Pick.LEGACY)
_UNKIND = (Pick.SUSPECT, Pick.THREAT, Pick.PREY, Pick.SCAPEGOAT)


def night_move(mind: Mind) -> Act | None:
    """The next choice that it wants to make or change now, if any."""
    view, seat = mind.view, mind.seat
    usable = view.usable(seat)
    own = [ability for ability in usable if ability.id != ATTACK]
    is_open = not view.choice_is_final(seat, ATTACK) and not view.has_passed(seat, ATTACK)
    if (
        len(own) < len(usable)
        and is_open
        and (named := (victim(mind),)) != view.choice(seat, ATTACK)
    ):
        return Act(seat, named, ATTACK)
    made = [ability for ability in own if (seat, ability.id) in view.choices]
    is_settled = all({*_agreed(mind, one)} <= {*(view.choice(seat, one.id) or ())} for one in made)
    if seat in view.answered or (made and is_settled):
        return None
    # A later ability is the payoff of an earlier one.
    return next(filter(None, (_use(mind, ability) for ability in reversed(own))), None)


def day_move(mind: Mind) -> Act | None:
    usable = [ability for ability in mind.view.usable(mind.seat) if ability.when is When.DAY]
    return _use(mind, usable[0]) if usable else None


def carries_best(mind: Mind) -> bool:
    """Is the team's attack better for being this seat's?"""
    return not {Trait.PIERCING, Trait.UNSEEN}.isdisjoint(ROLES[mind.role].traits)


def victim(mind: Mind) -> int:
    """A person's choice, then a person's word, then the team's choice, and only then its own."""
    view = mind.view
    wishes = [
        *(target for actor, target in view.attack_votes.items() if actor not in view.computers),
        mind.partner_wants,
        *(target for target in view.attack_votes.values() if target not in mind.partner_spares),
    ]
    targets = view.targets(mind.seat, ATTACK)
    for wish in wishes:
        if wish is not None and wish in targets:
            return wish
    spared = {*mind.partner_spares, *mind.bound_to(LOVER)}
    return choose(mind, Pick.PREY, [s for s in targets if s not in spared] or targets)


def _use(mind: Mind, ability: Ability) -> Act | None:
    if not ability.count:
        return Act(mind.seat, (), ability.id) if _is_time(mind, ability) else None
    pick = ability.effect.pick if ability is DECOY else mind.tactics.pick or ability.effect.pick
    targets = _worth_naming(mind, ability, pick)
    if len(targets) < ability.count:
        return None
    named = _agreed(mind, ability) or [choose(mind, pick, targets)]
    while len(named) < ability.count:
        rest = [seat for seat in targets if seat not in named]
        named.append(choose(mind, ability.effect.second or pick, rest))
    return Act(mind.seat, tuple(named), ability.id)


def _agreed(mind: Mind, ability: Ability) -> list[int]:
    """Whom it has told its team that it will name, if it can."""
    return [s for s in mind.view.targets(mind.seat, ability.id) if s == mind.agreed_choice]


def _is_time(mind: Mind, ability: Ability) -> bool:
    record, effect, others = mind.record, ability.effect, mind.others
    public = record.odds.suspicion()
    if effect.recalls:
        primed = len(set(others).intersection(mind.bound_to(effect.recalls)))
        is_hurried = public[mind.seat] > UNDER_SUSPICION or primed >= len(others) - 1
        return primed >= (1 if is_hurried else max(2, WORTH_A_FIRE * len(others)))
    if effect.weight > 1:
        is_needed = record.in_danger(mind.seat) or record.accusers(mind.seat)
        is_late = record.state.day > 2 and mind.dares("office", TAKES_OFFICE)
        return bool(is_needed or is_late or (record.state.day > 1 and record.is_last_chance))
    # It waits for an attack: on the nights when one is likeliest, or that are all that is left.
    uses = mind.view.uses_left(mind.seat, ability.id)
    if uses is None or len(others) <= 2 * uses + 1:
        return True
    is_trusted = 2 * sum(public[seat] > public[mind.seat] for seat in others) > len(others)
    return mind.dares("wait", LIES_IN_WAIT_WHEN_TRUSTED if is_trusted else LIES_IN_WAIT)


def _worth_naming(mind: Mind, ability: Ability, pick: Pick) -> Sequence[int]:
    view = mind.view
    targets, avoided = view.targets(mind.seat, ability.id), set[int | None]()
    if pick in _UNKIND:
        avoided |= {mind.seat, *mind.bound_to(LOVER)}
    if pick in _SOMEONE_NEW:
        avoided |= {*mind.findings, *view.attack_votes.values(), *mind.partner_spares}
    if pick in _ONCE_EACH and ability.effect is not STRIKE:
        avoided |= mind.named
    fresh = tuple(seat for seat in targets if seat not in avoided)
    targets = fresh if len(fresh) >= ability.count else targets
    if ability is DECOY or not mind.tactics.certainty:
        return targets
    # A shot that is kept too long is lost.
    is_now_or_never = mind.is_doomed or mind.record.in_danger(mind.seat)
    enough, suspicion = mind.tactics.certainty / (1 + is_now_or_never), mind.suspicion()
    return [seat for seat in targets if suspicion[seat] >= enough]


def choose(mind: Mind, pick: Pick, targets: Sequence[int]) -> int:
    if pick is Pick.ALLY and (wanted := mind.partner_wants) is not None and wanted in targets:
        return wanted
    worth = PICKS[pick](mind, targets)
    if mind.camp is Camp.HARMLESS and (asked := mind.asked_to_name.get(pick.name)) in worth:
        worth[asked] *= ASKED_FOR
    is_unwelcome = pick is Pick.UNKNOWN or pick in _UNKIND
    if is_unwelcome and mind.is_merciful and mind.dares("mercy", mind.level.spares):
        for person in worth.keys() - mind.view.computers:
            worth[person] *= SPARED
    for seat in worth:
        role = mind.record.apparent_role(seat)
        if role and any(one.kills and not one.count for one in ROLES[role].abilities):
            worth[seat] *= AMBUSH
    return _best(mind, worth)


def _best(mind: Mind, worth: Mapping[int, float]) -> int:
    least = 1 - SLACK * mind.level.whim
    return max(worth, key=lambda seat: worth[seat] * mind.rng.uniform(least, 1))
