"""A player with the page's capability, who keeps their view as the page does."""

import json

from mafia_irc.bot.names import PAGE
from mafia_irc.bot.view.screens import EARLIER_PIECE
from tests.bot.harness import Heard
from tests.ircd.resuming import dial

CAPABILITIES = f"message-tags mafia-irc/resume {PAGE}"


def within(block):
    """It and everything inside it."""
    yield block
    if isinstance(block, dict | list):
        for inner in block.values() if isinstance(block, dict) else block:
            yield from within(inner)


def controls(block, kind):
    return [each for each in within(block) if isinstance(each, dict) and each.get("is") == kind]


def words(block):
    """What a reader sees of some words or an element."""
    if isinstance(block, list):
        return "".join(map(words, block[1:]))
    return block if isinstance(block, str) else words(block.get("label", ""))


def labels(block):
    return [words(button) for button in controls(block, "button")]


class Page:
    def __init__(self, club, nick, room="#lobby", **options):
        self.club, self.nick, self.room = club, nick, room
        self.guest = club.guest(nick, room, capabilities=CAPABILITIES, **options)
        self.do = self.guest.do
        self._view, self._answer, self._pieces = {}, [], ""
        self._read, self._client = 0, None

    @property
    def view(self):
        self.club.advance(0)
        client = self.guest.client
        start = self._read if client is self._client else 0
        self._read, self._client = len(client.received), client
        for line in Heard(client.received[start:].decode().split("\r\n")[:-1]).parsed:
            tags = line.tags or {}
            self._pieces += tags.get(EARLIER_PIECE, "")
            if PAGE in tags:
                parts, self._pieces = json.loads(self._pieces + tags[PAGE]), ""
                self._answer += parts.pop("answer", [])
                merged = parts if "afresh" in parts else self._view | parts
                self._view = {name: part for name, part in merged.items() if part is not None}
        return self._view

    def __getitem__(self, part):
        return self.view[part]

    def answer(self, command):
        assert self.view
        self._answer.clear()
        assert self.do(f"!{command}", "Moderator").errors == []
        self.club.advance(1)
        assert self.view
        return list(self._answer)

    def run(self, *commands):
        for command in commands:
            assert self.do(f"!{command}", "Moderator").errors == [], command

    def tap(self, label, part="moves"):
        (button,) = (b for b in controls(self[part], "button") if words(b).startswith(label))
        self.run(*button["run"])

    def tags(self, nick):
        """On that player's seat, secrets included."""
        (seat,) = (n for n, seat in enumerate(self["seats"]) if seat["nick"] == nick)
        known = self.view.get("known", {}).get(str(seat), [])
        return [words(tag) for tag in (*self["seats"][seat]["tags"], *known)]

    @property
    def card(self):
        return " ".join(map(words, self["card"]["sheet"]["body"]))

    def reload(self):
        key = self.guest.last("session")["key"]
        self.guest.drop()
        self.guest.use(dial(self.club.irc, f"RESUME {key}", capabilities=CAPABILITIES))

    def pick(self, label, *nicks):
        """Taps those seats, for the vote or power of that name."""
        (pick,) = (pick for pick in self["picks"] if pick["label"] == label)
        seats = [[seat["nick"] for seat in self["seats"]].index(nick) for nick in nicks]
        assert set(seats) <= set(pick.get("among", ()))
        assert len(seats) == pick.get("takes", 0)
        self.run(" ".join([pick["run"], *(str(seat + 1) for seat in seats)]))

    def notes(self, kind):
        return [words(note["line"]) for name, note in self.view.items() if name.startswith(kind)]

    def report_form(self, role):
        (form,) = (f for f in controls(self["sheet/claim"], "form") if f["run"] == f"claim {role}")
        return form
