"""What stands in for the moderator on a plain IRC server."""

from collections.abc import Callable, Collection
from typing import cast
from unicodedata import normalize

from mafia_irc.ircd.accounts.answers import Answer
from mafia_irc.ircd.accounts.slips import gives_away_login
from mafia_irc.ircd.display import only_text
from mafia_irc.ircd.interface import Channel, Network, Person, Ruling
from mafia_irc.ircd.model import User
from mafia_irc.ircd.replies import N_
from mafia_irc.ircd.typed import Form, Kind, Order, Typed
from mafia_irc.people.names import fold_channel


class NoModerator:
    """Leaves everything to channel modes, and puts newcomers in `lobby` if there is one."""

    speaker = None

    def __init__(self, network: Network, lobby: str = "", grace: float = 180) -> None:
        self._network = network
        self.lobby = lobby
        self.grace = grace

    def arrived(self, person: Person, wants_lobby: bool = True) -> None:
        if self.lobby and wants_lobby:
            self._network.add(person, self._network.open_channel(self.lobby))

    def opened(self, channel: Channel) -> bool:
        return fold_channel(channel.name) != fold_channel(self.lobby)

    def obey(self, person: Person, typed: Typed) -> None:
        connection = cast(User, person).connection
        if connection is not None:
            connection.tell(N_("The commands are /nick /join /part /msg /me /who /list /quit"))

    def returned(self, person: Person, room: str) -> bool:
        return False

    def went_away(self, person: Person) -> None:
        pass

    def came_back(self, person: Person, was_away: bool, is_up_to_date: bool) -> None:
        pass

    def identified(self, person: Person) -> None:
        pass

    def passes(
        self,
        person: Person,
        command: str,
        channel: Channel | None,
        readers: Collection[Person],
        show: Callable[[Collection[Person]], None],
    ) -> None:
        show(readers)

    def departed(self, person: Person) -> None:
        pass

    def joined(self, person: Person, channel: Channel) -> None:
        pass

    def parted(self, person: Person, channel: Channel) -> None:
        pass

    def renamed(self, person: Person, old_nick: str) -> None:
        pass

    def said(self, person: Person, channel: Channel, text: str) -> None:
        pass

    def line_done(self) -> None:
        pass

    def recognise(self, target: str | None, text: str) -> Order | None:
        return Order(Form.SLASH, "", "", "/…") if target is None and text[:1] == "/" else None

    def may_say(self, person: Person, target: str, typed: Typed) -> Ruling:
        text = normalize("NFKC", only_text(typed.text)).strip().lower()
        if not gives_away_login(text, self._network.is_session_key):
            return Ruling.DEFER
        connection = cast(User, person).connection
        if connection is not None and typed.kind is not Kind.NOTICE:
            connection.tell(N_("That was not sent: it looks as if it holds a password or a key."))
        return Ruling.DENY

    def may_join(self, person: Person, name: str) -> Ruling:
        return Ruling.DEFER

    def may_rename(self, person: Person) -> bool:
        return True

    def may_manage(self, person: Person, channel: Channel) -> bool:
        return True

    def empowers(self, person: Person, channel: Channel) -> bool:
        return False

    def reservation(self, person: Person, nick: str, language: str) -> str | None:
        return None

    def has_seat(self, person: Person) -> bool:
        return False

    def keeps_seat_for(self, account: int) -> bool:
        return False

    def inform(self, person: Person, answer: Answer) -> None:
        """The numerics say it all."""

    def is_sequestered(self, person: Person) -> bool:
        return False

    def home_channel(self, person: Person) -> Channel | None:
        return None
