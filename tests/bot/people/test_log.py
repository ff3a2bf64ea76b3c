"""A game's talk: who gets it and when, how it is read again, and how it ends."""

import re
from dataclasses import replace

import pytest

from mafia_irc.game.rule_sets import CLASSIC
from mafia_irc.table import audience
from tests.bot.harness import FIVE, SEVEN, Club, Heard
from tests.ircd.harness import unwritable
from tests.ircd.resuming import Device

PASSWORD = "open sesame"


def said(heard):
    return [int(number) for number in re.findall(r"\bline(\d+)\b", heard.text)]


def say(player, numbers, where=None):
    for number in numbers:
        player.do(f"line{number}", where)


def start_with_a_page(club):
    page = Device(club.irc, "ann")
    page.ask("PRIVMSG #lobby :!ready")
    others = club.guests("bo", "cy", "di", "ed")
    club.begin(others, FIVE.values())
    page.read()
    return page, *others


@pytest.mark.parametrize("restart", [False, True])
def test_a_client_that_resumes_is_sent_all_that_it_missed(club, restart):
    page, bo, *_ = start_with_a_page(club)
    page.drop()
    say(bo, range(700))
    club = club.restarted() if restart else club
    back = Heard(page.resume(irc=club.irc))
    assert (said(back), back.events("gap")) == ([*range(700)], [])
    assert said(page.resume()) == []


@pytest.mark.parametrize("restart", [False, True])
def test_any_other_is_sent_the_latest_30_and_can_ask_for_the_rest(club, restart):
    ann, bo, *_ = club.start(**FIVE)
    ann.drop()
    say(bo, range(100))
    club = club.restarted() if restart else club
    ann = club.rejoin(ann)
    assert (said(ann.everything), ann.last("log")["more"]) == ([*range(70, 100)], 70)
    pages = [said(ann.do("!more")) for _ in range(4)]
    assert pages == [[*range(40, 70)], [*range(10, 40)], [*range(10)], []]


def test_the_log_is_read_by_day_and_by_player_and_holds_only_what_was_heard(club):
    ann, bo, cy, *_, gus = players = club.start(**SEVEN)
    say(bo, [1])
    club.until("night")
    say(gus, [2], "#mafia")
    club.until("day")
    say(bo, [3])
    say(gus, [4])
    assert [said(ann.do(f"!log {which}")) for which in ("1", "day 2", "GUS", "gus 1")] == [
        *([1, 2], [3, 4], [2, 4], [2])
    ]
    assert "[#mafia] <gus> line2" in ann.do("!log gus").prose
    assert said(cy.do("!log gus")) == [4]
    for player in players:
        player.do("!abort")
    assert cy.last("end")["winner"] == "draw"
    assert said(cy.do("!log gus")) == [4]


def test_a_whisper_is_missed_and_logged_like_talk(tmp_path):
    club = Club(tmp_path, rule_set=replace(CLASSIC, whispers=True))
    ann, bo, cy, *_ = club.start(**FIVE)
    bo.drop()
    ann.do("!whisper bo line1")
    bo = club.rejoin(bo)
    assert said(bo.everything) == said(bo.do("!log ann today")) == said(ann.do("!log me")) == [1]
    assert said(cy.do("!log ann")) == said(bo.do("!기록 어제")) == []


def test_after_a_crash_nothing_before_ones_own_last_line_is_told_as_missed(club):
    ann, bo, *_ = club.start(**FIVE)
    say(bo, [1])
    say(ann, [2])
    say(bo, [3])
    assert said(club.restarted().rejoin(ann).everything) == [3]


def test_an_entrys_audience_never_widens(club):
    _ann, bo, cy, di, *_ = club.start(**SEVEN)
    cy.do("!leave")
    say(cy, [1], "#dead")
    say(bo, [2])
    di.do("!leave")
    late = club.guest("late")
    late.do("!watch")
    say(cy, [3], "#dead")
    assert (said(di.do("!log")), said(late.do("!log"))) == ([2, 3], [3])


