"""Hidden channels, and the text that must not reach or leave a sequestered person."""

import pytest
from hypothesis import given

from mafia_irc.ircd.commands.registration import CAPABILITIES
from tests.ircd.harness import Irc
from tests.ircd.moderator import Scripted
from tests.ircd.strategies import scripts

EVERYTHING = " ".join(CAPABILITIES)


def watched_by_ann(script, hidden_members):
    irc = Irc()
    moderator = Scripted(irc.server)
    ann = irc.client("ann", "#a", capabilities=EVERYTHING)
    others = [irc.client(nick, "#a") for nick in ("bob", "cy")]
    irc.server.find("ann").modes = "o"
    if hidden_members:
        moderator.hide("#hidden", "Moderator", *hidden_members)
    others[0].send("PRIVMSG #hidden :psst", "MODE bob +i")
    ann.send(*script)
    return ann.read().without_keys


@given(scripts())
def test_no_command_shows_a_hidden_channel_to_an_outsider(script):
    assert watched_by_ann(script, ["bob"]) == watched_by_ann(script, [])


def test_one_name_means_each_persons_own_channel(irc, moderator):
    ann, bob, cy = (irc.client(nick) for nick in ("ann", "bob", "cy"))
    moderator.hide("#hidden", "Moderator", "ann", "bob")
    moderator.hide("#hidden", "Moderator", "cy")
    bob.read(), cy.read()
    ann.send("PRIVMSG #HIDDEN :psst")
    assert (bob.read().params("PRIVMSG"), cy.read()) == ([["#hidden", "psst"]], [])


def test_nobody_runs_a_hidden_channel(irc, moderator):
    ann, _ = irc.client("ann"), irc.client("bob")
    moderator.hide("#hidden", "ann")
    lines = ["INVITE bob #hidden", "TOPIC #hidden :x", "MODE #hidden -n", "KICK #hidden ann"]
    assert ann.ask(*lines).codes == ["482"] * 4
    assert ann.ask("MODE #hidden").params("324") == [["ann", "#hidden", "+nt"]]


QUESTIONS = [
    "WHOIS ann",
    "WHO #a",
    "WHO *cret*",
    "TOPIC #a",
    "LIST",
    "MODE #a",
    "MODE #a b",
    "KLINE",
]


def read_by_bob(lines, sequestered):
    irc = Irc()
    moderator = Scripted(irc.server)
    ann = irc.connect("192.0.2.1")
    ann.send("NICK ann", f"USER secret 0 * :{'secret' * (not lines)}x", "JOIN #a,#b")
    bob = irc.client("bob", "#a", capabilities=EVERYTHING)
    irc.client("cy", "#a")
    irc.server.find("ann").modes = irc.server.find("bob").modes = "o"
    moderator.sequestered = sequestered
    ann.send(*lines)
    bob.send(*QUESTIONS, "PRIVMSG ann :hi", "PART #a", "JOIN #a")
    return bob.read().text


@pytest.mark.parametrize(
    "lines",
    [
        [],
        ["AWAY :secret"],
        ["TOPIC #a :secret"],
        ["MODE #a +k secret"],
        ["MODE #a +b secret"],
        ["PART #a :secret"],
        ["QUIT :secret"],
        ["KICK #a cy :secret"],
        ["KICK #a bob :secret"],
        ["KILL bob :secret"],
        ["KLINE bob :secret"],
        ["KLINE 198.51.100.1 :secret"],
    ],
    ids=" ".join,
)
def test_no_side_door_is_open_to_or_from_the_sequestered(lines):
    assert "secret" in read_by_bob(lines, set())
    assert "secret" not in read_by_bob(lines, {"bob"})
    assert "secret" not in read_by_bob(lines, {"ann"})


def test_text_cannot_be_read_by_matching_it(irc, moderator):
    irc.client("ann", "#a").send("TOPIC #a :x")
    bob = irc.client("bob")
    moderator.sequestered = {"bob"}
    assert bob.ask("WHO Real*", "LIST T<9").codes == ["315", "321", "323"]


@pytest.mark.parametrize("sequestered", ["ann", "bob"])
def test_an_invitation_is_refused_both_ways_with_a_reason(irc, moderator, sequestered):
    ann, bob = irc.client("ann", "#a"), irc.client("bob")
    moderator.sequestered = {sequestered}
    assert "in a game" in ann.ask("INVITE bob #a").params("482")[0][-1]
    assert "#a" not in bob.read().text + bob.ask("INVITE").text
