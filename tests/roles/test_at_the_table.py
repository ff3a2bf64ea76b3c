"""Wills, whispers, the cult's channel and silencing, as people meet them."""

from dataclasses import replace

import pytest

from mafia_irc.game.keys import lay
from mafia_irc.game.rule_sets import CLASSIC
from tests.bot.harness import Club

ROLES = {"ann": "blackmailer", "bo": "leader", "cy": "driver", "di": "citizen", "ed": "citizen"}


@pytest.fixture
def club(tmp_path):
    deck = {role: 1 for role in ROLES.values() if role != "citizen"}
    return Club(tmp_path, rule_set=lay(replace(CLASSIC, wills=True, whispers=True), {"deck": deck}))


def test_a_whisper_is_one_line_for_its_two_and_the_room_learns_only_whom(club):
    ann, bo, cy, *_ = players = club.start(**ROLES)
    for player in players:
        player.read()
    assert "You whisper to bo: {text} \\n" in ann.do("!w BO {text} \x02\\n").prose
    assert bo.read().events("whispered") == [{"nick": "ann", "target": "bo", "text": "{text} \\n"}]
    assert cy.read().prose == "ann whispers to bo."
    assert "{text}" not in cy.do("!log").prose
    assert ann.do(f"!w bo {ann.key}").errors == ann.do(f"!will {ann.key}").errors == ["secret"]


def test_a_convert_enters_the_cults_channel_and_reads_nothing_from_before(club):
    ann, bo, _cy, di, _ed = club.start(**ROLES)
    club.until("night")
    bo.do("!m before")
    bo.do("!act di")
    club.until("night")
    assert (di.last("role")["side"], di.channels) == ("cult", {"#lobby", "#cult"})
    bo.do("!m after")
    assert di.read().params("PRIVMSG")[-1] == ["#cult", "after"]
    assert "before" not in di.do("!log").prose
    assert "after" not in ann.everything.prose + ann.do("!log").prose
    assert ann.do("hello", "#cult").errors == ["not_member"]


def test_the_silenced_are_refused_with_the_reason_and_can_still_vote(club):
    ann, bo, cy, di, _ed = club.start(**ROLES)
    club.until("night")
    ann.do("!act bo")
    assert cy.do("!능력 bo랑 di").events("acted")[0]["second"] == "di"
    club.until("vote")
    assert bo.last("silenced")["nick"] == "di"
    for line in ("hello", "!claim citizen", "!w bo help"):
        assert "You are silenced today" in di.do(line).prose
    assert di.do("!vote ann").events("vote")
