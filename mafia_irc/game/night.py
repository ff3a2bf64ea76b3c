"""What a night's final choices come to. It speaks of effects, and knows no role by name."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from mafia_irc.game import events as e
from mafia_irc.game.roles import ROLES
from mafia_irc.game.spec import Defence, Effect, Side
from mafia_irc.game.state import State
from mafia_irc.game.terms import ATTACK, Cause, Role


class Night(NamedTuple):
    deeds: tuple[e.Deed, ...]
    private: tuple[e.Event, ...]  # what single players are told before dawn
    deaths: Mapping[int, Cause]  # in seat order
    saved: int | None  # the first seat that a guard saved
    reveals: tuple[e.Revealed, ...]


def resolve(state: State) -> Night:
    """Nothing here depends on the order in which the choices were made."""
    chosen = sorted(_choices(state), key=lambda deed: deed.actor)
    blocked = _targets_of(Effect.BLOCK, chosen)
    deeds = [
        replace(deed, outcome="blocked")
        if deed.actor in blocked and deed.effect != Effect.BLOCK
        else deed
        for deed in chosen
    ]
    done = [deed for deed in deeds if deed.outcome == "done"]
    deeds = [_strike(state, deed, done) if _lands(deed) else deed for deed in deeds]

    killed = _victims("killed", deeds)
    marks = {**state.marks, **{d.actor: d.target for d in done if d.effect == Effect.MARK}}
    deaths = dict.fromkeys(taken_along(killed, marks), Cause.REVENGE)
    deaths.update(dict.fromkeys(killed, Cause.KILLED))
    deeds = [replace(d, outcome="died") if _reports(d) and d.actor in deaths else d for d in deeds]

    voided = sorted({deed.actor for deed in deeds if deed.outcome == "blocked"})
    return Night(
        tuple(deeds),
        (*map(e.Blocked, voided), *(told for deed in done for told in _tell(state, deed, done))),
        dict(sorted(deaths.items())),
        min(_victims("guarded", deeds), default=None),
        _reveals(state, deeds),
    )


def carrier(state: State) -> int | None:
    """Whose choice is the mafia's attack, as their choices stand."""
    mafia, choices = state.mafia, state.choices
    needed = 1 if state.rules.mafia_choice == "first" else len(mafia) // 2 + 1
    named = [choices[seat] for seat in mafia if seat in choices]
    return next((s for s in mafia if s in choices and named.count(choices[s]) >= needed), None)


def taken_along(dead: Collection[int], marks: Mapping[int, int]) -> set[int]:
    """Their marks, and so on. A mark is always alive: a death wipes the marks on it."""
    taken: set[int] = set()
    for seat in dead:
        while seat in marks and marks[seat] not in taken:
            seat = marks[seat]
            taken.add(seat)
    return taken.difference(dead)


def appearance(state: State, seat: int, framed: bool = False) -> str:
    """What an investigation finds."""
    role = state.roles[seat]
    look = Role.MAFIA if framed else ROLES[role].looks_like or role
    if state.rules.police_learns == "role":
        return look
    return Role.MAFIA if ROLES[look].side is Side.MAFIA else Role.CITIZEN


def _choices(state: State) -> Iterator[e.Deed]:
    if (seat := carrier(state)) is not None:
        yield e.Deed(seat, ATTACK, Effect.ATTACK, state.choices[seat])
    for seat in state.choices.keys() | state.second_choices.keys():
        spec = ROLES[state.roles[seat]]
        if spec.power and (target := state.choice(seat, spec.id)) is not None:
            yield e.Deed(seat, spec.id, spec.power.effect, target)


def _targets_of(effect: Effect, deeds: Iterable[e.Deed]) -> set[int]:
    return {deed.target for deed in deeds if deed.effect == effect}


def _victims(outcome: str, deeds: Iterable[e.Deed]) -> set[int]:
    return {deed.victim for deed in deeds if deed.outcome == outcome and deed.victim is not None}


def _lands(deed: e.Deed) -> bool:
    return deed.effect == Effect.ATTACK and deed.outcome == "done"


def _reports(deed: e.Deed) -> bool:
    return deed.effect == Effect.REVEAL and deed.outcome == "done"


def _strike(state: State, attack: e.Deed, done: Sequence[e.Deed]) -> e.Deed:
    shields = (d.actor for d in done if d.effect == Effect.INTERCEPT and d.target == attack.target)
    victim = min(shields, default=attack.target)
    defence = ROLES[state.roles[victim]].defence
    if victim in _targets_of(Effect.GUARD, done):
        return replace(attack, victim=victim, outcome="guarded")
    if defence is Defence.IMMUNE:
        return replace(attack, victim=victim, outcome="immune")
    worn = any(shown.seat == victim and shown.how == "armour" for shown in state.reveals)
    if defence is Defence.ARMOUR and not worn:
        return replace(attack, victim=victim, outcome="armour")
    return replace(attack, victim=victim, outcome="killed")


def _tell(state: State, deed: e.Deed, done: Sequence[e.Deed]) -> Iterator[e.Event]:
    actor, target = deed.actor, deed.target
    match deed.effect:
        case Effect.INVESTIGATE if actor not in state.investigated:
            framed = target in _targets_of(Effect.FRAME, done)
            yield e.Found(actor, target, appearance(state, target, framed))
        case Effect.IDENTIFY:
            yield e.Found(actor, target, state.roles[target])
        case Effect.TRACK:
            seen = {on for by, on in _visits(state, done) if by == target}
            yield e.Found(actor, target, None, tuple(sorted(seen)))
        case Effect.WATCH:
            seen = {by for by, on in _visits(state, done) if on == target and by != actor}
            yield e.Found(actor, target, None, tuple(sorted(seen)))
        case Effect.MARK:
            yield e.Marked(actor, target)
    if (power := state.power(actor, deed.power)) and power.once:
        yield e.Spent(actor)


def _visits(state: State, done: Iterable[e.Deed]) -> list[tuple[int, int]]:
    return [(d.actor, d.target) for d in done if d.target != d.actor and d.target in state.alive]


def _reveals(state: State, deeds: Sequence[e.Deed]) -> tuple[e.Revealed, ...]:
    """In the order of the revealed seats, each once, which shows nothing of who reported."""
    roles = state.roles
    reveals = {e.Revealed(s, roles[s], roles[s], "armour") for s in _victims("armour", deeds)}
    reveals |= {
        e.Revealed(d.target, roles[d.target], d.power, "report") for d in deeds if _reports(d)
    }
    return tuple(sorted(reveals, key=lambda shown: (shown.seat, shown.how, shown.why)))
