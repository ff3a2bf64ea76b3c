from types import SimpleNamespace

import pytest
from twisted.logger import capturedLogs, formatEvent

from mafia_irc import limits
from mafia_irc.hosting.monitor import Monitor
from mafia_irc.store import probe
from tests.bot.harness import FIVE, Club
from tests.ircd.harness import unwritable


@pytest.fixture
def club(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "DISK_WARNING_EVERY", 10 * limits.PROBE_EVERY)
    club = Club(tmp_path)
    club.cpu_seconds = 0
    Monitor(club.irc.server, lambda: club.cpu_seconds)
    club.advance(0)
    return club


def test_a_move_that_cannot_be_stored_does_not_show_before_the_probe(club):
    ann, *_others = club.start(**FIVE)
    club.until("night")
    health = club.irc.server.health
    with unwritable(club.database):
        assert (ann.do("!kill cy").errors, health.is_storage_up) == (["storage"], True)
        club.advance(limits.PROBE_EVERY)
        assert not health.is_storage_up
    assert ("acted" in ann.do("!kill cy").types, health.is_storage_up) == (True, False)
    club.advance(limits.PROBE_EVERY)
    assert health.is_storage_up


def test_a_disk_that_never_finishes_and_a_file_that_is_gone_are_failures(club):
    health, club.irc.disk.is_stalled = club.irc.server.health, True
    club.advance(limits.PROBE_WITHIN)
    assert health.is_storage_up
    club.advance(2 * limits.PROBE_EVERY)
    assert not health.is_storage_up
    club.irc.disk.is_stalled = False
    club.irc.disk.finish()
    club.advance(limits.PROBE_EVERY)
    assert health.is_storage_up
    club.database.path.unlink()
    club.advance(limits.PROBE_EVERY)
    assert not health.is_storage_up


def test_a_nearly_full_disk_is_warned_of_now_and_then(club, monkeypatch):
    monkeypatch.setattr(probe.shutil, "disk_usage", lambda path: SimpleNamespace(free=100 * 2**20))
    with capturedLogs() as events:
        club.advance(15.5 * limits.PROBE_EVERY)
    assert ["nearly full, with 100 MiB" in formatEvent(event) for event in events] == [True] * 2
    assert club.irc.server.health.is_disk_nearly_full


def test_steady_lag_is_an_overload_and_one_stall_is_not(club):
    health = club.irc.server.health
    health.games = range(1000)
    club.clock.advance(60)
    assert (health.lag, health.is_overloaded) == (0, False)
    for _turn in range(limits.LAG_SAMPLES):
        club.clock.advance(limits.LAG_EVERY + 0.2)
    assert (health.lag, health.is_overloaded) == (pytest.approx(0.2), True)


def work(club, seconds, load, spare=0):
    for _turn in range(round(seconds / limits.LAG_EVERY)):
        club.cpu_seconds += load * limits.LAG_EVERY
        club.irc.server.scheduler.spare_seconds += spare * limits.LAG_EVERY
        club.clock.advance(limits.LAG_EVERY)


@pytest.mark.parametrize(
    ("games", "load", "spare", "is_overloaded"),
    [(1000, 0.4, 0, False), (1000, 0.9, 0, True), (1000, 0.9, 0.5, False), (5, 0.9, 0, False)],
)
def test_games_are_turned_away_before_they_lag(club, games, load, spare, is_overloaded):
    health = club.irc.server.health
    health.games = range(games)
    work(club, 2, load, spare)
    assert (health.lag, health.is_overloaded) == (pytest.approx(0), is_overloaded)


def test_a_loaded_server_takes_a_few_more_games_but_not_a_rush(club):
    health = club.irc.server.health
    health.games = range(1000)
    work(club, 5, 0.55)
    for games, is_overloaded in ((1050, False), (1150, True)):
        health.games = range(games)
        assert health.is_overloaded == is_overloaded


def test_after_an_overload_games_are_let_in_by_degrees(club):
    health = club.irc.server.health

    def takes_more_than(games):
        health.games = range(games)
        return not health.is_overloaded

    takes_more_than(1000)
    for _turn in range(limits.LAG_SAMPLES):
        club.cpu_seconds += limits.LAG_EVERY + 0.2
        club.clock.advance(limits.LAG_EVERY + 0.2)
    work(club, 2, 0.6)
    assert (health.lag, takes_more_than(899), takes_more_than(950)) == (0, True, False)
    work(club, 30, 0.6)
    assert (takes_more_than(1000), takes_more_than(1100)) == (True, False)
    takes_more_than(100)
    work(club, 1, 0.06)
    assert takes_more_than(5000)


def test_a_rush_of_arrivals_holds_no_game_back_once_it_is_over(club):
    health = club.irc.server.health
    work(club, 5, 1)
    health.games = range(100)
    work(club, 1.5, 0.1)
    assert not health.is_overloaded
