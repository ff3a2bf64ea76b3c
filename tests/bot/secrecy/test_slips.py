"""What is held back from talk is held back from all other words that someone else would read."""

import pytest

from mafia_irc.ircd.commands import COMMANDS
from mafia_irc.people.passwords import hash_password
from tests.bot.chatter import EVERY_CAPABILITY
from tests.bot.harness import FIVE, Club, Guest
from tests.calls.standins import ORIGIN

WEBHOOK = "https://discord.com/api/webhooks/1/hunter22"
LOGINS = "login amy hunter22", "!로그인 amy hunter22"
WAYS = {
    "PART": "PART #den :{}",
    "QUIT": "QUIT :{}",
    "AWAY": "AWAY :{}",
    "TOPIC": "TOPIC #den :{}",
    "KICK": "KICK #den cat :{}",
    "KILL": "KILL cat :{}",
    "KLINE": "KLINE 192.0.2.7 {}",
    "typed": "TYPED #den :/quit {}",
    "ban": "PRIVMSG #den :!ban cat {}",
    "announce": "PRIVMSG #den :!announce {}",
    "ping": "PRIVMSG #den :!ping {}",
}
WAYS_FOR_A_WORD = {
    "ban mask": "MODE #den +b {}",
    "tag": "@+draft/react={} TAGMSG #den",
    "room": "JOIN #{}",
}


class Den:
    """Amy can do anything in #den, and a game runs elsewhere."""

    def __init__(self, folder):
        server = {"operators": {"root": hash_password("sesame")}, "notify_origins": (ORIGIN,)}
        self.club = club = Club(folder, server=server)
        self.key = club.start(**FIVE)[0].key
        self.amy, self.bea, self.cat = (
            club.guest(nick, "#den", EVERY_CAPABILITY, address=f"192.0.2.{number}")
            for number, nick in enumerate(("amy", "bea", "cat"), 5)
        )
        self.amy.send("OPER root sesame", f"PRIVMSG #den :!notify {ORIGIN}/hook")
        self.bea.send("OPER root sesame")

    def shown(self):
        self.club.advance(5)
        self.bea.send("WHOIS amy", "WHOIS dan", "LIST", "KLINE", "PRIVMSG Moderator :!bans")
        posts = [request.body.decode() for request in self.club.internet.requests]
        return "\n".join([*self.bea.everything, *self.cat.everything, *posts]).lower()


@pytest.fixture
def den(tmp_path):
    return Den(tmp_path)


def test_every_command_with_text_is_tried_here_or_is_talk():
    with_text = {name for name, entry in COMMANDS.items() if "text" in " ".join(entry.syntax)}
    assert with_text - WAYS.keys() == {"USER", "PRIVMSG", "NOTICE", "TYPED", "NICKSERV", "NS"}


@pytest.mark.parametrize("way", WAYS | WAYS_FOR_A_WORD)
def test_other_words_get_through(den, way):
    den.amy.send((WAYS | WAYS_FOR_A_WORD)[way].format("hunter22"))
    assert "hunter22" in den.shown()


@pytest.mark.parametrize(
    ("way", "slip"),
    [(way, "KEY") for way in WAYS | WAYS_FOR_A_WORD]
    + [(way, slip) for way in ("QUIT", "ban", "ping") for slip in (WEBHOOK, *LOGINS)],
)
def test_a_slip_reaches_nobody_and_its_writer_is_told(den, way, slip):
    told = den.amy.ask((WAYS | WAYS_FOR_A_WORD)[way].format(slip.replace("KEY", den.key)))
    shown = den.shown()
    assert "hunter22" not in shown
    assert den.key.lower() not in shown
    assert told.errors == ["secret"]


@pytest.mark.parametrize("way", ["AWAY", "TOPIC"])
def test_a_status_or_topic_that_is_held_back_leaves_the_earlier_one(den, way):
    den.amy.ask(WAYS[way].format("as before"))
    den.bea.read()
    told = den.amy.ask(WAYS[way].format(den.key))
    assert {line.command for line in told.parsed} <= {"PRIVMSG", "TAGMSG"}
    assert not den.bea.read()
    assert "as before" in den.bea.ask("WHOIS amy" if way == "AWAY" else "TOPIC #den").text


def test_they_still_leave_and_are_told_in_their_language(den):
    den.amy.do("!lang ko")
    den.club.advance(10)
    assert "웹훅" in den.amy.ask(f"PART #den :{WEBHOOK}").prose
    assert den.bea.read().params("PART")[-1] == ["#den"]


@pytest.mark.parametrize("slip", [WEBHOOK, "KEY", LOGINS[0]])
def test_a_real_name_that_holds_one_is_left_out(den, slip):
    dan, real_name = den.club.irc.connect(), slip.replace("KEY", den.key)
    told = dan.ask("NICK dan", f"USER u 0 * :{real_name}").text
    assert "Your real name is not shown" in told
    assert real_name not in told
    assert "real name" not in den.bea.everything.text
    assert den.bea.ask("WHOIS dan").params("311")[0][-1] == "dan"


def test_a_seat_key_typed_at_the_prompt_for_a_name_is_no_name(den):
    dan = Guest(den.club.irc.connect(), "dan", "#lobby")
    assert "!rejoin KEY" in dan.ask(f"k{den.key}").text
    assert den.club.irc.server.find(f"k{den.key}") is None
