"""What the server needs of the place where accounts are kept."""

from collections.abc import Collection
from typing import Protocol


class Account(Protocol):
    @property
    def id(self) -> int: ...

    @property
    def nick(self) -> str: ...

    @property
    def password(self) -> str:
        """Its hash."""

    @property
    def logins_left(self) -> int | None:
        """None unless an operator has reset the password."""

    @property
    def language(self) -> str: ...


class AccountStore(Protocol):
    """`name` is folded. Any method may raise OSError."""

    def get(self, account: int) -> Account | None: ...

    def find(self, name: str) -> Account | None: ...

    def resembling(self, name: str, appearance: str) -> Collection[int]: ...

    def count(self) -> int: ...

    def count_from(self, origin: str, seconds: float) -> int: ...

    def add(
        self, name: str, appearance: str, nick: str, password: str, language: str, origin: str
    ) -> Account: ...

    def remove(self, account: int) -> None: ...

    def set_password(self, account: int, password: str, logins: int | None = None) -> None: ...

    def set_language(self, account: int, language: str) -> None: ...

    def note_login(self, account: int, origin: str) -> None: ...

    def knows(self, account: int, origin: str) -> bool: ...
