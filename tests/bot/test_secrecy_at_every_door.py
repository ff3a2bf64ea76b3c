"""The twin games, with an observer who is not at an IRC client."""

import pytest

from mafia_irc.bot.commands import recognition
from mafia_irc.game.views import Views
from mafia_irc.ircd.model import Channel
from mafia_irc.ircd.server import Server
from tests.bot.doors import at_netcat, on_the_websocket
from tests.bot.harness import Club
from tests.bot.twin_games import NAMES, Leak, Twins


@pytest.fixture
def door(request, monkeypatch):
    """The observer comes in by it, under each name that the twin games give them."""
    by_irc, used = Club.guest, []

    def guest(club, nick, **options):
        if not nick.startswith((NAMES[0], "eye")):
            return by_irc(club, nick, **options)
        used.append(nick)
        return request.param(club, nick, **options)

    monkeypatch.setattr(Club, "guest", guest)
    yield
    assert used


@pytest.mark.parametrize(
    ("door", "observer"),
    [
        (at_netcat, "citizen"),
        (at_netcat, "dead"),
        (on_the_websocket, "mafia"),
        (on_the_websocket, "spectator"),
    ],
    indirect=["door"],
)
def test_two_games_that_differ_only_in_secrets_look_the_same(tmp_path, door, observer):
    assert Twins(tmp_path, observer, 0).play().state.day > 1


def who_lists_a_hidden_channel(patch):
    def through_the_moderator(server, user, name):
        return found(server, user, name) or server.find("Moderator").channels.get(name)

    found = Server.channel_for
    patch.setattr(Channel, "is_visible_to", lambda channel, user: True)
    patch.setattr(Server, "channel_for", through_the_moderator)


def a_typo_is_relayed(patch):
    def all_but_one(text, *commands, **options):
        return None if "!kil " in text else recognise(text, *commands, **options)

    recognise = recognition.recognise
    patch.setattr(recognition, "recognise", all_but_one)


def answers_come_from_the_truth(patch):
    patch.setattr(Views, "of", lambda views, seat: views.truth)


@pytest.mark.parametrize("door", [at_netcat, on_the_websocket], indirect=True)
@pytest.mark.parametrize(
    "plant", [who_lists_a_hidden_channel, a_typo_is_relayed, answers_come_from_the_truth]
)
def test_a_planted_leak_is_found(tmp_path, monkeypatch, door, plant):
    plant(monkeypatch)
    with pytest.raises(Leak):
        Twins(tmp_path, "citizen", 0).play()
