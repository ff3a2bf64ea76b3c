"""Session keys: whom each one brings back, and for how long."""

import hmac
import secrets
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Protocol

from mafia_irc import limits
from mafia_irc.faults import log
from mafia_irc.ircd.model import User, new_session_id

Row = tuple[bytes, str, int | None, str, str, str, str, float | None, float]
"""The stored fields of a `Ticket`, in order."""

_KEY_BYTES = 16
_HOUR = 3600


class SessionStore(Protocol):
    """Changing it may raise OSError."""

    def all(self) -> Iterable[Row]: ...

    def save(self, rows: Collection[Row]) -> None: ...

    def remove(self, hashes: Collection[bytes]) -> None: ...


@dataclass(slots=True, eq=False)
class Ticket:
    """What one key opens. Someone who has logged in on several devices has one for each."""

    hash: bytes
    session: str
    account: int | None
    nick: str
    language: str
    room: str
    cloak: str
    """Of the address that it was issued to."""
    expires: float | None = None
    """None while the person is on the server."""
    held_until: float = 0
    # The rest is in memory only.
    key: str = ""
    received: int | None = None
    """The highest `mafia-irc/id` that has been run."""
    is_stored: bool = True

    @property
    def row(self) -> Row:
        person = self.session, self.account, self.nick, self.language, self.room
        return self.hash, *person, self.cloak, self.expires, self.held_until

    def has_lapsed(self, now: float) -> bool:
        return self.expires is not None and now > max(self.expires, self.held_until)


