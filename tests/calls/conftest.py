import pytest

from tests.bot.conftest import quick_hashing  # noqa: F401
from tests.bot.harness import Club
from tests.calls.standins import ORIGIN


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path, server={"notify_origins": (ORIGIN,)})
