"""The moderator's one way of speaking: each reader's language, and the event's tag."""

from collections.abc import Callable, Collection, Iterable, Mapping

from mafia_irc.bot.continuation import as_tags
from mafia_irc.ircd.model import READS_TAGS, Channel, Device, Line, User
from mafia_irc.ircd.server import Server
from mafia_irc.ircd.wire.message import NO_TAGS
from mafia_irc.people.answers import Answer
from mafia_irc.words.catalogue import _
from mafia_irc.words.news import News

_ONLY_YOU = _("(only you)")


def as_news(answer: Answer) -> News:
    return News(_(answer.english, **answer.values), answer.event)


def by_language(readers: Iterable[User]) -> dict[str, list[User]]:
    groups: dict[str, list[User]] = {}
    for reader in readers:
        groups.setdefault(reader.language, []).append(reader)
    return groups


class Voice:
    def __init__(
        self, server: Server, speaker: User, has_told: Callable[[Collection[User], News], None]
    ) -> None:
        self.server, self.speaker, self.has_told = server, speaker, has_told

    def lines(
        self, what: News, language: str, target: str, *, is_personal: bool = False
    ) -> list[Line]:
        text = what.text.render(language)
        mark = f"{_ONLY_YOU.render(language)} " if is_personal and target.startswith("#") else ""
        tags, *more = as_tags(what.event) if what.event else [NO_TAGS]
        lines = self.server.lines(self.speaker, target, text, tags, mark)
        if not more:
            return lines
        # Not TAGMSGs, which would not be sent again to someone who missed them.
        now, rest = self.server.wall_clock(), (target, "…")
        return [*lines, *(Line(now, self.speaker, "PRIVMSG", rest, t, READS_TAGS) for t in more)]

    def say(self, readers: Iterable[User], channel: Channel, what: News) -> None:
        for language, group in by_language(readers).items():
            lines = self.lines(what, language, channel.name)
            for reader in group:
                reader.show_all(lines)
            self.has_told(group, what)

    def whisper(
        self,
        reader: User,
        channel: Channel | None,
        what: News,
        only: Device | None = None,
        needs: str = "",
    ) -> None:
        """For one reader: marked, in that channel's window, or else as a private message.

        What is for `only` one of their devices is not kept for any other.
        """
        target = channel.name if channel and reader in channel.members else reader.nick
        for line in self.lines(what, reader.language, target, is_personal=True):
            line.needs = line.needs or needs
            (only or reader).show(line)
        self.has_told((reader,), what)

    def signal(self, readers: Collection[User], capability: str, tags: Mapping[str, str]) -> None:
        """A TAGMSG, for their devices that have that capability. It is not kept."""
        target = next(iter(readers)).nick if len(readers) == 1 else "*"
        line = Line(self.server.wall_clock(), self.speaker, "TAGMSG", (target,), tags, capability)
        for reader in readers:
            reader.show(line)
