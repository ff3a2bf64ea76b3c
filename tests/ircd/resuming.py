"""A client that enables `mafia-irc/resume`, across all of its connections."""

import json
from base64 import b64encode

from mafia_irc.ircd.model import EVENT_TAG
from tests.ircd.harness import LOCAL

RESUMES = "mafia-irc/resume echo-message server-time"


def events(lines, kind):
    tagged = (json.loads(tags[EVENT_TAG]) for tags in _tags(lines) if EVENT_TAG in tags)
    return [event for event in tagged if event["type"] == kind]


def numbers(lines):
    return [int(tags["mafia-irc/n"]) for tags in _tags(lines) if "mafia-irc/n" in tags]


def _tags(lines):
    return (line.tags or {} for line in lines.parsed)


def dial(irc, *lines, address=LOCAL, capabilities=RESUMES):
    """A connection that has said these while negotiating."""
    client = irc.connect(address)
    client.send(f"CAP REQ :{capabilities}", *lines, "CAP END")
    return client


def sasl(name, password):
    payload = b64encode(f"\0{name}\0{password}".encode()).decode()
    return "AUTHENTICATE PLAIN", f"AUTHENTICATE {payload}"


class Device:
    def __init__(self, irc, nick, *lines, address=LOCAL):
        self.irc, self.address = irc, address
        self.client = dial(irc, *lines, f"NICK {nick}", "USER u 0 * :u", address=address)
        self.key = self.last = None
        self.welcome = self.read()

    def read(self):
        lines = self.client.read()
        self.last = [self.last, *numbers(lines)][-1]
        for session in events(lines, "session"):
            self.key = session["key"]
        return lines

    def ask(self, *lines):
        self.read()
        self.client.send(*lines)
        return self.read()

    def drop(self):
        self.client.drop()

    def resume(self, *lines, irc=None, counts=True):
        """What it has not read of the last connection is lost."""
        self.irc = irc or self.irc
        last = self.last if counts else ""
        self.client = dial(self.irc, *lines, f"RESUME {self.key} {last}", address=self.address)
        return self.read()
