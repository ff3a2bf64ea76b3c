"""Deadlines, outages, reminders and prods."""

from dataclasses import replace

import pytest

from tests.bot.harness import EPOCH, FIVE
from tests.bot.slow.forum import HOUR, PASSWORD, ROOM, SLOW, Forum, quit_all
from tests.bot.view.page import Page
from tests.ircd.harness import unwritable

IDLING = replace(SLOW, idle=24 * HOUR)


def hours(guest, kind):
    return [event["seconds"] / HOUR for event in guest.everything.events(kind)]


def prodded(guest):
    return [event["nick"] for event in guest.read().events("prod")]


def test_a_live_phase_tells_its_deadline_too(club):
    club.advance(100)
    ann, *_ = club.start(**FIVE)
    assert ann.last("phase")["deadline"] == EPOCH + 100 + 180


@pytest.mark.parametrize("crashes", [False, True])
@pytest.mark.parametrize(("outage", "left"), [(0, 38), (30, 8), (37.5, 1), (500, 1)])
def test_an_outage_moves_a_deadline_only_to_leave_an_hour(forum, outage, left, crashes):
    forum.start()
    forum.wait(10)
    forum.restart(outage, crashes=crashes)
    deadline = forum.now + left * HOUR
    forum.restart(0, crashes=True)
    ann = forum.log_in("ann")
    assert (ann.status["seconds"], ann.status["paused"]) == (left * HOUR, False)
    assert ann.do("!vote bo").events("vote")
    forum.wait(left)
    assert ann.last("phase")["deadline"] == deadline + 24 * HOUR


def test_an_outage_leaves_a_short_phase_its_whole_length(tmp_path):
    forum = Forum(tmp_path, replace(SLOW, day=600))
    forum.start()
    forum.club.advance(500)
    forum.restart(5)
    assert forum.log_in("ann").status["seconds"] == 600


def test_a_machine_that_slept_through_the_deadline_leaves_an_hour(forum):
    ann, *_ = forum.start()
    forum.club.clock.advance(100 * HOUR)
    phase = ann.last("phase")
    assert (phase["phase"], phase["day"], phase["deadline"]) == ("day", 1, forum.now + HOUR)
    forum.wait(1)
    assert ann.status["phase"] == "night"


def test_a_disk_that_fails_stops_no_clock(forum):
    ann, *_ = forum.start()
    deadline = ann.last("phase")["deadline"]
    with unwritable(forum.club.database):
        assert ann.do("!vote bo").errors == ["storage"]
        forum.club.advance(9)
    forum.club.advance(2)
    assert (ann.status["paused"], ann.last("phase")["deadline"]) == (False, deadline)


def test_a_pause_and_an_extension_move_the_deadline_for_good(forum):
    ann, bo, *_ = forum.start()
    assert bo.do("!extend").errors == ["not_host"]
    assert ann.do("!extend").events("extended")[0]["seconds"] == 60 * HOUR
    bo.do("!pause")
    forum.club.advance(100)
    bo.do("!resume")
    bo.do("!pause")
    forum.restart(1)
    status = forum.log_in("ann").status
    assert (status["seconds"], status["paused"]) == (59 * HOUR, False)


def test_all_the_living_are_reminded_whether_or_not_they_have_acted(forum):
    ann, bo, cy, di, *_ = forum.start()
    ann.do("!vote bo")
    di.do("!leave")
    forum.wait(48)
    ann.do("!kill cy")
    forum.wait(23.5)
    assert [hours(player, "reminder") for player in (ann, bo, cy)] == [[12, 1, 6, 1]] * 3
    assert hours(di, "reminder") == []


def test_a_reminder_is_neither_lost_nor_repeated_by_a_restart(forum):
    quit_all(*forum.start())
    forum.wait(35)
    forum.restart(3)
    forum.restart(0, crashes=True)
    assert forum.log_in("ann").do("!log").prose.count("h left.") == 1


