"""The benchmarks still run. What they measure is not judged here."""

import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="they read /proc")


@pytest.mark.parametrize(
    ("arguments", "last_figure"),
    [
        ("chat --clients 8 --links tls --servers mafia-irc --seconds 0.1 --runs 1", "| 8 | tls |"),
        ("games --parts logins night --tables 10 --runs 1", "| A night at 16 seats"),
        ("league --games 1 --trick Traitor", "| Hounds a partner"),
    ],
)
def test_a_small_run_reports(arguments, last_figure):
    command = [sys.executable, "-m", "bench", *arguments.split()]
    assert last_figure in subprocess.check_output(command, cwd=Path(__file__).parents[1], text=True)
