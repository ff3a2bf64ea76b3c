"""Who is on the server, by name."""

from collections.abc import Iterator

from mafia_irc.ircd.model import User
from mafia_irc.ircd.names import appearance, fold


class Directory:
    def __init__(self) -> None:
        self._by_name: dict[str, User] = {}
        self._users: dict[User, None] = {}
        self.invisible: set[User] = set()
        self.operators: dict[User, str] = {}
        """Each with the hash of the password that they gave."""
        self.most = 0

    def __len__(self) -> int:
        return len(self._users)

    def __iter__(self) -> Iterator[User]:
        return iter(self._users)

    def __contains__(self, user: object) -> bool:
        return user in self._users

    def find(self, nick: str) -> User | None:
        return self._by_name.get(fold(nick)) or self._by_name.get(appearance(nick))

    def is_free(self, nick: str, asker: User) -> bool:
        return all(self._by_name.get(key, asker) is asker for key in _keys(nick))

    def enter(self, user: User, nick: str) -> None:
        """List them under `nick`, and no longer under any other."""
        if not self.is_free(nick, user):
            raise ValueError("the name is taken")
        if user in self._users:
            self._release(user.nick)
        user.nick = nick
        user.prefix = f"{nick}!{user.user_name}@{user.host}"
        self._by_name.update(dict.fromkeys(_keys(nick), user))
        self._users[user] = None
        self.most = max(self.most, len(self._users))

    def remove(self, user: User) -> None:
        self._release(user.nick)
        del self._users[user]
        self.invisible.discard(user)
        self.operators.pop(user, None)

    def _release(self, nick: str) -> None:
        for key in _keys(nick):
            del self._by_name[key]


def _keys(nick: str) -> set[str]:
    return {fold(nick), appearance(nick)}
