"""A room's calls and public news, on their way to those who are not reading the room."""

from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from typing import Any, cast
from urllib.parse import quote

from twisted.web.iweb import IAgent

from mafia_irc import limits
from mafia_irc.bot.names import PAGE
from mafia_irc.bot.voice import Voice
from mafia_irc.calls.origins import Url, read_url
from mafia_irc.calls.push import WebPush
from mafia_irc.calls.sender import Sender
from mafia_irc.calls.webhooks import Webhooks
from mafia_irc.limits.rates import KeyedRateLimiter
from mafia_irc.people.names import fold_channel
from mafia_irc.store.errors import StorageError
from mafia_irc.store.players import PlayerRows
from mafia_irc.store.unsent import UnsentCalls, UnsentPush
from mafia_irc.table.room import Room, private_name
from mafia_irc.table.table import Table
from mafia_irc.words.calls import headline
from mafia_irc.words.catalogue import Text, _, join
from mafia_irc.words.news import News, news

CALL_TAG = "mafia-irc/call"
"""On a TAGMSG to the page, which then rings."""
_SHOWN_OF_A_PRIVATE_NAME = 7  # characters: the whole of it lets anyone in


class Calls:
    """Nothing leaves before what it tells of is on the disk.

    `page_url` is where a friend can open the page. `told` hears of all that a whole room is told,
    with the words for it if it is news.
    """

    def __init__(
        self,
        voice: Voice,
        agent: IAgent,
        table_named: Callable[[str], Table | None],
        page_url: Callable[[], str | None],
        told: Callable[[str, News | None], None],
    ) -> None:
        self._voice, self._server = voice, voice.server
        self._table_named, self._page_url, self._told = table_named, page_url, told
        server, stored = voice.server, UnsentCalls(voice.server.database)
        self.sender = Sender(
            agent, server.clock, server.wall_clock, lambda: server.settings.notify_origins, stored
        )
        self._push = WebPush(self.sender, PlayerRows(server.database), self._contact)
        self._webhooks = Webhooks(self.sender, self._webhook_gone)
        self.pings = KeyedRateLimiter(server.clock, 1, limits.SECONDS_PER_PING)
        self.new_webhooks = KeyedRateLimiter(server.clock, *limits.WEBHOOKS_SET)
        self._take_up(stored)

    def stop(self) -> None:
        """After the calls that are still waiting for the disk, so that they are kept too."""
        self._server.syncer.then(self.sender.stop)

    def _take_up(self, stored: UnsentCalls) -> None:
        with suppress(StorageError):
            for wait, call in stored.take():
                if isinstance(call, UnsentPush):
                    self._push.enqueue(call, wait)
                else:
                    self._webhooks.resume(call, wait)

    def prune(self) -> None:
        self.pings.prune()
        self.new_webhooks.prune()

    def call(self, room: str, players: Collection[int], what: News) -> None:
        event = cast("dict[str, Any]", what.event)
        self._server.syncer.then(partial(self._ring, room, players, what))
        if event["why"] == "prod":  # the room has had it as news
            return
        is_reminder = event["why"] == "reminder"
        self._told(room, None if is_reminder else what)
        if not is_reminder or event["seconds"] >= limits.SHORTEST_REMINDER_POSTED:
            self._post_news(room, what.text, with_link=event["why"] == "begin")

    def told_everyone(self, room: str, what: News | None = None) -> None:
        """`what` is given for a game's public entry."""
        text = headline(what) if what else None
        self._told(room, what if text else None)
        if text:
            self._post_news(room, text)

    # A player's devices

    def _ring(self, room: str, players: Collection[int], what: News) -> None:
        event, folded = cast("dict[str, Any]", what.event), fold_channel(room)
        users = [*filter(None, map(self._server.user_of, players))]
        for user in users:
            if folded not in user.channels:
                self._voice.whisper(user, None, what._replace(text=join(": ", [room, what.text])))
        if pages := [user for user in users if PAGE in user.capabilities]:
            self._voice.signal(pages, PAGE, {CALL_TAG: event["why"]})
        title = room[:_SHOWN_OF_A_PRIVATE_NAME] + "…" if private_name(room) else room

        def payload(language: str) -> dict[str, object]:
            return {"title": title, "body": what.text.render(language), "room": room}

        with suppress(StorageError):
            self._push.send(players, f"game {event['game']}", payload, event["seconds"])

    def _contact(self) -> str:
        settings = self._server.settings
        return settings.url if settings.url.startswith("https:") else f"https://{settings.name}"

    # A group's chat

    def post(self, room: Room, text: Text, *, with_link: bool = False) -> None:
        if not (hook := room.state.webhook):
            return
        page = with_link and self._page_url()
        link = f"{page.removesuffix('/')}/#{quote(room.name[1:], safe='')}" if page else None
        words = join(": ", [room.name, text]) if with_link else text

        def send() -> None:
            if room.state.webhook == hook:
                url, said = read_url(hook.url), words.render(hook.language)
                self._webhooks.post(room.folded, url, hook.giver, said, link)

        self._server.syncer.then(send)

    def forget_posts(self, room: Room) -> None:
        self._webhooks.forget(room.folded)

    def erase(self, player: int, nicks: Collection[str]) -> None:
        """Their notifications need nothing here: none is sent without its subscription."""
        self._webhooks.erase(player, nicks)

    def _post_news(self, room: str, text: Text, *, with_link: bool = False) -> None:
        if table := self._table_named(room):
            self.post(table.room, text, with_link=with_link)

    def _webhook_gone(self, room: str, url: Url) -> None:
        table = self._table_named(room)
        if table and table.room.state.webhook and table.room.state.webhook.url == url.text:
            table.room.note(webhook=None)
            table.room.outlet.wait_for_disk(table.people)
            text = _("The group's chat has refused this room's news, so it is sent no more.")
            table.stage.announce(news(text, "notify", chat=None, nick=None))
