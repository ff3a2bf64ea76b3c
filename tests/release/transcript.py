"""Transcripts: what people did, and after each step the events that the release sent them.

    enter #den ann bo        they connect and enter that room (`from ADDRESS` may follow)
    deal mafia doctor ...    the next game's roles, in seat order
    ann bo: !vote {cy}       each says this in their room; {cy} is cy's seat key
    ann> PART #den           a line of the protocol
    wait 30, drop ann, restart, lock, unlock, break, mend
        ann bo < {"type": ...}

A lot always falls on the last of the tied. Keys and computers' names are random, so they are
masked. To record, run `python -m tests.release.record` on the release itself.
"""

import json
import re
import sqlite3
from collections import defaultdict
from pathlib import Path

from mafia_irc import config
from mafia_irc.game.rules import Role
from tests.bot.harness import Club
from tests.ircd.harness import LOCAL

HERE = Path(__file__).parent
SETTINGS = config.load(HERE / "settings.toml", {}, HERE)


def read(name):
    """[(step, {nick: events})]. A comment is a step that does nothing."""
    steps = []
    for line in (HERE / name).read_text(encoding="utf-8").splitlines():
        if line.startswith(" "):
            nicks, event = line.split(" < ", 1)
            for nick in nicks.split():
                steps[-1][1][nick].append(json.loads(event))
        else:
            steps.append((line, defaultdict(list)))
    return steps


def keeps(old, new):
    """Whether `new` has each field and value of `old`. Only what has fixed fields may gain one."""
    if isinstance(old, list):
        return isinstance(new, list) and len(old) == len(new) and all(map(keeps, old, new))
    if isinstance(old, dict):
        has_fields = bool(old.keys() & {"type", "nick", "actor"})
        return (
            isinstance(new, dict)
            and (old.keys() <= new.keys() if has_fields else old.keys() == new.keys())
            and all(keeps(value, new[key]) for key, value in old.items())
        )
    return old == new and isinstance(old, bool) == isinstance(new, bool)


def first_missing(old_events, new_events):
    remaining = iter(new_events)
    return next((old for old in old_events if not any(keeps(old, new) for new in remaining)), None)


class Performance:
    """Carries out steps on a server whose database is in `folder`."""

    def __init__(self, folder, keys=()):
        self.folder = folder
        self.keys = dict(keys)
        self._restart()

    def do(self, step):
        """The events that it causes, by nick."""
        if typed := re.fullmatch(r"([\w ]+)([:>]) (.*)", step):
            nicks, how, text = typed.groups()
            for guest in map(self.guests.get, nicks.split()):
                line = text if how == ">" else f"PRIVMSG {guest.room} :{text}"
                guest.send(line.format_map(self.keys))
        elif step and not step.startswith("#"):
            verb, *words = step.split()
            getattr(self, f"_{verb}")(*words)
        return {
            nick: [self._masked(nick, event) for event in guest.read().tagged]
            for nick, guest in self.guests.items()
        }

    def _masked(self, nick, event):
        if event["type"] == "role":
            assert re.fullmatch("[0-9A-Z]{11}", event["key"])
            self.keys[nick], event["key"] = event["key"], "KEY"
        if event["type"] == "room":
            for seat in event["seats"]:
                seat["nick"] = re.sub(r".+(?=\[bot\]$)", "NAME", seat["nick"])
        return event

    def _restart(self):
        self.guests = {}
        self.club = Club(
            self.folder,
            server={"operators": SETTINGS.server.operators},
            rule_sets=SETTINGS.rooms.rule_sets,
            seed=len(self.keys),
        )
        draw = self.club.rng.choice
        self.club.rng.choice = lambda among: among[-1] if type(among[0]) is int else draw(among)

    def _enter(self, room, *nicks):
        address = LOCAL
        if "from" in nicks:
            *nicks, _from, address = nicks
        for nick in nicks:
            self.guests[nick] = self.club.guest(nick, room, address=address)

    def _deal(self, *roles):
        self.club.rng.roles = list(map(Role, roles))

    def _wait(self, seconds):
        self.club.advance(float(seconds))

    def _drop(self, *nicks):
        for nick in nicks:
            self.guests.pop(nick).drop()

    def _lock(self):
        self._other_program = sqlite3.connect(self.club.database.path)
        self._other_program.execute("BEGIN IMMEDIATE")

    def _unlock(self):
        self._other_program.close()

    def _break(self):
        self.club.irc.expects_faults = True
        self.club.database.transaction = lambda: 1 / 0

    def _mend(self):
        self.club.irc.expects_faults = False
        del self.club.database.transaction
