"""examples/llm_player.py, at a real server, with a stand-in for its model."""

import json
import re
import subprocess
import sys
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import takewhile
from pathlib import Path
from threading import Thread, Timer

import apsw
import pytest

from tests.e2e.harness import LOOPBACK, PATIENCE

EXAMPLE = Path(__file__).parents[2] / "examples/llm_player.py"
QUICK = 'rules.quick = {{ day = 3, night = 3, decision = "plurality", opening = "{}" }}'


@contextmanager
def model(answer):
    """Yields its address and what it is asked. With no answer, it fails."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            asked.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            text = answer(asked[-1]["messages"][-1]["content"].split("\n")[-1])
            self.send_response(200 if text and self.path == "/v1/chat/completions" else 500)
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [{"message": {"content": text}}]}).encode())

    with HTTPServer((LOOPBACK, 0), Handler) as server:
        Thread(target=server.serve_forever, args=[0.02]).start()
        try:
            yield f"http://{LOOPBACK}:{server.server_port}/v1", asked
        finally:
            server.shutdown()


def play(api, url, *options):
    command = [sys.executable, EXAMPLE, "--api", api, "--model", "stand-in", url, *options]
    return subprocess.run(command, capture_output=True, text=True, timeout=2 * PATIENCE)


def the_last_option(question):
    options = re.search("of: (.*)", question)
    return f"I say {options[1].split(', ')[-1]}." if options else "!leave\r\nQUIT :bye"


def test_it_is_short():
    assert len(EXAMPLE.read_text().splitlines()) < 150


def test_it_plays_a_whole_game_as_its_model_says(host):
    server = host(QUICK.format("night"))
    url, trust = f"ircs://localhost:{server.ports['tls']}", server.certificate
    with model(the_last_option) as (api, asked):
        done = play(api, url, "--trust", trust, "--start", "!solo 5 quick mafia")
    assert (done.returncode, done.stderr.count("Traceback")) == (0, 0), done.stderr
    assert "programs are playing: Robin." in done.stdout
    victim = re.search(r"power, attack\..*'I say (\S+)\.'", done.stdout)[1]
    assert f"The target is {victim}." in done.stdout
    suspect = re.search(r"be executed\?.*'I say (\S+)\.'", done.stdout)[1]
    assert f"Robin votes for {suspect}" in done.stdout
    assert "'!leave" in done.stdout
    assert "Robin has left" not in done.stdout
    assert all("Your role: mafia" in question["messages"][0]["content"] for question in asked)
    assert not re.search(r"\b[0-9A-Z]{11}\b", json.dumps(asked)), "its seat key"


@pytest.mark.slow
def test_it_plays_on_by_chance_when_its_model_fails(host):
    server = host(QUICK.format("day"))
    with model(lambda question: None) as (api, _asked):
        done = play(api, f"irc://{LOOPBACK}:{server.ports['plain']}", "--start", "!solo 5 quick")
    assert done.returncode == 0
    assert "The model gave no answer" in done.stderr
    assert "Robin votes for" in done.stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("opening", "question", "done"),
    [("day", "be executed", "Robin votes for"), ("night", "attack", "The target is")],
)
def test_it_makes_again_a_move_that_the_server_could_not_save(host, opening, question, done):
    server = host(QUICK.format(opening).replace("= 3", "= 600"))
    url, outages = f"irc://{LOOPBACK}:{server.ports['plain']}", []

    def answer(asked):
        if question in asked and not outages:
            other.execute("BEGIN IMMEDIATE")
            outages.append(asked)
        return the_last_option(asked)

    def is_not_done(line):
        if "cannot save the game" in line and other.in_transaction:
            other.execute("ROLLBACK")
        return done not in line

    with (
        closing(apsw.Connection(str(server.data_dir / "mafia.sqlite3"))) as other,
        model(answer) as (api, _asked),
    ):
        other.set_busy_timeout(1000 * PATIENCE)
        options = ["--start", "!solo 5 quick mafia", "--listen", "0"]
        command = [sys.executable, EXAMPLE, "--api", api, "--model", "stand-in", url, *options]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as player:
            (watchdog := Timer(PATIENCE, player.kill)).start()
            heard = "".join(takewhile(is_not_done, player.stdout))
            went_on = player.poll() is None and watchdog.is_alive()
            watchdog.cancel()
            player.kill()
    assert "cannot save the game" in heard
    assert went_on
