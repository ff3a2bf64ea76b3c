"""Transcripts: what people did, and after each step the events that a release sent them.

    enter #den ann bo        they connect and enter that room (`from ADDRESS` may follow)
    browse #den ann bo       the same, with a session and `legal`, as the page does
    resume ann bo            they come back with their sessions' keys
    rejoin ann bo            they come back under other names, and give their seat keys
    login ann PASSWORD       the same, by logging in
    deal mafia doctor ...    the next game's roles, in seat order
    ann bo: !vote {cy}       each says this in their room
    ann> PART #den           a line of the protocol
    wait 30, drop ann, restart, ban NETWORK REASON, lock, unlock, break, mend
        ann bo < {"type": ...}

{cy} is cy's seat key, {cy_room} the private room that cy opened, {cy_turn} the last turn that cy
was told of, and {cy_password} what an operator reset cy's password to. These, computers' names
and guests' numbers are random, so events have them masked. A lot always falls on the last of the
tied.

Each release has a folder. Its database is what `history.txt` left, and `reopened.txt` goes on from
there. `record.py` records them.
"""

import json
import re
import shutil
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import apsw

from mafia_irc import config
from mafia_irc.store.conduct.bans import Bans
from tests.bot.harness import Club, Guest
from tests.ircd.harness import LOCAL
from tests.ircd.resuming import RESUMES, dial

HERE = Path(__file__).parent
BROWSER = f"message-tags mafia-irc/legal {RESUMES}"
OFFERS = {"legal": ("commands", "picks", "final"), "rules": ("sets",)}
"""The fields that list what is on offer, which may grow."""


class Step(NamedTuple):
    action: str
    told: list[str]
    """The lines under it."""

    @property
    def events(self):
        """By nick."""
        events = defaultdict(list)
        for line in self.told:
            nicks, event = line.split(" < ", 1)
            for nick in nicks.split():
                events[nick].append(json.loads(event))
        return events


def read(name):
    """A comment is a step that does nothing."""
    steps = []
    for line in (HERE / name).read_text(encoding="utf-8").splitlines():
        if line.startswith(" "):
            steps[-1].told.append(line)
        else:
            steps.append(Step(line, []))
    return steps


def events_in(*names):
    steps = (step for name in names for step in read(name))
    return [json.loads(line.split(" < ", 1)[1]) for step in steps for line in step.told]


def settings_of(release):
    return config.load(HERE / release / "settings.toml", {}, HERE / release)


def keeps(old, new):
    """Whether `new` has each field and value of `old`. Only what has fixed fields may gain one."""
    if isinstance(old, list):
        return isinstance(new, list) and len(old) == len(new) and all(map(keeps, old, new))
    if isinstance(old, dict):
        if not isinstance(new, dict):
            return False
        has_fields = bool(old.keys() & {"type", "nick", "actor", "power", "code", "game", "day"})
        offers = OFFERS.get(old.get("type"), ())
        return (old.keys() <= new.keys() if has_fields else old.keys() == new.keys()) and all(
            (_still_offers if key in offers else keeps)(value, new[key])
            for key, value in old.items()
        )
    return old == new and isinstance(old, bool) == isinstance(new, bool)


def _still_offers(old, new):
    if isinstance(old, dict):
        return all(key in new and keeps(value, new[key]) for key, value in old.items())
    return set(old) <= set(new)


def first_missing(old_events, new_events):
    remaining = iter(new_events)
    return next((old for old in old_events if not any(keeps(old, new) for new in remaining)), None)


def follow(name, folder):
    """Fails unless each step still causes its events."""
    performance, broken = Performance.of(name, folder), {}
    for number, step in enumerate(read(name), 1):
        heard = performance.do(step.action)
        for nick, events in step.events.items():
            if missing := first_missing(events, heard[nick]):
                broken.setdefault(number, f"{step.action}: {nick} lacks {missing} in {heard[nick]}")
    assert not broken, (
        f"step {min(broken)}, {broken[min(broken)]}\nIf CHANGELOG.md lists this break:"
        f" python -m tests.release.record {name} {' '.join(map(str, broken))}"
    )


