"""The real server, moderator and journal in memory, with a deal that tests choose.

club = Club(tmp_path)
ann, bo, cy, di, ed = club.start(ann=MAFIA, bo=DOCTOR, cy=CITIZEN, di=CITIZEN, ed=CITIZEN)
club.until("night")
assert ann.do("!kill cy").events("acted") == [{"actor": "ann", "target": "cy"}]
"""

import json
from random import Random

from twisted.logger import LogLevel, formatEvent, globalLogPublisher

from mafia_irc.bot.continuation import EVENT_TAG
from mafia_irc.bot.moderator import Moderator
from mafia_irc.game.rule_sets import BUILT_IN
from mafia_irc.game.terms import Role
from mafia_irc.table.room import RoomSettings
from tests.calls.standins import Internet
from tests.ircd import harness as ircd

CITIZEN, MAFIA, DOCTOR, POLICE = Role
FIVE = {"ann": MAFIA, "bo": DOCTOR, "cy": CITIZEN, "di": CITIZEN, "ed": CITIZEN}
SEVEN = {**FIVE, "flo": POLICE, "gus": MAFIA}
PAGE = "https://mafia.test/"
EPOCH = 1_800_000_000  # the database's time, when the clock reads 0


@globalLogPublisher.addObserver
def _note_fault(event):
    if event["log_level"] is LogLevel.critical and event["log_namespace"].startswith("mafia_irc"):
        ircd.faults.append(f"{formatEvent(event)}: {event['log_failure'].getTraceback()}")


class StackedDeck(Random):
    """Deals `roles` next if they are set. Shuffling draws nothing, so other draws stay in step."""

    roles = None

    def shuffle(self, deck):
        if self.roles:
            assert sorted(deck) == sorted(self.roles)
            deck[:], self.roles = self.roles, None
        else:
            super().shuffle(deck)


class Heard(ircd.Lines):
    @property
    def tagged(self):
        tags = (line.tags or {} for line in self.parsed)
        return [json.loads(tag[EVENT_TAG]) for tag in tags if EVENT_TAG in tag]

    @property
    def types(self):
        return [event["type"] for event in self.tagged]

    def events(self, kind):
        """Their fields, without `type`."""
        likely = Heard(line for line in self if f'"{kind}"' in line)  # parsing is slow
        return [event for event in likely.tagged if event.pop("type") == kind]

    @property
    def errors(self):
        return [event["code"] for event in self.events("error")]

    @property
    def prose(self):
        return "\n".join(text for _target, text in self.params("PRIVMSG"))


class Guest:
    def __init__(self, client, nick, room):
        self.nick, self.room = nick, room
        self.use(client)

    def use(self, client):
        """From now on, this connection."""
        self.client, self.send, self.drop = client, client.send, client.drop

    def read(self):
        return Heard(self.client.read())

    def ask(self, *lines):
        return Heard(self.client.ask(*lines))

    def do(self, text, where=None):
        """Type it in the room, or `where`; what that causes."""
        return self.ask(f"PRIVMSG {where or self.room} :{text}")

    @property
    def everything(self):
        return Heard(self.client.received.decode().split("\r\n")[:-1])

    def last(self, kind):
        for line in reversed(self.everything):
            if f'"type":"{kind}"' in line and (events := Heard([line]).events(kind)):
                return events[0]
        raise LookupError(f"{self.nick} was sent no {kind} event")

    @property
    def key(self):
        return self.last("role")["key"]

    @property
    def status(self):
        (status,) = self.do("!status", "Moderator").events("status")
        return status

    @property
    def channels(self):
        (row,) = self.ask(f"WHOIS {self.nick}").params("311")
        return {channel.name for channel in self.client.irc.server.find(row[1]).channels.values()}


class Club:
    """`rule_set` becomes the default rules; `at` is the time; the rest are `RoomSettings`."""

    def __init__(self, folder, *, rule_set=None, seed=0, server=None, at=0, **settings):
        if rule_set:
            settings.update(rules=rule_set.name, rule_sets={**BUILT_IN, rule_set.name: rule_set})
        self.irc = ircd.Irc(path=folder / "mafia.sqlite3", date_offset=EPOCH + at, **(server or {}))
        self.clock, self.advance, self.database = (
            self.irc.clock,
            self.irc.advance,
            self.irc.database,
        )
        self.rng = StackedDeck(seed)
        self.settings = RoomSettings(**settings)
        self.internet = Internet(self.clock)
        self.moderator = Moderator(
            self.irc.server, self.settings, self.rng, agent=self.internet, page_url=lambda: PAGE
        )
        self.irc.server.moderator, self.hall = self.moderator, self.moderator.hall
        self.journal = self.hall.journal
        self.hall.restore()
        self.irc.settle()

    def guest(self, nick, room="#lobby", capabilities="message-tags", **options):
        channels = [] if room == "#lobby" else [room]
        client = self.irc.client(nick, *channels, capabilities=capabilities, **options)
        return Guest(client, nick, room)

    def guests(self, *nicks, room="#lobby"):
        return [self.guest(nick, room) for nick in nicks]

    def plain(self, nick):
        return self.irc.plain(nick)

    def start(self, room="#lobby", **roles):
        """Seat these people and start their game."""
        players = self.guests(*roles, room=room)
        self.begin(players, roles.values())
        return players

    def begin(self, players, roles):
        self.rng.roles = list(roles)
        for player in players:
            player.do("!ready")

    def stored_bytes(self):
        return b"".join(path.read_bytes() for path in self.database.path.parent.glob("*.sqlite3*"))

    def restarted(self, after=0, **settings):
        """Another server on the same database, with no goodbye from this one."""
        at = self.database.clock() - EPOCH + after
        return Club(self.database.path.parent, **{"seed": 1, "at": at, **settings})

    def match(self, room="#lobby"):
        return self.hall.tables[room].match

    def until(self, phase, room="#lobby"):
        """Let phases run out until the next one of that name begins."""
        match = self.match(room)
        while not match.state.winner:
            assert not match.paused
            self.advance(match.seconds_left + 0.001)
            if match.state.phase == phase:
                return
        assert phase == "end"

    def execute(self, victim, voters):
        """Play this day out, by the `revote` rule, with everyone against the victim."""
        for phase in ("vote", "final_vote"):
            self.until(phase, victim.room)
            for voter in voters:
                voter.do(f"!vote {victim.nick}")

    def rejoin(self, player, nick="guest"):
        """The same player on a new connection."""
        back = self.guest(nick)
        back.room = player.room
        back.do(f"!rejoin {player.key}", "Moderator")
        back.nick = player.nick
        return back
