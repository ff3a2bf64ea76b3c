"""Starting: what the host is told when it goes wrong, in the foreground and in the background."""

import os
import re
import socket
import subprocess

import pytest

import mafia_irc
from mafia_irc.people.passwords import check_password
from tests.e2e.harness import LOOPBACK, PATIENCE
from tests.e2e.launcher import TWISTD, finish

both_modes = pytest.mark.parametrize("background", [False, True], ids=["foreground", "background"])


def twistd(*arguments, **options):
    options = {"capture_output": True, "text": True, "timeout": PATIENCE, **options}
    return subprocess.run(arguments, **options)


def complaint(server, background, before=()):
    """The one line with which it refuses to start."""
    program, *arguments = server.command(background=background)
    result = finish([program, *before, *arguments], server.directory, PATIENCE)
    assert (result.returncode, result.stdout) == (1, "")
    assert re.fullmatch(r"twistd mafia: .+\n", result.stderr), result.stderr
    return result.stderr


@both_modes
@pytest.mark.parametrize(
    ("settings", "flags", "expected"),
    [
        ("rooms.loby = ''", [], "mafia.toml: rooms.loby: unknown key; did you mean lobby?"),
        ("", ["--config=none.toml"], "none.toml: No such file or directory"),
        ("", ["--prot=1"], "--prot not recognized; see `twistd mafia --help`"),
        ("", ["--http=tpc:1"], 'expected a Twisted server endpoint such as "tcp:6667'),
        ("", ["--http=tcp:70000:interface=127.0.0.1"], "expected a Twisted server endpoint"),
        ("", ["--data-dir=mafia.toml"], "mafia.toml: it is a file"),
        ("", ["--certificate=mafia.toml", "--private-key=x"], "expected a certificate in PEM"),
    ],
    ids=["key", "file", "flag", "endpoint", "endpoint port", "data", "certificate"],
)
def test_a_bad_setting(prepare, background, settings, flags, expected):
    assert expected in complaint(prepare(settings, *flags), background)


@both_modes
def test_a_port_that_is_taken(prepare, background):
    with socket.create_server((LOOPBACK, 0)) as taken:
        port = taken.getsockname()[1]
        said = complaint(prepare("", f"--plain={port}"), background)
    assert f"plain on port {port}: Address already in use; choose another with --plain" in said


@both_modes
def test_a_damaged_database(prepare, background):
    server = prepare()
    server.data_dir.mkdir()
    (server.data_dir / "mafia.sqlite3").write_text("not a database " * 100)
    assert "mafia.sqlite3 is damaged" in complaint(server, background)


@both_modes
def test_a_pid_file_that_cannot_be_written(prepare, background):
    assert "none/pid; choose another" in complaint(prepare(), background, ["--pidfile=none/pid"])


@both_modes
def test_another_programs_pid_file(prepare, background):
    server = prepare()
    (server.directory / "twistd.pid").write_text(str(os.getpid()))
    assert "twistd.pid belongs to a running program" in complaint(server, background)


@both_modes
def test_the_data_directory_is_locked_until_its_server_dies(prepare, background):
    server = prepare().start(background=background)
    certificate = server.certificate.read_bytes()
    assert "is in use by another server" in complaint(server, background)
    server.kill()
    server.start(background=background).connect("Ann")
    assert server.certificate.read_bytes() == certificate


def test_the_version():
    assert twistd(TWISTD, "mafia", "--version").stdout == f"mafia-irc {mafia_irc.__version__}\n"


def test_hashing_a_password():
    hashed = twistd(TWISTD, "mafia", "--hash-password", input="비밀번호\r\n").stdout
    assert check_password("비밀번호", hashed.strip())
    refused = twistd(TWISTD, "mafia", "--hash-password", input="")
    assert (refused.returncode, refused.stdout) == (1, "")
