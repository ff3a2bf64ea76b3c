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


def start(tmp_path, roles, **keys):
    deck = {role: 1 for role in roles.values() if role != "citizen"}
    club = Club(tmp_path, rule_set=lay(CLASSIC, {"deck": deck, **keys}))
    return club, club.start(**roles)


def test_a_wrong_name_is_answered_with_those_that_the_same_move_could_take(tmp_path):
    club, (ann, bo, *_) = start(tmp_path, {**ROLES, "bo": "gunner"}, whispers=True)
    club.until("night")
    ann.do("!act di")
    club.until("day")
    for line in "!act bo", "!act zed", "!w bo hello", "!w zed hello":
        assert bo.do(line).prose.endswith("Choose one of: 1 ann, 3 cy, 4 di, 5 ed.")
    club.until("night")
    for line in "!act di", "!act zed":
        assert ann.do(line).prose.endswith("Choose one of: 2 bo, 3 cy, 5 ed.")
    assert ann.do("!kill ann").prose.endswith("Choose one of: 2 bo, 3 cy, 4 di, 5 ed.")


def test_a_refusal_says_what_was_wrong(club):
    _ann, _bo, cy, *_ = club.start(**ROLES)
    club.until("vote")
    assert cy.do("!unvote").prose == "(only you) You have no vote to take back."
    club.until("night")
    for line in "!act di", "!act di di", "!act di ed bo":
        assert "Name two different players. Type !act NAME NAME" in cy.do(line).prose


@pytest.mark.parametrize(
    ("keys", "has_defense"),
    [({}, True), ({"defense": 0}, False), ({"decision": "plurality"}, False)],
)
def test_the_silenced_are_promised_a_defense_only_if_there_is_one(tmp_path, keys, has_defense):
    club, (ann, _bo, _cy, di, _ed) = start(tmp_path, ROLES, **keys)
    club.until("night")
    ann.do("!act di")
    club.until("day")
    after = " A defense is still allowed." if has_defense else ""
    assert f"di was blackmailed, and cannot speak today.{after}" in di.read().prose.splitlines()
    assert di.do("hello").prose == f"(only you) You are silenced today.{after}"


def test_the_uses_left_are_told_in_a_sentence_that_stands_alone(tmp_path):
    club, (_ann, bo, *_) = start(tmp_path, {**ROLES, "bo": "veteran"})
    club.until("night")
    assert "Your power has 2 uses left." in bo.read().prose
    for line in "!act ann", "!act zed":
        assert bo.do(line).prose == "(only you) Type it like this: !act"
    bo.do("!act")
    club.until("day")
    assert "(only you) Your power has one use left." in bo.read().prose.splitlines()


def test_rules_for_one_number_of_players_give_no_range(club):
    assert "Rules: classic, for 5 players." in club.guest("ann").do("!set seats 5").prose


@pytest.mark.parametrize("is_restart", [True, False])
def test_wills_and_whispers_go_on_in_a_pause_as_talk_does(club, is_restart):
    ann, bo, *_ = players = club.start(**ROLES)
    if is_restart:
        club = club.restarted()
        ann, bo = club.rejoin(ann), club.rejoin(bo)
    else:
        bo.do("!pause")
    assert ann.do("!will It was cy").errors == ann.do("!w bo psst").errors == []
    assert bo.last("whispered")["text"] == "psst"
    refused = ann.do("!skip")
    assert refused.errors == ["paused"]
    assert ("That did not count." in refused.prose) == is_restart
    assert club.match().paused
    assert club.restarted().rejoin(players[0]).status["you"]["will"] == "It was cy"


def test_a_will_is_late_only_once_its_game_is_over(club):
    ann, *_ = club.start(**ROLES)
    club.until("vote")
    for turn, errors in ("1.1.day", []), ("11.1.vote", ["wrong_phase"]), ("lobby", ["wrong_phase"]):
        assert ann.ask(f"@mafia-irc/turn={turn} PRIVMSG #lobby :!will {turn}").errors == errors
    assert ann.status["you"]["will"] == "1.1.day"


def test_an_amnesiac_is_promised_nothing_and_cannot_tell_a_cleaned_body_before_dawn(tmp_path):
    roles = {**ROLES, "ann": "janitor", "bo": "amnesiac", "cy": "citizen"}
    club = Club(tmp_path, rule_set=lay(CLASSIC, {"deck": {"janitor": 1, "amnesiac": 1}}))
    ann, bo, _cy, di, _ed = club.start(**roles)
    club.until("night")
    ann.do("!act cy")
    ann.do("!kill cy")
    club.until("night")
    di.do("!leave")
    for name in ("di", "cy"):
        assert f"You will try to take the role of {name}." in bo.do(f"!act {name}").prose
    club.until("day")
    assert "Nothing can be learned of cy." in bo.read().prose
