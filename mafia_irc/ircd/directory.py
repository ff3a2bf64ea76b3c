"""Who is on the server, by name."""

from collections.abc import Iterator

from mafia_irc.ircd.model import User
from mafia_irc.people.names import Mask, appearance, fold_name


class Directory:
    def __init__(self) -> None:
        self._by_fold: dict[str, User] = {}
        self._by_appearance: dict[str, User] = {}
        """Only the few whose name looks like something other than its fold."""
        self.invisible: set[User] = set()
        self.operators: dict[User, str] = {}
        """Each with the hash of the password that they gave."""
        self.most = 0

    def __len__(self) -> int:
        return len(self._by_fold)

    def __iter__(self) -> Iterator[User]:
        return iter(self._by_fold.values())

    def __contains__(self, user: User) -> bool:
        return self.find(user.nick) is user

    def find(self, nick: str) -> User | None:
        return self._by_fold.get(fold_name(nick))

    def matching(self, mask: Mask) -> list[User]:
        return [user for folded, user in self._by_fold.items() if mask.fits(folded)]

    def is_free(self, nick: str, asker: User) -> bool:
        """Nobody else has this name, or one that could be taken for it."""
        return all(
            index.get(key, asker) is asker
            for index in (self._by_fold, self._by_appearance)
            for key in (fold_name(nick), appearance(nick))
        )

    def enter(self, user: User, nick: str) -> None:
        """List them under `nick`, and no longer under any other."""
        if self.find(nick) not in (None, user):
            raise ValueError("the name is taken")
        if user in self:
            self._unlist(user)
        user.call(nick)
        self._by_fold[fold_name(nick)] = user
        if appearance(nick) != fold_name(nick):
            self._by_appearance[appearance(nick)] = user
        self.most = max(self.most, len(self))

    def set_modes(self, user: User, modes: str) -> None:
        user.modes = modes
        if "i" in modes:
            self.invisible.add(user)
        else:
            self.invisible.discard(user)
        if "o" not in modes:
            self.operators.pop(user, None)
            user.operator_device = None

    def remove(self, user: User) -> None:
        self._unlist(user)
        self.invisible.discard(user)
        self.operators.pop(user, None)

    def _unlist(self, user: User) -> None:
        del self._by_fold[fold_name(user.nick)]
        if self._by_appearance.get(appearance(user.nick)) is user:
            del self._by_appearance[appearance(user.nick)]
