"""The real `twistd mafia` on free loopback ports, and a small IRC client to talk to it.

def test_something(host):  # the fixture in conftest.py
    server = host('rooms.lobby = "#hall"')
    ann = server.connect("Ann")
    assert ann.event("room")["room"] == "#hall"
"""

import json
import os
import re
import shutil
import signal
import socket
import ssl
import subprocess
import time

import irctokens
import pytest
from cryptography import x509
from service_identity.cryptography import verify_certificate_hostname

from tests.e2e.launcher import TWISTD, finish, launch

LOOPBACK = "127.0.0.1"
LISTENERS = ("tls", "plain", "https", "http")
PATIENCE = 30  # seconds; only a failing test waits this long
EVENT_TAG = "mafia-irc/event"

# Settings are written as dotted keys, so that they can be added together in any order.
NAMED = 'server.name = "localhost"\n'
UNLIMITED = f'limits.exempt = ["{LOOPBACK}", "::1"]\n'


def on_loopback(port=0):
    return f"tcp:{port}:interface={LOOPBACK}"


def need(program):
    return shutil.which(program) or pytest.skip(f"{program} is not installed")


def eventually(check, what):
    """The first true value of `check()`. `what` may be a function, to describe a failure late."""
    deadline = time.monotonic() + PATIENCE
    while not (value := check()):
        assert time.monotonic() < deadline, f"gave up on: {what() if callable(what) else what}"
        time.sleep(0.02)
    return value


class Server:
    """One data directory and its process. `start` again after a stop reuses the ports."""

    def __init__(self, directory, settings="", *flags, base=NAMED + UNLIMITED, twistd=TWISTD):
        self.directory = directory
        self.data_dir = directory / "data"
        self.settings_file = directory / "mafia.toml"
        self.ports = dict.fromkeys(LISTENERS, 0)
        self.process = None
        self.pid = None
        self.twistd_flags = []
        self._flags, self._base, self._twistd = flags, base, twistd
        self._clients, self._starts = [], 0
        directory.mkdir(parents=True, exist_ok=True)
        self.configure(settings)

    def configure(self, settings):
        self.settings_file.write_text(self._base + settings, encoding="utf-8")

    def command(self, *, background=False):
        """Later flags win, so a test's own override these."""
        listeners = [f"--{name}={on_loopback(port)}" for name, port in self.ports.items()]
        files = ["--config", self.settings_file, "--data-dir", self.data_dir]
        mode = [] if background else ["--nodaemon"]
        return [self._twistd, *mode, *self.twistd_flags, "mafia", *files, *listeners, *self._flags]

    def start(self, *, background=False, **popen):
        output, command = self.directory / "output", self.command(background=background)
        output.write_text("")
        self._starts += 1  # or a restart would draw the same seat keys again
        self.process = launch(command, self.directory, output, output, self._starts, **popen)
        if background:
            assert self.process.wait(PATIENCE) == 0, self.output
            self.pid = int((self.directory / "twistd.pid").read_text())
        else:
            self.pid = self.process.pid
            eventually(self._is_up, lambda: self.output)
        for name, port in re.findall(r"^Listening for (\w+) on \S+:(\d+)$", self.output, re.M):
            self.ports[name] = int(port)
        return self

    def check(self, *flags, **options):
        """A second `twistd mafia` beside it, with the same settings."""
        command = [*self.command(), *(flags or ["--check"])]
        return finish(command, self.directory, PATIENCE, **options)

    def _is_up(self):
        assert self.process.poll() is None, self.output
        return "reactor class" in self.output

    @property
    def output(self):
        """All that it has printed and logged since it was last started."""
        files = [self.directory / "output", self.directory / "twistd.log"]
        return "".join(file.read_text("utf-8", "replace") for file in files if file.exists())

    @property
    def certificate(self):
        return self.data_dir / "certificate.pem"

    def url(self, scheme="http"):
        return f"{scheme}://{LOOPBACK}:{self.ports[scheme]}/"

    def reload(self, settings=None):
        """SIGHUP. Returns what was logged about it."""
        if settings is not None:
            self.configure(settings)
        before = len(self.output)
        os.kill(self.pid, signal.SIGHUP)
        eventually(lambda: "reloaded" in self.output[before:].lower(), lambda: self.output)
        return self.output[before:]

    def stop(self, how=signal.SIGTERM):
        pid, self.pid = self.pid, None
        os.kill(pid, how)
        self.process.wait(PATIENCE)
        if pid != self.process.pid:
            eventually(lambda: not _is_running(pid), "the daemon's exit")
            if how == signal.SIGKILL:  # twistd takes a zombie, as in a container, for a server
                (self.directory / "twistd.pid").unlink()

    def kill(self):
        self.stop(signal.SIGKILL)

    def close(self):
        if self.pid and _is_running(self.pid):
            self.kill()
        for client in self._clients:
            client.close()

    def open(self, listener="tls", *, trust=None):
        """A connection that has said nothing yet. TLS is verified against `trust`."""
        link = socket.create_connection((LOOPBACK, self.ports[listener]), PATIENCE)
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if listener in ("tls", "https"):
            link = secure(link, trust or self.certificate)
        return self.adopt(Client(link))

    def adopt(self, client):
        """Close it when the server is closed."""
        self._clients.append(client)
        return client

    def connect(self, nick, listener="tls", *, password=None, trust=None):
        return self.open(listener, trust=trust).register(nick, password)


