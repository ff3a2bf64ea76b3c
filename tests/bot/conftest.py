import pytest
from argon2 import PasswordHasher

from mafia_irc.people import passwords
from tests.bot.harness import Club


@pytest.fixture(autouse=True)
def quick_hashing(monkeypatch):
    monkeypatch.setattr(passwords, "HASHER", PasswordHasher(1, memory_cost=8, parallelism=1))


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path)
