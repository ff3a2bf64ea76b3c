import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mafia_irc import limits
from mafia_irc.ircd.hooks import Ruling
from mafia_irc.ircd.settings import ServerSettings
from tests.ircd.harness import Irc

PROMPT = "-- Type your name and press Enter."


@pytest.fixture
def ann(irc, moderator):
    """At an IRC client."""
    return irc.client("ann", "#a")


@pytest.fixture
def bob(irc, moderator, ann):
    """At netcat."""
    bob = irc.plain("bob")
    bob.ask("/join #a"), ann.read(), moderator.told.clear()
    return bob


@pytest.mark.parametrize(
    ("line", "nick"),
    [
        *[("alice", "alice"), ("/nick alice", "alice"), ("／NICK alice", "alice"), ("BOB", "BOB")],
        *[("\ufeff 철수\u3000", "철수"), ("Nick", "Nick"), ("join", "join"), ("\r\n \t\nal", "al")],
    ],
)
def test_a_name_means_plain_mode(irc, line, nick):
    assert irc.plain(line).read() == [f"-- Welcome, {nick}."]


@pytest.mark.parametrize(
    "line",
    ["CAP LS", "nick al", "Pass x", "user a b c d", "JOIN :", "@a=b PING x", "\ufeffNICK al"],
)
def test_a_command_means_irc(irc, line):
    assert irc.connect().ask(line, "PING x").codes[-1] == "PONG"


def test_only_the_silent_are_prompted(irc):
    silent, eager = irc.connect(), irc.connect()
    eager.send("NICK al")
    irc.advance(0.49)
    assert silent.read() == []
    irc.advance(0.01)
    assert (silent.read(), eager.read()) == (["NOTICE * :Type your name and press Enter."], [])


def test_the_prompt_asks_again(irc, moderator, ann):
    moderator.reserved["cy"] = "Use your key."
    client = irc.connect()
    assert client.ask("ANN") == ["-- The name ANN is taken.", PROMPT]
    assert client.ask("cy") == ["-- Use your key.", PROMPT]
    assert "no spaces" in client.ask("Jo Ann")[0]
    assert client.ask("/quit") == ["-- Goodbye."]


def test_the_password_is_asked_for():
    client = Irc(password="/open sesame").connect()
    assert client.ask("al") == ["-- Type the server's password."]
    assert client.ask("no") == ["-- That is not the password.", "-- Type the server's password."]
    assert client.ask("/open sesame") == ["-- Welcome, al."]


@pytest.mark.parametrize("line", ["!rejoin K3Y", "/REJOIN K3Y", "！복귀 K3Y"])
def test_a_key_can_be_given_in_place_of_a_name(irc, moderator, line):
    irc.server.reconfigure(ServerSettings(password="pw"))
    client = irc.plain(line)
    assert moderator.told == []
    client.send("pw")
    obeyed, (_, guest) = moderator.told
    assert re.fullmatch(r"Guest\d+", guest)
    assert obeyed == ("obey", guest, None, line)


@pytest.mark.parametrize(
    ("typed", "relayed"),
    [
        ("hi :) \x1b[A", ["PRIVMSG", "#a", "hi :)"]),
        ("QUIT", ["PRIVMSG", "#a", "QUIT"]),
        ("/ME waves", ["PRIVMSG", "#a", "\x01ACTION waves\x01"]),
        ("／msg ann  psst now", ["PRIVMSG", "ann", "psst now"]),
        ("/nick cy", ["NICK", "cy"]),
        ("/part bye now", ["PART", "#a", "bye now"]),
        ("/quit bye", ["QUIT", "Quit: bye"]),
    ],
)
def test_what_is_typed(ann, bob, typed, relayed):
    bob.send(typed)
    assert [[line.command, *line.params] for line in ann.read().parsed] == [relayed]


