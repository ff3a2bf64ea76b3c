"""What the server and its moderator ask of each other."""

import pytest

from mafia_irc.ircd.hooks import Ruling
from tests.ircd import harness


@pytest.fixture
def ann(irc, moderator):
    return irc.client("ann", "#a", capabilities="message-tags echo-message")


@pytest.fixture
def bob(irc, moderator, ann):
    bob = irc.client("bob", "#a")
    ann.read(), bob.read(), moderator.told.clear()
    return bob


def test_the_moderator_is_told_what_people_do(moderator, ann):
    ann.send("PRIVMSG #a :hi", "NOTICE #a :no", "NICK cy", "PART #a", "JOIN #b", "QUIT")
    assert moderator.told == [
        ("arrived", "ann"),
        ("opened", "#a"),
        ("joined", "ann", "#a"),
        ("said", "ann", "#a", "hi"),
        ("renamed", "cy", "ann"),
        ("parted", "cy", "#a"),
        ("opened", "#b"),
        ("joined", "cy", "#b"),
        ("departed", "cy"),
    ]


def test_the_moderator_is_not_told_what_it_does_itself(irc, moderator, ann, bob):
    server, person = irc.server, irc.server.find("bob")
    channel = server.open_channel("#b")
    server.add([person], channel)
    server.rename(person, "cy")
    server.remove(person, channel, kicker=moderator.bot)
    server.remove(person, server.open_channel("#a"))
    server.disconnect(person, "Enough.")
    assert bob.read().codes == ["JOIN", "353", "366", "NICK", "KICK", "PART", "ERROR"]
    assert moderator.told == [("departed", "cy")]


def test_someone_who_has_gone_cannot_be_brought_back_by_mistake(irc, moderator, ann, bob):
    server, person = irc.server, irc.server.find("bob")
    bob.drop()
    server.add([person], server.open_channel("#a"))
    server.rename(person, "cy")
    person.show_all(server.lines(moderator.bot, "bob", "hi"))
    server.disconnect(person, "Again.")
    assert ann.read().codes == ["QUIT"]
    assert moderator.told == [("departed", "bob")]


@pytest.mark.parametrize(
    ("line", "target", "text"),
    [
        ("PRIVMSG #a :!kill cy", "#a", "!kill cy"),
        ("PRIVMSG bob,#a :!kill cy", "bob", "!kill cy"),
        ("PRIVMSG #a,Moderator :kill cy", "Moderator", "kill cy"),
    ],
)
def test_a_command_is_echoed_obeyed_once_and_never_relayed(moderator, ann, bob, line, target, text):
    assert [echo.params for echo in ann.ask(line).parsed] == [[target, text]]
    assert moderator.told == [("obey", "ann", target, text)]
    assert bob.read() == []


@pytest.mark.parametrize(
    ("line", "codes"),
    [
        ("PRIVMSG #a :hi", []),
        ("NOTICE bob :hi", []),
        ("@+typing=active TAGMSG #a", []),
        ("@+react=x TAGMSG #a", ["404"]),
        ("JOIN #b", ["473"]),
        ("NICK cy", ["447"]),
        ("MODE #a +m", ["482"]),
        ("TOPIC #a :x", ["482"]),
        ("KICK #a bob", ["482"]),
        ("INVITE Moderator #a", ["482"]),
    ],
)
def test_a_denial_adds_only_what_clients_need(moderator, ann, bob, line, codes):
    moderator.speech = moderator.entry = Ruling.DENY
    moderator.allows = False
    assert ann.ask(line).codes == codes
    assert bob.read() == moderator.told == []


def test_allow_overrides_modes(moderator, ann, bob):
    ann.send("MODE #a +mib bob", "KICK #a bob")
    moderator.speech = moderator.entry = Ruling.ALLOW
    ann.read()
    bob.send("JOIN #a", "PRIVMSG #a :hi")
    assert ann.read().codes == ["JOIN", "PRIVMSG"]


def test_a_founder_is_an_operator_only_by_leave(moderator, ann):
    moderator.allows = False
    assert ann.ask("JOIN #b").params("353")[0][3] == "ann"


def test_a_reservation_is_shown_even_while_the_name_is_held(irc, moderator, ann):
    moderator.reserved["ann"] = "Use your key."
    lines = irc.client("ann").read()
    assert lines == [":irc.test NOTICE * :Use your key.", ":irc.test 433 * ann :Use your key."]


def test_a_reservation_is_repeated_in_the_channel_that_they_land_in(irc, moderator):
    moderator.reserved["ann"] = "Use your key."
    moderator.arrived = lambda person, wants_lobby: irc.server.add(
        [person], irc.server.open_channel("#lobby")
    )
    assert irc.client("ann").ask("NICK ann_")[-1] == ":irc.test NOTICE #lobby :Use your key."


def test_sent_text_is_wrapped_with_its_tags_on_the_first_line(irc, moderator, ann, bob):
    text, writes = "철" * 200 + "\nend", ann.writes
    irc.server.find("ann").show_all(
        irc.server.lines(moderator.bot, "ann", text, {"event": '{"a": 1}'})
    )
    lines = ann.read()
    assert [line.tags.get("event") for line in lines.parsed] == ['{"a": 1}', None, None]
    assert "".join(text for _, text in lines.params("PRIVMSG")) == "철" * 200 + "end"
    assert (ann.writes, bob.read()) == (writes + 1, [])


def test_a_bot_cannot_be_kicked_or_silenced_and_keeps_its_channel_open(irc, moderator, ann):
    channel = irc.server.open_channel("#a")
    irc.server.add([moderator.bot], channel)
    assert ann.ask("KICK #a Moderator").codes == ["484"]
    assert "319" not in ann.ask("WHOIS Moderator").codes
    ann.ask("MODE #a +mb Moderator")
    irc.server.line(moderator.bot, "PRIVMSG", "#a", "Still here.").show_to(channel.members)
    assert ann.read().params("PRIVMSG") == [["#a", "Still here."]]
    ann.drop()
    assert irc.server.channels == {"#a": channel}
    irc.server.remove(moderator.bot, channel)
    assert irc.server.channels == {}


@pytest.mark.parametrize(
    "hook",
    ["arrived", "opening", "joined", "may_say", "relays", "obey", "is_sequestered", "departed"],
)
def test_a_fault_in_a_hook_is_logged_without_text_and_harms_nobody(irc, moderator, ann, hook):
    def fail(*arguments):
        raise KeyError(arguments[-1])

    irc.expects_faults = True
    setattr(moderator, hook, fail)
    lines = ["JOIN #a,#b", "PRIVMSG #a :hush", "PRIVMSG #a :!hush", "QUIT :hush"]
    irc.connect().send("NICK bob", "USER b 0 * :b", *lines)
    log = "".join(harness.faults)
    assert "KeyError" in log
    assert "hush" not in log
    assert (irc.server.find("bob"), list(irc.server.channels)) == (None, ["#a"])
    assert ann.ask("PING x").codes == ["PONG"]
