import pytest

from mafia_irc.people.passwords import hash_password
from tests.bot.harness import Club

OPERATORS_ADDRESS = "198.51.100.9"


class Site(Club):
    """A club with an operator, who is in no room."""

    def __init__(self, folder, **options):
        super().__init__(folder, server={"operators": {"root": hash_password("sesame")}}, **options)
        self.folder, self.options = folder, options
        self.op = self.operator("op")
        self.op.send("PART #lobby")
        self.op.room = "Moderator"

    def operator(self, nick, room="#lobby", address=OPERATORS_ADDRESS):
        guest = self.guest(nick, room, address=address)
        self.irc.server.find(nick).budget.interval = 0
        assert "381" in guest.ask("OPER root sesame").codes
        return guest

    def restarted(self, later=0):
        """As after `kill -9`."""
        at = self.options.get("at", 0) + self.clock.seconds() + later
        return Site(self.folder, **{**self.options, "at": at})

    def stored_bytes(self):
        return b"".join(path.read_bytes() for path in self.folder.glob("mafia.sqlite3*")).lower()


@pytest.fixture
def open_site(tmp_path):
    return lambda **options: Site(tmp_path, **options)


@pytest.fixture
def site(open_site):
    return open_site()
