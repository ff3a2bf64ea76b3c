"""Whatever comes in, nothing raises, nothing malformed goes out, and nothing is left behind."""

import gc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mafia_irc.ircd.connection import Connection
from mafia_irc.ircd.model import Channel, User
from tests.ircd.harness import Irc
from tests.ircd.strategies import lines

typed = st.sampled_from(
    [
        "/join a",
        "/join #b x",
        "/part",
        "/who",
        "/list",
        "/me x",
        "/msg ann x",
        "/nick di",
        "hi",
        "/",
    ]
)


def assert_well_formed(client):
    for line in client.received.replace(b"\xff\xfb\x06", b"").split(b"\r\n")[:-1]:
        untagged = line.partition(b" ")[2] if line.startswith(b"@") else line
        assert len(untagged) <= 510
        assert not set(line.decode()) & set("\0\r\n")


noise = st.binary(max_size=30) | st.sampled_from(
    [b"\n", b"\r\n", b"\xff", b"\xfd\x06", b"@", b"x" * 5000, b"PRIVMSG #a :", b"NICK ", b"/join "]
)


@given(
    st.sampled_from([b"", b"bob\n/join a\n", b"NICK b\nUSER b b b b\nJOIN #a\n"]), st.lists(noise)
)
def test_any_bytes_in_any_pieces(opening, pieces):
    irc = Irc()
    ann, stranger = irc.client("ann", "#a"), irc.connect()
    for piece in [opening, *pieces]:
        stranger.feed(piece)
    assert ann.ask("PING x").codes == ["PONG"]
    assert_well_formed(ann)
    assert_well_formed(stranger)


def reachable_from(root):
    """The people, channels and connections that the server's own objects still refer to."""
    seen, pending = {}, [root]
    while pending:
        item = pending.pop()
        is_followed = isinstance(item, dict | list | set | tuple)
        if id(item) not in seen and (is_followed or "mafia_irc" in type(item).__module__):
            seen[id(item)] = item
            pending += gc.get_referents(item)
    return [item for item in seen.values() if isinstance(item, User | Channel | Connection)]


@settings(max_examples=60)
@given(
    st.lists(st.tuples(st.integers(0, 3), lines() | typed | st.none()), min_size=20, max_size=50)
)
def test_nothing_is_left_of_those_who_have_gone(steps):
    irc = Irc()
    clients = [irc.client(nick, "#a", address="192.0.2.1") for nick in ("ann", "bob", "cy")]
    clients.append(irc.plain("철수"))
    irc.server.find("ann").modes = "o"
    for index, line in steps:
        if line is not None:
            clients[index].send(line)
        elif index:
            clients[index].drop()
    users = [item for item in reachable_from(irc.server) if isinstance(item, User)]
    assert len(users) == len(irc.server.users) == sum(not client.is_gone for client in clients)
    for client in clients:
        client.drop()
        assert_well_formed(client)
    assert reachable_from(irc.server) == irc.clock.getDelayedCalls() == []
    assert not irc.server.address_limits.admitted


def test_a_byte_at_a_time_with_bare_line_feeds(irc):
    client = irc.connect()
    for byte in "NICK 철수\nUSER a 0 * :a\n".encode():
        client.feed(bytes([byte]))
    assert client.read().params("001")[0][0] == "철수"


@pytest.mark.parametrize("bad", ["안녕".encode("euc-kr"), b"\xff\xfe bad", b"\xed\xa0\x80"])
def test_what_is_not_utf8_is_refused_with_a_reason(irc, bad):
    ann, bob = irc.client("ann"), irc.plain("bob")
    ann.read(), bob.read()
    ann.feed(b"PRIVMSG bob :" + bad + b"\r\n")
    bob.feed(b"/msg ann " + bad + b"\n")
    assert [line.params[:2] for line in ann.read().parsed] == [["*", "INVALID_UTF8"]]
    assert bob.read() == ["-- That line was not sent: it is not UTF-8. Set your program to UTF-8."]


def test_telnet_negotiates_and_is_interrupted(irc):
    ann = irc.connect()
    ann.feed(b"\xff\xfd\x03\xff\xfb\x18\xff")
    ann.feed(b"\xfb\x1fann\r\n")
    assert ann.read() == ["-- Welcome, ann."]
    ann.feed(b"\xff\xf4\xff\xfd\x06")
    assert ann.received.endswith(b"\xff\xfb\x06")
    ann.feed(b"/nick bob\r\n")
    assert irc.server.find("bob")


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"POST / HTTP/1.1\r\nHost: x\r\n\r\nNICK a\r\nUSER a a a a\r\n", "not for browsers"),
        (b"POST /" + b"x" * 9000 + b" HTTP/1.1\r\n\r\nbob\r\n", "not for browsers"),
        (b"\x16\x03\x01\x02\x00\x01\nbob\n", "does not use TLS"),
    ],
    ids=["http", "long http", "tls"],
)
def test_other_protocols_are_turned_away(irc, data, reason):
    client = irc.connect()
    client.feed(data)
    [line] = client.read()
    assert reason in line
    assert (client.is_gone, irc.server.users.most) == (True, 0)
