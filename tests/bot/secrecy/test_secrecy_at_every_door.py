"""The twin games, with an observer who is not at an IRC client."""

import pytest

from tests.bot.doors import at_netcat, on_the_websocket
from tests.bot.harness import Club
from tests.bot.secrecy.test_secrecy import (
    a_mistyped_command_is_relayed,
    hidden_channels_are_listed,
    status_is_made_from_the_truth,
)
from tests.bot.secrecy.twin_games import Leak, Twins


@pytest.fixture
def door(request, monkeypatch):
    """The observer, who alone asks for capabilities, comes in by it each time."""
    by_irc, used = Club.guest, []

    def guest(club, nick, *room, **options):
        if "capabilities" not in options:
            return by_irc(club, nick, *room, **options)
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


@pytest.mark.parametrize("door", [at_netcat, on_the_websocket], indirect=True)
@pytest.mark.parametrize(
    "plant",
    [hidden_channels_are_listed, a_mistyped_command_is_relayed, status_is_made_from_the_truth],
)
def test_a_planted_leak_is_found(tmp_path, monkeypatch, door, plant):
    plant(monkeypatch)
    with pytest.raises(Leak):
        Twins(tmp_path, "citizen", 0).play()
