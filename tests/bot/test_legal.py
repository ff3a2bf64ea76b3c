"""The `legal` event, and lines that name the turn they were meant for."""

from itertools import product
from random import Random

import pytest

from mafia_irc.bot.commands.dispatch import BY_NAME, COMMANDS
from tests.bot.harness import FIVE, SEVEN, Club, Heard

CAPABILITIES = "message-tags mafia-irc/legal"
ARGUMENTS = {"claim": "police {} mafia", "m": "hello"}
TRIED = [  # those that take no argument or a pick, and keep a person at their table
    command.names[0]
    for command in COMMANDS
    if not command.arity or command.picks or command.names[0] in ARGUMENTS
    if command.names[0] not in ("play", "new", "solo")
]
SPOILERS = ("leave", "watch", "unready", "abort", "kick", "pause")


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
        "#mafia": {"code": "muted", "text": "The mafia can plot only at night."},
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


class Page:
    """Someone who keeps the latest `legal` event."""

    def __init__(self, guest):
        self.guest, self._legal = guest, None

    @property
    def legal(self):
        self._note(self.guest.read())
        return self._legal

    def errors(self, text, where):
        self._note(self.guest.read())
        return self._note(self.guest.do(text, where)).errors

    def _note(self, heard):
        latest = Heard([line for line in heard if " TAGMSG " in line][-1:])
        self._legal = (latest.events("legal") or [self._legal])[0]
        return heard


@pytest.mark.parametrize("rules", ["party", "trial"])
def test_what_is_legal_is_what_is_not_refused(tmp_path, rules):
    rng, club = Random(rules), Club(tmp_path, rules=rules)
    pages = [Page(guest) for guest in seat(club, [*SEVEN, "hal", "zed"])]
    tried = set()
    for _ in range(1500):
        page = rng.choice(pages)
        legal = page.legal
        name = rng.choice(rng.choice((TRIED, [n for n in TRIED if n in legal["commands"]])))
        if name in SPOILERS and rng.random() < 0.9:
            continue
        pick = rng.choice(legal["picks"].get(name, ["ann"]))
        words = ARGUMENTS.get(name, "{}" if BY_NAME[name].picks else "").format(pick)
        errors = page.errors(f"!{name} {words}", "Moderator")
        if not (errors == ["no_change"] and BY_NAME[name].picks):  # the same choice again
            assert (name in legal["commands"]) == (not errors), (name, words, errors)
        tried.add((name, not errors))
        channel, why = rng.choice([*page.legal["speak"].items()])
        assert page.errors("hello", channel) == ([why["code"]] if why else [])
        club.advance(rng.choice((0, 0, 3)))
    assert set(product(("ready", "skip", "vote", "act"), (True, False))) <= tried
