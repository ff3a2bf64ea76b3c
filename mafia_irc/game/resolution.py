"""What choices and deaths come to. It runs effects stage by stage, and knows no role by name."""

from collections.abc import Iterable, Mapping
from random import Random

from mafia_irc.game import events as e
from mafia_irc.game.effects import STATUSES
from mafia_irc.game.effects.attack import STRIKE
from mafia_irc.game.moment import Action, Moment, Stage, Trait
from mafia_irc.game.roles import ABILITIES, ROLES
from mafia_irc.game.state import State
from mafia_irc.game.terms import ATTACK, GUESS, Cause


def moment_in(state: State, rng: Random) -> Moment:
    before = state.roles, state.alive, state.statuses, state.reveals
    concealed = {held.seat for held in state.statuses if STATUSES[held.status].conceals}
    return Moment(state.rules, ROLES, *before, rng, concealed=concealed)


def action(actor: int, power: str, named: tuple[int, ...]) -> Action:
    return Action(actor, power, named, named, ABILITIES[power].effect.stage)


def carrier(state: State) -> int | None:
    """Whose choice is the mafia's attack, as their choices stand."""
    votes, needed = state.attack_votes, state.attack_needs
    agreed = [seat for seat in votes if [*votes.values()].count(votes[seat]) >= needed]
    skills = (Trait.PIERCING, Trait.UNSEEN)
    skilled = [s for s in agreed if any(skill in ROLES[state.roles[s]].traits for skill in skills)]
    return min(skilled or agreed, default=None)


def night(state: State, rng: Random) -> Moment:
    """Nothing here depends on the order in which the choices were made."""
    carries = carrier(state)
    actions = [
        action(seat, power, named)
        for (seat, power), named in sorted(state.choices.items())
        if named is not None and power != GUESS and (power != ATTACK or seat == carries)
    ]
    moment = resolve(state, rng, actions, is_night=True)
    moment.deaths = dict(sorted(moment.deaths.items()))
    return moment


def resolve(
    state: State,
    rng: Random,
    actions: Iterable[Action] = (),
    deaths: Mapping[int, Cause] = {},
    *,
    is_night: bool = False,
) -> Moment:
    moment = moment_in(state, rng)
    moment.actions += actions
    moment.deaths.update(deaths)
    steps = [
        (effect, act)
        for act in moment.actions
        for effect in ABILITIES[act.power].effects
        if not (effect.finds and act.actor in state.answered)
    ]
    for seat in state.alive:
        role = state.roles[seat]
        steps += [(effect, Action(seat, role)) for effect in ROLES[role].passives]
    for stage in sorted({Stage.ATTACK, *(effect.stage for effect, _act in steps)}):
        for effect, act in steps:
            if effect.stage is stage and act.outcome != "blocked":
                effect.apply(moment, act)
        if stage is Stage.ATTACK:
            for held in state.statuses if is_night else ():
                if each_night := STATUSES[held.status].each_night:
                    each_night(moment, held)
            _take_along(moment)
    return moment


def _take_along(moment: Moment) -> None:
    """Deaths that follow from deaths, until there are no more."""
    dying = sorted(seat for seat, cause in moment.deaths.items() if cause is not Cause.LEFT)
    statuses, taken = moment.statuses(), {}
    for seat in dying:  # which grows
        for held in (held for held in statuses if held.seat == seat):
            cause, other = STATUSES[held.status].takes_along, held.other
            if cause and other is not None and moment.survives(other) and other not in taken:
                taken[other] = cause
                dying.append(other)
    moment.deaths.update(sorted(taken.items()))


def record(moment: Moment) -> e.NightResolved:
    deeds = tuple(e.Deed(a.actor, a.power, a.reached, a.outcome) for a in moment.actions)
    stopped = [
        e.Strike(act.actor, act.power, act.target, None, "blocked")
        for act in moment.actions
        if act.outcome == "blocked" and ABILITIES[act.power].effect is STRIKE
    ]
    strikes = sorted((*moment.strikes, *stopped), key=lambda strike: strike.actor)
    return e.NightResolved(deeds, tuple(strikes))


def saved(strikes: Iterable[e.Strike]) -> int | None:
    """The first seat that a guard saved, and that nothing else killed."""
    guarded, killed = (
        {s.victim for s in strikes if s.outcome == outcome and s.victim is not None}
        for outcome in ("guarded", "killed")
    )
    return min(guarded - killed, default=None)
