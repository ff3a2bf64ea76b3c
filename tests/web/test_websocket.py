import pytest

from mafia_irc import limits
from mafia_irc.limits import (
    FRAMES_PER_MESSAGE,
    HTTP_BYTES,
    HTTP_SECONDS,
    MESSAGE_BYTES,
    WHOLE_PLACE,
)
from tests.web.harness import BINARY, CLOSE, CONTINUATION, HOST, PING, TEXT, UPGRADE, Web, frame


@pytest.mark.parametrize(
    ("offered", "chosen", "opcode"),
    [
        (["text.ircv3.net", "binary.ircv3.net"], "text.ircv3.net", TEXT),
        (["other", "binary.ircv3.net", "text.ircv3.net"], "binary.ircv3.net", BINARY),
        (["other"], None, TEXT),
        ([], None, TEXT),
    ],
)
def test_the_clients_first_known_subprotocol_is_used(offered, chosen, opcode):
    visitor = Web().visit()
    assert visitor.upgrade(*offered).headers["Sec-WebSocket-Protocol"] == chosen
    visitor.send("NICK ann", "USER u 0 * :u")
    frames = visitor.frames()
    assert {kind for kind, _line in frames} == {opcode}
    assert b" 001 ann " in frames[0][1]
    assert not any(b"\n" in line or b"\r" in line for _kind, line in frames)


@pytest.mark.parametrize(
    ("origin", "status"),
    [
        (f"http://{HOST}", 101),
        (f"https://{HOST.upper()}", 101),
        ("https://friend.test", 101),
        ("http://friend.test", 403),
        ("https://friend.test.other.test", 403),
        ("http://game.test:8668", 403),
        ("http://game.test", 403),
        ("null", 403),
    ],
)
def test_only_its_own_and_listed_origins_may_connect(origin, status):
    assert Web(origins=["https://friend.test"]).visit().upgrade(Origin=origin).status == status


def test_an_unencrypted_page_is_not_the_encrypted_listeners_own():
    visitor = Web().visit(encrypted=True)
    assert visitor.upgrade(Origin=f"http://{HOST}").status == 403
    assert visitor.upgrade(Origin=f"https://{HOST}").status == 101