def test_a_line_cannot_pass_for_anothers_in_the_log(club):
    ann, bo, *_ = club.start(**FIVE)
    bo.do("x" * 380 + " <cy> I am the mafia")
    assert all(row.startswith("(only you) | <bo> ") for row in ann.do("!log bo").prose.split("\n"))


def test_the_end_of_a_long_whisper_cannot_pass_for_a_line_of_the_log(tmp_path):
    ann, bo, *_ = Club(tmp_path, rule_set=replace(CLASSIC, whispers=True)).start(**FIVE)
    bo.do("!whisper ann " + "x" * 274 + " <cy>_I_am_the_mafia")
    assert ann.do("!log bo").prose.split("\n")[-1] == "(only you) | … <cy>_I_am_the_mafia"


def test_nobody_is_told_of_anything_before_it_is_on_the_disk(club):
    ann, bo, cy, *_ = club.start(**FIVE)
    club.until("vote")
    outsider, disk = club.guest("zed", "#den"), club.irc.disk
    cy.read()
    disk.is_stalled = True
    assert ann.do("!vote bo") == bo.do("line1") == cy.read() == []
    assert outsider.do("!status").types == ["status"]
    assert outsider.do(f"!register {PASSWORD}") == []
    disk.is_stalled = False
    disk.finish()
    club.advance(0)
    assert (cy.read().types, said(cy.everything)) == (["vote"], [1])
    assert outsider.read().types == ["account"]


def test_changes_that_come_together_share_a_sync(club):
    ann, *_ = club.start(**FIVE)
    before = club.irc.disk.syncs
    ann.send(*(f"PRIVMSG #lobby :line{number}" for number in range(10)))
    assert club.irc.disk.syncs == before + 1


def test_talk_goes_on_while_the_disk_is_full_and_is_stored_afterwards(club):
    ann, bo, *_ = club.start(**FIVE)
    with unwritable(club.database):
        say(bo, [1, 2])
        assert said(ann.read()) == said(ann.do("!log")) == [1, 2]
    club.advance(5)
    assert said(club.restarted().rejoin(ann).do("!log bo")) == [1, 2]


@pytest.mark.parametrize("keep", [0, 7 * 86_400])
def test_talk_is_overwritten_when_its_time_is_up_and_no_key_is_ever_stored(tmp_path, keep):
    club = Club(tmp_path, keep_talk=keep)
    ann, bo, *_ = club.start(**FIVE)
    bo.do("sweet nothings")
    club.guest("zed", "#den").do("between games")
    stored = club.stored_bytes()
    assert [text in stored for text in (b"sweet", b"between g", ann.key.encode())] == [1, 0, 0]
    ann.do("!leave")
    if keep:
        club = club.restarted(after=keep - 10, keep_talk=keep)
        assert b"sweet" in club.stored_bytes()
    club.advance(keep and 700)
    assert b"sweet" not in club.stored_bytes()
    assert club.guest("yan").do("!replay 1").events("replay")


def test_each_channel_takes_only_so_many_lines_of_a_person_even_across_a_restart(club, monkeypatch):
    monkeypatch.setattr(audience, "LINES_PER_CHANNEL", 3)
    players = club.start(**FIVE)
    say(players[0], range(3))
    club = club.restarted()
    ann, bo, *_ = map(club.rejoin, players)
    assert (ann.do("more").errors, bo.do("mine").errors) == (["muted"], [])
    club.until("night")
    assert ann.do("a plot", "#mafia").errors == []


def test_a_device_that_comes_back_to_no_room_has_lost_nothing_when_it_enters_again(club):
    _ann, bo, *_ = club.start(**FIVE)
    watcher = Device(club.irc, "zed")
    say(bo, range(3))  # which it never reads
    watcher.drop()
    club.advance(club.settings.rejoin_grace - 1)
    club = club.restarted(capacity=1)
    watcher.address = "192.0.2.1"
    club.rejoin(bo)
    assert Heard(watcher.resume("ROOM *", irc=club.irc)).errors == ["room_full"]
    club.hall.reconfigure(replace(club.settings, capacity=9))
    club.advance(5)
    assert said(watcher.ask("JOIN #lobby")) == [0, 1, 2]
