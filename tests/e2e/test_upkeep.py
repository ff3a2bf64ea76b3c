"""Looking after a server: --check, --backup, and the terminal that it runs in."""

import fcntl
import os
import pty
import re
import resource
import signal
import sqlite3
import subprocess
import termios
from contextlib import closing

from tests.e2e.harness import PATIENCE, eventually
from tests.hosting.certificates import issue


def verdicts(result):
    return dict(re.findall(r"^(\w+) on [^:]+: (\w+)", result.stdout, re.M))


def test_check_says_what_works(prepare):
    server = prepare()
    idle = server.check()
    assert (idle.returncode, "no server is running" in idle.stderr) == (1, True)
    result = server.start().check()
    assert verdicts(result) == dict.fromkeys(["tls", "plain", "https", "http"], "works")
    assert (result.returncode, result.stderr) == (0, "")


def test_check_verifies_an_authoritys_certificate_as_a_friend_would(host, tmp_path):
    root, chain, key = issue(tmp_path)
    server = host("", "--certificate", chain, "--private-key", key, "--https=off", base="")
    trusting = {**os.environ, "SSL_CERT_FILE": str(root)}
    server.configure('server.name = "localhost"')
    assert server.check(env=trusting).returncode == 0
    untrusted = server.check()
    assert verdicts(untrusted) == {"tls": "FAILS", "plain": "works", "http": "works"}
    assert (untrusted.returncode, "whole chain" in untrusted.stdout) == (1, True)
    server.configure('server.name = "other.example.org"')
    assert "FAILS: its certificate is not for server.name" in server.check(env=trusting).stdout


def test_a_backup_of_a_running_server_holds_its_running_game(host):
    server = host()
    ann = server.connect("Ann")
    ann.command("!fill")
    ann.command("!ready")
    key = ann.event("role")["key"]
    copy = server.directory / "copy.sqlite3"
    assert server.check("--backup", copy).returncode == 0
    assert copy.stat().st_mode & 0o777 == 0o600
    assert "exists already" in server.check("--backup", copy).stderr
    with closing(sqlite3.connect(copy)) as database:
        assert database.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    server.stop()
    copy.replace(server.data_dir / "mafia.sqlite3")
    assert server.start().connect("Bo").ask(f"!rejoin {key}", "status")["you"]["nick"] == "Ann"


def test_it_stops_when_its_terminal_is_closed_and_reloads_until_then(prepare):
    server = prepare()
    keyboard, screen = pty.openpty()
    process = subprocess.Popen(
        server.command(),
        cwd=server.directory,
        **dict.fromkeys(["stdin", "stdout", "stderr"], screen),
        start_new_session=True,
        preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY),
    )
    server.process, server.pid = process, process.pid
    os.close(screen)
    with os.fdopen(keyboard, "rb") as shown:
        next(line for line in shown if b"reactor class" in line)
        process.send_signal(signal.SIGHUP)
        next(line for line in shown if b"Reloaded" in line)
    process.wait(PATIENCE)
    eventually(lambda: not (server.directory / "twistd.pid").exists(), "a tidy stop")


def test_korean_and_a_qr_code_on_ascii_output_and_the_room_that_select_leaves(prepare):
    server = prepare('server.url = "https://mafia.example.org"', "--language=ko")
    server.twistd_flags = ["--reactor=select"]
    server.start(env={**os.environ, "PYTHONIOENCODING": "ascii"})
    assert "브라우저:\n    https://mafia.example.org/" in server.output
    assert "█▀" in server.output
    assert "Room for 992 connections" in server.output
    assert "for more, start the server with `twistd --reactor=poll mafia`" in server.output
    assert resource.prlimit(server.pid, resource.RLIMIT_NOFILE)[0] == 1024
