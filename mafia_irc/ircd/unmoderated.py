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
        is_quiet = typed.kind is Kind.NOTICE
        is_held = self._is_slip(typed.text) if is_quiet else self.holds_back(user, typed.text)
        return Ruling.DENY if is_held else Ruling.DEFER

    def holds_back(self, user: User, text: str) -> bool:
        is_slip = self._is_slip(text)
        if is_slip and user.device and user in self._server.users:
            user.device.tell(N_("That was not sent: it looks as if it holds a password or a key."))
        return is_slip

    def _is_slip(self, text: str) -> bool:
        text = normalize("NFKC", only_text(text)).strip().lower()
        return gives_away_login(text, self._server.sessions.is_secret)
