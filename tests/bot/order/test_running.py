import pytest

from mafia_irc import limits
from tests.bot.harness import FIVE


def test_oper_works_by_hand_and_shows_no_password(site):
    netcat, page = site.plain("nc"), site.guest("page", capabilities="message-tags echo-message")
    for say in (netcat.ask, lambda text: page.ask(f"TYPED #lobby :{text}")):
        assert "/oper NAME PASSWORD" in say("/oper root").text
        assert "That is not the password." in say("/oper root wrong").text
        assert "Only a server operator" in say("!server").text
        site.advance(limits.SECONDS_PER_HASH)
        assert "You are now a server operator." in say("/OPER root sesame").text
        assert "Storage works." in say("!server").text
    assert b"sesame" not in netcat.received + page.client.received


def test_the_server_reports_on_itself(site):
    site.start(**FIVE)
    site.advance(90)
    (event,) = site.op.do("!server").events("server")
    facts = {"uptime": 90, "people": 6, "rooms": 1, "games": 1, "oldest": [1], "storage": True}
    assert facts.items() <= event.items()


def test_a_game_is_ended_by_its_number_or_its_room(site):
    ann, *_others = site.start(**FIVE)
    hal, *_others = site.start(
        "#2", **dict(zip(("hal", "i", "j", "k", "l"), FIVE.values(), strict=True))
    )
    assert site.op.do("!endgame 3").errors == site.op.do("!endgame #1").errors == ["no_such_game"]
    site.op.do("!endgame game 1")
    assert ("end" in ann.read().types, "end" in hal.read().types) == (True, False)
    site.op.do("!endgame #2")
    assert hal.last("end")["winner"] == "draw"


def test_an_announcement_reaches_everyone_in_their_language(site):
    ann, *_others = site.start(**FIVE)
    netcat = site.plain("nc")
    netcat.ask("/part", "!lang ko")
    assert site.op.do("!announce Back at  Six").events("announce") == [{"text": "Back at Six"}]
    assert ann.last("announce") == {"text": "Back at Six"}
    assert "서버 운영자의 공지: Back at Six" in netcat.read().text


@pytest.mark.parametrize("how", ["plays", "is dead", "watches", "has watched", "second tab"])
def test_an_operators_words_do_not_reach_the_living_of_a_game_that_they_know(site, how):
    first = site.operator("ann", address="192.0.2.1")
    players = [first, *site.guests("bo", "cy", "di", "ed", "flo")]
    site.begin(players, ["citizen", "mafia", "doctor", "police", "citizen", "citizen"])
    outsider, op = site.guest("out", "#side"), first
    if how == "is dead":
        first.do("!leave")
    elif how == "second tab":
        op = site.operator("tab", "#side", address="192.0.2.1")
    elif how != "plays":
        op = site.operator("eye")
        op.send(
            *["PRIVMSG #lobby :!watch", "PRIVMSG #dead :hi", "JOIN #side"] * (how == "has watched")
        )
    assert op.do("!announce bo is mafia", "Moderator").errors == ["muted"]
    op.send(
        "PRIVMSG cy :bo is mafia", "KILL di :bo is mafia", "PRIVMSG Moderator :!ban ed bo is mafia"
    )
    assert [p.nick for p in players[1:] if "bo is mafia" in p.everything.text] == []
    assert outsider.last("announce") == {"text": "bo is mafia"}


def test_they_are_told_which_games_an_announcement_was_kept_from(site):
    site.start(**FIVE)
    site.start("#side", **{f"{nick}2": role for nick, role in FIVE.items()})
    op = site.operator("eye")
    op.do("!watch"), op.do("hi", "#dead"), op.send("JOIN #side")
    assert "watched (game 1, game 2)." in op.do("!announce hello", "#side").prose


def test_an_operator_sets_the_lobbys_modes_and_nobody_else_does(site):
    ann, op = site.guest("ann"), site.plain("nc")
    assert "482" in ann.ask("MODE #lobby +m").codes
    assert "482" in site.op.ask("MODE #lobby +m").codes  # from outside it
    assert "The modes of #lobby are +mnt." in op.ask("/oper root sesame", "/mode +m").text
    assert ann.do("hi").codes == ["404"]
    op.send("/mode #lobby -m+i", "/topic Closed")
    assert ann.read().params("TOPIC") == [["#lobby", "Closed"]]
    assert site.guest("late").channels == {"#lobby2"}


def test_a_server_that_runs_late_turns_new_games_away_and_the_running_go_on(site, monkeypatch):
    monkeypatch.setattr(limits, "GAMES_ALWAYS_HELD", 1)
    health, late = site.irc.server.health, site.guest("late", "#side")
    for _sample in range(limits.LAG_SAMPLES):
        health.note_lag(1)
    ann, *_others = site.start(**FIVE)  # a slow machine with no game takes one
    assert late.do("!ready").errors == late.do("!solo").errors == ["busy"]
    assert "turning new games away" in site.op.do("!server").text
    site.until("vote")
    assert "vote" in ann.do("!vote bo").types
    for _sample in range(limits.LAG_SAMPLES):
        health.note_lag(0)
    assert "role" in late.do("!solo").types
