"""The server's own requests, made to an agent that only records them."""

import pytest
from twisted.internet.error import DNSLookupError
from twisted.logger import capturedLogs, formatEvent
from twisted.web.http import datetimeToString

from mafia_irc import limits
from mafia_irc.calls.origins import DEFAULT_ORIGINS, entry_for, read_origin, read_url
from mafia_irc.calls.sender import Post, Sender
from mafia_irc.store.unsent import UnsentCalls, UnsentLines
from tests.calls.standins import HANGS, ORIGIN, Internet
from tests.ircd.harness import Irc

OTHER = "https://other.test"
HOOK = f"{ORIGIN}/s3cret"


class Note:
    gap, gone = 0, frozenset({410})

    def __init__(self, text):
        self.text, self.was_gone = text, None

    def compose(self):
        return Post({}, self.text.encode())

    def settled(self, *, is_gone):
        self.was_gone = is_gone

    def unsent(self):
        return UnsentLines("", "", 0, [self.text])


class Office:
    def __init__(self):
        irc = Irc()
        self.advance, self.clock = irc.advance, irc.clock
        self.internet, self.allowed = Internet(irc.clock), [ORIGIN, OTHER]
        self.stored = UnsentCalls(irc.database)
        self.sender = Sender(
            self.internet, irc.clock, irc.clock.seconds, lambda: self.allowed, self.stored
        )

    def send(self, text, url=HOOK, subject=None):
        note = Note(text)
        return self.sender.send(read_url(url), subject or text, note) and note

    def take_stored(self):
        return [(wait, *call.lines) for wait, call in self.stored.take()]

    @property
    def sent(self):
        return [(request.time, request.body.decode()) for request in self.internet.requests]


@pytest.fixture
def office():
    return Office()


def is_allowed(text):
    """By its text: nothing is sent."""
    try:
        return entry_for(read_url(text), DEFAULT_ORIGINS) is not None
    except ValueError:
        return False


@pytest.mark.parametrize(
    "url",
    [
        "https://discord.com/api/webhooks/1/a",
        "HTTPS://Discord.com:443/api/webhooks/1/a?thread_id=2",
        "https://ptb.discord.com/api/webhooks/1/a",
        "https://hooks.slack.com/services/T/B/c",
        "https://fcm.googleapis.com/fcm/send/a:b-c_d",
        "https://updates.push.services.mozilla.com/wpush/v2/a=",
        "https://web.push.apple.com/a",
        "https://wns2-par02p.notify.windows.com/w/?token=a%2bb",
    ],
)
def test_the_services_are_allowed_by_default(url):
    assert is_allowed(url)


@pytest.mark.parametrize(
    "url",
    [
        "http://discord.com/a",
        "https://discord.com:8443/a",
        "https://discord.com.other.test/a",
        "https://notdiscord.com/a",
        "https://discord.com@other.test/a",
        "https://other.test\\@discord.com/a",
        "https://other.test#.discord.com/a",
        "https://other.test?.discord.com/a",
        "https://other.test/.discord.com",
        "https://*.discord.com/a",
        "https://dıscord.com/a",
        "https://hoo\u212as.slack.com/services/a",
        "https://discord.com/a b",
        "https://discord.com/a\r\nHost: other.test",
        "https://discord.com/a\n",
        "https://discord.com/" + "a" * limits.OUTGOING_URL_BYTES,
        "https://127.0.0.1/a",
        "https://[::1]/a",
        "file:///a",
        "",
    ],
)
def test_nothing_else_is(url):
    assert not is_allowed(url)


def test_an_origin_is_read_as_hosts_type_it():
    assert read_origin("HTTPS://*.Chat.test:443/") == "https://*.chat.test"
    assert read_origin("http://[::1]:8080") == "http://[::1]:8080"
    for wrong in ("chat.test", "https://*", "https://chat.test/hook", "https://chat.test:70000"):
        with pytest.raises(ValueError, match="not a"):
            read_origin(wrong)


def test_the_agent_is_never_given_another_origin_even_one_that_was_allowed_before(office):
    assert not office.send("refused", "https://elsewhere.test/a")
    assert office.send("overtaken by a reload")
    office.allowed = []
    office.advance(100)
    assert office.sent == []


def test_a_redirect_is_not_followed(office):
    office.internet.answers[HOOK] = [(307, {"Location": f"{OTHER}/a"})]
    office.send("a")
    office.advance(1000)
    assert [request.url for request in office.internet.requests] == [HOOK]


