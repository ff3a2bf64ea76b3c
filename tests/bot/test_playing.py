from dataclasses import replace

import pytest

from mafia_irc.bot.commands import playing
from mafia_irc.game.rule_sets import CLASSIC, TRIAL
from tests.bot.harness import EPOCH, FIVE, SEVEN, Club


def test_a_whole_game_and_then_another(club):
    players = ann, bo, cy, di, ed = club.start(**FIVE)
    assert ann.last("role") == {
        "role": "mafia",
        "side": "mafia",
        "partners": [],
        "partner_roles": {},
        "limit": None,
        "key": ann.key,
    }
    assert ann.channels == {"#lobby", "#mafia"}
    club.execute(cy, players)
    assert cy.channels == {"#lobby", "#dead"}
    ann.do("!kill di")
    bo.do("!heal di")
    club.until("day")
    assert ed.last("dawn") == {"dead": None, "saved": None, "deaths": []}
    club.execute(ann, [ann, bo, di, ed])
    assert cy.last("end") == {
        "winner": "town",
        "reason": "won",
        "dealt": FIVE,
        "winners": ["bo", "cy", "di", "ed"],
        "roles": FIVE,
        "game": 1,
    }
    assert cy.everything.types[-6:] == ["death", "end", "story", "story", "story", "room"]
    assert cy.everything.events("story")[1]["saved"] == "di"
    assert ann.channels == cy.channels == {"#lobby"}
    assert ["#dead", "cy"] in [kick[:2] for kick in cy.everything.params("KICK")]
    assert not any(seat["ready"] for seat in ann.last("room")["seats"])
    club.begin(players, reversed(FIVE.values()))
    assert ed.last("role")["role"] == "mafia"


def test_phases_follow_the_clock_with_a_reminder_for_whoever_is_due(club):
    ann, bo, cy, *_ = club.start(**FIVE)
    club.advance(179.9)
    assert cy.status["phase"] == "day"
    club.advance(0.1)
    assert cy.last("phase") == {
        "phase": "vote",
        "day": 1,
        "seconds": 30,
        "deadline": EPOCH + 210,
        "needed": 0,
        "alive": [*FIVE],
        "accused": [],
    }
    ann.do("!abstain")
    bo.read()
    club.advance(20)
    assert (ann.read().types, bo.read().events("reminder")) == ([], [{"seconds": 10}])
    club.advance(10)
    ann.do("!kill cy")
    bo.read(), cy.read()
    club.advance(29.9)
    assert (ann.read(), bo.read().types, cy.read()) == ([], ["reminder"], [])
    club.advance(0.2)
    assert bo.read().types == ["dawn", "death", "phase"]


def test_a_trial_with_saves_announced(tmp_path):
    club = Club(tmp_path, rule_set=TRIAL)
    ann, bo, cy, di, _ed, flo, gus = club.start(**SEVEN)
    ann.do("by day too", "#mafia")
    assert "by day too" in gus.read().text
    club.until("vote")
    assert di.do("may I?").errors == ["muted"]
    di.do("!vote cy")
    club.until("verdict")
    assert cy.do("!no").events("vote") == [{"voter": "cy", "target": None, "guilty": False}]
    di.do("!y")
    bo.do("!abstain")
    assert ann.status["votes"] == {"bo": None, "cy": False, "di": True}
    club.until("night")
    assert "1 for yes (di)" in ann.do("!votes").prose
    ann.do("!kill di")
    assert gus.do("!kill di").events("acted") == [
        {
            "actor": "gus",
            "target": "di",
            "second": None,
            "power": "attack",
            "passed": False,
            "final": False,
            "count": 2,
            "needed": 2,
        }
    ]
    assert ann.read().params("PRIVMSG")[0][0] == "#mafia"
    assert flo.do("!check bo").events("finding") == [
        {"target": "bo", "result": "citizen", "names": [], "power": "police"}
    ]
    bo.do("!heal di")
    club.until("day")
    assert cy.last("dawn") == {"dead": None, "saved": "di", "deaths": []}


@pytest.mark.parametrize("leaver", ["bo", "flo"])
def test_dawn_comes_on_time_when_the_doctor_or_police_leaves(club, leaver):
    players = dict(zip(SEVEN, club.start(**SEVEN), strict=True))
    club.until("night")
    club.advance(5)
    players[leaver].do("!leave")
    club.advance(24.9)
    assert players["cy"].status["phase"] == "night"
    club.advance(0.2)
    assert players["cy"].status["phase"] == "day"


def test_whoever_named_a_leaver_is_asked_again(club):
    ann, bo, cy, _di, _ed, flo, gus = club.start(**SEVEN)
    club.until("night")
    for player in (ann, bo, flo):
        player.do("!act cy")
    gus.read()
    cy.do("!leave")
    assert [player.read().types for player in (ann, gus, bo, flo)] == [["death", "prompt"]] * 3 + [
        ["death"]
    ]


def test_no_timer_of_an_old_game_fires_in_the_next(club):
    players = ann, bo, *_ = club.start(**FIVE)
    club.advance(170)
    bo.send("PART #lobby")
    ann.do("!leave")
    bo.send("JOIN #lobby")
    for player in players:
        player.do("!ready")
    ann.read()
    club.advance(149)
    assert ann.read() == []
    club.advance(30.9)
    assert (ann.status["phase"], len(ann.status["alive"])) == ("day", 5)


