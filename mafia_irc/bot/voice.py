"""The moderator's one way of speaking: each reader's language, and the event's tag."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from mafia_irc.bot.continuation import as_tags
from mafia_irc.ircd.accounts.answers import Answer
from mafia_irc.ircd.interface import Channel, Network, Person
from mafia_irc.words.catalogue import Text, _
from mafia_irc.words.news import News

_READS_EVENTS = {"message-tags", "mafia-irc/resume", "mafia-irc/legal"}
_ONLY_YOU = _("(only you)")


def as_news(answer: Answer) -> News:
    return News(_(answer.english, **answer.values), answer.event)


def _by_language(readers: Iterable[Person]) -> dict[str, list[Person]]:
    groups: dict[str, list[Person]] = {}
    for reader in readers:
        groups.setdefault(reader.language, []).append(reader)
    return groups


@dataclass(frozen=True)
class Voice:
    network: Network
    speaker: Person
    has_told: Callable[[Sequence[Person], News], None] = lambda readers, what: None

    def say(self, readers: Iterable[Person], channel: Channel | None, what: News) -> None:
        for language, group in _by_language(readers).items():
            self._send(group, channel, what.text.render(language), what)

    def whisper(self, reader: Person, channel: Channel | None, what: News) -> None:
        """For one reader: marked, in that channel's window, or else as a private message."""
        if channel is not None and reader in channel.members:
            self.whisper_to_each((reader,), channel, what)
        else:
            self.say((reader,), None, what)

    def whisper_to_each(self, members: Iterable[Person], channel: Channel, what: News) -> None:
        for language, group in _by_language(members).items():
            mark, lines = _ONLY_YOU.render(language), what.text.render(language).split("\n")
            self._send(group, channel, "\n".join(f"{mark} {line}" for line in lines), what)

    def signal(self, reader: Person, event: Mapping[str, object]) -> None:
        """An event with no words."""
        for tags in as_tags(event):
            self.network.signal(self.speaker, reader, tags)

    def _send(
        self, readers: Sequence[Person], channel: Channel | None, text: str, what: News
    ) -> None:
        tags, *more = as_tags(what.event) if what.event else [None]
        self.network.send(self.speaker, readers, channel, text, tags)
        for tags in more:
            # Not a TAGMSG, which would not be kept for someone who is away.
            programs = [reader for reader in readers if _READS_EVENTS & {*reader.capabilities}]
            self.network.send(self.speaker, programs, channel, "…", tags)
        self.has_told(readers, what)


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
