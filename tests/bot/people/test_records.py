import gc
import weakref

from tests.bot.harness import FIVE


def test_replay_and_stats_know_finished_games_only(club):
    players = ann, bo, cy, _di, ed = club.start(**FIVE)
    club.execute(cy, players)
    ann.do("!kill di")
    bo.do("!heal ed")
    assert ed.do("!replay 1").errors == ed.do("!replay").errors == ["no_such_game"]
    assert "Nobody has finished" in ed.do("!stats ann").prose
    club.execute(ed, [ann, bo, ed])
    stranger = club.guest("zed", "#den")
    assert stranger.do("!replay").errors == ["no_such_game"]
    replay = stranger.do("!replay 1")
    assert (
        replay.events("story") == cy.do("!replay").events("story") == bo.everything.events("story")
    )
    nothing = {"second": None, "result": None, "names": [], "blocked": False}
    assert replay.events("story")[1]["actions"] == [
        {"actor": "ann", "role": "mafia", "power": "attack", "effect": "attack", "target": "di"}
        | {"reached": ["di"], **nothing},
        {"actor": "bo", "role": "doctor", "power": "doctor", "effect": "guard", "target": "ed"}
        | {"reached": ["ed"], **nothing},
    ]
    assert "Night 1: bo guarded ed. ann attacked di. di was killed" in replay.prose
    club.begin(players, reversed(FIVE.values()))
    ed.do("!leave")
    assert "ann has won 2 of 2: 1 of 1 as citizen, 1 of 1 as mafia." in bo.do("!stats @ANN").prose
    assert "bo has won 1 of 2" in bo.do("!stats").prose


def test_a_game_number_can_be_anything(club):
    ann = club.guest("ann")
    for typed in ("9" * 400, "-1", "x'; --", "²"):
        assert ann.do(f"!replay {typed}").errors == ["no_such_game"]


def test_a_refusal_leaves_no_garbage(club, no_collector):
    ann, *_others = club.start(**FIVE)
    club.until("night")
    gc.collect()
    for typed in ("hello", "!vote bo", "!kick bo", "!kick ann", "!sub bo", "!ready", "!nonsense"):
        assert ann.do(typed).errors
        assert not gc.collect(0), typed


def test_nothing_is_left_of_a_finished_game_or_of_those_who_have_gone(club, no_collector):
    players = club.start(**FIVE)
    players[1].drop()
    match = weakref.ref(club.match())
    players[0].do("!leave")
    assert match() is None
    for player in players:
        player.drop()
    hall = club.hall
    club.advance(club.settings.keep_talk * 1.01)
    assert (hall.tables, hall.table_of, club.clock.getDelayedCalls()) == ({}, {}, [])
    assert not hall.registry.is_reserved("bo")