def test_names_cannot_change_in_a_game_and_votes_stand(club):
    ann, bo, *_ = club.start(**FIVE)
    club.until("vote")
    bo.do("!vote ann")
    assert (
        ann.ask("NICK other").errors == club.guest("zed").ask("NICK z").errors == ["game_running"]
    )
    assert bo.status["votes"] == {"bo": "ann"}


def test_two_rooms_do_not_hear_each_others_hidden_channels(club):
    here = club.start(**SEVEN)
    there = club.start("#den", **{nick + "2": role for nick, role in SEVEN.items()})
    for table in (here, there):
        table[2].do("!leave")
        table[3].do("!leave")
    club.until("night")
    for table in (here, there):
        table[0].do(f"plot of {table[0].room}", "#mafia")
        table[2].do(f"moan of {table[0].room}", "#dead")
    for table, other in ((here, "#den"), (there, "#lobby")):
        assert f"plot of {table[0].room}" in table[6].everything.text
        assert f"moan of {table[0].room}" in table[3].everything.text
        assert not any(f" of {other}" in player.everything.text for player in table)


@pytest.mark.parametrize(
    ("speaker", "target", "code"),
    [
        ("ann", "#mafia", "muted"),
        ("ann", "#dead", "not_member"),
        ("ann", "bo", "muted"),
        ("ann", "ed", "muted"),
        ("bo", "#mafia", "not_member"),
        ("bo", "#den", "muted"),
        ("ed", "#lobby", "muted"),
        ("ed", "#mafia", "not_member"),
        ("ed", "ann", "muted"),
        ("zed", "#lobby", "muted"),
        ("zed", "#dead", "not_member"),
        ("out", "#lobby", "not_member"),
        ("out", "#dead", "not_member"),
        ("out", "ANN", "muted"),
    ],
)
def test_a_refused_message_gets_a_private_reason_and_goes_nowhere(club, speaker, target, code):
    people = {player.nick: player for player in club.start(**FIVE)}
    people["ed"].do("!leave")
    people |= {"zed": club.guest("zed"), "out": club.guest("out", "#den")}
    for person in people.values():
        person.read()
    assert people[speaker].do("psst", target).errors == [code]
    assert not any(person.read() for person in people.values())


def test_the_dead_and_spectators_talk_among_themselves(club):
    *_, ed = club.start(**FIVE)
    ed.do("!leave")
    zed = club.guest("zed")
    assert "!rejoin" in zed.everything.prose
    assert (zed.channels, zed.status["you"]) == ({"#lobby"}, None)
    zed.do("!watch")
    zed.do("boo", "#dead")
    zed.do("hi", "ed")
    assert ed.read().params("PRIVMSG")[-2:] == [["#dead", "boo"], ["ed", "hi"]]


def test_hidden_channels_are_neither_joined_nor_left_by_asking(club):
    ann, bo, *_ = club.start(**FIVE)
    assert bo.ask("JOIN #MAFIA").errors == bo.ask("JOIN #dead").errors == ["not_member"]
    ann.send("PART #mafia")
    assert ann.channels == {"#lobby", "#mafia"}


def test_the_living_are_in_no_other_channel(tmp_path):
    club = Club(tmp_path, hosted="#game*")
    players = club.guests(*FIVE)
    players[2].send("JOIN #chat")
    club.begin(players, FIVE.values())
    assert players[2].ask("JOIN #chat").errors == ["in_game"]
    assert players[2].channels == {"#lobby"}


def test_a_pause_stops_every_timer_and_runs_out_after_five_minutes_in_all(club):
    ann, bo, cy, *_ = club.start(**FIVE)
    cy.drop()
    club.advance(100)
    ann.do("!pause")
    assert ann.do("!skip").errors == ["paused"]
    club.advance(200)
    assert bo.do("!resume").events("pause")[0]["seconds"] == 80
    bo.do("!pause")
    club.advance(99.9)
    assert (ann.status["paused"], ann.status["seconds"], len(ann.status["alive"])) == (True, 80, 5)
    club.advance(0.1)
    assert not ann.status["paused"]
    assert ann.do("!pause").errors == ["no_pause_left"]


def test_abort_and_an_operators_endgame_are_draws(club):
    players = club.start(**FIVE)
    assert players[0].do("!abort").events("request") == [
        {"kind": "abort", "nick": "ann", "count": 1, "needed": 3}
    ]
    players[1].do("!abort")
    assert players[2].do("!abort").events("end")[0]["winner"] == "draw"
    club.begin(players, FIVE.values())
    boss = club.guest("boss", "#den")
    assert boss.do("!endgame #lobby").errors == ["not_operator"]
    club.irc.server.find("boss").modes = "o"
    assert "mafia" not in boss.do("!endgame #lobby").prose
    assert players[0].last("end") == {
        "winner": "draw",
        "reason": "aborted",
        "winners": [],
        "roles": FIVE,
        "dealt": FIVE,
        "game": 2,
    }


def test_a_role_is_shown_at_death_when_the_rules_say_so(tmp_path):
    club = Club(tmp_path, rule_set=replace(CLASSIC, reveal_on_death=True))
    _ann, bo, *_ = club.start(**FIVE)
    assert bo.do("!leave").events("death") == [
        {"nick": "bo", "cause": "left", "role": "doctor", "side": "town"}
    ]


def test_an_exception_in_a_command_harms_nothing_else(club, monkeypatch):
    ann, bo, *_ = club.start(**FIVE)
    club.irc.expects_faults = True
    monkeypatch.setattr(playing, "find_claimable", lambda word, roles: 1 / 0)
    assert ann.do("!claim police").errors == ["internal"]
    assert bo.do("!skip").types == ["request"]
