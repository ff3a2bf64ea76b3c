"""What holds for any recipe under any rules."""

from contextlib import suppress
from random import Random

import pytest

from mafia_irc.game import events as e
from mafia_irc.game import moves as m
from mafia_irc.game import resolution
from mafia_irc.game.decks import draw
from mafia_irc.game.folding import Views, apply, fold
from mafia_irc.game.roles import ROLES
from mafia_irc.game.state import State
from mafia_irc.game.terms import Phase
from mafia_irc.store import codec
from mafia_irc.words import reports, telling
from mafia_irc.words.catalogue import LANGUAGES
from tests.game.harness import Game, house_rules, random_move
from tests.roles.harness import random_choices, random_recipe

LONE_KILLERS = {"killer", "arsonist", "poisoner"}


def dealt(rng):
    rules = random_recipe(rng, house_rules(rng), rng.randint(5, 16))
    return Game(rng.sample(draw(rules, rules.seats, rng), rules.seats), rules)


def choices(game, rng):
    return random_choices(game.state, rng, among=rng.sample(game.state.alive, 2))


def played(seed):
    rng = Random(seed)
    game = dealt(rng)
    while not game.state.winner:
        moves = [random_move(rng, len(game.state.names))]
        if game.state.phase is Phase.NIGHT and rng.random() < 0.3:
            moves = [*choices(game, rng), m.TimeUp()]
        for move in moves:
            with suppress(m.Refusal):
                game.play(move)
        assert len(game.events) < 20_000, f"game {seed} did not end"
    return game


@pytest.fixture(scope="module", params=[120, pytest.param(400, marks=pytest.mark.slow)])
def games(request):
    return [played(seed) for seed in range(request.param)]


def test_a_nights_outcome_does_not_depend_on_the_order_of_the_choices():
    outcomes = set()
    for seed in range(200):
        rng = Random(seed)
        game = dealt(rng).until(Phase.NIGHT)
        for _earlier in range(seed % 3):  # a later night has the dead, statuses and spent powers
            for move in (*choices(game, rng), m.TimeUp()):
                game.play(move)
            if game.state.winner:
                break
            game.until(Phase.NIGHT)
        else:
            dusk, chosen, dawns = game.state, choices(game, rng), []
            for _order in range(3):
                game.state, game.rng = dusk, Random(0)
                for move in rng.sample(chosen, len(chosen)):
                    game.play(move)
                dawns.append(game.time_up())
            assert dawns[0] == dawns[1] == dawns[2]
            (record,) = (event for event in dawns[0] if isinstance(event, e.NightResolved))
            outcomes |= {deed.outcome for deed in (*record.deeds, *record.strikes)}
    assert outcomes >= {"done", "blocked", "guarded", "immune", "armour", "killed"}


def rightful_winner(state):
    """The manual's table, read a second time."""
    living = {seat: state.roles[seat] for seat in state.alive}
    side = {
        s: role if ROLES[role].side == "own" else ROLES[role].side for s, role in living.items()
    }
    ballot = {s: 3 if role == "mayor" else state.weights.get(s, 1) for s, role in living.items()}
    shots = {
        s: r for s, r in living.items() if r in ("vigilante", "gunner") and state.uses_left(s, r)
    }
    couples = [{held.seat, held.other} for held in state.statuses if held.status == "lover"]
    killers = [seat for seat, role in living.items() if role in LONE_KILLERS]
    teams = {"mafia", "cult"}.intersection(side.values())
    if not living:
        return "draw"
    if set(living) in couples and len(set(side.values())) == 2:
        return "lovers"
    if killers:
        killer = killers[0]
        is_mortal = living[killer] == "poisoner"
        is_stopped = any(
            ballot[seat] > ballot[killer]
            or shots.get(seat) == "gunner"
            or (is_mortal and (seat in shots or side[seat] == "mafia"))
            for seat in living
        )
        return living[killer] if len(killers) == 1 and len(living) <= 2 and not is_stopped else None
    if len(teams) != 1:
        return None if teams else "town"
    held = sum(ballot[seat] for seat in living if side[seat] in teams)
    return teams.pop() if 2 * held >= sum(ballot.values()) and not shots else None


def test_every_game_ends_when_it_should_with_the_right_winner(games):
    for game in games:
        state = State()
        for event in game.events:
            if isinstance(event, e.PhaseBegan):
                assert rightful_winner(state) is None
            if isinstance(event, e.Ended) and event.reason != "deserted":
                assert event.winner == (rightful_winner(state) or "draw")
            state = apply(state, event)
    assert {game.state.winner for game in games} >= {"town", "mafia", "cult", "killer", "draw"}
    assert {role for game in games for role in game.state.roles.values()} == set(ROLES)


def test_nobody_dies_twice(games):
    for game in games:
        dead = [death.seat for death in game.state.deaths]
        assert sorted([*dead, *game.state.alive]) == list(range(len(game.state.names)))


def test_a_stored_game_folds_to_the_live_one_with_nothing_resolved_again(games, monkeypatch):
    monkeypatch.delattr(resolution, "resolve")
    for game in games:
        stored = [codec.decode(*codec.encode(event)) for event in game.events]
        assert (stored, fold(stored)) == (game.events, game.state)


def test_all_that_happens_can_be_told_to_everyone_in_every_language(games):
    for game in games[:: len(games) // 40]:
        views, seats, told = Views(), range(len(game.state.names)), []
        for event in game.events:
            before = views.truth
            views.add(event)
            lines = telling.tell(
                event, views, before, readers=seats, seconds=9, game=1, ending=False
            )
            told += (line.news for line in lines)
            if isinstance(event, e.PhaseBegan) and event.phase is Phase.DAY:
                told += (reports.status("#a", views.of(seat), seat, 9, False) for seat in seats)
        for language in LANGUAGES:
            assert not any("None" in what.text.render(language) for what in told)
