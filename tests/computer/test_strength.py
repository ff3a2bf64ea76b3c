"""A small tournament. The full one is bench/computers/tournament.py."""

from statistics import fmean

import pytest

from bench.computers.league import ANYONE, fate
from bench.computers.tournament import main, played
from bench.computers.tricks import Ordinary, SmallTalker
from mafia_irc.computer.levels import LEVELS
from mafia_irc.computer.reasoning import claims, night
from mafia_irc.computer.reasoning.deeds import Deeds
from mafia_irc.game.roles import ROLES
from mafia_irc.game.rule_sets import CLASSIC, INTRIGUE, TRIAL
from mafia_irc.game.terms import Side, Winner

GAMES = 40


def mafia_wins(players, *at_random, rules=CLASSIC, games=GAMES):
    winners = [game.state.winner for game in played(rules, players, games, at_random)]
    return winners.count(Winner.MAFIA) / games


@pytest.mark.slow
def test_each_side_does_better_than_chance():
    """Players who choose at random are silent, and nobody holds that against them."""
    by_chance = mafia_wins(8, Side.MAFIA, Side.TOWN, games=300)
    assert mafia_wins(8, Side.MAFIA, games=100) < by_chance / 2
    assert mafia_wins(8, Side.TOWN, games=200) > by_chance + 0.05


@pytest.mark.slow
def test_a_person_who_says_little_is_executed_no_more_than_a_computer():
    quiet, usual = (fate(CLASSIC, 7, "town", script, 250) for script in (SmallTalker, None))
    assert fmean(quiet.executed) < fmean(usual.executed) + 0.05


@pytest.mark.slow
def test_a_person_wins_less_at_each_level():
    easy, normal, hard = (fmean(fate(CLASSIC, 7, ANYONE, Ordinary, 200, n).won) for n in LEVELS)
    assert easy - 0.05 > normal > hard


def ignore_votes(monkeypatch, side):
    monkeypatch.setattr(Deeds, "ballot", lambda deeds, ballot: None)


def choose_at_random(monkeypatch, side):
    best = night._best

    def choose(mind, worth):
        return mind.rng.choice([*worth]) if ROLES[mind.role].side is side else best(mind, worth)

    monkeypatch.setattr(night, "_best", choose)


def never_bluff(monkeypatch, side):
    monkeypatch.setattr(claims, "bluff", lambda mind: None)


@pytest.mark.parametrize(
    ("handicap", "side", "rules", "players", "games"),
    [
        (ignore_votes, Side.TOWN, TRIAL, 7, 600),
        (choose_at_random, Side.TOWN, INTRIGUE, 10, 600),  # where it has four powers to aim
        (choose_at_random, Side.MAFIA, CLASSIC, 8, 1600),  # it gains little
        (never_bluff, Side.MAFIA, CLASSIC, 7, 250),
    ],
)
@pytest.mark.slow
def test_each_skill_wins_its_side_games(monkeypatch, handicap, side, rules, players, games):
    skilled = mafia_wins(players, rules=rules, games=games)
    handicap(monkeypatch, side)
    gain = skilled - mafia_wins(players, rules=rules, games=games)
    assert (gain if side is Side.MAFIA else -gain) > 0.03


@pytest.mark.slow
def test_the_report_has_every_table(capsys):
    main(["--games", "1", "--rules", "trial", "--players", "7"])
    report = capsys.readouterr().out
    assert report.count("±") == 6
    assert "| `intrigue` | 16 | 8 |" in report
