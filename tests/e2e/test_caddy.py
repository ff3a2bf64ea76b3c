"""The shipped Caddyfile, run by Caddy on loopback with no certificates."""

import socket
import subprocess
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from pathlib import Path

import pytest

from tests.e2e.harness import LOOPBACK, NAMED, PATIENCE, eventually, need
from tests.web.harness import UPGRADE

CADDYFILE = Path(__file__).parents[2] / "conf/Caddyfile"
OFFLINE = "{\n\tadmin off\n\tauto_https off\n}\n"
ANN, BO, CY = "127.0.0.2", "127.0.0.3", "127.0.0.4"


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


@pytest.fixture
def caddy(tmp_path):
    """`caddy(server)` is the port at which it stands in front of that server."""
    processes = []

    def caddy(server):
        with socket.create_server((LOOPBACK, 0)) as free:
            port = free.getsockname()[1]
        shipped = CADDYFILE.read_text()
        site = f"http://{LOOPBACK}:{port} {{\n\tbind {LOOPBACK}"
        assert shipped.count("mafia.example.org {") == shipped.count(":8667") == 1
        local = shipped.replace("mafia.example.org {", site)
        config = tmp_path / "Caddyfile"
        config.write_text(OFFLINE + local.replace(":8667", f":{server.ports['http']}"))
        command = [need("caddy"), "run", "--config", config]
        processes.append(subprocess.Popen(command, env={"HOME": tmp_path}))
        eventually(lambda: is_listening(port), "Caddy's start")
        return port

    yield caddy
    for process in processes:
        process.kill()
        process.wait()


def test_players_behind_caddy_have_limits_of_their_own(host, caddy):
    settings = f'listen.proxies = ["{LOOPBACK}"]\nlimits.connections_per_address = 2'
    port = caddy(host(settings, base=NAMED))
    with ExitStack() as links:

        def ask(address, method, path, body=None, **headers):
            link = HTTPConnection(LOOPBACK, port, PATIENCE, source_address=(address, 0))
            links.enter_context(closing(link)).request(method, path, body, headers)
            return links.enter_context(link.getresponse())

        own = {"Origin": f"http://{LOOPBACK}:{port}"}
        assert [ask(ANN, "GET", "/irc", **UPGRADE, **own).status for _ in range(3)] == [
            101,
            101,
            503,
        ]
        assert ask(ANN, "GET", "/").status == 503
        assert ask(ANN, "POST", "/poll", **{"X-Forwarded-For": CY}).status == 503
        assert ask(BO, "GET", "/").status == 200
        assert ask(BO, "GET", "/irc", **UPGRADE).status == 101

        first = {"Mafia-Poll": ask(CY, "POST", "/poll", **own).read().decode() + " 1"}
        ask(CY, "POST", "/poll", "NICK Cy\r\nUSER u 0 * :u\r\n", **first)
        assert b" 001 Cy " in ask(CY, "GET", "/poll", **first).read()


def test_the_page_plays_through_caddy(host, caddy, visit):
    port = caddy(host(f'listen.proxies = ["{LOOPBACK}"]'))
    tab = visit(f"http://{LOOPBACK}:{port}/").enter("Ann")
    tab.say("hello")
    tab.log().locator(".said", has_text="hello").wait_for()