def test_a_connection_that_fetched_a_page_can_upgrade_and_outlast_the_http_limits():
    web = Web()
    visitor = web.visit()
    visitor.fetch("/")
    assert visitor.upgrade().status == 101
    visitor.send("NICK ann", "USER u 0 * :u", *["PONG " + "x" * 500] * (HTTP_BYTES // 500))
    web.advance(HTTP_SECONDS)
    assert visitor.ask("PING :still") == [":irc.test PONG irc.test :still"]


def test_a_browser_and_an_irc_client_hear_each_other():
    web = Web()
    ann, bob = web.client("ann", "#room"), web.player("철수")
    bob.send("JOIN #room", "PRIVMSG #room :안녕")
    assert ann.read().params("PRIVMSG") == [["#room", "안녕"]]
    ann.send("PRIVMSG #room :hi there")
    assert bob.frames()[-1][1].endswith(b" PRIVMSG #room :hi there")
    bob.drop()
    assert ann.read().codes == ["QUIT"]


def test_the_password_is_asked_here_too():
    visitor = Web(password="sesame").player("ann")
    frames = visitor.frames()
    assert b" 464 " in frames[0][1]
    assert frames[-1][0] == CLOSE


@pytest.mark.parametrize(
    "change", [{"Sec-WebSocket-Version": "8"}, {"Upgrade": "h2c"}, {"Sec-WebSocket-Protocol": "é"}]
)
def test_a_bad_handshake_is_told_what_is_expected(change):
    status, headers, _body = Web().visit().fetch("/irc", **{**UPGRADE, **change})
    assert (status, headers["Sec-WebSocket-Version"]) == (426, "13")


def test_a_line_may_come_in_fragments_and_a_byte_at_a_time_with_a_ping_between():
    ann, line = Web().player("ann"), ("PING :" + "밤" * 100).encode()
    ann.clear()
    for byte in frame(line[:7], final=False) + frame(b"?", PING) + frame(line[7:], CONTINUATION):
        ann.feed(bytes([byte]))
    (_pong, payload), (_text, answer) = ann.frames()
    assert (payload, answer.endswith(line[5:])) == (b"?", True)


@pytest.mark.parametrize(
    ("last", "code"), [(frame(b"\x03\xe9", CLOSE), 1001), (frame(b"\xff"), 1007)]
)
def test_a_goodbye_or_a_bad_frame_is_answered_and_nothing_after_it_is_run(last, code):
    web = Web()
    ann, bob = web.client("ann"), web.player("bob")
    bob.feed(last + frame(b"PRIVMSG ann :late"))
    opcode, payload = bob.frames()[-1]
    assert (opcode, int.from_bytes(payload[:2]), bob.is_gone) == (CLOSE, code, True)
    assert ann.read().params("PRIVMSG") == []


def test_a_message_is_one_line():
    web = Web()
    ann, bob = web.client("ann"), web.player("bob")
    bob.send("PRIVMSG ann :one\r\nPRIVMSG ann :two", "PRIVMSG ann :three\r\n")
    assert ann.read().params("PRIVMSG") == [["ann", "three"]]


def test_a_long_line_is_refused_and_a_huge_message_ends_the_connection():
    ann = Web().player("ann")
    assert " 417 " in ann.ask("x" * MESSAGE_BYTES)[0]
    ann.feed(frame(bytes(MESSAGE_BYTES), final=False) + frame(b"x", CONTINUATION))
    assert ann.is_gone


@pytest.mark.parametrize("filler", [frame(b"", PING), frame(b"", CONTINUATION, final=False)])
def test_frames_that_never_make_a_line_end_the_connection(filler):
    ann = Web().player("ann")
    ann.feed(frame(b"", final=False) + filler * (FRAMES_PER_MESSAGE - 1))
    assert not ann.is_gone
    ann.feed(filler * 5)
    assert ann.is_gone


def test_lines_are_paced_and_a_flood_is_closed():
    ann = Web().player("ann", address="192.0.2.7")
    answers = ann.ask(*["PING :x"] * 2 * limits.WAITING_LINES)
    assert len(answers) <= limits.BURST_LINES
    assert answers[-1].startswith("ERROR")


def test_pings_count_toward_a_flood_and_are_not_read_for_long_after_it():
    ann = Web().player("ann", address="192.0.2.7")
    ann.clear()
    ann.feed((frame(b"", PING) * 99 + frame(b"PONG :x")) * 10)
    assert ann.is_gone
    assert b"too fast" in ann.value()


def test_a_loop_of_http_connections_is_left_unread_for_a_moment():
    web = Web()
    for _ in range(limits.ARRIVAL_ROUNDS * 32 * WHOLE_PLACE - 1):
        visit = web.visit("192.0.2.7")
        assert visit.producerState == "producing"
        visit.drop()
    *_, late = (web.visit("192.0.2.7") for _ in range(3))
    assert late.producerState == "paused"
    web.advance(0.1)
    assert late.producerState == "producing"


def test_a_loop_of_refused_requests_is_slowed_sooner(monkeypatch):
    monkeypatch.setattr("mafia_irc.web.site.REQUEST_BURST", 0)
    web, refused = Web(), 0
    while (visit := web.visit("192.0.2.7")).producerState == "producing":
        assert visit.fetch("/").status == 429
        visit.drop()
        refused += 1
    assert 3 * 32 < refused < limits.ARRIVAL_ROUNDS * 32


def test_a_browser_that_does_not_read_is_dropped():
    web = Web()
    ann, bob = web.client("ann"), web.player("bob")
    bob.producer.pauseProducing()
    ann.send(*["PRIVMSG bob :" + "x" * 400] * (limits.SEND_QUEUE // 400))
    assert bob.is_gone
    assert web.server.find("bob") is None


def test_pongs_that_are_never_read_count_toward_the_send_queue():
    ann = Web().player("ann")
    ann.producer.pauseProducing()
    ann.clear()
    for _round in range(2 * limits.SEND_QUEUE // (99 * 125)):
        ann.feed(frame(bytes(125), PING) * 99 + frame(b"PONG :x"))
    assert ann.is_gone
    assert limits.SEND_QUEUE // 2 < len(ann.value()) <= limits.SEND_QUEUE


def test_a_browser_that_ignores_the_goodbye_is_dropped():
    web = Web()
    ann = web.player("ann")
    ann.send("QUIT")
    assert ann.frames()[-1][0] == CLOSE
    web.advance(limits.CLOSE_WITHIN + limits.SWEEP_EVERY)
    assert ann.is_gone
    assert not web.server.address_limits.admitted
