import gzip
import json
import re
import weakref
from ipaddress import ip_network
from urllib.parse import urljoin

import pytest
from hypothesis import given
from hypothesis import strategies as st
from twisted.logger import capturedLogs

from mafia_irc import limits
from mafia_irc.ircd.replies import BANNED
from mafia_irc.limits import (
    CONNECTION_COST,
    GENERATED_COST,
    HTTP_BYTES,
    HTTP_IDLE_SECONDS,
    HTTP_REQUESTS,
    HTTP_SECONDS,
    REQUEST_BURST,
)
from mafia_irc.limits.settings import Limits
from mafia_irc.web.assets import STATIC
from mafia_irc.words.catalogue import render
from tests.web.harness import UPGRADE, Visitor, Web, frame, request

STRANGER = "192.0.2.7"


def test_the_page_needs_every_static_file_and_nothing_from_elsewhere():
    web, found, waiting = Web(), set(), ["/index.html", "/screen.html"]
    while waiting:
        found.add(path := waiting.pop())
        response = web.visit().fetch(path)
        assert response.status == 200, path
        links = re.findall(r'(?:href=|src=|\} from )"([^"]+)"', response.body.decode("latin-1"))
        waiting += {urljoin(path, link) for link in links} - found
    found.add("/worker.js")  # a script registers it
    assert found == {f"/{file.relative_to(STATIC)}" for file in STATIC.rglob("*.*")}


@pytest.mark.parametrize(
    ("path", "kind"),
    [
        ("/", "text/html"),
        ("/?from=chat", "text/html"),
        ("/js/main.js", "text/javascript"),
        ("/css/theme.css", "text/css"),
        ("/missing", "text/plain"),
    ],
)
def test_each_response_has_its_type_and_a_strict_policy(path, kind):
    headers = Web().visit().fetch(path).headers
    assert headers.get_content_type() == kind
    assert headers["X-Content-Type-Options"] == "nosniff"
    policy = dict(rule.split(maxsplit=1) for rule in headers["Content-Security-Policy"].split(";"))
    assert policy["default-src"] == policy["frame-ancestors"] == "'none'"
    assert set(policy.values()) == {"'none'", "'self'", "'script'"}


def test_the_catalogues_are_served_as_json():
    assert json.loads(Web().visit().fetch("/catalogues.json").body) == {"ko": {"Day": "낮"}}


def test_other_parts_can_add_files_fixed_or_made_from_the_query():
    def shout(query):
        if "word" not in query:
            raise ValueError("Give a word.")
        return query["word"].upper().encode()

    visitor = Web(files={"/fixed.json": b"[]", "/made.svg": shout}).visit()
    assert visitor.fetch("/fixed.json").body == b"[]"
    made = visitor.fetch("/made.svg?word=%C3%A9+a")
    assert (made.headers.get_content_type(), made.body.decode()) == ("image/svg+xml", "É A")
    assert visitor.fetch("/made.svg")[::2] == (400, b"Give a word.\n")


