import weakref
from ipaddress import ip_network

import pytest
from hypothesis import given
from hypothesis import strategies as st
from twisted.logger import capturedLogs

from mafia_irc import limits
from mafia_irc.limits import (
    CONNECTION_COST,
    HTTP_SECONDS,
    MESSAGE_BYTES,
    POLL_BUFFER_BYTES,
    POLL_HOLD_SECONDS,
    POLL_RETURN_SECONDS,
    REQUEST_BURST,
    WHOLE_PLACE,
)
from mafia_irc.limits.settings import Limits
from tests.web.harness import HOST, Poller, Web

STRANGER = "192.0.2.7"


def test_a_polling_browser_and_an_irc_client_hear_each_other():
    web = Web()
    ann, bob = web.client("ann", "#room"), web.poller("철수")
    bob.ask("JOIN #room", "PRIVMSG #room :안녕")
    assert ann.read().params("PRIVMSG") == [["#room", "안녕"]]
    waiting = bob.get()
    assert waiting.value() == b""
    ann.send("PRIVMSG #room :hi there")
    response = waiting.response()
    assert response.body.endswith(b" PRIVMSG #room :hi there\r\n")
    assert response.headers["Cache-Control"] == "no-store"


def test_a_repeated_request_loses_nothing_and_does_nothing_twice():
    web = Web()
    ann, bob = web.client("ann"), web.poller("bob")
    for number in (2, 2):
        assert bob.post(b"PRIVMSG ann :once\nPING :x\n", number).status == 200
    assert ann.read().params("PRIVMSG") == [["ann", "once"]]
    first = bob.get(2).response().body
    ann.send("PRIVMSG bob :later")
    assert b"PONG" in first
    assert bob.get(2).response().body == first
    assert bob.get(3).response().body.endswith(b"later\r\n")


def test_a_get_that_is_cut_or_repeated_while_it_waits_loses_nothing():
    web = Web()
    ann, bob = web.client("ann"), web.poller("bob")
    bob.get(2).drop()
    replaced, waiting = bob.get(2), bob.get(2)
    ann.send("PRIVMSG bob :here")
    assert replaced.response().status == 409
    assert waiting.response().body.endswith(b"here\r\n")


@pytest.mark.parametrize("number", [0, 3, "two", "-1", "9" * 5000, ""])
def test_a_request_out_of_turn_is_refused(number):
    ann = Web().poller("ann")
    assert ann.post(b"QUIT\n", number).status == ann.get(number).response().status == 409
    assert ann.ask("PING :x") == [":irc.test PONG irc.test :x"]


def test_only_the_token_reaches_a_connection():
    ann = Web().poller("ann")
    assert len(ann.token) >= 22
    ann.token = ann.token[:-1]
    assert ann.post(b"QUIT\n").status == ann.get().response().status == 410


@pytest.mark.parametrize(
    ("origin", "status"),
    [(f"http://{HOST}", 200), ("https://friend.test", 200), ("https://x.test", 403), ("null", 403)],
)
def test_only_its_own_and_listed_origins_may_connect(origin, status):
    visitor = Web(origins=["https://friend.test"]).visit()
    assert visitor.fetch("/poll", "POST", Origin=origin).status == status


def test_it_takes_a_place_at_the_gate_in_the_name_of_whoever_a_proxy_says():
    web = Web(limits=Limits(connections_per_address=2), proxies=["10.0.0.1"])

    def open_one():
        return web.visit("10.0.0.1").fetch("/poll", "POST", **{"X-Forwarded-For": STRANGER}).status

    assert [open_one(), open_one()] == [200, 503]
    assert web.server.address_limits.admitted == {STRANGER: WHOLE_PLACE}
    web.server.address_limits.ban(ip_network(STRANGER), "spam")
    assert open_one() == 403


