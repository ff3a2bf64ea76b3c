"""Posting lines to a group's chat on Discord or Slack, where they stay plain text."""

import json
import re
from collections import deque
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import ClassVar

from mafia_irc.calls.origins import DEFAULT_ORIGINS, Url, entry_for, read_url, sites_in
from mafia_irc.calls.sender import Post, Sender
from mafia_irc.limits import (
    SECONDS_PER_WEBHOOK_POST,
    WEBHOOK_CHARACTERS,
    WEBHOOK_LINES_LAST,
    WEBHOOK_LINES_WAITING,
)
from mafia_irc.store.unsent import UnsentLines

_DISCORD_PATH = r"/api(?:/v\d+)?/webhooks/\d+/[\w-]+"
_IN_TALK = re.compile(rf"{_DISCORD_PATH}|hooks\.slack\.com/\w+/\w+/\w", re.IGNORECASE)
_NO_PREVIEWS = 1 << 2  # Discord's SUPPRESS_EMBEDS
_BREAK = "\u200b"
_UNPRINTABLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+")


class Chat(StrEnum):
    DISCORD = "Discord"
    SLACK = "Slack"


def chat_at(url: Url) -> Chat | None:
    """None if it is no webhook. Any other service that a host allows is spoken to as Slack is."""
    if re.fullmatch(rf"{_DISCORD_PATH}/?(\?.*)?", url.path):
        return Chat.DISCORD
    is_slack = url.origin == "https://hooks.slack.com" and url.path.startswith("/services/")
    return Chat.SLACK if is_slack or not entry_for(url, DEFAULT_ORIGINS) else None


def holds_a_webhook(text: str, origins: Sequence[str]) -> bool:
    """At a service that the host has added to those origins, any path could be one."""
    if "/" not in text:
        return False
    added = [origin for origin in origins if origin not in DEFAULT_ORIGINS]
    is_added = added and any(entry_for(site, added) for site in sites_in(text))
    return bool(is_added or _IN_TALK.search(text))


def as_plain_text(line: str, chat: Chat) -> str:
    """Nothing in it is a mention, a link, an emoji or a style."""
    line = _UNPRINTABLE.sub(" ", line).strip()
    if chat is Chat.DISCORD:
        return re.sub(r"[\\*_~`|<>\[\]#:/-]", r"\\\g<0>", line).replace("@", f"@{_BREAK}")
    line = re.sub(r"[@:.](?=[^\s\d])|[@:](?=\d)", rf"\g<0>{_BREAK}", line)
    return line.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


class Webhooks:
    """`gone` is given a room and its address, when the service says that there is no such hook."""

    def __init__(self, sender: Sender, gone: Callable[[str, Url], None]) -> None:
        self._sender, self._gone = sender, gone
        self._waiting: dict[str, _Lines] = {}

    def post(self, room: str, url: Url, giver: int, text: str, link: str | None = None) -> None:
        """Lines that come together, or while the last post is recent, share one."""
        waiting = self._lines_for(room, url, giver)
        for line in text.split("\n"):
            waiting.lines.append(_cut(as_plain_text(line, waiting.chat)))
        if link:
            waiting.lines.append(f"<{link}>" if waiting.chat is Chat.DISCORD else link)
        self._send(waiting)

    def resume(self, unsent: UnsentLines, wait: float) -> None:
        """After a restart."""
        if unsent.lines and wait > -WEBHOOK_LINES_LAST:
            waiting = self._lines_for(unsent.room, read_url(unsent.url), unsent.giver)
            waiting.lines += unsent.lines
            self._send(waiting, wait)

    def forget(self, room: str) -> None:
        """What is still waiting is not sent."""
        if waiting := self._waiting.pop(room, None):
            waiting.lines.clear()
            waiting.taken.clear()
            self._sender.save(waiting.url, room)

    def erase(self, player: int, nicks: Collection[str]) -> None:
        """The lines that name them are not sent, nor any to a webhook that they gave."""
        for room, waiting in list(self._waiting.items()):
            if waiting.giver == player:
                self.forget(room)
            elif waiting.strike_out(nicks):
                self._sender.save(waiting.url, room)

    def _lines_for(self, room: str, url: Url, giver: int) -> "_Lines":
        waiting = self._waiting.get(room)
        if not waiting or waiting.url != url:
            self.forget(room)
            chat = chat_at(url) or Chat.SLACK
            waiting = self._waiting[room] = _Lines(room, url, chat, self._settled)
        waiting.giver = giver
        return waiting

    def _send(self, waiting: "_Lines", wait: float = 0) -> None:
        if not (waiting.lines and self._sender.send(waiting.url, waiting.room, waiting, wait)):
            self.forget(waiting.room)

    def _settled(self, waiting: "_Lines", is_gone: bool) -> None:
        if self._waiting.get(waiting.room) is not waiting:
            return
        if is_gone:
            self.forget(waiting.room)
            self._gone(waiting.room, waiting.url)
        else:
            self._send(waiting)


@dataclass
class _Lines:
    """Implements `sender.Message`."""

    gap: ClassVar[float] = SECONDS_PER_WEBHOOK_POST
    gone: ClassVar[frozenset[int]] = frozenset({401, 403, 404, 410})

    room: str
    url: Url
    chat: Chat
    when_settled: Callable[["_Lines", bool], None]
    giver: int = 0
    lines: deque[str] = field(default_factory=lambda: deque(maxlen=WEBHOOK_LINES_WAITING))
    taken: list[str] = field(default_factory=list)
    """Those of the post that is being tried."""

    def compose(self) -> Post | None:
        lines, taken = self.lines, self.taken
        while lines and _length("\n".join([*taken, lines[0]])) <= WEBHOOK_CHARACTERS:
            taken.append(lines.popleft())
        if not (text := "\n".join(taken)):
            return None
        if self.chat is Chat.DISCORD:
            body = {"content": text, "allowed_mentions": {"parse": []}, "flags": _NO_PREVIEWS}
        else:
            body = {"text": text, "mrkdwn": False, "unfurl_links": False, "unfurl_media": False}
        return Post({"Content-Type": "application/json"}, json.dumps(body).encode())

    def settled(self, *, is_gone: bool) -> None:
        self.taken.clear()
        self.when_settled(self, is_gone)

    def unsent(self) -> UnsentLines | None:
        lines = [*self.taken, *self.lines]
        return UnsentLines(self.room, self.url.text, self.giver, lines) if lines else None

    def strike_out(self, nicks: Collection[str]) -> bool:
        """Whether any line held one of those names, which a Korean particle may follow."""
        names = "|".join(re.escape(as_plain_text(nick, self.chat)) for nick in nicks)
        pattern, is_found = re.compile(rf"(?<!\w)(?:{names})(?![a-z0-9])", re.IGNORECASE), False
        for lines in (self.taken, self.lines):
            for line in [*filter(pattern.search, lines)]:
                lines.remove(line)
                is_found = True
        return is_found


def _length(text: str) -> int:
    """An emoji may count as two."""
    return len(text.encode("utf-16-le")) // 2


def _cut(line: str) -> str:
    if _length(line) <= WEBHOOK_CHARACTERS:
        return line
    return line[: WEBHOOK_CHARACTERS // 2 - 1] + "…"
