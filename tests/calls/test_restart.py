"""Calls that are waiting when the server stops or is killed."""

import pytest

from mafia_irc import limits
from tests.bot.harness import FIVE
from tests.calls.outside import phone_of
from tests.calls.standins import DISCORD, HANGS, ORIGIN

BEGINS = "The game begins! Day 1 begins (3 min)."
HELD = (429, {"Retry-After": "60"})


def stop(club):
    club.moderator.stop()
    club.irc.server.shut_down()
    club.database.close()


def kill(club):
    club.advance(0)


def restarted(club, after=0, end=stop):
    end(club)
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


@pytest.mark.parametrize("end", [stop, kill])
@pytest.mark.parametrize(("answer", "left"), [(HELD, 40), (503, 0), (HANGS, 0)])
def test_they_are_sent_once_after_it_and_a_429_still_holds(club, answer, left, end):
    held, *others = begun(club, answer)
    later = restarted(club, after=20, end=end)
    later.advance(100)
    assert [call["body"] for call in held.calls(later.internet)] == [BEGINS]
    assert later.internet.to(held.endpoint)[0].time == left
    assert later.internet.to(DISCORD)[0].time == left
    assert later.internet.chat().count("The game begins!") == 1
    assert "will come here" not in later.internet.chat()
    assert not any(phone.calls(later.internet) for phone in others)
    last = restarted(later, end=end)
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
    assert later.internet.requests == later.database.read("SELECT * FROM unsent_calls") == []


def test_they_outlast_one_crash_after_another(club):
    held, *_others = begun(club, HELD)
    last = restarted(restarted(club, after=20, end=kill), after=20, end=kill)
    last.advance(100)
    assert [request.time for request in last.internet.to(held.endpoint)] == [20]
    assert last.internet.chat().count("The game begins!") == 1


def held_chat(club):
    ann, zed, bo = club.guests("ann", "Zeb_ulon", "bo", room="#den")
    club.internet.answers[DISCORD] = [HELD]
    ann.do(f"!notify {DISCORD}")
    club.advance(1)
    return ann, zed, bo


def test_a_crash_brings_back_no_post_that_was_called_off(club):
    ann, *_others = held_chat(club)
    assert "s3cret" in repr(club.database.read("SELECT * FROM unsent_calls"))
    ann.do("!notify off")
    later = restarted(club, end=kill)
    later.advance(100)
    assert later.internet.requests == []


def test_what_waits_for_someone_or_names_them_is_erased_with_them(club):
    ann, zed, bo = held_chat(club)
    zed.do("!register sesame1"), zed.do("!ping xyzzy")
    phone = phone_of(club, zed.nick)
    club.internet.answers[phone.endpoint] = [HELD]
    others = club.guests("cy", "di", room="#den")
    club.begin([ann, zed, bo, *others], FIVE.values())
    for player in (ann, bo, *others):
        player.do("!abort")
    waiting = repr(club.database.read("SELECT * FROM unsent_calls"))
    assert all(trace in waiting for trace in ("xyzzy", "ulon", phone.endpoint))
    assert not zed.do("!unregister sesame1", "Moderator").errors
    assert not any(trace in club.stored_bytes() for trace in (b"xyzzy", b"ulon"))
    club.advance(100)
    assert "The game begins!" in club.internet.chat()
    assert "ulon" not in club.internet.chat()


def test_so_is_what_waits_for_a_webhook_that_they_gave(club):
    ann, *_others = held_chat(club)
    ann.do("!register sesame1")
    assert b"s3cret" in club.stored_bytes()
    assert not ann.do("!unregister sesame1", "Moderator").errors
    assert b"s3cret" not in club.stored_bytes()
