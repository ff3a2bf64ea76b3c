import pytest

from tests.e2e.harness import Server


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