@pytest.mark.parametrize(
    ("typed", "target", "text"),
    [
        ("!kill ann", "#a", "!kill ann"),
        ("/me !kill ann", "#a", "!kill ann"),
        ("!m " + "철" * 600, "#a", "!m " + "철" * 600),
        (" ／Kill ann", None, "/Kill ann"),
        ("/3", None, "/3"),
        ("/ kill", None, "/ kill"),
        ("/join", None, "/join"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_commands_go_to_the_moderator_alone(moderator, ann, bob, typed, target, text):
    bob.send(typed)
    assert (moderator.told, ann.read()) == ([("obey", "bob", target, text)], [])


def test_bare_text_goes_to_a_hidden_channel_only_if_that_is_home(moderator, ann, bob):
    hidden = moderator.hide("#hidden", "ann", "bob")
    bob.send("one")
    moderator.home = hidden
    bob.send("two")
    assert ann.read().params("PRIVMSG") == [["#a", "one"], ["#hidden", "two"]]


def test_joining_a_channel_again_turns_to_it(ann, bob):
    bob.send("/join b", "elsewhere", "/join ＃A", "here")
    assert ann.read().params("PRIVMSG") == [["#a", "here"]]


def test_outside_any_channel(irc, moderator):
    bob = irc.plain("bob")
    assert "/join #NAME" in bob.ask("hi")[0]
    assert bob.ask("/list") == ["-- There are no channels to show."]
    bob.send("!help")
    assert moderator.told[-1] == ("obey", "bob", None, "!help")


def test_a_plain_server_lists_its_commands(irc):
    assert "/who /list" in irc.plain("bob").ask("/help")[0]


def test_a_long_line_is_wrapped_and_one_too_long_is_refused(ann, bob):
    bob.send("철" * 600)
    assert "".join(text for _, text in ann.read().params("PRIVMSG")) == "철" * 600
    assert "too long" in bob.ask("x" * (limits.PLAIN_LINE_BYTES + 1))[0]


def test_what_is_read(irc, moderator, ann, bob):
    hidden = moderator.hide("#hidden", "ann", "bob")
    moderator.send(hidden.members, "\x02Day 1\x02", "#a")
    moderator.send(hidden.members, "Your role")
    ann.send("PRIVMSG #a :\x034,12hi", "PRIVMSG #a :\x01ACTION waves\x01", "PRIVMSG #hidden :psst")
    ann.send("PRIVMSG bob :\x01VERSION\x01", "NOTICE bob :you", "TOPIC #a :new", "MODE #a +s")
    for member in list(hidden.members):
        irc.server.remove(member, hidden, kicker=moderator.bot)
    bob.send("/who", "/list", "/msg nobody hi", "/msg")
    ann.send("NICK cy", "KICK #a bob :out", "INVITE bob #a")
    assert bob.read() == [
        "-- You can now read #hidden.",
        "Moderator: Day 1",
        "[private] Moderator: Your role",
        "<ann> hi",
        "* ann waves",
        "[#hidden] <ann> psst",
        "[private] <ann> you",
        "-- The topic of #a: new",
        "-- You have left #hidden.",
        "-- In #a: ann, bob",
        "-- #a (2) new",
        "-- Nobody here is called nobody.",
        "-- Type it like this: /msg NAME TEXT",
        "-- ann is now cy.",
        "-- cy has removed bob from #a (out).",
        "-- cy invites you: /join #a",
    ]


def test_the_moderators_refusal_is_not_repeated(moderator, bob):
    moderator.entry, moderator.allows = Ruling.DENY, False
    assert bob.ask("/join #b", "/nick cy") == []


def test_everything_is_in_the_readers_language():
    irc = Irc(language="ko")
    client = irc.connect()
    irc.advance(1)
    client.send("1", "철수", "안녕", "/join a", "/who", "/msg x y", "/nick 민준", "/me", "/quit")
    lines = client.read()
    assert "-- 이름을 민준으로 바꿨습니다." in lines
    assert len(lines) == 11
    assert all(re.search("[가-힣]{2}", line) for line in lines)


hostile = st.lists(
    st.sampled_from(
        ["\x1b[2J", "\x1b]0;x\a", "\x9b", "\b", "\x85", "\u2028", "\u202e", " " * 80, "\u3164" * 40]
    )
    | st.sampled_from(["Moderator: ", "\x01ACTION ", "\x03", "\v", "철" * 50]),
    max_size=6,
).map("".join)


@given(hostile)
def test_no_text_acts_on_the_terminal_or_poses_as_the_moderator(text):
    irc = Irc()
    ann, bob = irc.client("ann", "#a"), irc.plain("bob")
    bob.send("/join a")
    ann.send(*(f"{start} :{text}" for start in ["PRIVMSG #a", "TOPIC #a", "KICK #a bob"]))
    bob.send("/list", f"/msg {text} x")
    for line in bob.read():
        assert line.isprintable()
        assert line.startswith(("<ann> ", "* ann ", "-- "))
        assert "   " not in line
