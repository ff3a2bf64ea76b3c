import re
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.e2e.browser import DESKTOP, Tab
from tests.e2e.engines import Engines
from tests.e2e.harness import Server
from tests.e2e.network import Network

DEADLINES = Path(__file__).with_name("deadlines.js")
# What browsers log of a server that is down or a link that is cut, which some tests intend.
_UNREACHABLE = re.compile(r"WebSocket connection|net::ERR_|status of 410|connection to .*ws://")


@pytest.fixture
def prepare(tmp_path):
    """Makes servers that are not yet started, and sees that none outlives the test or crashes."""
    servers = []

    def prepare(*arguments, **options):
        servers.append(Server(tmp_path / f"server{len(servers)}", *arguments, **options))
        return servers[-1]

    yield prepare
    for server in servers:
        server.close()
    for server in servers:
        assert "Traceback" not in server.output


@pytest.fixture
def host(prepare):
    """`host(settings, *flags)` is a running server."""
    return lambda *arguments, **options: prepare(*arguments, **options).start()


@pytest.fixture
def run(tmp_path):
    """`run(Terminal, command_line)` or `run(Irssi, nick)`, ended with the test."""
    terminals = []

    def run(kind, what, **environment):
        terminals.append(kind(what, tmp_path / f"home{len(terminals)}", **environment))
        return terminals[-1]

    yield run
    for terminal in terminals:
        terminal.close()


@pytest.fixture(scope="session")
def engines():
    with sync_playwright() as playwright:
        yield Engines(playwright)


@pytest.fixture
def engine():
    return "chromium"


@pytest.fixture
def visit(engines, engine):
    """`visit(url)` is a `Tab` in a new browser, or `beside` another. No page may log an error.

    The page gives up on its link only when the test lets time pass: see `deadlines.js`.
    """
    contexts, errors = [], []

    def note(text):
        if not _UNREACHABLE.search(text):
            errors.append(text)

    def visit(url, *, beside=None, **options):
        if not beside:
            usual = {"viewport": DESKTOP, "locale": "en-GB", "reduced_motion": "reduce"}
            contexts.append(engines.get(engine).new_context(**usual | options))
        page = (beside.page.context if beside else contexts[-1]).new_page()
        page.on("pageerror", lambda error: note(str(error)))
        page.on("console", lambda message: message.type == "error" and note(message.text))
        page.add_init_script(path=DEADLINES)
        page.goto(url)
        return Tab(page)

    yield visit
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def network():
    """`network(server)` is a way to that server which the test can break."""
    with ExitStack() as networks:
        yield lambda server: networks.enter_context(closing(Network(server)))
