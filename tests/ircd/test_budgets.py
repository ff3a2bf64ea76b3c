"""Work is charged to the person and the address that caused it."""

from dataclasses import replace
from ipaddress import ip_network

import pytest

from mafia_irc import limits
from mafia_irc.limits.settings import Limits
from tests.ircd.resuming import Device

WIFI = "192.0.2.1"
PACE = 4


def pongs(client):
    return client.read().codes.count("PONG")


def test_a_new_connection_does_not_refill_a_persons_budget(irc):
    ann = Device(irc, "ann", address=WIFI)
    answered = 0
    for _ in range(100):
        answered += ann.ask(*["PING x"] * 20).codes.count("PONG")
        ann.resume()
        irc.advance(0.1)
    assert answered <= limits.BURST_LINES + 10 * PACE


@pytest.mark.parametrize("opening", [["NICK a", "USER a 0 * :a"], []])
def test_nor_does_a_new_name(irc, opening):
    answered = 0
    for _ in range(200):
        client = irc.connect(WIFI)
        client.send(*opening, *["PING x"] * 18)
        irc.advance(0.05)
        answered += pongs(client)
        client.drop()
    assert 0 < answered <= (limits.SPARE_BUDGETS + 1) * (limits.BURST_LINES + 10 * PACE)


def test_sixteen_friends_arrive_play_and_come_back_at_full_speed_beside_a_flood(irc):
    irc.client("flood", address=WIFI).send(*["PING x"] * 200)
    irc.client("flood", address=WIFI).send(*["PING x"] * 100)
    friends = [Device(irc, f"friend{n}", "ROOM #a", address=WIFI) for n in range(16)]
    for friend in friends:
        assert friend.ask(*["PING x"] * 10).codes == ["PONG"] * 10
    irc.advance(5)
    for friend in friends:
        friend.drop()
    for friend in friends:
        assert "001" in friend.resume().codes
        assert friend.ask(*["PING x"] * 10).codes == ["PONG"] * 10


def test_a_loop_of_connections_never_delays_those_who_are_there(irc):
    ann = irc.client("ann", address=WIFI)
    irc.advance(5)
    for _ in range(100):
        visitor = irc.client("loop", address=WIFI)
        visitor.send(*["PING x"] * 20)
        visitor.drop()
    assert ann.ask(*["PING x"] * 20).codes == ["PONG"] * 20


def test_someone_who_returns_during_such_a_loop_does_not_take_on_its_debt(irc):
    ann = Device(irc, "ann", address=WIFI)
    irc.advance(5)
    for _ in range(10):
        visitor = irc.client("loop", address=WIFI)
        visitor.send(*["PING x"] * 20)
        visitor.drop()
    ann.resume()
    irc.advance(1)
    assert "001" in ann.read().codes
    assert ann.ask(*["PING x"] * 15).codes == ["PONG"] * 15


def test_a_loop_of_visits_takes_no_players_place_among_those_waited_for(irc, moderator):
    before, after = (Device(irc, nick, address=WIFI) for nick in ("before", "after"))
    irc.advance(60)
    before.drop()
    for number in range(50):
        Device(irc, f"loop{number}", address=WIFI).drop()
        irc.advance(1)
    after.drop()
    away = {user.nick for user in irc.server.users if user.is_away}
    assert (len(away), away > {"before", "after"}) == (32, True)


@pytest.mark.parametrize("is_tls", [True, False])
def test_a_loop_of_connections_is_slowed(irc, is_tls):
    def seconds_to_get_in():
        client, start = irc.connect(WIFI, is_tls=is_tls), irc.clock.seconds()
        client.send("PING x")
        while not client.received:
            irc.advance(1 / 32)
        client.drop()
        return irc.clock.seconds() - start

    irc.server.reconfigure(replace(irc.server.settings, limits=Limits(lines_per_second=1e9)))
    assert [seconds_to_get_in() for _ in range(200)] == [0] * 128 + [1 / 16] * 72


def test_a_loop_of_refused_tls_connections_is_soon_closed_with_no_handshake(irc):
    irc.server.address_limits.ban(ip_network(WIFI), "")
    refused = [irc.connect(WIFI, is_tls=True) for _ in range(200)]
    assert [client.read().codes for client in refused] == [["ERROR"]] * 128 + [[]] * 72
    assert all(client.is_gone for client in refused)
    assert irc.connect(WIFI).read().codes == ["ERROR"]


