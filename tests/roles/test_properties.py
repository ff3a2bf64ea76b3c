"""What holds for any legal deck."""

from collections import Counter
from random import Random

import pytest

from mafia_irc.game import events as e
from mafia_irc.game import moves as m
from mafia_irc.game import resolution
from mafia_irc.game.decks import draw
from mafia_irc.game.folding import fold
from mafia_irc.game.roles import ROLES
from mafia_irc.game.terms import Phase
from mafia_irc.store.database import Database
from mafia_irc.store.journal import Journal
from tests.game.harness import Game, random_move
from tests.roles.harness import random_choices, random_deck


def dealt(rng):
    rules = random_deck(rng)
    return Game(rng.sample(draw(rules, rules.seats, rng), rules.seats), rules)


def choices(game, rng):
    return random_choices(game.state, rng, among=rng.sample(game.state.alive, 2))


def played(seed):
    rng = Random(seed)
    game = dealt(rng)
    for _turn in range(20_000):
        moves = [random_move(rng, len(game.state.names))]
        if game.state.phase is Phase.NIGHT and rng.random() < 0.3:
            moves = [*choices(game, rng), m.TimeUp()]
        for move in moves:
            try:
                game.play(move)
            except m.Refusal:
                continue
        if game.state.winner:
            return game
    pytest.fail(f"game {seed} did not end")


@pytest.fixture(scope="module")
def games():
    return [played(seed) for seed in range(120)]


def test_a_nights_outcome_does_not_depend_on_the_order_of_the_choices():
    outcomes = set()
    for seed in range(300):
        rng = Random(seed)
        game = dealt(rng).until(Phase.NIGHT)
        if seed % 2:  # a second night has the dead, marks and spent powers
            for move in (*choices(game, rng), m.TimeUp()):
                game.play(move)
            if game.state.winner:
                continue
            game.until(Phase.NIGHT)
        dusk, chosen, dawns = game.state, choices(game, rng), []
        for _order in range(3):
            game.state = dusk
            for move in rng.sample(chosen, len(chosen)):
                game.play(move)
            dawns.append(game.time_up())
            outcomes |= {
                deed.outcome
                for event in dawns[-1]
                for deed in (*getattr(event, "deeds", ()), *getattr(event, "strikes", ()))
            }
        assert dawns[0] == dawns[1] == dawns[2]
    assert outcomes == {"done", "blocked", "guarded", "immune", "armour", "killed", "died"}


def rightful_winner(roles, alive):
    living = Counter(roles[s] if roles[s] == "killer" else ROLES[roles[s]].side for s in alive)
    if not alive:
        return "draw"
    if living["killer"]:
        return "killer" if len(alive) <= 2 else None
    if not living["mafia"]:
        return "town"
    return "mafia" if 2 * living["mafia"] >= len(alive) else None


def test_every_game_ends_when_it_should_with_the_right_winner(games):
    for game in games:
        end = game.events[-1]
        for cut, event in enumerate(game.events):
            if isinstance(event, e.PhaseBegan):
                assert rightful_winner(end.roles, fold(game.events[:cut]).alive) is None
        assert end.winner == (rightful_winner(end.roles, game.state.alive) or "draw")
    assert {game.state.winner for game in games} == {"town", "mafia", "killer", "draw"}
    assert {role for game in games for role in game.state.deck} == set(ROLES)


def test_apply_alone_rebuilds_the_state(games, monkeypatch):
    monkeypatch.delattr(resolution, "resolve")
    for game in games:
        assert fold(game.events) == game.state


def test_every_event_is_read_back_as_it_was_stored(games, tmp_path):
    journal = Journal(Database(tmp_path / "mafia.sqlite3"))
    for game in games[:40]:
        assert journal.events(journal.begin("#room", {}, game.events[:-1])) == game.events[:-1]
