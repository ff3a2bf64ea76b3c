"""The moderator's one way of speaking: each reader's language, and the event's tag."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from mafia_irc.bot.text.catalogue import Text, _
from mafia_irc.ircd.interface import Channel, Network, Person

EVENT_TAG = "mafia-irc/event"

_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
_ONLY_YOU = _("(only you)")


class News(NamedTuple):
    """Words for people and, if programs need it too, the same as an event."""

    text: Text
    event: Mapping[str, object] | None = None


def news(text: Text, kind: str, /, **fields: object) -> News:
    return News(text, {"type": kind, **fields})


@dataclass(frozen=True)
class Voice:
    network: Network
    speaker: Person

    def say(self, readers: Iterable[Person], channel: Channel | None, what: News) -> None:
        by_language: dict[str, list[Person]] = {}
        for reader in readers:
            by_language.setdefault(reader.language, []).append(reader)
        tags = _tags(what)
        for language, group in by_language.items():
            self.network.send(self.speaker, group, channel, what.text.render(language), tags)

    def whisper(self, reader: Person, channel: Channel | None, what: News) -> None:
        """For one reader: marked, in that channel's window, or else as a private message."""
        text = what.text.render(reader.language)
        if channel is not None and reader in channel.members:
            mark = _ONLY_YOU.render(reader.language)
            text = "\n".join(f"{mark} {line}" for line in text.split("\n"))
        else:
            channel = None
        self.network.send(self.speaker, (reader,), channel, text, _tags(what))


def _tags(what: News) -> dict[str, str] | None:
    return None if what.event is None else {EVENT_TAG: _to_json(what.event)}


@dataclass
class Asker:
    """Someone who typed a command, and where: a channel, or None for a private message."""

    voice: Voice
    person: Person
    place: Channel | None
    answered: bool = False

    def answer(self, what: News | Text) -> None:
        self.answered = True
        self.voice.whisper(self.person, self.place, what if isinstance(what, News) else News(what))
