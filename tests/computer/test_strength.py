"""A small tournament. The full one is bench/tournament.py."""

import pytest

from bench.tournament import mafia_win_rate, main
from mafia_irc.game.rules import CLASSIC

GAMES = 100


@pytest.mark.parametrize(("players", "most"), [(5, 0.50), (6, 0.37), (7, 0.43), (8, 0.49)])
def test_the_town_beats_random_mafia(players, most):
    assert mafia_win_rate(CLASSIC, players, "Computer town, random mafia", GAMES) < most


@pytest.mark.parametrize(("players", "least"), [(5, 0.54), (8, 0.89)])
def test_the_mafia_beat_a_random_town(players, least):
    assert mafia_win_rate(CLASSIC, players, "Random town, computer mafia", GAMES) > least


def test_claiming_police_is_neither_a_sure_win_nor_a_sure_loss():
    pairing = "Computer town, mafia who always claim police"
    assert 0.2 < mafia_win_rate(CLASSIC, 7, pairing, GAMES) < 0.7


def test_the_report_has_every_table(capsys):
    main(["--games", "2", "--rules", "trial"])
    report = capsys.readouterr().out
    assert report.count("±") == 20
    assert "| 12 | liar |" in report