def _is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True).stdout
    return state.strip()[:1] not in (b"", b"Z")


def secure(link, trust):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.load_verify_locations(trust)
    link = context.wrap_socket(link, server_hostname="localhost")
    verify_certificate_hostname(x509.load_der_x509_certificate(link.getpeercert(True)), "localhost")
    return link


class Client:
    """Blocking. `transcript` and `events` keep everything that has been read."""

    def __init__(self, link):
        self.link = link
        self.nick = None
        self.transcript = []
        self.events = []
        self._file = link.makefile("rb")
        self._events_taken = 0

    @property
    def key(self):
        return next(event["key"] for event in reversed(self.events) if event["type"] == "role")

    def register(self, nick, password=None):
        self.nick = nick
        if password:
            self.send(f"PASS :{password}")
        self.send("CAP REQ message-tags", f"NICK {nick}", "USER u 0 * :u", "CAP END")
        self.expect(" 001 ")
        self.sync()
        return self

    def send(self, *lines):
        self.link.sendall("".join(f"{line}\r\n" for line in lines).encode())

    def command(self, text):
        """Returns once the server has dealt with it."""
        self.send(f"PRIVMSG Moderator :{text}")
        self.sync()

    def sync(self):
        self.send("PING :sync")
        self.expect(r"^\S+ PONG .*sync$")

    def read(self):
        """The next line, or None once the server has closed the connection."""
        try:
            line = self._file.readline().decode()
        except ConnectionError:
            return None
        except TimeoutError:
            pytest.fail(f"{self.nick} heard nothing after:\n" + "\n".join(self.transcript[-20:]))
        if not line:
            return None
        line = line.rstrip("\r\n")
        self.transcript.append(line)
        if line.startswith("@") and (tag := irctokens.tokenise(line).tags.get(EVENT_TAG)):
            self.events.append(json.loads(tag))
        return line

    def read_to_end(self):
        return list(iter(self.read, None))

    def expect(self, pattern):
        """Read up to the next line that matches."""
        while not re.search(pattern, line := self._read_or_fail(pattern)):
            pass
        return line

    def event(self, *types, **fields):
        """The next event of one of those types with those fields. Earlier ones are passed over."""
        while True:
            while self._events_taken == len(self.events):
                self._read_or_fail((types, fields))
            event = self.events[self._events_taken]
            self._events_taken += 1
            if event["type"] in types and fields.items() <= event.items():
                return event

    def ask(self, text, answer):
        """A command's answer, of the type `answer`. It does not move `event` along."""
        before = len(self.events)
        self.command(text)
        answers = [event for event in self.events[before:] if event["type"] == answer]
        assert answers, self.transcript[-5:]
        return answers[-1]

    def close(self):
        self._file.close()
        self.link.close()

    def _read_or_fail(self, wanted):
        line = self.read()
        assert line is not None, f"closed before {wanted}:\n" + "\n".join(self.transcript[-20:])
        return line