def test_a_replay_of_everything_kept_does_not_hold_up_the_next_line(irc):
    ann = Device(irc, "ann", address=WIFI)
    irc.client("bob").send(*[f"PRIVMSG ann :{'x' * 400}"] * 500)
    ann.resume(counts=False)
    assert ann.ask("PING x").codes == ["PONG"]


def test_the_ping_that_confirms_a_line_is_free_and_no_other_is(irc):
    ann = Device(irc, "ann", address=WIFI)
    irc.advance(5)
    pairs = (line for n in range(1, 20) for line in (f"@mafia-irc/id={n} AWAY", "PING x"))
    assert ann.ask(*pairs, *["PING y"] * 9).codes.count("PONG") == 19 + 1


@pytest.mark.parametrize(
    ("line", "cost"),
    [
        ("JOIN #a,#b,#c,#d", 4),
        ("PRIVMSG ann,bob :hi", 2),
        ("PRIVMSG #crowd :hi", 3),
        ("NICK a", 3),
        (f"@+a={'x' * 4000} TAGMSG bob", 8),
    ],
    ids=["channels", "targets", "crowd", "neighbours", "length"],
)
def test_a_command_costs_what_it_makes_the_server_do(irc, line, cost):
    ann, _ = irc.client("ann", "#crowd", address=WIFI), irc.client("bob")
    crowd = [irc.server.add_bot(f"b{n}") for n in range(2 * limits.CROWD_PER_LINE)]
    irc.server.add(crowd, irc.server.open_channel("#crowd"))
    irc.advance(5)
    ann.send(line, *["PING x"] * 20)
    assert pongs(ann) == limits.BURST_LINES - cost


@pytest.mark.parametrize(
    "noise", [b"\xff\xf1" * 8192, b"\xff\xf1" * 8192 + b"\n", b"x" * 16384], ids=range(3)
)
def test_bytes_that_make_no_line_are_a_flood_too(irc, noise):
    client = irc.connect(WIFI)
    for _ in range(50):
        client.feed(noise)
    assert client.is_gone
    assert "too fast" in client.read()[-1]


def test_reconnecting_does_not_renew_the_room_for_such_bytes_nor_harm_a_neighbour(irc):
    def kibibytes_read():
        client, count = irc.connect(WIFI), 0
        while not client.is_gone:
            client.feed(b"\xff\xf1" * 512)
            count += 1
        return count

    neighbour = irc.plain("ann", WIFI)
    first, *_between, last = (kibibytes_read() for _ in range(10))
    assert last < first / 50
    neighbour.feed(b"x" * 5 * limits.WASTED_BYTES_PER_LINE + b"\n")
    assert "too long" in neighbour.read().text
    assert not neighbour.is_gone


def test_so_are_bytes_that_come_one_at_a_time(irc):
    client = irc.connect(WIFI)
    for _ in range(4000):
        client.feed(b"x")
    assert "too fast" in client.read()[-1]


def test_a_terminal_that_sends_each_key_is_no_flood(irc):
    client = irc.plain("ann", WIFI)
    for byte in b"/join a\n" + b"a long line, typed by hand\n" * 40:
        client.feed(bytes([byte]))
        irc.advance(0.05)
    assert client.ask("/who") == ["-- In #a: ann"]


def test_held_lines_wait_and_then_run_in_order(irc):
    ann = irc.client("ann")
    client = irc.server.find("ann").device
    release = client.hold()
    assert ann.ask("PING one", "PING two") == []
    release(lambda: client.notice("first"))
    irc.settle()
    assert [line.params[-1] for line in ann.read().parsed] == ["first", "one", "two"]


def test_a_crowd_is_moved_in_and_out_with_a_few_lines_each(irc, moderator):
    ann, *_ = [irc.client(f"p{n}") for n in range(100)]
    ann.read()
    channel = irc.server.hidden_channel("#many")
    irc.server.add(irc.server.users, channel)
    seen = ann.read()
    assert seen.codes == ["JOIN", "353", "366"]
    assert sum(len(params[-1].split()) for params in seen.params("353")) == 101
    irc.server.empty(channel, moderator.bot)
    assert (ann.read().codes, channel.members) == (["KICK"], {})
