"""Seats that are given up or taken away, and the newcomers who take them."""

import pytest

from tests.bot.harness import SEVEN, Club
from tests.ircd.harness import unwritable
from tests.ircd.resuming import RESUMES


def from_own_addresses(club):
    players = [club.guest(nick, address=f"192.0.2.{n}") for n, nick in enumerate(SEVEN, 1)]
    club.begin(players, SEVEN.values())
    return players


def stats(guest, nick):
    (record,) = guest.do(f"!stats {nick}", "Moderator").events("stats")
    return record["games"], record["wins"]


def test_a_substitute_takes_the_seat_with_all_that_it_has_heard(club):
    ann, bo, *_, gus = club.start(**SEVEN)
    club.until("night")
    gus.do("the plan is flo", "#mafia")
    old_key = ann.key
    ann.do("!sub out")
    assert bo.last("substitute") == {"nick": "ann", "computer": True, "kicked": False, "was": None}
    assert ann.channels == {"#lobby"}

    zed = club.guest("zed")
    assert "Open seats: ann" in zed.read().prose
    told = zed.do("!SUB  Ann")
    assert bo.last("substitute") == {
        "nick": "zed",
        "computer": False,
        "kicked": False,
        "was": "ann",
    }
    assert told.events("role")[0]["partners"] == ["gus"]
    assert not told.events("presence")
    assert zed.channels == {"#lobby", "#mafia"}
    assert bo.status["alive"][0] == "zed"
    assert "<gus> the plan is flo" in zed.do("!log gus").prose

    gus.do("welcome", "#mafia")
    assert "welcome" in zed.read().prose
    assert "welcome" not in ann.read().prose + ann.do("!log").prose
    assert zed.do("!kill flo").events("acted")[0]["actor"] == "zed"
    assert club.guest("kim").do(f"!rejoin {old_key}", "Moderator").errors == ["bad_key"]
    assert club.rejoin(zed).status["you"]["nick"] == "zed"


def test_a_device_that_counts_lines_is_sent_the_seats_past(club):
    ann, *_, gus = club.start(**SEVEN)
    club.until("night")
    gus.do("the plan is flo", "#mafia")
    ann.do("!sub out")
    zed = club.guest("zed", capabilities=f"message-tags {RESUMES}")
    assert ["#mafia", "the plan is flo"] in zed.do("!sub").params("PRIVMSG")


def test_a_substitution_outlasts_a_restart(club, tmp_path):
    ann, bo, *_ = club.start(**SEVEN)
    ann.do("!sub out")
    bo.do("!sub out")
    zed = club.guest("zed")
    zed.do("!sub")

    club = Club(tmp_path)
    assert club.guest("kim").do(f"!rejoin {ann.key}", "Moderator").errors == ["bad_key"]
    assert club.guest("lee").do(f"!rejoin {bo.key}", "Moderator").errors == ["kicked"]
    assert club.rejoin(zed).status["you"]["nick"] == "zed"
    assert club.match().state.open_seats == (1,)


def test_whoever_gave_a_seat_up_can_still_be_removed(club):
    ann, bo, *_ = club.start(**SEVEN)
    ann.do("!sub out")
    assert [asked["target"] for asked in bo.do("!kick ann").events("kick")] == ["ann"]


def test_a_kicked_players_seat_is_open(club):
    _ann, bo, *others = club.start(**SEVEN)
    for player in others:
        player.do("!kick ann")
    assert club.guest("zed").do("!sub").events("role")[0]["role"] == "mafia"
    assert bo.last("substitute")["was"] == "ann"


def test_whoever_has_had_a_seat_cannot_take_another(club):
    ann, bo, cy, *_ = club.start(**SEVEN)
    cy.do("!leave")
    bo.do("!sub out")
    zed = club.guest("zed")
    zed.do("!sub")
    zed.do("!sub out")
    assert [who.do("!sub").errors for who in (bo, cy, zed)] == [["insider"]] * 3
    assert ann.do("!sub").errors == ["no_change"]


@pytest.mark.parametrize("restarts", [False, True])
def test_the_dead_channel_bars_only_those_in_it_since_the_first_death(club, tmp_path, restarts):
    _ann, bo, cy, *_ = from_own_addresses(club)
    early, late = (club.guest(nick, address=f"198.51.100.{n}") for n, nick in enumerate("xy"))
    early.do("!watch")
    late.do("!watch")
    early.send("QUIT")
    cy.do("!leave")
    late.send("QUIT")
    bo.do("!sub out")
    club = Club(tmp_path) if restarts else club

    for nick, address in ("yo", "198.51.100.1"), ("bob", "192.0.2.2"), ("al", "192.0.2.1"):
        assert club.guest(nick, address=address).do("!sub").errors == ["insider"]
    assert club.guest("xi", address="198.51.100.0").do("!sub").events("role")


def test_a_watcher_may_take_a_seat_before_the_first_death(club):
    _ann, bo, *_ = club.start(**SEVEN)
    zed = club.guest("zed")
    zed.do("!watch")
    bo.do("!sub out")
    zed.do("!sub")
    assert zed.channels == {"#lobby"}
    assert zed.status["you"]["role"] == "doctor"


def test_a_seat_that_is_not_open_is_refused(club):
    _ann, bo, *_ = club.start(**SEVEN)
    zed = club.guest("zed")
    assert zed.do("!sub").errors == ["no_seat"]
    assert zed.do("!sub out").errors == ["not_alive"]
    bo.do("!sub out")
    assert zed.do("!sub ann").errors == ["bad_target"]
    assert zed.do("!sub nobody_here").errors == ["no_such_player"]


def test_a_substitution_that_cannot_be_stored_changes_nothing(club):
    _ann, bo, *_ = club.start(**SEVEN)
    bo.do("!sub out")
    zed = club.guest("zed")
    with unwritable(club.database):
        assert zed.do("!sub").errors == ["storage"]
    assert (zed.status["you"], club.match().state.open_seats) == (None, (1,))


def test_it_counts_as_leaving_and_is_not_rated_for_the_substitute(club):
    ann, bo, cy, *_, gus = from_own_addresses(club)
    zed = club.guest("zed", address="198.51.100.1")
    for player in bo, cy, zed:
        player.do("!register open sesame", "Moderator")
    bo.do("!sub out")
    zed.do("!sub")
    ann.do("!leave")
    gus.do("!leave")

    assert "zed" in cy.last("end")["winners"]
    assert [stats(cy, nick) for nick in ("cy", "bo", "zed")] == [(1, 1), (1, 0), (0, 0)]
    ratings = {row["nick"]: row["rating"] for row in cy.do("!top").events("top")[0]["rows"]}
    assert ratings.keys() == {"bo", "cy"}
    assert ratings["bo"] < 1500 < ratings["cy"]
    assert "zed" in zed.do("!replay 1").prose
