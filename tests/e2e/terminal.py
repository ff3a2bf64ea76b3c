"""Real client programs, each in a terminal of its own."""

import os
import pty
import re
import shlex
import subprocess
import termios
import threading
from contextlib import suppress

from tests.e2e.harness import PATIENCE, eventually, need


def offered(server, heading):
    """The line that the invitation prints under that heading."""
    return re.search(rf"^{re.escape(heading)}.*:\n +(.+)$", server.output, re.M)[1]


class Terminal:
    def __init__(self, command_line, home, **environment):
        program, *arguments = shlex.split(command_line)
        program = need(program)
        home.mkdir(exist_ok=True)
        self._output = b""
        self._keyboard, screen = pty.openpty()
        termios.tcsetwinsize(screen, (50, 200))
        self._process = subprocess.Popen(
            [program, *arguments],
            env={"HOME": home, "USER": "guest", "TERM": "vt100", "LANG": "C.UTF-8", **environment},
            stdin=screen,
            stdout=screen,
            stderr=screen,
            start_new_session=True,
        )
        os.close(screen)
        self._reader = threading.Thread(target=self._read)
        self._reader.start()

    def _read(self):
        with suppress(OSError):  # how Linux says that the program has gone
            while data := os.read(self._keyboard, 65536):
                self._output += data

    @property
    def text(self):
        return self._output.decode(errors="replace")

    def type(self, line):
        os.write(self._keyboard, f"{line}\r".encode())

    command = type

    def see(self, pattern, after=0):
        return eventually(lambda: re.search(pattern, self.text[after:]), lambda: self.text[-2000:])

    def wait(self):
        return self._process.wait(PATIENCE)

    def close(self):
        self._process.kill()
        self._process.wait()
        self._reader.join()
        os.close(self._keyboard)


class Irssi(Terminal):
    """What it shows is read from its log, where no cursor moves."""

    def __init__(self, nick, home, **environment):
        self._log = home / "log"
        self._log_is_open = False
        config = home.with_suffix(".conf")
        config.write_text(
            # Or it would pace its lines, and take those typed at once for a paste.
            'settings = { "irc/core" = { cmd_queue_speed = "0"; };'
            ' "fe-text" = { paste_detect_time = "0"; }; };'
        )
        super().__init__(
            f"irssi --config {shlex.quote(str(config))} -n {nick}", home, **environment
        )
        self.see(r"\(status\)")
        self.type(f"/log open {self._log} ALL")
        eventually(self._log.exists, "irssi's log")
        self._log_is_open = True

    @property
    def text(self):
        return self._log.read_text("utf-8", "replace") if self._log_is_open else super().text

    def command(self, text):
        self.type(f"/msg #lobby {text}")