class Performance:
    """Carries out steps on a server with that release's settings, and its database in `folder`."""

    def __init__(self, release, folder, keys=(), at=0):
        self.settings, self.folder, self.at = settings_of(release), folder, at
        self.keys = dict(keys)
        self._restart()

    @classmethod
    def of(cls, name, folder):
        """Ready for that transcript's first step."""
        release, script = name.split("/")
        if script != "reopened.txt":
            return cls(release, folder)
        shutil.copy(HERE / release / "mafia.sqlite3", folder)
        keys = json.loads((HERE / release / "keys.json").read_bytes())
        waits = (step.action for step in read(f"{release}/history.txt"))
        at = sum(float(wait.split()[1]) for wait in waits if wait.startswith("wait "))
        return cls(release, folder, keys, at)

    def do(self, step):
        """The events that it causes, by nick."""
        if typed := re.fullmatch(r"([\w ]+)([:>]) (.*)", step):
            nicks, how, text = typed.groups()
            for guest in map(self.guests.get, nicks.split()):
                line = text if how == ">" else f"PRIVMSG {guest.room} :{text}"
                guest.send(line.format_map(self.keys))
        elif step and not step.startswith("#"):
            verb, *words = step.format_map(self.keys).split()
            getattr(self, f"_{verb}")(*words)
        return {
            nick: [self._masked(nick, event) for event in guest.read().tagged]
            for nick, guest in self.guests.items()
        }

    def _masked(self, nick, event):
        match event["type"]:
            case "role":
                assert re.fullmatch("[0-9A-Z]{11}", event["key"])
                self.keys[nick], event["key"] = event["key"], "KEY"
            case "session":
                self.keys[f"{nick}_session"], event["key"] = event["key"], "KEY"
            case "reset":
                self.keys[f"{event['nick']}_password"], event["password"] = event["password"], "KEY"
            case "legal":
                self.keys[f"{nick}_turn"], event["turn"] = event["turn"], "TURN"
                event["speak"] = {
                    self._masked_room(channel): refusal and {"code": refusal["code"]}
                    for channel, refusal in event["speak"].items()
                }
            case "room":
                for seat in event["seats"]:
                    seat["nick"] = re.sub(r".+(?=\[bot\]$)", "NAME", seat["nick"])
                if event["private"] and event["room"] not in self.keys.values():
                    self.keys[f"{nick}_room"] = event["room"]
                if event["private"] or f"{nick}_session" in self.keys:
                    self.guests[nick].room = event["room"]
        if "room" in event:
            event["room"] = self._masked_room(event["room"])
        return json.loads(re.sub(r'"Guest\d+"', '"GuestN"', json.dumps(event)))

    def _masked_room(self, room):
        return next((f"{{{key}}}" for key, value in self.keys.items() if value == room), room)

    def _restart(self):
        self.guests = {}
        self.club = Club(
            self.folder,
            server={"operators": self.settings.server.operators},
            rule_sets=self.settings.rooms.rule_sets,
            seed=len(self.keys),
            at=self.at,
        )
        draw = self.club.rng.choice
        self.club.rng.choice = lambda among: among[-1] if type(among[0]) is int else draw(among)

    def _enter(self, room, *nicks, capabilities="message-tags"):
        address = LOCAL
        if "from" in nicks:
            *nicks, _from, address = nicks
        for nick in nicks:
            self.guests[nick] = self.club.guest(nick, room, capabilities, address=address)

    def _browse(self, room, *nicks):
        self._enter(room, *nicks, capabilities=BROWSER)

    def _resume(self, *nicks):
        for nick in nicks:
            line = f"RESUME {self.keys[f'{nick}_session']}"
            self.guests[nick] = Guest(dial(self.club.irc, line, capabilities=BROWSER), nick, None)

    def _rejoin(self, *nicks):
        for nick in nicks:
            self._return(nick, f"!rejoin {self.keys[nick]}")

    def _login(self, nick, *password):
        self._return(nick, f"!login {nick} {' '.join(password)}")

    def _return(self, nick, command):
        self.guests[nick] = guest = self.club.guest("stranger")
        guest.send(f"PRIVMSG #lobby :{command}")
        guest.room = guest.last("status")["room"]

    def _deal(self, *roles):
        self.club.rng.roles = list(roles)

    def _wait(self, seconds):
        self.at += float(seconds)
        self.club.advance(float(seconds))

    def _drop(self, *nicks):
        for nick in nicks:
            self.guests.pop(nick).drop()

    def _ban(self, network, reason):
        Bans(self.club.database).add(network, reason)

    def _lock(self):
        self._other_program = apsw.Connection(str(self.club.database.path))
        self._other_program.execute("BEGIN IMMEDIATE")

    def _unlock(self):
        self._other_program.close()

    def _break(self):
        self.club.irc.expects_faults = True
        self.club.database.read = lambda *query: 1 / 0

    def _mend(self):
        self.club.irc.expects_faults = False
        del self.club.database.read
