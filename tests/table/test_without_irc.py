"""A table needs players and an outlet, and nothing of IRC."""

import subprocess
import sys
from collections import defaultdict

from twisted.internet.defer import execute
from twisted.internet.task import Clock

from mafia_irc.game.moves import Leave
from mafia_irc.limits.health import Health
from mafia_irc.people.player import Player
from mafia_irc.people.presence import Presence
from mafia_irc.people.sessions import Sessions
from mafia_irc.store.database import Database
from mafia_irc.store.journal import Journal
from mafia_irc.store.logs import Selection
from mafia_irc.store.players import PlayerRows
from mafia_irc.store.syncing import Syncer
from mafia_irc.table.hall import Hall
from mafia_irc.table.room import RoomSettings
from tests.bot.harness import FIVE, StackedDeck


class Paper:
    """An outlet that notes what each reader is delivered, and does nothing else."""

    is_open = True

    def __init__(self, name):
        self.name, self.modes, self.delivered = name, {}, defaultdict(list)

    def deliver(self, _log, entry, readers):
        for reader in readers:
            self.delivered[reader.nick].append(entry.number)

    def __getattr__(self, _name):
        return lambda *_given, **_options: None


class Visit(Paper):
    def __init__(self, person):
        self.person = person


def open_hall(folder):
    clock, database, deck = Clock(), Database(folder / "mafia.sqlite3"), StackedDeck(0)
    deck.roles = list(FIVE.values())
    return Hall(
        RoomSettings(),
        Paper,
        journal=Journal(database),
        syncer=Syncer(database, clock, execute),
        presence=Presence(clock),
        sessions=Sessions(PlayerRows(database), clock, ""),
        health=Health(),
        clock=clock,
        rng=deck,
    )


def test_what_was_delivered_live_is_what_is_read_after_a_restart(tmp_path):
    hall, people = open_hall(tmp_path), [Player("en", nick) for nick in FIVE]
    table = hall.lay_table("#den")
    for person in people:
        hall.move(Visit(person), table)
        table.seating.seat_of(person).is_ready = True
    table.stage.update()
    table.match.play(Leave((4,)))
    table.match.hear(people[1], "#den", "hello")
    table.match.hear(people[4], "#dead", "alone here")
    hall.journal.database.flush()

    hall, delivered = open_hall(tmp_path), table.room.outlet.delivered
    hall.restore()
    for person in people:
        log, spans, *_ = hall.last_reading(person)
        entries, _more = log.read(spans, Selection(before=table.match.log.last + 1))
        assert [entry.number for entry in entries] == delivered[person.nick]
        talk = [entry.news.text.render("en") for entry in entries if entry.speaker]
        assert talk == ["hello", "alone here"][: 1 + (person.nick == "ed")]


def test_it_imports_nothing_of_irc():
    script = "import sys, mafia_irc.table.hall; sys.exit('mafia_irc.ircd' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
