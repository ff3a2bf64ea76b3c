"""/health, /metrics, the storage check, and restoring from a folder of backups."""

import shutil
from contextlib import closing
from http.client import HTTPConnection

import apsw
import pytest
from prometheus_client.parser import text_string_to_metric_families

from mafia_irc.people.passwords import hash_password
from tests.e2e.harness import LOOPBACK, PATIENCE, eventually, on_loopback


def get(server, listener, path):
    with closing(HTTPConnection(LOOPBACK, server.ports[listener], PATIENCE)) as link:
        link.request("GET", path)
        answer = link.getresponse()
        return answer.status, answer.read().decode()


def metrics(server):
    families = text_string_to_metric_families(get(server, "metrics", "/metrics")[1])
    return {sample.name: sample.value for family in families for sample in family.samples}


def test_metrics_have_a_listener_of_their_own_which_is_off_by_default(host):
    assert "metrics" not in host().ports
    server = host(f'listen.metrics = "{on_loopback()}"')
    server.connect("Ann").command("!solo")
    figures = metrics(server)
    assert [name for name in figures if not name.startswith("mafia_")] == []
    counts = "people", "games_running", "games_begun_total", "storage_up"
    assert [figures[f"mafia_{name}"] for name in counts] == [1, 1, 1, 1]
    assert [get(server, "http", "/metrics")[0], get(server, "metrics", "/")[0]] == [404, 404]
    assert get(server, "http", "/health") == get(server, "metrics", "/health") == (200, "ok\n")


@pytest.mark.slow
def test_health_and_the_check_fail_while_storage_does(host):
    server = host(f'listen.metrics = "{on_loopback()}"')
    with closing(apsw.Connection(str(server.data_dir / "mafia.sqlite3"))) as other:
        other.set_busy_timeout(1000 * PATIENCE)
        other.execute("BEGIN IMMEDIATE")
        result = server.check()
        assert (result.returncode, "storage: FAILS: the server cannot write" in result.stdout) == (
            1,
            True,
        )
        assert (get(server, "http", "/health")[0], metrics(server)["mafia_storage_up"]) == (503, 0)
    eventually(lambda: get(server, "http", "/health")[0] == 200, "its recovery")
    result = server.check()
    assert (result.returncode, "storage: works." in result.stdout) == (0, True)
    assert [server.output.count(f"Storage {what}") for what in ("is failing", "works again")] == [
        1,
        1,
    ]


def test_a_dated_backup_restores_an_account_a_ban_and_a_running_game(host):
    server = host(f'operators.root = "{hash_password("sesame")}"')
    ann, _bo, netcat = server.connect("Ann"), server.connect("Bo"), server.open("plain")
    netcat.send("op", "/oper root sesame", "!ban Bo 1 day")
    netcat.expect("Bo is banned for 24 h")
    ann.command("!register open sesame")
    role = ann.ask("!solo", "role")["role"]
    folder = server.directory / "copies"
    assert server.check("--backup", f"{folder}/").returncode == 0
    assert server.check("--backup", folder).returncode == 0
    _earlier, latest = sorted(folder.iterdir())
    ann.command("!leave")
    server.kill()
    shutil.copy(latest, server.data_dir / "mafia.sqlite3")  # as docs/hosting.md has it
    for stale in server.data_dir.glob("mafia.sqlite3-*"):
        stale.unlink()
    back = server.start().connect("guest")
    assert back.ask("!login Ann open sesame", "status")["you"]["role"] == role
    again = server.open("plain")
    again.send("Bo")
    again.expect("You are banned")