def test_a_quiet_connection_lasts_on_one_socket_for_as_long_as_it_polls():
    web = Web()
    ann, socket = web.poller("ann"), web.visit()
    for _poll in range(3 * HTTP_SECONDS // POLL_HOLD_SECONDS):
        ann.get(on=socket)
        web.advance(POLL_HOLD_SECONDS)
        assert socket.response()[::2] == (200, b"")
    assert web.server.find("ann")


def test_a_browser_that_stops_polling_is_lost():
    web = Web()
    ann, bob = web.client("ann", "#room"), web.poller("bob", STRANGER)
    bob.ask("JOIN #room")
    bob.get().drop()
    ann.read()
    web.advance(POLL_RETURN_SECONDS)
    assert ann.read().codes == ["QUIT"]
    web.advance(HTTP_SECONDS)
    assert STRANGER not in web.server.address_limits.admitted


def test_a_browser_that_lets_lines_pile_up_is_dropped():
    web = Web()
    ann, bob = web.client("ann"), web.poller("bob")
    ann.send(*["PRIVMSG bob :" + "x" * 400] * ((POLL_BUFFER_BYTES + limits.SEND_QUEUE) // 400))
    assert web.server.find("bob") is None
    assert bob.get().response().status == 410


def test_a_long_backlog_comes_in_several_answers_of_whole_lines():
    web = Web()
    ann, bob = web.client("ann"), web.poller("bob")
    ann.send(*(f"PRIVMSG bob :{number:400}" for number in range(400)))
    answers = [bob.get(number).response().body for number in (2, 3, 4)]
    assert all(body.endswith(b"\r\n") and len(body) < POLL_BUFFER_BYTES + 512 for body in answers)
    assert [int(line.split()[-1]) for line in b"".join(answers).splitlines()] == [*range(400)]


def test_the_goodbye_is_delivered_and_then_the_connection_is_gone():
    web = Web(password="sesame")
    ann = Poller(web, STRANGER)
    answers = ann.ask("NICK ann", "USER u 0 * :u")
    assert " 464 " in answers[0]
    assert answers[-1].startswith("ERROR")
    assert ann.get().response().status == 410
    assert not web.server.connections


def test_lines_are_paced_and_a_flood_is_closed():
    answers = Web().poller("ann", STRANGER).ask(*["TIME"] * 2 * limits.WAITING_LINES)
    assert len(answers) <= limits.BURST_LINES
    assert answers[-1].startswith("ERROR")


@pytest.mark.parametrize("body", [b"", b"PING :half a li", bytes(MESSAGE_BYTES) + b"\n"])
def test_a_post_that_is_not_a_few_whole_lines_ends_the_connection(body):
    web = Web()
    assert web.poller("ann").post(body).status == 400
    assert web.server.find("ann") is None


def test_a_flood_of_requests_is_refused_but_not_a_player_on_the_same_address(monkeypatch):
    monkeypatch.setattr("mafia_irc.web.site.REQUEST_BURST", burst := REQUEST_BURST // 100)
    web = Web()
    ann, visitor = web.poller("ann", STRANGER), web.visit(STRANGER)
    statuses = [visitor.fetch("/poll").status for _request in range(burst - CONNECTION_COST + 1)]
    assert statuses == [410] * (burst - CONNECTION_COST) + [429]
    assert visitor.is_gone
    assert ann.ask("PING :x") == [":irc.test PONG irc.test :x"]
    web.advance(1)
    assert web.visit(STRANGER).fetch("/").status == 200


STEPS = st.tuples(
    st.sampled_from(["get", "cut", "post", "wait"]),
    st.integers(0, 4),
    st.sampled_from([b"PING :x\n", b"QUIT\n", b"\xff\r\n\n", b""]),
)


@given(st.lists(STEPS, max_size=8))
def test_any_requests_harm_nothing_and_leave_nothing_behind(steps):
    web = Web()
    ann = web.poller("ann")
    with capturedLogs() as events:
        for step, number, body in steps:
            if step == "wait":
                web.advance(number * 5)
            elif step == "post":
                ann.post(body, number)
            elif step == "get":
                ann.get(number)
            else:
                ann.get(number).drop()
        web.advance(POLL_HOLD_SECONDS)
        web.advance(HTTP_SECONDS)
    assert events == []
    assert not web.server.connections
    assert not web.server.address_limits.admitted


def test_an_ended_link_is_freed_without_the_collector(no_collector):
    web = Web()
    web.poller("ann")
    [connection] = web.server.connections
    link = weakref.ref(connection._link)
    del connection
    web.advance(60)
    assert link() is None