@pytest.mark.parametrize(
    ("headers", "wait"),
    [
        ({"Retry-After": "77"}, 77),
        ({"Retry-After": "1.5"}, 1.5),
        ({"Retry-After": datetimeToString(300)}, 300),
        ({"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "3.25"}, 3.25),
        ({"Retry-After": "9999999999"}, limits.LONGEST_RETRY_AFTER),
        *(({"Retry-After": odd}, limits.SECONDS_BEFORE_RETRY) for odd in ("", "nan", "-1", "a b")),
    ],
)
def test_a_429_is_obeyed_and_the_order_is_kept(office, headers, wait):
    office.internet.answers[HOOK] = [(429, headers)]
    office.send("a")
    office.send("b")
    office.send("elsewhere", f"{ORIGIN}/other")
    office.advance(wait + 1)
    assert office.sent == [(0, "a"), (0, "elsewhere"), (wait, "a"), (wait, "b")]


def test_a_global_429_holds_the_whole_service_and_no_other(office):
    office.internet.answers[HOOK] = [(429, {"Retry-After": "50", "X-RateLimit-Global": "true"})]
    office.send("a")
    office.advance(1)
    office.send("same service", f"{ORIGIN}/other")
    office.send("another", f"{OTHER}/a")
    office.advance(100)
    assert sorted(office.sent) == [(0, "a"), (1, "another"), (50, "a"), (50, "same service")]


def test_it_waits_when_told_that_the_next_request_would_be_too_many(office):
    spent = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "4"}
    office.internet.answers[HOOK] = [(204, spent)]
    office.send("a")
    office.advance(1)
    office.send("b")
    office.advance(10)
    assert office.sent == [(0, "a"), (4, "b")]


@pytest.mark.parametrize("trouble", [HANGS, 503, DNSLookupError(HOOK)])
def test_trouble_is_tried_a_few_times_and_logged_without_the_address(office, trouble):
    office.internet.answers[HOOK] = [trouble] * limits.REQUEST_ATTEMPTS
    with capturedLogs() as events:
        lost, _next = office.send("a"), office.send("b")
        office.advance(1000)
    assert [text for _time, text in office.sent] == ["a"] * limits.REQUEST_ATTEMPTS + ["b"]
    assert lost.was_gone is False
    assert [ORIGIN in formatEvent(event) for event in events] == [True]
    assert "s3cret" not in repr(events)
    assert not office.clock.getDelayedCalls()


def test_a_service_that_hangs_holds_up_no_other(office):
    for number in range(50):
        office.internet.answers[f"{ORIGIN}/{number}"] = [HANGS]
        office.send("stuck", f"{ORIGIN}/{number}")
    office.send("prompt", f"{OTHER}/a")
    office.advance(limits.REQUEST_SECONDS - 1)
    assert sorted(office.sent) == [(0, "prompt"), *[(0, "stuck")] * limits.REQUESTS_AT_ONCE]


def test_the_queue_is_bounded_and_a_later_message_replaces_an_earlier(office, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_WAITING", 2)
    assert [bool(office.send(text)) for text in "abc"] == [True, True, False]
    assert office.send("a again", subject="a")
    office.advance(1)
    assert office.send("d")
    office.advance(1)
    assert [text for _time, text in office.sent] == ["a again", "b", "d"]


def test_stopping_leaves_nothing_behind(office):
    for number in range(limits.REQUESTS_AT_ONCE + 2):
        office.internet.answers[f"{ORIGIN}/{number}"] = [HANGS if number else 429]
        office.send("a", f"{ORIGIN}/{number}")
    office.advance(1)
    with capturedLogs() as events:
        office.sender.stop()
    assert not office.send("late")
    assert (events, office.clock.getDelayedCalls()) == ([], [])
    held = limits.SECONDS_BEFORE_RETRY - 1
    assert office.take_stored() == [(held, "a"), *[(-1, "a")] * (limits.REQUESTS_AT_ONCE + 1)]


def test_what_is_stored_is_what_waits_in_its_order_and_with_its_hold(office):
    office.internet.answers[HOOK] = [(429, {"Retry-After": "50", "X-RateLimit-Global": "true"})]
    office.internet.answers[f"{ORIGIN}/slow"] = [HANGS]
    office.send("under way", f"{ORIGIN}/slow")
    office.send("delivered", f"{OTHER}/a")
    office.send("a"), office.send("b")
    office.advance(1)
    office.send("a again", subject="a"), office.send("later", f"{ORIGIN}/other")
    assert office.take_stored() == [(49, text) for text in ("under way", "a again", "b", "later")]
