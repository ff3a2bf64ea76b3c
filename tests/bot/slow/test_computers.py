"""Computer players in a slow game."""

from dataclasses import replace
from datetime import datetime

import pytest

from tests.bot.slow.forum import HOUR, ROOM, SLOW, Forum


def with_computers(tmp_path, seed, **rules):
    forum = Forum(tmp_path, replace(SLOW, **rules), seed=seed)
    (ann,) = forum.gather("ann", capabilities="message-tags server-time")
    ann.do("!fill 8")
    ann.do("!ready")
    return forum, ann


def test_they_spread_their_talk_over_the_day(tmp_path):
    forum, ann = with_computers(tmp_path, 0)
    began = forum.now
    forum.wait(47)
    said = [
        (datetime.fromisoformat(line.tags["time"]).timestamp() - began) // (6 * HOUR)
        for line in ann.read().parsed
        if line.command == "PRIVMSG" and "[bot]" in line.source
    ]
    assert len(set(said)) >= 5


@pytest.mark.parametrize("ballots", ["open", "secret"])
@pytest.mark.parametrize("seed", range(2))
def test_they_end_no_day_before_its_last_minute(tmp_path, seed, ballots):
    forum, ann = with_computers(tmp_path, seed, ballots=ballots)
    ann.do("!abstain")
    forum.club.advance(48 * HOUR - 61)
    assert forum.match.state.phase == "day"
    assert len(forum.match.state.voted) >= 4
    forum.club.advance(61)
    (ballot,) = forum.match.state.ballots
    assert len(ballot.votes) == 8 or forum.match.state.deaths


def test_they_move_on_at_once_when_the_people_ask(tmp_path):
    forum, ann = with_computers(tmp_path, 0)
    ann.do("!skip")
    forum.club.advance(60)
    assert forum.match.state.phase == "night"


def test_a_table_whose_people_have_all_idled_out_keeps_its_pace(tmp_path):
    forum, ann = with_computers(tmp_path, 0, idle=HOUR, day=20 * HOUR)
    ann.send("QUIT")
    forum.wait(19)
    assert (forum.match.state.phase, forum.match.state.open_seats) == ("day", (0,))
    assert forum.log_in("ann", ROOM).do("!abstain").events("vote")
