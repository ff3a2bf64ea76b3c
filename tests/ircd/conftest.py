import pytest

from tests.ircd.harness import Irc
from tests.ircd.moderator import Scripted


@pytest.fixture
def irc():
    return Irc()


@pytest.fixture
def moderator(irc):
    return Scripted(irc.server)
