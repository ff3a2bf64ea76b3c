"""What stands in for the moderator on a plain IRC server."""

from unicodedata import normalize

from mafia_irc.ircd.display import only_text
from mafia_irc.ircd.hooks import Hooks, Ruling
from mafia_irc.ircd.model import User
from mafia_irc.ircd.server import Server
from mafia_irc.ircd.typed import Form, Kind, Order, Typed
from mafia_irc.people.names import fold_channel
from mafia_irc.people.slips import gives_away_login
from mafia_irc.translatable import N_

_COMMANDS = N_("The commands are /nick /join /part /msg /me /who /list /topic /mode /oper /quit")

_COMMANDS = N_("The commands are /nick /join /part /msg /me /who /list /topic /mode /oper /quit")


class NoModerator(Hooks):
    """Leaves everything to channel modes, and puts newcomers in `lobby` if there is one."""

    def __init__(self, server: Server, lobby: str = "") -> None:
        self._server = server
        self.lobby = lobby

    def arrived(self, user: User, wants_lobby: bool = True) -> None:
        if self.lobby and wants_lobby:
            self._server.add([user], self._server.open_channel(self.lobby))

    def opening(self, name: str) -> bool:
        return fold_channel(name) != fold_channel(self.lobby)

    def recognise(self, target: str | None, text: str) -> Order | None:
        return Order(Form.SLASH, "", "", "/…") if target is None and text[:1] == "/" else None

    def obey(self, user: User, typed: Typed) -> None:
        if user.device:
            user.device.tell(_COMMANDS)

    def may_say(self, user: User, target: str, typed: Typed) -> Ruling:
        text = normalize("NFKC", only_text(typed.text)).strip().lower()
        if not gives_away_login(text, self._server.sessions.is_secret):
            return Ruling.DEFER
        if user.device and typed.kind is not Kind.NOTICE:
            user.device.tell(N_("That was not sent: it looks as if it holds a password or a key."))
        return Ruling.DENY
