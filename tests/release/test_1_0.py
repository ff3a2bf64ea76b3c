"""What 1.0 (789373c) sent, stored and read, every later commit must too."""

from ipaddress import ip_network

import pytest

from mafia_irc.store.conduct.bans import Bans
from tests.release.transcript import HERE, Performance, events_in, follow, settings_of

TYPES = """room rules role phase vote request claim acted finding lot spared dawn death end story
    presence pause prompt reminder status recap error"""
CODES = """unknown_command bad_argument no_such_player ambiguous_player dead_target bad_target
    wrong_phase no_game game_running in_game not_alive away muted not_member no_action
    already_acted already_asked not_accused too_many_claims paused not_paused no_pause_left no_room
    no_seat no_change not_host not_ready too_few not_operator bad_key too_many_guesses no_such_game
    storage internal"""


@pytest.fixture
def reopened(tmp_path):
    return Performance.of("1.0/reopened.txt", tmp_path)


@pytest.mark.parametrize("name", ["1.0/classic.txt", "1.0/trial.txt"])
def test_every_released_event_is_still_sent(name, tmp_path):
    follow(name, tmp_path)


def test_the_transcripts_hold_every_released_type_and_code():
    events = events_in("1.0/classic.txt", "1.0/trial.txt")
    assert {event["type"] for event in events} == set(TYPES.split())
    assert {event["code"] for event in events if "code" in event} == set(CODES.split())


def test_format_1_replays_its_stories_and_plays_its_running_games_to_the_end(tmp_path):
    follow("1.0/reopened.txt", tmp_path)


def test_format_1_plays_on_with_its_computer_players(reopened):
    reopened.do("enter #lobby guest")
    (status, *_) = (e for e in reopened.do("guest: !rejoin {solo}")["guest"] if "you" in e)
    assert (status["room"], status["you"]["role"], len(status["alive"])) == ("#solo", "doctor", 5)
    (end,) = (event for event in reopened.do("wait 3000")["guest"] if event["type"] == "end")
    assert list(end["roles"].values()) == ["doctor", "mafia", "citizen", "citizen", "citizen"]


def test_format_1_keeps_its_records_bans_and_languages(reopened):
    guest = reopened.club.guest("guest")
    assert "1 of 2" in guest.do("!stats 철수").prose
    assert Bans(reopened.club.database).all() == {"192.0.2.0/24": "spam", "2001:db8::/64": "도배"}
    guest.do(f"!rejoin {reopened.keys['n1']}")
    assert "마피아" in guest.do("!role", "Moderator").prose


def values(settings, names):
    return [getattr(settings, name) for name in names.split()]


def test_every_released_setting_is_still_read():
    settings = settings_of("1.0")
    server, rooms = settings.server, settings.rooms
    assert values(server, "name password language") == ["mafia.example.org", "open sesame", "ko"]
    assert list(server.operators) == ["op"]
    assert values(server.limits, "connections connections_per_address") == [500, 8]
    assert values(server.limits, "lines_per_second exempt") == [2.5, (ip_network("10.0.0.0/8"),)]
    assert values(rooms, "lobby hosted rules") == ["#hall", "#h*", "quick"]
    assert values(rooms, "rejoin_grace idle_seat") == [90, 0]
    assert values(settings, "data_dir certificate private_key origins") == [
        *(HERE / "1.0" / name for name in ("data", "fullchain.pem", "privkey.pem")),
        ("https://chat.example.org",),
    ]
    assert {listener.name: listener.address for listener in settings.listeners} == {
        "tls": 7697,
        "plain": "tcp:7667:interface=127.0.0.1",
        "http": 9667,
    }
