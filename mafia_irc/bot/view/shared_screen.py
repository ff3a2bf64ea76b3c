"""The screen that a whole table looks at. It is in no room, and is sent only the public scene."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from mafia_irc.bot.channels import channels_of
from mafia_irc.bot.view import board
from mafia_irc.bot.view.blocks import Control, Encoded, Parts, role_tag
from mafia_irc.bot.view.scene import Hall, Scene, Table, ending_of
from mafia_irc.bot.view.screens import changed_parts, show
from mafia_irc.bot.voice import Voice
from mafia_irc.faults import contained
from mafia_irc.ircd import replies
from mafia_irc.ircd.commands.channels import refusal_of_modes
from mafia_irc.ircd.model import READS_TAGS, User
from mafia_irc.people.names import fold_channel
from mafia_irc.words.catalogue import Text, _
from mafia_irc.words.news import News
from mafia_irc.words.vocabulary import outcome

_FROM_THE_BOARD = ("table", "seats")
_ON_THE_SEATS = ("vote", "voted", "unvote")


@dataclass(slots=True)
class _SharedScreen:
    room: str
    key: str
    sent: Mapping[str, str] = field(default_factory=dict)
    said: list[Text] = field(default_factory=list)
    """The news that it has yet to be sent."""
    ending: Control | None = None


class SharedScreens:
    """Each is looked at again only when its whole room has been told something.

    So the moment of sending gives nothing away, and neither does the clock's reading.
    """

    def __init__(self, hall: Hall, voice: Voice) -> None:
        self._hall, self._voice = hall, voice
        self._screens: dict[User, _SharedScreen] = {}
        self._by_room: dict[str, dict[User, _SharedScreen]] = {}
        self._due: set[str] = set()

    def watch(self, user: User, room: str, key: str) -> None:
        """The room may have nobody in it yet."""
        self.forget(user)
        screen = self._screens[user] = _SharedScreen(fold_channel(room), key)
        self._by_room.setdefault(screen.room, {})[user] = screen
        self._refresh(screen.room, {user: screen})

    def forget(self, user: User) -> None:
        if screen := self._screens.pop(user, None):
            del self._by_room[screen.room][user]
            if not self._by_room[screen.room]:
                del self._by_room[screen.room]

    def told(self, room: str, what: News | None) -> None:
        if not self._by_room or (room := fold_channel(room)) not in self._by_room:
            return
        if what and what.event and what.event["type"] not in _ON_THE_SEATS:
            ending = self._ending(what.event)
            for screen in self._by_room[room].values():
                screen.said.append(what.text)
                screen.ending = ending
        if not self._due:
            self._voice.server.clock.callLater(0, self._send)
        self._due.add(room)

    def _send(self) -> None:
        due, self._due = self._due, set()
        for room in due:
            with contained("a shared screen"):
                self._refresh(room, dict(self._by_room.get(room, {})))

    def _refresh(self, room: str, screens: Mapping[User, _SharedScreen]) -> None:
        table = self._hall.tables.get(room)
        parts = _parts(Scene(self._hall, table)) if table else {}
        shared = {lang: Encoded(parts, lang) for lang in {user.language for user in screens}}
        for user, screen in screens.items():
            own: Parts = {"ending": screen.ending}
            if refusal := self._refusal(user, screen, table):
                self.forget(user)
                now = {**Encoded({"refusal": refusal}, user.language)}
            else:
                now = {**shared[user.language], **Encoded(own, user.language)}
            said = Encoded(
                {"said": screen.said} if screen.said and not refusal else {}, user.language
            )
            changed = [*changed_parts(screen.sent, now), *changed_parts({}, said)]
            if changed or not screen.sent:
                user.wait_for_disk()
                show(self._voice, [user], ",".join(changed), READS_TAGS)
            screen.sent, screen.said = now, []

    def _refusal(self, user: User, screen: _SharedScreen, table: Table | None) -> Control | None:
        """It is let see what it would be let into. A full room has a place for it all the same."""
        if user.channels or self._hall.registry.living(user.id):
            return {"text": _("A shared screen needs a connection of its own.")}
        if not self._hall.is_room(screen.room):
            return {"text": _("No game is played there.")}
        if denial := self._hall.removals.keep_out(user, screen.room):
            return {"text": denial.news.text}
        reply = table and refusal_of_modes(user, channels_of(table.room).room, screen.key)
        if reply is replies.WRONG_KEY:
            return {"text": _("That room is locked. Give its key."), "key": True}
        if reply and reply is not replies.CHANNEL_FULL:
            return {"text": _("That room does not let this screen in.")}
        return None

    def _ending(self, event: Mapping[str, object]) -> Control | None:
        game = event.get("game")
        found = event["type"] == "end" and isinstance(game, int) and ending_of(self._hall, game)
        if not found:
            return None
        began, end = found
        cast = [
            {"nick": nick, "role": role_tag(role), "won": seat in end.winners}
            for seat, (nick, role) in enumerate(zip(began.names, end.roles, strict=True))
        ]
        return {"title": outcome(end), "cast": cast}


def _parts(scene: Scene) -> Parts:
    public = board.parts(scene)
    parts = {name: public[name] for name in _FROM_THE_BOARD}
    return {**parts, "votes": board.votes(scene), "clock": board.clock(scene)}
