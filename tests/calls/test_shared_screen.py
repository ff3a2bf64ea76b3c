"""What the server sends the screen that a whole table looks at."""

from tests.bot.harness import FIVE
from tests.calls.outside import SharedScreen


def test_it_follows_a_game_from_an_empty_room_to_the_ending(club):
    screen = SharedScreen(club, "#Friends")
    assert screen.view == {}
    ann, *_rest = players = club.guests(*FIVE, room="#friends")
    assert [seat["nick"] for seat in screen.view["seats"]] == list(FIVE)
    club.begin(players, FIVE.values())
    assert (screen.view["clock"]["left"], screen.view["clock"]["runs"]) == (180, True)
    club.until("night", "#friends")
    ann.do("!kill cy")
    club.until("vote", "#friends")
    ann.do("!vote bo")
    assert screen.view["votes"]["counts"]["1"] == 1
    assert screen.view["seats"][2]["dead"]
    assert screen.said[-4:] == [
        "cy died during the night.",
        "Without cy, 4 are left.",
        "Day 2 begins (3 min).",
        "The vote is open (30 s).",
    ]
    for voter in players[3:]:
        voter.do("!vote ann")
    club.until("final_vote", "#friends")
    players[1].do("!vote ann")
    club.until("end", "#friends")
    assert [row["won"] for row in screen.view["ending"]["cast"]] == [False, True, True, True, True]
    club.begin(players, FIVE.values())
    assert "ending" not in screen.view


def test_it_is_sent_nothing_at_all_when_something_secret_happens_or_anyone_talks(club):
    screen = SharedScreen(club)
    ann, bo, _cy, _di, ed = players = club.start(**FIVE)
    eye = club.guest("eye")
    eye.do("!watch")
    club.execute(ed, players)
    club.advance(1)
    screen.client.read()
    for player, text, where in [
        (ann, "plot", "#mafia"),
        (ann, "!kill cy", None),
        (bo, "!act cy", None),
        (bo, "!skip", None),
        (ed, "gossip", "#dead"),
        (eye, "gossip", "#dead"),
    ]:
        assert not player.do(text, where).errors
    assert screen.client.read() == []
    assert "screen" not in ann.ask("NAMES #lobby").text + ed.ask("NAMES #dead").text


def test_it_waits_for_the_disk(club):
    screen, players = SharedScreen(club), club.guests(*FIVE)
    club.irc.disk.is_stalled = True
    club.begin(players, FIVE.values())
    assert "clock" not in screen.view
    club.irc.disk.is_stalled = False
    club.irc.disk.finish()
    club.advance(0)
    assert "clock" in screen.view


def test_it_sees_only_a_room_that_it_could_enter(club):
    ann, early = club.guest("ann", "#friends"), SharedScreen(club, "#friends")
    assert "seats" in early.view
    ann.send("MODE #friends +k sesame")
    ann.do("!ready")
    assert (early.view.keys(), early.view["refusal"]["key"]) == ({"refusal"}, True)
    assert SharedScreen(club, "#friends", "wrong", "tv1").view.keys() == {"refusal"}
    assert "seats" in SharedScreen(club, "#friends", "sesame", "tv2").view
    ann.send("MODE #friends +b tv3")
    assert SharedScreen(club, "#friends", "sesame", "tv3").view.keys() == {"refusal"}
    ann.send("MODE #friends +i")
    assert SharedScreen(club, "#friends", "sesame", "tv4").view.keys() == {"refusal"}


def test_a_hidden_channel_has_no_screen_and_a_player_is_none(club):
    ann, *_rest = club.start(**FIVE)
    for number, channel in enumerate(["#dead", "#mafia"]):
        assert "seats" not in SharedScreen(club, channel, nick=f"tv{number}").view
    screen = SharedScreen(club)
    screen.client.send("JOIN #side")
    screen.client.read()
    ann.do("!claim police")
    assert "police" not in screen.client.read().text.lower()
