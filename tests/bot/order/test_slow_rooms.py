"""Keeping order where a seat outlasts its player's presence."""

import pytest

from mafia_irc.limits import SWEEP_EVERY
from tests.bot.harness import FIVE

HOME = "192.0.2.77"


def seated(site, *nicks):
    guests = [
        site.guest(nick, "#slow", address=HOME if nick == "Zebulon" else "127.0.0.1")
        for nick in nicks
    ]
    for guest in guests:
        guest.do("!register open sesame")
    assert guests[0].do("!set pace slow").errors == []
    return guests


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("order", ["ban", "forget"])
def test_no_seat_is_kept_for_someone_who_is_banned_or_erased(site, order, restarts):
    ann, zed = seated(site, "ann", "Zebulon")
    zed.do("!ready"), zed.send("QUIT")
    assert [seat["nick"] for seat in ann.last("room")["seats"]] == ["ann", "Zebulon"]
    site = site.restarted() if restarts else site
    assert site.op.do(f"!{order} Zebulon").errors == []
    if order == "forget":
        for trace in ("zebulon", site.irc.server.address_limits.cloak(HOME)):
            assert trace.encode() not in site.stored_bytes()
    seats = site.guest("eye", "#slow").last("room")["seats"]
    assert [seat["nick"] for seat in seats] == ["ann"]


def test_a_report_from_another_room_holds_nothing_of_a_slow_game_and_does_not_wait(site):
    players = ann, _bo, cy, *_others = seated(site, *FIVE)
    site.begin(players, FIVE.values())
    ann.do("in the game"), ann.do("!report cy at the table")
    troll = site.guest("troll", "#side")
    ann.send("JOIN #side"), cy.send("JOIN #side"), troll.do("rude")
    ann.do("!report troll spam", "#side"), ann.do("!report cy from afar", "#side")
    assert site.op.do("!reports").events("reports")[0]["count"] == 1
    (report,) = site.op.do("!reports 1").events("report")
    assert (report["nick"], [line["text"] for line in report["lines"]]) == ("troll", ["rude"])


def test_an_operator_who_watches_reaches_none_of_its_living_in_another_room(site):
    players = _ann, bo, cy, di, _ed = seated(site, *FIVE)
    site.begin(players, FIVE.values())
    for player in (bo, cy, di):
        player.send("JOIN #side")
    eye = site.operator("eye", "#slow")
    for order in ("!watch", "!announce ann is mafia", "!ban cy ann is mafia"):
        eye.do(order)
    eye.send("KILL di :ann is mafia", "PRIVMSG bo :ann is mafia")
    assert [p.nick for p in players if "ann is mafia" in p.everything.text] == []
    assert (cy.client.is_gone, di.client.is_gone) == (True, True)


def test_an_ignored_players_talk_is_no_news(site):
    players = ann, bo, cy, *_others = seated(site, *FIVE)
    site.begin(players, FIVE.values())
    ann.do("!ignore bo"), ann.send("JOIN #side")
    player = site.irc.server.find("ann").id
    before = site.match("#slow").holders.unread(player)
    bo.do("rude"), cy.do("kind")
    assert site.match("#slow").holders.unread(player) == before + 1


def test_a_report_tells_a_living_operator_nothing_from_their_slow_game(site):
    op = site.operator("eye", "#slow")
    op.do("!register open sesame"), op.do("!set pace slow")
    mates = [site.guest(nick, "#slow") for nick in ("bo", "cy", "di", "ed")]
    for mate in mates:
        mate.do("!register open sesame")
    site.begin([op, *mates], FIVE.values())
    bo, _troll = mates[0], site.guest("troll", "#side")
    bo.send("JOIN #side"), bo.do("di is mafia", "#side")
    bo.do("!report troll cy is mafia", "#side")
    (listed,) = op.do("!reports").events("reports")
    assert [row["reason"] for row in listed["rows"]] == ["…"]
    assert op.do("!reports 1").errors == ["in_game"]
    assert "is mafia" not in op.everything.text
    site.advance(SWEEP_EVERY)
    assert op.everything.events("report_waiting") == []
    assert site.op.do("!reports 1").events("report")[0]["reason"] == "cy is mafia"
    site.guest("kim", "#side").do("!report troll rude")
    assert op.do("!reports 2").events("report")[0]["reason"] == "rude"
    site.advance(SWEEP_EVERY)
    assert op.everything.events("report_waiting") == [{"number": 2}]
