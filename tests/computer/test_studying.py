"""A server's first computer players, while the examples are being learned."""

import pytest
from twisted.internet.task import Cooperator

from mafia_irc.computer import dormant
from tests.bot.harness import Club


@pytest.fixture
def work(monkeypatch):
    """Three lessons are left, and each stretch of spare time waits for the test."""
    left, stretches = iter([None] * 3), []

    class Stretch:
        def __init__(self, run):
            self.run = run
            stretches.append(self)

        def cancel(self):
            stretches.remove(self)

    def cooperator(scheduler):
        return Cooperator(lambda: lambda: True, Stretch)

    monkeypatch.setattr(dormant, "lessons", lambda: left)
    monkeypatch.setattr("mafia_irc.table.dealer.Cooperator", cooperator)
    return stretches


def finish(work):
    while work:
        work.pop().run()


def sit_down(club):
    ann = club.guest("ann")
    ann.do("!solo")
    ann.room = ann.last("room")["room"]
    return ann, club.match(ann.room).state.names[1]


def test_a_line_said_meanwhile_holds_nobody_up_and_is_answered_after(work, tmp_path):
    club = Club(tmp_path)
    ann, computer = sit_down(club)
    ann.do(f"{computer}, what day is it?")
    club.advance(5)
    assert work
    assert not [line for line in ann.read() if "[bot]!" in line]
    assert club.guest("bo").do("!help").prose
    finish(work)
    club.advance(2.5)
    assert [
        line for line in ann.read() if line.startswith(f":{computer}!") or f" :{computer}!" in line
    ]


def test_a_restored_game_waits_for_it_and_keeps_what_was_said(work, tmp_path, monkeypatch):
    club = Club(tmp_path)
    ann, computer = sit_down(club)
    ann.do(f"{computer} is mafia")
    finish(work)
    left = iter([None] * 3)
    monkeypatch.setattr(dormant, "lessons", lambda: left)
    computers = club.restarted().match(ann.room)._computers
    assert computers._players is None
    finish(work)
    assert computers._players.record.chatter.suspects[0] == 1


def test_a_game_that_stops_meanwhile_leaves_no_work(work, tmp_path):
    club = Club(tmp_path)
    ann, _computer = sit_down(club)
    match = club.match(ann.room)
    match.stop()
    finish(work)
    assert match._computers._players is None
