from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mafia_irc.ircd import connection
from mafia_irc.ircd.hooks import Ruling
from tests.ircd.harness import Irc
from tests.ircd.moderator import Scripted

_TALK = st.builds(
    "PRIVMSG {} :{}".format,
    st.sampled_from(["#a", "#a", "#A", "#b", "#a,#b", "#none"]),
    st.sampled_from(["hi", " :x ", "!vote", "", "\x01ACTION !v\x01", "a\rb", "철" * 165]),
)
_CHANGES = ["MODE #a +m", "MODE #a +v bob", "MODE #b +b cy", "PART #a", *Ruling]


def test_a_message_reaches_each_target_once_and_not_its_sender(irc):
    ann, bob = irc.client("ann", "#a"), irc.client("bob", "#a")
    bob.read()
    assert ann.ask("PRIVMSG #a,BOB,nobody,#A :hi").codes == ["401"]
    assert bob.read().params("PRIVMSG") == [["#a", "hi"], ["bob", "hi"]]


def test_a_notice_is_never_answered(irc):
    assert irc.client("ann").ask("NOTICE nobody :hi", "NOTICE #no :hi", "NOTICE") == []


def test_each_reader_gets_the_tags_they_asked_for(irc, moderator):
    wanted = ["", "message-tags", "server-time", "message-tags server-time"]
    readers = [irc.client(f"r{n}", "#a", capabilities=c) for n, c in enumerate(wanted)]
    ann = irc.client("ann", "#a")
    for reader in readers:
        reader.read()
    irc.advance(1.5)
    ann.send("@+a=b;time=never;mafia-irc/event={};+bad\x1b=1 PRIVMSG #a :hi")
    time = {"time": "1970-01-01T00:00:01.500Z"}
    tags = [reader.read().parsed[0].tags for reader in readers]
    assert tags == [None, {"+a": "b"}, time, {"+a": "b", **time}]
    ann.send("@+a=b TAGMSG #a")
    assert [reader.read().codes for reader in readers] == [[], ["TAGMSG"], [], ["TAGMSG"]]


def test_an_echo_is_what_the_others_read(irc):
    bob = irc.client("bob", "#a", capabilities="message-tags")
    ann = irc.client("ann", "#a", capabilities="message-tags echo-message")
    bob.read()
    echo = ann.ask("PRIVMSG #a :hi")
    assert echo == bob.read()
    assert "msgid" in echo.parsed[0].tags


def test_long_korean_is_cut_between_characters(irc):
    ann, bob = irc.client("ann"), irc.client("bob")
    bob.read()
    ann.send("PRIVMSG bob :" + "철" * 165)
    [line] = bob.read()
    assert 508 <= len(line.encode()) <= 510
    assert line.endswith("철철")


def test_a_line_cannot_be_forged(irc):
    ann, bob = irc.client("ann"), irc.client("bob")
    bob.read()
    assert (
        ann.ask("PRIVMSG bob :a\r:Moderator PRIVMSG bob :b", "PRIVMSG bob :\0").codes == ["400"] * 2
    )
    ann.send(":Moderator PRIVMSG bob :c")
    assert [line.hostmask.nickname for line in bob.read().parsed] == ["ann"]


def test_away(irc):
    ann, bob = irc.client("ann", "#a", capabilities="away-notify"), irc.client("bob")
    ann.read()
    assert bob.ask("AWAY :lunch").codes == ["306"]
    bob.send("JOIN #a")
    assert ann.read().params("AWAY") == [["lunch"]]
    assert ann.ask("PRIVMSG bob :hi").params("301") == [["ann", "bob", "lunch"]]
    assert bob.ask("AWAY").codes == ["305"]
    assert ann.read().params("AWAY") == [[]]


@pytest.mark.parametrize("vendor", ["..", ".", "a..b", "-a.b", "a-.b", ".a", "a.", "a_b", ""])
def test_a_tag_whose_vendor_is_no_host_name_is_not_passed_on(irc, vendor):
    ann, bob = irc.client("ann"), irc.client("bob", capabilities="message-tags")
    ann.send(f"@+{vendor}/x=1;+xn--a-1.example/y=2;+draft/z=3 PRIVMSG bob :hi")
    assert bob.read().parsed[-1].tags.keys() == {"msgid", "+xn--a-1.example/y", "+draft/z"}


@given(st.lists(st.tuples(st.integers(0, 2), _TALK | st.sampled_from(_CHANGES)), max_size=30))
def test_the_shortcut_for_talk_changes_nothing(steps):
    def transcripts():
        irc = Irc()
        moderator = Scripted(irc.server)
        styles = {"ann": "", "bob": "echo-message server-time", "cy": "mafia-irc/resume"}
        clients = [irc.client(nick, "#a", "#B", capabilities=c) for nick, c in styles.items()]
        for index, step in steps:
            if isinstance(step, Ruling):
                moderator.speech = step
            else:
                clients[index].send(step)
        return moderator.told, [client.read().without_keys for client in clients]

    short = transcripts()
    with patch.object(connection, "relayed", return_value=False):
        assert transcripts() == short
