"""Two slow games that differ only in what an observer must not know."""

from dataclasses import replace

import pytest

from mafia_irc.table.slow.match import SlowMatch
from tests.bot.chatter import EVERY_CAPABILITY
from tests.bot.harness import CITIZEN, DOCTOR, MAFIA, POLICE
from tests.bot.slow.forum import HOUR, ROOM, SLOW, Forum, quit_all
from tests.calls.outside import Outside
from tests.calls.standins import ORIGIN

RULES = replace(SLOW, idle=30 * HOUR, wills=True)
DEALS = (
    {"bo": MAFIA, "cy": MAFIA, "di": DOCTOR, "ed": POLICE},
    {"bo": POLICE, "cy": DOCTOR, "di": MAFIA, "ed": MAFIA},
)
PRYING = (
    *(f"NAMES {ROOM}", f"WHO {ROOM}", "WHO *", "WHOIS bo", "ISON bo cy di ed", "LIST"),
    *(f"PRIVMSG {nick} :hello" for nick in ("bo", "di")),
    *(f"PRIVMSG Moderator :!{name}" for name in ("status", "players", "mine", "log", "sub bo")),
)


def play(folder, deal, observer):
    """All that the observer reads, and all that leaves the server."""
    folder.mkdir()
    forum = Forum(folder, RULES, server={"notify_origins": (ORIGIN,)})
    roles = {"ann": CITIZEN, **deal, "flo": CITIZEN, "gus": CITIZEN}
    ann, *others, flo, gus = players = forum.gather(*roles, capabilities=EVERY_CAPABILITY)
    outside = Outside(forum.club, ann, players)
    zed = forum.member("zed", capabilities=EVERY_CAPABILITY)
    zed.do("!watch")
    forum.club.begin(players, roles.values())
    mafia, doctor = ([nick for nick in deal if deal[nick] == role] for role in (MAFIA, DOCTOR))
    eye = zed if observer == "substitute" else ann

    def secretly(nick, *lines):
        """They look in, and only the mafia stay."""
        visitor = forum.log_in(nick)
        for line in lines:
            assert not visitor.do(line).errors
        visitor.send("AWAY :plotting" if nick in mafia else "QUIT")

    def pry(hours):
        if observer == "elsewhere":
            eye.send("JOIN #side")
        forum.wait(hours)
        eye.send("PRIVMSG Moderator :!mine", f"JOIN {ROOM}", *PRYING)

    quit_all(*others)
    pry(10)
    secretly(mafia[0], "!m lie low", "!will it was not me")
    gus.do("!sub out")
    zed.do("!sub")
    pry(21)  # past the prods
    for player in ann, flo, zed:
        player.do("hello")
    pry(18)
    secretly(mafia[1], "!kill flo")
    pry(18)
    secretly(doctor[0], "!act ann")
    secretly(mafia[0], "!skip")
    pry(6)
    heard = eye.everything
    assert {"prod", "reminder", "substitute", "dawn"} <= {*heard.types, *ann.everything.types}
    assert observer != "elsewhere" or heard.events("call")
    return [*heard.without_keys, *outside.read()]


def twins(tmp_path, observer):
    return (play(tmp_path / name, deal, observer) for name, deal in zip("ab", DEALS, strict=True))


@pytest.mark.parametrize("observer", ["player", "elsewhere", "substitute"])
def test_they_look_the_same(tmp_path, observer):
    first, second = twins(tmp_path, observer)
    assert first == second


def coming_and_going_shows(patch):
    patch.setattr(SlowMatch, "_list_the_living", lambda match: None)


def a_secret_move_ends_a_silence(patch):
    def absorb(match, steps, mover=None):
        usual(match, steps, mover)
        match._end_silence([] if mover is None else [mover])

    usual = SlowMatch._absorb
    patch.setattr(SlowMatch, "_absorb", absorb)


@pytest.mark.slow
@pytest.mark.parametrize("plant", [coming_and_going_shows, a_secret_move_ends_a_silence])
def test_a_planted_leak_is_found(tmp_path, monkeypatch, plant):
    plant(monkeypatch)
    first, second = twins(tmp_path, "player")
    assert first != second
