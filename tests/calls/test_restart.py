"""Calls that are waiting when the server stops."""

import pytest

from mafia_irc import limits
from tests.bot.harness import FIVE
from tests.calls.outside import phone_of
from tests.calls.standins import DISCORD, HANGS, ORIGIN

BEGINS = "The game begins! Day 1 begins (3 min)."
HELD = (429, {"Retry-After": "60"})


def restarted(club, after=0):
    club.moderator.stop()
    club.irc.server.shut_down()
    return club.restarted(after, server={"notify_origins": (ORIGIN,)}, rejoin_grace=10**6)


def begun(club, *answers):
    """The first phone and the chat are given these answers."""
    players = club.guests(*FIVE, room="#den")
    phones = [phone_of(club, nick) for nick in FIVE]
    players[0].do(f"!notify {DISCORD}")
    club.advance(10)
    club.internet.answers = {phones[0].endpoint: [*answers], DISCORD: [*answers]}
    club.begin(players, FIVE.values())
    return phones


@pytest.mark.parametrize(("answer", "left"), [(HELD, 40), (503, 0), (HANGS, 0)])
def test_they_are_sent_once_after_it_and_a_429_still_holds(club, answer, left):
    held, *others = begun(club, answer)
    later = restarted(club, after=20)
    later.advance(100)
    assert [call["body"] for call in held.calls(later.internet)] == [BEGINS]
    assert later.internet.to(held.endpoint)[0].time == left
    assert later.internet.to(DISCORD)[0].time == left
    assert later.internet.chat().count("The game begins!") == 1
    assert "will come here" not in later.internet.chat()
    assert not any(phone.calls(later.internet) for phone in others)
    last = restarted(later)
    last.advance(100)
    assert last.internet.requests == []


def test_so_is_one_that_was_waiting_for_the_disk(club):
    phones = begun(club)
    club.advance(club.match("#den").seconds_left - 1)
    club.irc.disk.is_stalled = True
    club.advance(1)
    later = restarted(club)
    later.advance(1)
    assert [call["body"] for call in phones[0].calls(later.internet)] == [
        "The vote is open (30 s)."
    ]
    assert "vote" in later.internet.chat()


def test_what_has_gone_stale_meanwhile_is_dropped(club):
    begun(club, HELD)
    later = restarted(club, after=limits.WEBHOOK_LINES_LAST + 61)
    later.advance(100)
    assert later.internet.requests == []
