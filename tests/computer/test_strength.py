"""A small tournament. The full one is bench/computers/tournament.py."""

import pytest

from bench.computers.tournament import main, played
from mafia_irc.game.rules import CLASSIC, Winner
from mafia_irc.game.spec import Side

GAMES = 40


def mafia_wins(players, at_random):
    games = played(CLASSIC, players, GAMES, [at_random])
    return sum(game.state.winner == Winner.MAFIA for game in games) / GAMES


@pytest.mark.parametrize(("players", "most"), [(6, 0.37), (8, 0.3)])
def test_the_town_beats_random_mafia(players, most):
    assert mafia_wins(players, Side.MAFIA) < most


def test_the_mafia_beat_a_random_town():
    assert mafia_wins(8, Side.TOWN) > 0.89


def test_the_report_has_every_table(capsys):
    main(["--games", "1", "--rules", "trial", "--players", "7"])
    report = capsys.readouterr().out
    assert report.count("±") == 6
    assert "| `intrigue` | 16 | 8 |" in report
