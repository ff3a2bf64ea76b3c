"""The quick ways to weigh deals, against slow and exact ones."""

from collections import Counter
from functools import partial
from itertools import permutations
from math import prod
from random import Random

import pytest

from mafia_irc.computer.reasoning import record, testimony
from mafia_irc.computer.reasoning.deals import DEALS_PER_SEAT, Camp, Deals
from mafia_irc.computer.reasoning.odds import Odds
from mafia_irc.computer.reasoning.weights import Weights
from mafia_irc.game import events as e
from mafia_irc.game.rule_sets import CLASSIC
from mafia_irc.game.terms import Phase, Role
from tests.computer.scene import Scene
from tests.computer.table import Table

ROUNDING = 0.04  # each factor is kept to the nearest eighth of a halving


@pytest.mark.parametrize("seed", range(5))
def test_weights_agree_with_multiplying_floats(seed):
    rng, count = Random(seed), 200
    weights, floats = Weights(2**count - 1), [1.0] * count
    for factor in [0, *(2 ** (rng.randint(-24, 24) / 8) for _ in range(12))]:
        deals = rng.getrandbits(count)
        weights.scale(deals, factor)
        floats = [weight * (factor if deals >> n & 1 else 1) for n, weight in enumerate(floats)]
    sets = [rng.getrandbits(count) for _ in range(10)]
    exact = [sum(w for n, w in enumerate(floats) if of >> n & 1) / sum(floats) for of in sets]
    assert weights.chances(sets) == pytest.approx(exact, abs=0.01)


def test_a_small_table_has_every_deal_and_a_large_one_a_sample_that_favours_no_seat():
    assert Deals(8, {(2, 0, 0): 1}).all.bit_count() == 28
    deals = Deals(16, {(4, 1, 1): 1})
    assert deals.all.bit_count() == 16 * DEALS_PER_SEAT
    assert {seat.bit_count() for seat in deals.holding[Camp.MAFIA]} == {4 * DEALS_PER_SEAT}


def test_counting_the_towns_roles_agrees_with_listing_every_deal():
    claims = {0: Role.POLICE, 1: Role.POLICE, 2: Role.DOCTOR}
    scene = Scene("CCCCDPMM").night().add(*(e.Claimed(*claim) for claim in claims.items()))
    scene.report(0, 3)

    def chance(deal, seat):
        held, said = deal[seat], claims.get(seat)
        if said is None or (said != held and held in claims.values()):
            quiet = testimony.HOLDER_KEEPS_QUIET if held in claims.values() else 1
            return quiet * (1 if said is None else guess(seat))
        if held == Role.MAFIA:
            share = (1 if said == Role.POLICE else 0.7) / 1.7
            frames = testimony.BLUFF_FRAMES_TOWN
            if deal[3] == Role.MAFIA:
                frames = testimony.BLUFF_BETRAYS_PARTNER
            return testimony.ENEMY_BLUFFS * share * (frames if seat == 0 else 1)
        if said == held and (seat != 0 or deal[3] == Role.MAFIA):
            return testimony.HOLDER_CLAIMS
        return guess(seat) * (testimony.HOLDER_KEEPS_QUIET if said == held else 1)

    def guess(seat):
        return testimony.TOWN_BLUFFS * (testimony.GUESS_SAYS_EITHER if seat == 0 else 1)

    deals = set(permutations(Counter(CLASSIC.roles[8]).elements()))
    weights = {deal: prod(chance(deal, seat) for seat in range(8)) for deal in deals}
    whole = sum(weights.values())
    exact = [sum(w for d, w in weights.items() if d[s] == Role.MAFIA) / whole for s in range(8)]
    assert scene.odds == pytest.approx(exact, abs=ROUNDING)


@pytest.mark.parametrize("seed", "bc")  # in these, the jester is not shown on day 1
def test_the_sample_stays_near_the_exact_count_through_a_game(monkeypatch, seed):
    deck = ["godfather", "framer", "mafia", "killer", "jester", "police", "doctor", "tracker"]
    roles = Random(seed).sample(deck + ["citizen"] * 5, 13)
    table = Table(roles, seed=seed)
    table.finish()
    sampled, exact = record.PublicRecord(), record.PublicRecord()
    sampled.note(table.events[0])
    monkeypatch.setattr(record, "Odds", partial(Odds, per_seat=2000))
    exact.note(table.events[0])
    errors = []
    for event in table.events[1:]:
        if isinstance(event, e.PublicEvent):
            sampled.note(event)
            exact.note(event)
        if isinstance(event, e.PhaseBegan) and event.phase is Phase.VOTE:
            pairs = zip(sampled.odds.suspicion(), exact.odds.suspicion(), strict=True)
            errors += [abs(near - true) for near, true in pairs]
    assert 0 < sum(errors) / len(errors) < 0.03
    assert max(errors) < 0.2
