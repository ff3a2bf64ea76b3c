import pytest

from mafia_irc.ircd import passwords
from tests.bot.harness import Club


@pytest.fixture(autouse=True)
def quick_hashing(monkeypatch):
    monkeypatch.setattr(passwords, "COST", 2)


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path)
