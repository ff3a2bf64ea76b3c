"""The wheel, installed outside the checkout, upgrades each release's data and ends its games."""

import json
import re
import shutil
import sqlite3
import subprocess
import sys
import sysconfig
import time
import venv
from contextlib import closing
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.e2e.harness import Server

HERE = Path(__file__).parent
COMPUTERS_PLAY_FOR = 180  # seconds at most, once the one person at their table is dead


@pytest.fixture(scope="module")
def twistd(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=HERE.parents[1], check=True, capture_output=True)
    home = folder / "venv"
    venv.create(home, symlinks=True)
    python = home / "bin" / "python"
    install = ["install", "--no-index", "--no-deps", *folder.glob("*.whl")]
    subprocess.run([sys.executable, "-m", "pip", "--python", python, *install], check=True)
    # The dependencies are borrowed. A directory named like this does not bring its own .pth
    # files along, so the checkout stays out of sight.
    (packages,) = home.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    script = home / "bin" / "twistd"
    script.write_text(
        f"#!/usr/bin/env {python}\n"
        f"import mafia_irc; assert mafia_irc.__file__.startswith({str(packages)!r})\n"
        "from twisted.scripts.twistd import run; run()\n"
    )
    script.chmod(0o700)
    return script


@pytest.fixture
def server(twistd, tmp_path):
    with closing(Server(tmp_path, 'server.language = "ko"', twistd=twistd)) as server:
        yield server
    assert "Traceback" not in server.output


def test_it_works_from_any_directory(server):
    assert re.search("[가-힣]", "".join(server.start().connect("Ann").transcript))
    with build_opener(ProxyHandler({})).open(server.url()) as page:
        assert page.status == 200


def games_in(database):
    with closing(sqlite3.connect(f"file:{database}?mode=ro", uri=True)) as sql:
        return dict(sql.execute("SELECT id, winner FROM games"))


@pytest.mark.slow
@pytest.mark.parametrize(("release", "old_format"), [("1.0", 1), ("1.1", 2)])
def test_it_upgrades_a_releases_data_and_its_games_are_played_out(server, release, old_format):
    server.data_dir.mkdir()
    database = Path(shutil.copy(HERE / release / "mafia.sqlite3", server.data_dir))
    before = games_in(database)
    server.start()
    assert games_in(server.data_dir / f"mafia-format-{old_format}.sqlite3") == before

    keys = json.loads((HERE / release / "keys.json").read_bytes())
    players = []
    for number, key in enumerate(filter(re.compile("[0-9A-Z]{11}").fullmatch, keys.values())):
        player = server.connect(f"back{number}", "plain")
        player.command(f"!rejoin {key}")
        players += [player] * any(e["type"] == "status" and e["you"] for e in player.events)

    deadline = time.monotonic() + COMPUTERS_PLAY_FOR
    while None in (after := games_in(database)).values():
        assert time.monotonic() < deadline, after
        players = list(filter(take_a_turn, players))
        time.sleep(0.1)
    for game, winner in before.items():
        assert after[game] in ([winner] if winner else ["town", "mafia", "killer"])
    server.kill()
    reader = server.start().connect("reader")
    for game in (1, max(before) - 1):  # the last is against computers, and may be private
        assert reader.ask(f"!replay {game}", "replay")["game"] == game


def take_a_turn(player):
    """Everyone votes for the first of the living, and hurries on. False once their game is over."""
    status = player.ask("!status", "status")
    if not status["you"] or status["you"]["nick"] not in status["alive"]:
        return False
    for move in ("!resume", f"!vote {status['alive'][0]}", "!yes", "!skip"):
        player.send(f"PRIVMSG Moderator :{move}")
    player.sync()
    return True