def test_a_file_made_from_a_query_costs_its_address_more():
    web = Web(files={"/made.svg": lambda query: b""})
    answers = [web.visit(STRANGER) for _ in range(REQUEST_BURST // GENERATED_COST + 1)]
    *served, refused = (visitor.fetch("/made.svg?x=1").status for visitor in answers)
    assert (set(served), refused) == ({200}, 429)
    assert web.visit("192.0.2.8").fetch("/made.svg?x=1").status == 200


@pytest.mark.parametrize("polls", [False, True])
def test_opening_a_connection_costs_its_address_more(monkeypatch, polls):
    monkeypatch.setattr("mafia_irc.web.site.REQUEST_BURST", 3 * CONNECTION_COST)
    web = Web()
    visitors = [web.visit(STRANGER) for _ in range(4)]
    answers = [v.fetch("/poll", "POST") if polls else v.upgrade() for v in visitors]
    assert [answer.status for answer in answers] == [200 if polls else 101] * 3 + [429]


def test_an_unchanged_file_is_not_sent_again():
    visitor = Web().visit()
    tag = visitor.fetch("/js/main.js").headers["ETag"]
    assert visitor.fetch("/js/main.js", **{"If-None-Match": tag})[::2] == (304, b"")
    assert visitor.fetch("/js/irc.js", **{"If-None-Match": tag}).status == 200


@pytest.mark.parametrize("form", ["W/{}", "{}", '"other", W/{}', '{},"other"', "*"])
def test_a_tag_matches_whether_weak_or_strong_alone_or_in_a_list(form):
    visitor = Web().visit()
    known = form.format(visitor.fetch("/").headers["ETag"].removeprefix("W/"))
    assert visitor.fetch("/", **{"If-None-Match": known})[::2] == (304, b"")


@pytest.mark.parametrize(
    ("accepted", "encoding"),
    [
        ("gzip, deflate, br, zstd", "gzip"),
        ("br;q=1.0, GZIP;q=0.05", "gzip"),
        ("gzip;q=0", None),
        ("gzip ; q=0.000, br", None),
        ("identity", None),
    ],
)
def test_files_are_compressed_for_whoever_accepts_that(accepted, encoding):
    visitor = Web().visit()
    plain = visitor.fetch("/js/main.js")
    _status, headers, body = visitor.fetch("/js/main.js", **{"Accept-Encoding": accepted})
    assert (headers["Content-Encoding"], headers["Vary"]) == (encoding, "Accept-Encoding")
    assert (gzip.decompress(body) if encoding else body) == plain.body


@pytest.mark.parametrize("path", ["/", "/catalogues.json", "/missing", "/irc"])
def test_head_gets_the_headers_of_get_and_logs_nothing(path):
    web = Web()
    whole = web.visit().fetch(path)
    with capturedLogs() as events:
        status, headers, body = web.visit().fetch(path, "HEAD", **UPGRADE)
    assert (status, body, events) == (whole.status, b"", [])
    assert int(headers["Content-Length"]) == len(whole.body)


@pytest.mark.parametrize("path", ["/../site.py", "/js/%2e%2e/%2e%2e/site.py", "/js/", "/irc/x"])
def test_nothing_else_is_served(path):
    assert Web().visit().fetch(path).status == 404


def test_nothing_can_be_posted():
    assert Web().visit().fetch("/", "POST").status == 405


def test_a_banned_address_is_told_so_in_the_servers_language():
    web = Web(language="ko")
    web.server.address_limits.ban(ip_network(STRANGER), "spam")
    response = web.visit(STRANGER).fetch("/")
    assert response.status == 403
    assert response.body.decode().strip() == render("ko", BANNED)
    assert web.visit(STRANGER).upgrade().status == 403


def test_a_loop_of_refused_https_connections_is_soon_closed_with_no_handshake():
    web = Web()
    web.server.address_limits.ban(ip_network(STRANGER), "spam")
    refused = [web.visit(STRANGER, encrypted=True) for _ in range(200)]
    web.settle()
    assert [visitor.is_gone for visitor in refused] == [False] * 128 + [True] * 72


@pytest.mark.parametrize("use", [lambda visitor: visitor.fetch("/"), Visitor.upgrade])
def test_what_a_lost_connection_left_unsent_is_freed_without_the_collector(use, no_collector):
    web = Web()
    visitor = web.visit()
    use(visitor)
    visitor.drop()
    transport = weakref.ref(visitor)
    del visitor
    assert transport() is None


def test_pages_websockets_and_irc_share_the_places_of_an_address():
    web = Web(limits=Limits(connections_per_address=3))
    web.client("ann", address=STRANGER)
    web.player("bob", address=STRANGER)
    idle, *loading = (web.visit(STRANGER) for _ in range(6))
    assert loading[0].fetch("/").status == 200
    assert loading[1].fetch("/irc").status == 503
    assert web.visit(STRANGER).fetch("/").status == 503
    assert web.connect(STRANGER).read().codes == ["ERROR"]
    assert web.visit("192.0.2.8").fetch("/").status == 200
    idle.drop()
    assert web.visit(STRANGER).fetch("/").status == 200


def test_a_refused_connection_that_asks_nothing_is_dropped():
    web = Web(limits=Limits(connections=1))
    admitted, refused = web.visit(), web.visit()
    web.advance(limits.REFUSE_WITHIN)
    assert (admitted.is_gone, refused.is_gone) == (False, True)


def test_a_request_that_trickles_in_runs_out_of_time():
    web = Web()
    visitor = web.visit()
    for byte in request("/")[:HTTP_SECONDS]:
        assert not visitor.is_gone
        visitor.feed(bytes([byte]))
        web.advance(1)
    assert visitor.is_gone


def test_an_idle_connection_soon_gives_up_its_place():
    web = Web()
    web.visit().fetch("/")
    assert web.server.address_limits.admitted
    web.advance(HTTP_IDLE_SECONDS)
    assert not web.server.address_limits.admitted


def test_an_upload_is_cut_off():
    visitor = Web().visit()
    visitor.feed(request("/", "POST", **{"Content-Length": 10 * HTTP_BYTES}))
    visitor.feed(bytes(HTTP_BYTES))
    assert visitor.is_gone


def test_visits_leave_nothing_in_the_log():
    web = Web()
    with capturedLogs() as events:
        web.site.doStart()
        web.visit().fetch("/")
        web.visit().fetch("/irc")
        web.player("ann").feed(b"\xff\xff\xff\xff")
        web.advance(HTTP_SECONDS)
    assert events == []


PIECES = [request("/"), request("/irc"), request("/irc", **UPGRADE), frame(b"NICK a"), b"\r\n"]


@given(st.lists(st.lists(st.sampled_from(PIECES) | st.binary(), max_size=4), max_size=4))
def test_any_bytes_harm_nothing_and_leave_nothing_behind(packets):
    web = Web()
    visitor = web.visit()
    with capturedLogs() as events:
        for pieces in packets:
            visitor.feed(b"".join(pieces))
        web.advance(limits.REGISTER_WITHIN + 2 * limits.CLOSE_WITHIN)
    assert visitor.is_gone
    assert events == []
    assert not web.server.connections
    assert not web.server.address_limits.admitted


@pytest.mark.parametrize("path", ["/", "/nothing"])
def test_a_long_run_of_pipelined_requests_is_cut_short(path):
    visitor = Web().visit()
    visitor.feed(request(path) * 2000)
    assert visitor.value().count(b"HTTP/1.1 ") == HTTP_REQUESTS
    assert visitor.is_gone


def test_a_connection_is_closed_once_it_has_been_sent_enough(monkeypatch):
    monkeypatch.setattr("mafia_irc.web.site.HTTP_ANSWER_BYTES", 1)
    visitor = Web().visit()
    visitor.feed(request("/") * 10)
    assert (visitor.value().count(b"HTTP/1.1 "), visitor.is_gone) == (2, True)