def test_the_silent_are_prodded_by_day_and_only_public_acts_count(tmp_path):
    forum = Forum(tmp_path, replace(IDLING, day=20 * HOUR, wills=True))
    ann, bo, cy, di, *_ = forum.start()
    forum.wait(10)
    ann.do("a secret", "#mafia")
    ann.do("!will nothing")
    bo.do("hello")
    cy.do("!vote bo")
    di.do("!status")
    forum.wait(10 + 24 + 3.9)
    assert prodded(bo) == []
    forum.wait(0.1)
    assert prodded(bo) == ["ann", "di", "ed", "flo", "gus"]
    forum.wait(10)
    assert prodded(bo) == ["bo", "cy"]


def test_the_last_to_skip_a_night_is_prodded_like_the_rest(tmp_path):
    forum = Forum(tmp_path, replace(IDLING, day=20 * HOUR))
    players = forum.start(FIVE)
    forum.wait(20)
    for player in players:
        player.do("!skip")
    forum.wait(4)
    assert prodded(players[0]) == list(FIVE)


def test_silence_outlasts_a_restart_and_an_outage_adds_none(tmp_path):
    forum = Forum(tmp_path, IDLING)
    forum.start(FIVE)
    forum.wait(20)
    forum.restart(10)
    ann = forum.log_in("ann")
    forum.wait(3.9)
    assert prodded(ann) == []
    forum.wait(0.1)
    assert prodded(ann) == list(FIVE)


def idle_out(tmp_path):
    """All but bo keep talking."""
    forum = Forum(tmp_path, replace(IDLING, idle=10 * HOUR))
    ann, bo, *others = forum.start()
    forum.wait(15)
    for player in ann, *others:
        player.do("hello")
    forum.wait(5)
    assert ann.everything.events("substitute") == [
        {"nick": "bo", "computer": True, "kicked": False, "was": None}
    ]
    return forum, ann, bo


def test_whoever_idles_out_can_take_their_seat_back(tmp_path):
    forum, ann, bo = idle_out(tmp_path)
    forum.wait(1)
    assert forum.match.state.open_seats == (1,)
    bo.do("sorry, I am here")
    assert ann.last("substitute")["computer"] is False
    assert forum.member("zed").do("!sub").errors == ["no_seat"]
    assert not forum.club.journal.seats(1)[1].has_left


def test_but_only_so_many_times(tmp_path, monkeypatch):
    monkeypatch.setattr("mafia_irc.game.rules.STAND_INS_PER_PLAYER", 0)
    forum, _ann, bo = idle_out(tmp_path)
    assert (bo.status["you"], forum.match.state.open_seats) == (None, (1,))


def test_but_not_once_someone_else_has(tmp_path):
    forum, _ann, bo = idle_out(tmp_path)
    bo.send("QUIT")
    zed = forum.club.guest("zed", ROOM)
    assert zed.do("!sub").errors == ["needs_account"]
    zed.do("!register open sesame")
    assert zed.do("!sub").events("role")[0]["role"] == "doctor"
    forum.restart()

    back = forum.log_in("bo")
    assert back.last("seat")["fate"] == "left"
    assert (back.status["you"], back.do("!sub").errors) == (None, ["no_seat"])
    assert back.do(f"!rejoin {bo.key}").errors == ["bad_key"]
    assert back.do("psst", "zed").errors == ["muted"]
    assert forum.log_in("zed").status["you"]["role"] == "doctor"
    assert forum.club.journal.seats(1)[1].has_left


def to_the_night(tmp_path):
    tmp_path.mkdir(exist_ok=True)
    forum, ann, bo = idle_out(tmp_path)
    for _turn in range(4):
        for player in map(forum.log_in, ("cy", "di", "ed", "flo", "gus")):
            player.do("hello"), player.send("QUIT")
        ann.do("hello")
        forum.wait(7.01)
    assert (forum.match.state.phase, forum.match.state.open_seats) == ("night", (1,))
    ann.read(), bo.read()
    return forum, ann, bo


def minding(guest):
    return [event["computer"] for event in guest.read().events("substitute")]


