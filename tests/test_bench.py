"""The benchmarks' figures are right: in their arithmetic, their counts and their units.

Speed is not judged here. A time need only be one that the run could have taken.
"""

import json
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

import pytest

if sys.platform != "linux":
    pytest.skip("they read /proc", allow_module_level=True)

from bench import chat, games, load
from bench.computers import league


def run(arguments):
    """Each row that it prints, as {heading: cell}, and the seconds that it took."""
    command, began = [sys.executable, "-m", "bench", *arguments.split()], time.monotonic()
    report = subprocess.check_output(command, cwd=Path(__file__).parents[1], text=True)
    lines = (line.split("|")[1:-1] for line in report.splitlines() if line.startswith("| "))
    headings, *rows = ([cell.strip() for cell in line] for line in lines)
    return [dict(zip(headings, row, strict=False)) for row in rows], time.monotonic() - began


def test_percentiles():
    assert load.percentile_ms([n * 1_000_000 for n in range(999, -1, -1)], 0.99) == 990
    assert games.percentile_99_ms([n / 1000 for n in range(101)]) == pytest.approx(99)


def test_medians_and_ratios_within_a_run():
    def runs(*figures):
        return [dict.fromkeys(chat.COLUMNS, figure) | {"lines_lost": 1} for figure in figures]

    assert chat.medians(runs(9, 1, 2)) == ["2.0"] * 5 + ["3"]
    assert list(chat.ratios(runs(9, 1, 2), runs(3, 2, 1))) == ["2.00 (0.50–3.00)"] * 4


def test_chat():
    (row, *_), seconds = run(
        "chat --clients 8 --links tls --servers mafia-irc --seconds 0.1 --runs 1"
    )
    assert [row[key] for key in ("Clients", "Link", "Lines lost")] == ["8", "tls", "0"]
    lines = 100 * 7
    assert 0.5 < float(row["CPU per line, µs"]) < seconds * 1e6 / lines
    assert 50 < float(row["CPU per connection, µs"]) < seconds * 1e6 / 8
    assert 0 < float(row["p99 delay, ms"]) < seconds * 1000
    assert 0 <= float(row["KiB per client"]) < 1000


def test_games():
    rows, seconds = run("games --parts logins night --tables 10 --runs 2")
    for row in rows:
        each = json.loads(row["Each run"])
        assert (len(each), float(row["Median"])) == (2, median(each))
    figures = {row["Figure"]: float(row["Median"]) for row in rows}
    logins = figures["2 logins at once (s)"] + 0.1  # it is rounded
    assert 0.1 <= logins < seconds
    assert 0 < figures["Another table's answer meanwhile, worst (ms)"] < logins * 1000
    assert 5 < figures["A night at 16 seats, p99 (µs)"] < seconds * 1e6 / 10


def test_league():
    (usual, trick), _seconds = run("league --games 2 --trick Traitor --rules trial")
    assert usual["`trial` 7"] in ("0.0 ± 0.0", "50.0 ± 35.4", "100.0 ± 0.0")
    assert trick[""].startswith("Hounds")
    wins = float(usual["`trial` 7"].split()[0]) + float(trick["`trial` 7"].split()[0])
    assert wins in (0, 50, 100)


def test_a_gain_is_sharper_where_the_two_share_their_luck():
    usual = [True, False] * 200
    assert league.gain(usual[:100], usual) == (0, 0)
    apart = league.gain([True, True, True, True, True, True, False, False] * 10, usual)
    assert apart == pytest.approx((25, 5.5), abs=0.1)


def test_a_trick_is_played_until_its_gain_is_surely_small():
    def games_played(wins):
        ends = iter([(won, False) for won in wins * 100])
        league.settled_gain(ends, [True, False] * 200)
        return 400 - len([*ends])

    assert games_played([False] * 4) == league.BATCH
    assert games_played([True, True, True, False]) == 400


@pytest.mark.slow
def test_slow():
    rows, seconds = run("slow --games 20 --runs 1")
    assert [row["Games"] for row in rows] == ["0", "20", "20", "20"]
    for row in rows:
        assert 0 < float(row["CPU, s"]) < 2 * float(row["Start, s"]) < 2 * seconds
        assert 10 < float(row["MiB"]) < 500


@pytest.mark.slow
def test_views():
    rows, seconds = run("views --parts vote --tables 1 --runs 1")
    costs = [float(row["CPU, ms"]) for row in rows]
    for row, cost in zip(rows, costs, strict=True):
        assert 0.05 < cost < seconds * 1000 / 225
        assert float(row["× events alone"]) == pytest.approx(cost / costs[0], rel=0.05)
