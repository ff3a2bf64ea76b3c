import pytest

from mafia_irc import limits
from tests.bot.slow.forum import HOUR, Forum


@pytest.fixture(autouse=True)
def _rare_sweeps(monkeypatch):
    """A look at every connection each five seconds would be most of a week's test."""
    monkeypatch.setattr(limits, "SWEEP_EVERY", 10_000 * HOUR)


@pytest.fixture
def forum(tmp_path):
    return Forum(tmp_path)
