"""The real server's own requests, to stand-ins on loopback."""

import json
import os
from contextlib import closing
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.calls.standins import HANGS, Browser, signer_of
from tests.e2e.harness import eventually
from tests.e2e.services import Services


@pytest.fixture
def services():
    with closing(Services()) as services:
        yield services


def test_calls_and_news_are_delivered_and_no_redirect_is_followed(host, services):
    server, fetch = host(services.settings), build_opener(ProxyHandler({})).open
    hook, page = f"{services.origin}/api/webhooks/1/s3cret", f"{server.url()}login/push"
    clients, phones = [], []
    for nick in ("Ann", "Bo", "Cy", "Di", "Ed"):
        clients.append(client := server.connect(nick))
        phones.append(phone := Browser(f"{services.origin}/push/s3cret{nick}"))
        client.send("CAP REQ mafia-irc/resume")
        wish = {"key": client.event("session")["key"], "subscription": phone.subscription}
        fetch(page, json.dumps(wish).encode()).close()
    plain, busy, moved, stuck, _other = phones
    services.answers[busy.endpoint] = [(429, {"Retry-After": "1"})]
    services.answers[moved.endpoint] = [(307, {"Location": f"{services.origin}/elsewhere"})]
    services.answers[stuck.endpoint] = [HANGS]
    clients[0].command(f"!notify {hook}")
    for client in clients:
        client.command("!ready")

    eventually(lambda: "Day 1 begins" in services.chat(hook), "the news")
    eventually(lambda: len(services.to(busy.endpoint)) == 2, "a second attempt")
    first, second = services.to(busy.endpoint)
    assert second.time - first.time >= 1
    assert [call["body"] for call in plain.calls(services)] == [
        "The game begins! Day 1 begins (3 min)."
    ]
    with fetch(page) as answer:
        assert signer_of(first)[0] == answer.read().decode()
    assert not services.to(f"{services.origin}/elsewhere")
    server.stop()
    assert "it answered 307" in server.output
    assert not any(word in server.output for word in ("s3cret", "Factory", "Unhandled"))


def test_what_was_waiting_is_delivered_after_a_kill(host, services):
    server, hook = host(services.settings), f"{services.origin}/api/webhooks/1/s3cret"
    clients = [server.connect(nick) for nick in ("Ann", "Bo", "Cy", "Di", "Ed")]
    phone = Browser(f"{services.origin}/push/Ann")
    clients[0].send("CAP REQ mafia-irc/resume")
    wish = {"key": clients[0].event("session")["key"], "subscription": phone.subscription}
    fetch = build_opener(ProxyHandler({})).open
    fetch(f"{server.url()}login/push", json.dumps(wish).encode()).close()
    services.answers = {phone.endpoint: [HANGS], hook: [HANGS]}
    clients[0].command(f"!notify {hook}")
    for client in clients:
        client.command("!ready")
    eventually(lambda: services.to(phone.endpoint) and services.to(hook), "the first attempts")
    clients[0].ask("!claim doctor", "claim")  # its answer waits for the disk
    server.kill()
    services.requests.clear()
    server.start()
    eventually(lambda: "Day 1 begins" in services.chat(hook), "the news")
    calls = eventually(lambda: phone.calls(services), "the call")
    assert [call["body"] for call in calls] == ["The game begins! Day 1 begins (3 min)."]


@pytest.mark.slow
@pytest.mark.parametrize("is_trusted", [True, False])
def test_a_services_certificate_is_checked(host, prepare, is_trusted):
    (maker := host()).stop()  # for its self-signed certificate
    with closing(Services(maker.certificate, maker.data_dir / "private-key.pem")) as services:
        trust = {"SSL_CERT_FILE": str(maker.certificate)} if is_trusted else {}
        server = prepare(services.settings).start(env={**os.environ, **trust})
        server.connect("Ann").command(f"!notify {services.origin}/services/T/B/c")
        eventually(lambda: services.handshakes, "a connection")
        if is_trusted:
            eventually(lambda: services.requests, "a post")
        assert services.handshakes == [is_trusted]
