import pytest

from tests.bot.harness import Club


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path)
