"""The `legal` event, and lines that name the turn they were meant for."""

import pytest

from tests.bot.harness import FIVE

CAPABILITIES = "message-tags mafia-irc/legal"


def seat(club, nicks):
    return [club.guest(nick, capabilities=CAPABILITIES) for nick in nicks]


@pytest.fixture
def players(club):
    players = seat(club, FIVE)
    club.begin(players, FIVE.values())
    return players


def test_it_comes_on_a_tagmsg_to_those_who_ask_when_it_has_changed(club):
    (ann,), bo = seat(club, ["ann"]), club.guest("bo")
    assert {"ready", "fill"} <= set(ann.last("legal")["commands"])
    heard = ann.ask("PRIVMSG #lobby :!ready", "PING x")
    assert (heard.types, heard.codes) == (["room", "legal"], ["PRIVMSG", "TAGMSG", "PONG"])
    assert {"ready", "unready"} & set(ann.last("legal")["commands"]) == {"unready"}
    bo.do("!ready")
    assert ann.read().types == ["room"]
    assert ann.do("!status").types == ["status", "legal"]
    assert "legal" not in bo.everything.types


def test_it_says_whom_to_pick_and_where_to_speak(club, players):
    ann, bo, cy, *_ = players
    assert ann.last("legal")["speak"] == {
        "#lobby": None,
        "#mafia": {"code": "muted", "text": "#mafia is open only at night."},
    }
    club.until("vote")
    assert cy.last("legal")["picks"]["vote"] == list(FIVE)
    club.until("night")
    assert ann.last("legal")["picks"]["kill"] == ["bo", "cy", "di", "ed"]
    assert ["kill" in player.last("legal")["final"] for player in (ann, bo)] == [True, False]
    cy.do("!lang ko")
    assert cy.last("legal")["speak"]["#lobby"]["text"].startswith("주무실 시간입니다.")


def test_a_line_for_an_earlier_turn_is_refused(club, players):
    ann, bo, *_ = players
    club.until("vote")
    tag = f"@mafia-irc/turn={ann.last('legal')['turn']}"
    assert ann.ask(f"{tag} TYPED #lobby :/2").events("vote")
    for phase in ("final_vote", "night", "vote"):
        club.until(phase)
        bo.read()
        for line in ("TYPED #lobby :/3", "PRIVMSG #lobby :!vote 3", "TYPED #lobby :hello"):
            assert ann.ask(f"{tag} {line}").errors == ["wrong_phase"]
        assert bo.read() == []
    assert "status" in ann.ask(f"{tag} PRIVMSG #lobby :!status").types