def test_nobody_can_tell_that_they_looked_in_at_night(tmp_path):
    def night(folder, *, looks_in):
        forum, ann, bo = to_the_night(tmp_path / folder)
        bo.send("QUIT")
        if looks_in:
            bo = forum.log_in("bo")
            assert bo.do("!act ann").events("acted")[0]["target"] == "ann"
            assert bo.do("!skip").errors == []
            assert bo.everything.prose.count("!sub takes the seat back now") == 1
            assert "You have your seat back" not in bo.everything.prose
            bo.send("QUIT")
        forum.wait(25)
        return ann.read()

    assert night("a", looks_in=True) == night("b", looks_in=False)


def test_dawn_gives_the_seat_back_and_tells_nothing_of_their_night(tmp_path):
    def dawn(folder, *lines):
        forum, ann, bo = to_the_night(tmp_path / folder)
        if not lines:
            bo.send("QUIT")
            forum.club.advance(forum.match.seconds_left - 1)
            forum.log_in("bo")
        for line in lines:
            bo.do(line)
        assert forum.match.state.minded == {1}
        forum.club.advance(forum.match.seconds_left + HOUR)
        assert not forum.match.state.minded
        heard = ann.read()
        assert not [line for line in heard if ":bo!" in line]
        return heard

    came_at_the_last = dawn("a")
    assert came_at_the_last.types[-1] == "substitute"
    assert dawn("b", "!act ann") == dawn("c", "is anyone up?") == came_at_the_last


def test_a_seat_that_dawn_gave_back_is_idled_out_again(tmp_path):
    forum, ann, bo = to_the_night(tmp_path)
    bo.do("!lang ko")
    assert "컴퓨터" in bo.do("!abort").prose
    forum.club.advance(forum.match.seconds_left)
    assert minding(ann) == [False]
    forum.wait(19.9)
    assert 1 not in forum.match.state.minded
    forum.wait(1)
    assert 1 in forum.match.state.open_seats


@pytest.mark.parametrize(("language", "how"), [("en", "!sub"), ("ko", "!대타")])
@pytest.mark.parametrize("typed", ["hello", "!sub", "!대타 bo"])
def test_a_mere_connection_is_only_told_at_dawn_how_to_get_it_back(tmp_path, language, how, typed):
    forum, ann, bo = to_the_night(tmp_path)
    forum.club.irc.server.find("bo").language = language
    forum.wait(24)
    assert minding(ann) == []
    assert bo.read().prose.count(how) == 1
    assert bo.do(typed).errors == []
    assert minding(ann) == [False]


def test_the_page_offers_the_seat_back_by_day(tmp_path):
    forum = Forum(tmp_path, replace(IDLING, idle=10 * HOUR))
    ann, _bo, *others = forum.start()
    page = Page(forum.club, "tab")
    page.do(f"!login bo {PASSWORD}", "Moderator")
    forum.wait(15)
    for player in ann, *others:
        player.do("hello")
    forum.wait(5)
    page.tap("Take my seat back")
    assert minding(ann) == [True, False]


@pytest.mark.parametrize(
    ("typed", "is_unseen"),
    [("!status", True), ("!sub", False), ("!sub out", False), ("!leave", False)],
)
def test_they_are_told_that_they_are_unseen_only_if_it_is_so(tmp_path, typed, is_unseen):
    _forum, ann, bo = to_the_night(tmp_path)
    assert ("!sub takes the seat back now" in bo.do(typed).prose) == is_unseen
    assert (not ann.read()) == is_unseen


def test_they_can_take_it_back_at_night_in_the_open(tmp_path):
    forum, ann, bo = to_the_night(tmp_path)
    page = Page(forum.club, "tab")
    page.do(f"!login bo {PASSWORD}", "Moderator")
    assert ann.read().events("substitute") == []
    page.tap("Take my seat back")
    assert [event["computer"] for event in ann.read().events("substitute")] == [False]
    assert bo.do("!sub").errors == ["no_change"]
