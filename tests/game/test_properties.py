from collections import Counter
from math import sqrt
from random import Random

import pytest

from mafia_irc.game import events as e
from mafia_irc.game import moves as m
from mafia_irc.game.decks import draw
from mafia_irc.game.folding import fold
from mafia_irc.game.rule_sets import CLASSIC
from mafia_irc.game.terms import Cause, Winner
from tests.game.harness import DOCTOR, MAFIA, Game, random_move, random_rules


def arbitrary_game(seed):
    rng = Random(seed)
    rules = random_rules(rng)
    roles = draw(rules, rng.randint(5, 12), rng)
    rng.shuffle(roles)
    game = Game(roles, rules, seed=seed)
    for _ in range(20_000):
        before, move = game.state, random_move(rng, len(roles))
        try:
            game.play(move)
        except m.Refusal:
            continue
        assert getattr(move, "seat", before.alive[0]) in before.alive, "the dead acted"
        if game.state.winner:
            return game
    pytest.fail(f"game {seed} did not end")


def rightful_winner(roles, dead):
    living = Counter(role == MAFIA for seat, role in enumerate(roles) if seat not in dead)
    if not living[True]:
        return Winner.TOWN
    return Winner.MAFIA if living[True] >= living[False] else None


def test_under_arbitrary_moves_the_dead_never_act_and_games_end_with_the_right_winner():
    winners = Counter()
    for seed in range(200):
        *events, end = arbitrary_game(seed).events
        dead = [event.seat for event in events if isinstance(event, e.Died)]
        assert len(set(dead)) == len(dead)
        assert rightful_winner(end.roles, dead[:-1]) is None, "it went on after it was won"
        assert end.winner is (rightful_winner(end.roles, dead) or Winner.DRAW)
        assert (end.winner is Winner.DRAW) == (end.reason != "won")
        winners[end.winner] += 1
    assert set(winners) == {Winner.TOWN, Winner.MAFIA, Winner.DRAW}


def test_a_seat_never_knows_a_role_that_it_was_not_entitled_to():
    for seed in range(40):
        *events, end = arbitrary_game(seed).events
        truth = fold(events)
        shown = {death.seat for death in truth.deaths if truth.rules.reveal_on_death}
        for seat, role in enumerate(end.roles):
            view = fold(event for event in events if event.is_for(seat))
            team = {s for s, other in enumerate(end.roles) if role == other == MAFIA}
            assert set(view.roles) == {seat} | team | shown
            assert {actor for actor, _power in view.choices} <= {seat} | team


def mafia_win_at_random(players, rng):
    roles = draw(CLASSIC, players, rng)
    game = Game(roles)
    while not game.state.winner:
        victim = rng.choice(game.state.alive)
        for _vote_then_final_vote in range(2):
            game.time_up()
            game.vote({victim: victim})
            game.time_up()
        assert game.state.deaths[-1] == e.Died(victim, Cause.EXECUTED)
        if state := (None if game.state.winner else game.state):
            town = [seat for seat in state.alive if roles[seat] != MAFIA]
            game.act(state.mafia[0], rng.choice(town))
            for doctor in (seat for seat in state.alive if roles[seat] == DOCTOR):
                game.act(doctor, rng.choice(state.alive))
            game.time_up()
    return game.state.winner is Winner.MAFIA


@pytest.mark.parametrize(
    ("players", "exact"), [(5, 43 / 80), (6, 517 / 900), (7, 0.77628), (8, 0.80001)]
)
@pytest.mark.slow
def test_random_play_agrees_with_the_exact_odds(players, exact):
    games, rng = 3000, Random(players)
    rate = sum(mafia_win_at_random(players, rng) for _ in range(games)) / games
    assert abs(rate - exact) < 3 * sqrt(exact * (1 - exact) / games)