class Sessions:
    """Every ticket is in memory, so keys go on working when the store cannot be written."""

    def __init__(
        self, wall_clock: Callable[[], float], store: SessionStore | None, password: str
    ) -> None:
        self._wall_clock = wall_clock
        self._store = store
        self._password = password
        self._by_hash: dict[bytes, Ticket] = {}
        self._by_session: dict[str, list[Ticket]] = {}
        self._stored: Counter[str] = Counter()
        self._holders: dict[str, User] = {}
        self._logged_in: dict[int, User] = {}
        self._next_pruning = 0.0
        for row in store.all() if store else ():
            self._enter(Ticket(*row))
        self._start_expiry([t for t in self._by_hash.values() if t.expires is None])

    def __len__(self) -> int:
        return len(self._by_hash)

    @property
    def holders(self) -> Collection[User]:
        """The people on the server who have a key."""
        return self._holders.values()

    # Keys

    def issue(self, user: User, *, is_exempt: bool) -> Ticket:
        """Beyond the limits it is not stored, and so lasts only while they are on the server."""
        key = secrets.token_hex(_KEY_BYTES)
        ticket = Ticket(self._hash(key), user.session, None, "", "", "", user.host)
        ticket.key, ticket.received = key, 0
        ticket.is_stored = len(self) < limits.SESSIONS and (
            is_exempt or self._stored[ticket.cloak] < limits.SESSIONS_PER_ADDRESS
        )
        self._enter(ticket)
        self.hand(ticket, user)
        return ticket

    def find(self, key: str) -> Ticket | None:
        ticket = self._by_hash.get(self._hash(key)) if len(key) == 2 * _KEY_BYTES else None
        return None if ticket is None or ticket.has_lapsed(self._wall_clock()) else ticket

    def _hash(self, key: str) -> bytes:
        """The server's password is part of it, so a change while it was stopped voids keys too."""
        return hmac.digest(key.encode(), self._password.encode(), "sha256")

    def change_password(self, password: str, spared: Collection[Ticket]) -> None:
        if password != self._password:
            self._password = password
            self.void(list(self._by_hash.values()))
            for ticket in spared:
                ticket.hash = self._hash(ticket.key)
                self._enter(ticket)
            self._save(spared)

    def hold(self, session: str, seconds: float) -> None:
        """Keep its keys that long at least. An hour is added, so that most calls write nothing."""
        until = self._wall_clock() + seconds
        short = [t for t in self._by_session.get(session, ()) if t.held_until < until]
        for ticket in short:
            ticket.held_until = until + _HOUR
        self._save(short)

    def void(self, tickets: Collection[Ticket]) -> None:
        for ticket in tickets:
            del self._by_hash[ticket.hash]
            self._unlist(ticket)
            self._stored[ticket.cloak] -= ticket.is_stored
            if not self._stored[ticket.cloak]:
                del self._stored[ticket.cloak]
        if self._store and tickets:
            with _logging_failure():
                self._store.remove([ticket.hash for ticket in tickets])

    def prune(self) -> None:
        now = self._wall_clock()
        if now >= self._next_pruning:
            self._next_pruning = now + _HOUR
            self.void([ticket for ticket in self._by_hash.values() if ticket.has_lapsed(now)])

    # People

    def holder_of(self, ticket: Ticket) -> User | None:
        if ticket.account is not None:
            return self.person_of(ticket.account)
        return self._holders.get(ticket.session)

    def person_of(self, account: int) -> User | None:
        return self._logged_in.get(account)

    def tickets_of(self, user: User) -> Collection[Ticket]:
        return tuple(self._by_session.get(user.session, ()))

    def tickets_for(self, account: int) -> Collection[Ticket]:
        return [ticket for ticket in self._by_hash.values() if ticket.account == account]

    def hand(self, ticket: Ticket, user: User) -> None:
        """From now on the key opens that person. Of too many, the longest unused goes."""
        self._move(ticket, user.session)
        self.void(self._by_session[user.session][: -limits.KEYS_PER_PERSON])
        ticket.expires = 0  # so that `note` finds it stale
        self._holders[user.session] = user
        self.note(user)

    def set_account(self, user: User, account: int | None, own: Ticket | None = None) -> None:
        """On leaving an account, its keys other than `own` stay with it, and not with them."""
        if user.account is not None and user.account != account:
            self._logged_in.pop(user.account, None)
            others = [ticket for ticket in self.tickets_of(user) if ticket is not own]
            for ticket in others:
                self._move(ticket, new_session_id())
            self._start_expiry(others)
        user.account = account
        if account is not None:
            self._logged_in[account] = user
        self.note(user)

    def note(self, user: User) -> None:
        """Bring their tickets up to date."""
        facts = user.account, user.nick, user.language, user.room
        stale = [
            t
            for t in self._by_session.get(user.session, ())
            if (t.account, t.nick, t.language, t.room) != facts or t.expires is not None
        ]
        for ticket in stale:
            ticket.account, ticket.nick, ticket.language, ticket.room = facts
            ticket.expires = None
        self._save(stale)

    def left(self, user: User, *, has_quit: bool) -> None:
        """QUIT ends a guest's key, unless it is being held."""
        self.note(user)
        self._holders.pop(user.session, None)
        if user.account is not None:
            self._logged_in.pop(user.account, None)
        now, is_over = self._wall_clock(), has_quit and user.account is None
        tickets = self.tickets_of(user)
        self.void([t for t in tickets if not t.is_stored or (is_over and t.held_until <= now)])
        self._start_expiry(self.tickets_of(user))

    def _start_expiry(self, tickets: Collection[Ticket]) -> None:
        for ticket in tickets:
            life = limits.GUEST_KEY_LASTS if ticket.account is None else limits.ACCOUNT_KEY_LASTS
            ticket.key, ticket.expires = "", self._wall_clock() + life
        self._save(tickets)

    def _enter(self, ticket: Ticket) -> None:
        self._by_hash[ticket.hash] = ticket
        self._by_session.setdefault(ticket.session, []).append(ticket)
        if ticket.is_stored:
            self._stored[ticket.cloak] += 1

    def _move(self, ticket: Ticket, session: str) -> None:
        self._unlist(ticket)
        ticket.session = session
        self._by_session.setdefault(session, []).append(ticket)

    def _unlist(self, ticket: Ticket) -> None:
        tickets = self._by_session[ticket.session]
        tickets.remove(ticket)
        if not tickets:
            del self._by_session[ticket.session]

    def _save(self, tickets: Collection[Ticket]) -> None:
        if self._store and (rows := [ticket.row for ticket in tickets if ticket.is_stored]):
            with _logging_failure():
                self._store.save(rows)


@contextmanager
def _logging_failure() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        log.warn("Session keys could not be saved: {error}", error=str(error))
