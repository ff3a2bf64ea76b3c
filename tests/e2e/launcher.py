"""Runs `twistd`, forked from a process that has done its imports, which are most of a start.

With any of `subprocess`'s options, or another program, it is started afresh as a host starts it.
A fork's deals are seeded, so that a failure repeats. Set `DEALS` to anything for other deals.
"""

import multiprocessing
import os
import subprocess
import sys
from pathlib import Path
from random import Random
from tempfile import NamedTemporaryFile

TWISTD = Path(sys.executable).with_name("twistd")
DEALS = os.environ.get("DEALS", "")

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["pytest", "twisted.scripts.twistd", "mafia_irc.service"])


def launch(command, cwd, stdout, stderr, seed=0, **popen):
    """The output goes to the end of those files. The result works as a `Popen` does."""
    if command[0] == TWISTD and not popen:
        return _Fork(list(map(str, command)), cwd, stdout, stderr, f"{DEALS} {seed}")
    with Path(stdout).open("a") as out, Path(stderr).open("a") as err:
        return subprocess.Popen(
            command, cwd=cwd, stdin=subprocess.DEVNULL, stdout=out, stderr=err, **popen
        )


def finish(command, cwd, timeout, **popen):
    """As `subprocess.run`, with the output as text."""
    with NamedTemporaryFile("r") as out, NamedTemporaryFile("r") as err:
        process = launch(command, cwd, out.name, err.name, **popen)
        try:
            status = process.wait(timeout)
        finally:
            process.kill()
        return subprocess.CompletedProcess(command, status, out.read(), err.read())


class _Fork:
    def __init__(self, command, *rest):
        self._command = command
        self._process = _FORKS.Process(target=_be_twistd, args=(command, *rest))
        self._process.start()
        self.pid, self.kill = self._process.pid, self._process.kill

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self._command, timeout)
        return self.poll()


def _be_twistd(command, cwd, stdout, stderr, seed):
    from twisted.scripts.twistd import run

    from mafia_irc.bot import moderator

    moderator.SystemRandom = lambda: Random(seed)
    os.chdir(cwd)
    for descriptor, path in enumerate((stdout, stderr), 1):
        with Path(path).open("a") as file:
            os.dup2(file.fileno(), descriptor)
    sys.argv = command
    run()
