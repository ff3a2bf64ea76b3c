"""Making, proving and changing accounts. It knows nothing of who is on the server."""

import secrets
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Protocol, TypeVar

from twisted.internet.defer import CancelledError
from twisted.internet.interfaces import IReactorTime

from mafia_irc import limits
from mafia_irc.faults import log
from mafia_irc.limits.addresses import AddressLimits, origin_of
from mafia_irc.people import answers
from mafia_irc.people.answers import AccountError
from mafia_irc.people.guesses import Attempt, Guesses
from mafia_irc.people.hashing import Hashing
from mafia_irc.people.names import appearance, fold_name
from mafia_irc.people.new_passwords import check_acceptable
from mafia_irc.people.passwords import check_password, hash_password, is_outdated, rehash
from mafia_irc.people.player import Player, SessionKey
from mafia_irc.store.accounts import Account, Accounts

T = TypeVar("T")

_DAY = 86_400
_UNMISTAKABLE = "abcdefghjkmnpqrstuvwxyz23456789"

Offload = Callable[..., Awaitable[Any]]
"""Calls a function with its arguments away from the reactor, as `deferToThread` does."""


class Caller(Protocol):
    """The connection that asks."""

    address: str
    is_closed: bool


class Registrar:
    """Refusals are `AccountError`. A coroutine whose caller has gone raises `CancelledError`."""

    def __init__(
        self,
        store: Accounts,
        clock: IReactorTime,
        address_limits: AddressLimits,
        offload: Offload,
    ) -> None:
        self._accounts = store
        self._address_limits = address_limits
        self._offload = offload
        self._hashing = Hashing(clock, address_limits)
        self._guesses = Guesses(clock)

    # These go on without the store, since nobody needs an account to play.

    def find(self, nick: str) -> Account | None:
        with suppress(AccountError):
            return self.named(nick)
        return None

    def name_of(self, player: Player) -> str | None:
        with suppress(AccountError):
            return self.of(player).nick
        return None

    def is_reserved(self, nick: str, but: int | None = None) -> bool:
        """Is it the name of an account other than `but`, or could it be taken for one?"""
        with suppress(AccountError), self._store() as store:
            return bool({*store.resembling(fold_name(nick), appearance(nick))} - {but})
        return False

    # Accounts

    def of(self, player: Player) -> Account:
        with self._store() as store:
            if found := player.has_account and store.get(player.id):
                return found
        raise AccountError(answers.NOT_LOGGED_IN)

    def named(self, nick: str) -> Account:
        with self._store() as store:
            if found := store.find(fold_name(nick)):
                return found
        raise AccountError(answers.NO_SUCH_ACCOUNT)

    async def create(self, caller: Caller, player: Player, password: str) -> Account:
        """The player gets a password, and so all that they had stays theirs."""
        nick = player.nick
        self._check_room_for(caller, nick)
        account = Account(player.id, nick, await self.hash(caller, password), None)
        self._check_room_for(caller, nick)  # others have registered meanwhile
        with self._store() as store:
            store.add(account, fold_name(nick), appearance(nick), origin_of(caller.address))
        player.has_account = True
        return account

    def _check_room_for(self, caller: Caller, nick: str) -> None:
        if self.is_reserved(nick):
            raise AccountError(answers.NAME_TAKEN)
        with self._store() as store:
            in_all, today = store.count(), store.count_from(origin_of(caller.address), _DAY)
        if in_all >= limits.ACCOUNTS:
            raise AccountError(answers.FULL)
        if today >= limits.ACCOUNTS_PER_ADDRESS and not self._address_limits.is_exempt(
            caller.address
        ):
            raise AccountError(answers.TOO_MANY_FROM_ADDRESS)

    def check_admissible(self, account: Account) -> None:
        """For an account whose password was verified some time ago."""
        if self.unchanged(account).logins_left == 0:
            raise AccountError(answers.SPENT_PASSWORD)

    def admit(self, caller: Caller, account: Account) -> None:
        """Count a login. Only a password that is good for one needs the count to be saved."""
        self.check_admissible(account)
        try:
            with self._store() as store:
                store.note_login(account.id, origin_of(caller.address))
        except AccountError:
            if account.logins_left is not None:
                raise

    def set_password(
        self, account: Account, hashed: str, spared: SessionKey | None, logins: int | None = None
    ) -> None:
        changed = self.unchanged(account)._replace(password=hashed, logins_left=logins)
        with self._store() as store:
            store.set_password(changed, spared.hash if spared else None)

    def unchanged(self, account: Account) -> Account:
        """As it is now, unless its password has changed since it was read."""
        with self._store() as store:
            current = store.get(account.id)
        if current is None or current.password != account.password:
            raise AccountError(answers.WRONG_PASSWORD)
        return current

    # Passwords

    async def hash(self, caller: Caller, password: str) -> str:
        check_acceptable(password)
        hashed = await self._compute(caller, hash_password, password)
        _require_present(caller)
        return hashed

    async def matches(self, caller: Caller, password: str, hashed: str) -> bool:
        """With no limit on guesses, and an answer even if the caller has gone meanwhile."""
        return await self._compute(caller, check_password, password, hashed)

    async def verify(self, caller: Caller, account: Account, password: str) -> Account:
        """Returns the account to go on with, since its hash may have been renewed."""

        def is_right() -> Awaitable[bool]:
            return self.matches(caller, password, account.password)

        if not self._address_limits.is_exempt(caller.address):
            origin = origin_of(caller.address)
            with self._store() as store:
                attempt = Attempt(account.id, origin, store.knows(account.id, origin))
            await self._guesses.judge(attempt, is_right)
        elif not await is_right():
            raise AccountError(answers.WRONG_PASSWORD)
        if is_outdated(account.password):
            renewed = await self._compute(caller, rehash, password, account.password)
            account = self._renew(account, renewed)
        _require_present(caller)
        return account

    def _renew(self, account: Account, hashed: str) -> Account:
        """If it cannot be saved, the old hash serves until the next login."""
        with suppress(AccountError), self._store() as store:
            current = store.get(account.id)
            if current and current.password in (account.password, hashed):
                store.set_hash(current._replace(password=hashed))
                return current._replace(password=hashed)
        return account

    def prune(self) -> None:
        self._guesses.prune()
        self._hashing.prune()

    async def _compute(self, caller: Caller, work: Callable[..., T], *arguments: str) -> T:
        async with self._hashing.turn(caller.address):
            _require_present(caller)
            result: T = await self._offload(work, *arguments)
            return result

    @contextmanager
    def _store(self) -> Iterator[Accounts]:
        try:
            yield self._accounts
        except OSError as error:
            log.warn("Accounts could not be used: {error}", error=str(error))
            raise AccountError(answers.NOT_SAVED) from error


def one_time_password() -> str:
    return "".join(secrets.choice(_UNMISTAKABLE) for _ in range(12))


def _require_present(caller: Caller) -> None:
    if caller.is_closed:
        raise CancelledError
