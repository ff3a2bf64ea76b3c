"""A slow room whose players have accounts, come and go, and outlast the server."""

from dataclasses import replace

from mafia_irc.game.rule_sets import CLASSIC, FORUM
from tests.bot.harness import EPOCH, SEVEN, Club, Guest
from tests.ircd.harness import LOCAL
from tests.ircd.resuming import dial, sasl

HOUR = 3600
ROOM = "#forum"
PASSWORD = "open sesame"
SLOW = replace(FORUM, name="slow", roles=CLASSIC.roles, idle=1000 * HOUR)


class Forum:
    """The server's default is `classic`, and `rules` is one of its sets."""

    def __init__(self, folder, rules=SLOW, **options):
        self.folder, self.rules, self.options = folder, rules, options
        self.club = self._open(0)

    def _open(self, at):
        sets = {"classic": CLASSIC, self.rules.name: self.rules}
        return Club(self.folder, at=at, rule_sets=sets, **self.options)

    @property
    def now(self):
        return self.club.database.clock()

    @property
    def match(self):
        return self.club.match(ROOM)

    def wait(self, hours):
        self.club.advance(hours * HOUR)

    def restart(self, after_hours=0, *, crashes=False):
        club = self.club
        if not crashes:
            club.moderator.stop()
            club.irc.server.shut_down()
        at = self.now - EPOCH + after_hours * HOUR
        club.database.close()
        self.club = self._open(at)

    def member(self, nick, room=ROOM, **options):
        guest = self.club.guest(nick, room, **options)
        guest.do(f"!register {PASSWORD}", "Moderator")
        return guest

    def log_in(self, nick, room=ROOM, address=LOCAL, capabilities="message-tags"):
        lines = *sasl(nick, PASSWORD), f"NICK {nick}", "USER u 0 * :u"
        client = dial(self.club.irc, *lines, address=address, capabilities=f"sasl {capabilities}")
        client.send(f"JOIN {room}")
        return Guest(client, nick, room)

    def gather(self, *nicks, room=ROOM, **options):
        players = [self.member(nick, room, **options) for nick in nicks]
        players[0].do(f"!rules {self.rules.name}")
        return players

    def start(self, roles=SEVEN, **options):
        players = self.gather(*roles, **options)
        self.club.begin(players, roles.values())
        return players


def quit_all(*players):
    for player in players:
        player.send("QUIT")
