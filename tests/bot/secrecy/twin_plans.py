"""Deals, executions and nights that differ between twin games, and are announced alike."""

from collections import Counter, defaultdict
from dataclasses import replace
from itertools import product
from random import Random

from msgspec import structs

from mafia_irc.game import events as e
from mafia_irc.game import moves as m
from mafia_irc.game.decks import draw
from mafia_irc.game.effects.pursue import can_be_quarry
from mafia_irc.game.engine import decide
from mafia_irc.game.folding import fold
from mafia_irc.game.keys import lay
from mafia_irc.game.roles import ROLES
from mafia_irc.game.rule_sets import CLASSIC
from mafia_irc.game.state import State
from mafia_irc.game.terms import Phase, Role
from tests.game.harness import random_rules
from tests.roles.harness import random_choices, random_deck

NIGHTS_TRIED = 30
TOLD_TO_ALL = {"intimidated", "silenced"}
TOLD_TO_THE_HOLDER = {"befriended", "doused", "lover", "marked", "poisoned", "quarry", "swapped"}
# If any of these could be in the deck, no finding is due before dawn.
MISLEADING = {"blocker", "driver", "framer", "jailer", "janitor", "madam", "witch"}
RECRUITERS = {"cultist": "leader"}  # of the roles that are never dealt


def announced(events, rules, seat):
    """What the rules let that seat learn of these events, in no order.

    It never asks an event whom it is for, since that is part of what is being tested.
    """
    told = Counter()
    if isinstance(events[0], e.Began) and MISLEADING.intersection(events[0].drawable):
        dusk = max(n for n, event in enumerate(events) if isinstance(event, e.Began | e.Dawn))
        events = [one for n, one in enumerate(events) if n <= dusk or type(one) is not e.Found]
    for event in events:
        match event:
            case e.Died(dead, cause, role, side):
                shown = {False: None, True: role, "side": side}[rules.reveal_on_death]
                told["death", dead, cause, shown] += 1
            case e.Dawn(saved=saved) if rules.announce_save:
                told["saved", saved] += 1
            case e.Found(finder, _power, target, result, seen) if finder == seat:
                told["finding", target, result, frozenset(seen)] += 1
            case e.Blocked() | e.Spent() if event.seat == seat:
                told[event] += 1
            case e.StatusGained(status, holder):
                if status in TOLD_TO_ALL or (holder == seat and status in TOLD_TO_THE_HOLDER):
                    told[event] += 1
            case e.Dealt(holder, role, partners) if holder == seat:
                told["role", role, *partners.items()] += 1
            case e.Joined(partners=partners) if seat in partners:
                told[event] += 1
            case e.Revealed() | e.Ended():
                told[event] += 1
    return frozenset(told.items())


def knows(role, other):
    """Whether the deal tells one of the other."""
    return bool(State(roles={0: role, 1: other}).partners(0))


def two_deals(rng, own, secret, *others, **keys):
    """Rules, and two deals. Seat 0 has the role `own`, and `secret` is in another seat in each.

    For a role that is never dealt, seat 0 is a citizen and its recruiter has the same seat in both.
    If the deck is hidden, the second deal has no `secret` at all.
    """
    recruiter, secret = RECRUITERS.get(own), RECRUITERS.get(secret, secret)
    own, others = ("citizen", (*others, recruiter)) if recruiter else (own, others)
    unknown = []
    while not unknown:
        if set(Role).issuperset((own, secret, *others)):
            rules = replace(random_rules(rng), roles=CLASSIC.roles)
        elif keys.get("deck_shown") is False:  # so that `secret` is the only one of its kind
            deck = dict(Counter((own, secret, "mafia", "doctor", *others)))
            rules = lay(random_rules(rng), {"seats": 10, "deck": deck})
        else:
            rules = random_deck(rng, 10, holding=(own, secret, "citizen", *others))
        first = draw(rules, rules.seats, rng)
        first.remove(own)
        first = [own, *rng.sample(first, len(first))]
        home = first.index(secret, 1)
        unknown = [
            seat
            for seat, role in enumerate(first)
            if seat and role not in (secret, recruiter) and _may_trade(own, role, secret)
        ]
    moved, second = [home, *rng.sample(unknown, min(3, len(unknown)))], list(first)
    for here, there in zip(moved, [*moved[1:], home], strict=True):
        second[there] = first[here]
    assert second[home] != secret
    if keys.get("deck_shown") is False:
        second = [
            "citizen" if seat and role == secret else role for seat, role in enumerate(second)
        ]
        keys = {**keys, "deck": [dict(Counter(deal)) for deal in (first, second)]}
    return lay(rules, keys), (first, second)


def _may_trade(own, role, other):
    """Whether two could change seats, and the deal tell `own` the same."""
    has_quarry = any(effect.needs_target for effect in ROLES[own].effects)
    is_alike = can_be_quarry(ROLES[role]) == can_be_quarry(ROLES[other])
    return not knows(own, role) and (is_alike or not has_quarry)


def _ending(state):
    """The events of the phase's end."""
    return decide(state, m.TimeUp(), Random(0))


def _outcome(events, rules, seat):
    """None if the game ends with them."""
    return None if isinstance(events[-1], e.Ended) else announced(events, rules, seat)


def executable(states, seat):
    """Whose execution would be announced alike."""

    def outcome(state, victim):
        voted = structs.replace(state, phase=Phase.FINAL_VOTE, votes={victim: victim})
        return _outcome(_ending(voted), state.rules, seat)

    outcomes = {victim: {outcome(state, victim) for state in states} for victim in states[0].alive}
    return [victim for victim, seen in outcomes.items() if len(seen) == 1 and None not in seen]


def seen_by(state, seat):
    """Whose choices that seat is shown."""
    return [seat, *state.teammates(seat)]


def two_nights(states, seat, rng, certain=()):
    """Each game's choices, of which that seat's, and any that it is shown, are the same.

    Of the nights that are announced alike, these are the two that differ most in secret.
    The `certain` choices are made in both.
    """
    shown = [*seen_by(states[0], seat), *(act.seat for act in certain)]
    for _attempt in range(10):
        among = rng.sample(states[0].alive, min(3, len(states[0].alive)))
        own = [act for act in random_choices(states[0], rng, among, share=1) if act.seat in shown]
        own = [*(act for act in own if act.seat not in {c.seat for c in certain}), *certain]
        first, second = (_by_outcome(state, seat, own, shown, among, rng) for state in states)
        if common := [outcome for outcome in first if outcome in second and outcome is not None]:
            outcome = rng.choice((min(common, key=len), max(common, key=len), rng.choice(common)))
            pairs = product(first[outcome], second[outcome])
            one, other = max(pairs, key=lambda pair: len(pair[0] ^ pair[1]))
            return first[outcome][one], second[outcome][other]
    return None


def _by_outcome(state, seat, own, shown, among, rng):
    """{outcome: {the kinds of event that happen: choices}}"""
    nights = defaultdict(dict)
    for _night in range(NIGHTS_TRIED):
        anyones = random_choices(state, rng, among, share=rng.choice((0.4, 0.9)))
        unseen = [act for act in anyones if act.seat not in shown]
        acts = own + rng.sample(unseen, len(unseen))
        chosen = (e.Acted(a.seat, a.power, a.targets) for a in acts)
        events = _ending(fold(chosen, state))
        nights[_outcome(events, state.rules, seat)][frozenset(map(type, events))] = acts
    return nights
