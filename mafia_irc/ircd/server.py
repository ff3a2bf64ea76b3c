"""The whole server: its connections, and the people who outlive them."""

import json
import secrets
import time
from collections.abc import Callable, Collection, Mapping
from typing import Protocol, cast

from twisted.internet.interfaces import IDelayedCall, IReactorTime

from mafia_irc import limits
from mafia_irc.faults import contained
from mafia_irc.ircd.accounts.answers import Answer
from mafia_irc.ircd.accounts.hashing import in_background
from mafia_irc.ircd.accounts.registrar import Offload, Registrar
from mafia_irc.ircd.accounts.storage import AccountStore
from mafia_irc.ircd.interface import EVENT_TAG, Closing, Person, Petition
from mafia_irc.ircd.model import Backlog, Line, Outlet, User
from mafia_irc.ircd.network import LocalNetwork
from mafia_irc.ircd.people.absences import Absences
from mafia_irc.ircd.people.kept import trim_backlogs
from mafia_irc.ircd.people.sessions import Sessions, SessionStore, Ticket
from mafia_irc.ircd.replies import N_
from mafia_irc.ircd.settings import ServerSettings
from mafia_irc.ircd.unmoderated import NoModerator
from mafia_irc.limits.addresses import AddressLimits, BanStore
from mafia_irc.limits.scheduler import Scheduler

_REPLACED = N_("You have come back on another connection.")
_ENDED = N_("This session has been ended.")
_RECLAIMED = N_("The name {nick} belongs to an account, so you cannot keep it without logging in.")


class Render(Protocol):
    def __call__(self, language: str, english: str, /, **values: object) -> str: ...


class Attachment(Outlet, Protocol):
    """A connection as the server keeps it."""

    ticket: Ticket | None

    def become(self, user: User) -> None: ...

    def check(self, now: float) -> None: ...


class Petitioner(Protocol):
    def petition(self, petition: Petition, tell: Callable[[Person, Answer], None]) -> None: ...


class Server(LocalNetwork):
    """Implements `interface.Network`."""

    def __init__(
        self,
        settings: ServerSettings,
        clock: IReactorTime,
        *,
        bans: BanStore,
        cloak_key: bytes,
        render: Render,
        sessions: SessionStore | None = None,
        languages: Collection[str] = (),
        accounts: AccountStore | None = None,
        offload: Offload = in_background,
        wall_clock: Callable[[], float] = time.time,
    ) -> None:
        super().__init__(settings, clock, wall_clock, NoModerator(self))
        self.render = render
        self.languages = languages or (settings.language,)
        self.address_limits = AddressLimits(settings.limits, clock, bans, cloak_key)
        self.scheduler = Scheduler(clock, self.address_limits)
        self.sessions = Sessions(wall_clock, sessions, settings.password)
        self.absences = Absences(clock)
        self.accounts = Registrar(accounts, clock, self.address_limits, offload)
        self.connections: dict[Attachment, None] = {}
        self.started = wall_clock()
        self._borrowers: dict[User, None] = {}
        """Those who have an account's name for as long as they have its seat."""
        self._sweeper: IDelayedCall | None = None

    @property
    def is_moderated(self) -> bool:
        """If so, everyone has the same user name, and messages have no identifiers."""
        return not isinstance(self.moderator, NoModerator)

    def reconfigure(self, settings: ServerSettings) -> None:
        """Nobody is dropped. An operator whose password is no longer listed stops being one."""
        self.settings = settings
        self.address_limits.limits = settings.limits
        for user in {*self.users, *(connection.user for connection in self.connections)}:
            if user.is_bot:
                user.language = settings.language
            else:
                user.budget.interval = self.address_limits.interval(user.address)
        for user, hashed in list(self.users.operators.items()):
            if hashed not in settings.operators.values():
                self.set_modes(user, user.modes.replace("o", ""))
        in_use = [connection.ticket for connection in self.connections if connection.ticket]
        self.sessions.change_password(settings.password, spared=in_use)

    def shut_down(self) -> None:
        """Say goodbye to everyone. The moderator is not told that they have gone."""
        for connection in list(self.connections):
            self.dismiss(connection, N_("The server is shutting down."), Closing.SHUTDOWN)
        for user in self.absences:
            self.absences.end(user)
        for user in self.sessions.holders:
            self.sessions.note(user)
        self._stop_sweeping()

    # Connections

    def attach(self, connection: Attachment) -> None:
        self.connections[connection] = None
        if self._sweeper is None:
            self._sweeper = self.clock.callLater(limits.SWEEP_EVERY, self._sweep)

    def detach(self, connection: Attachment) -> None:
        self.connections.pop(connection, None)
        if not self.connections:
            self._stop_sweeping()

    def dismiss(self, connection: Outlet, english: str, cause: Closing) -> None:
        """End the connection, and leave it to the caller what becomes of its person."""
        connection.hang_up(self.render(connection.user.language, english), cause)

    def _sweep(self) -> None:
        self._sweeper = self.clock.callLater(limits.SWEEP_EVERY, self._sweep)
        now = self.clock.seconds()
        for connection in list(self.connections):
            connection.check(now)
        for user in list(self._borrowers):
            self.reclaim_name(user)
        trim_backlogs({*self.sessions.holders, *self.absences})
        self.address_limits.prune()
        self.scheduler.prune()
        self.sessions.prune()
        self.accounts.prune()

    def _stop_sweeping(self) -> None:
        if self._sweeper is not None:
            self._sweeper.cancel()
            self._sweeper = None

    # People

    def lose(self, user: User, seen_as: str) -> None:
        """Their connection has ended against their will. Wait for them, if they can return."""
        can_return = user.account is not None or bool(self.sessions.tickets_of(user))
        is_awaited = can_return and user in self.users and self.moderator.grace > 0
        if not (is_awaited and self.absences.make_room_for(user, self.settings.limits)):
            self.drop(user, seen_as)
            return
        user.backlog = user.backlog or Backlog()
        user.backlog.sent = user.backlog.count
        self.users.set_modes(user, user.modes.replace("o", ""))
        self.absences.begin(user, self.moderator.grace, lambda: self.drop(user, seen_as))
        with contained("a departure"):
            self.moderator.went_away(user)

    def transfer(self, connection: Attachment, user: User) -> None:
        """Put that person on this connection, in place of any that they have."""
        if user.connection is not None:
            self.dismiss(user.connection, _REPLACED, Closing.REPLACED)
            if user.backlog is not None:
                user.backlog.sent = user.backlog.count
        self.absences.end(user)
        self.users.set_modes(user, user.modes.replace("o", ""))
        user.budget.absorb(connection.user.budget, self.clock.seconds())
        self.address_limits.take_back(connection.user.origin, connection.user.budget)
        connection.become(user)

    def drop(
        self, user: User, seen_as: str, own_words: str = "", *, has_quit: bool = False
    ) -> None:
        """Take them off the server, if they are on it."""
        if user not in self.users:
            return
        self.absences.end(user)
        self.sessions.left(user, has_quit=has_quit)
        user.backlog = None
        self.see_off(user, seen_as, own_words)
        self.address_limits.take_back(user.origin, user.budget)

    def set_account(self, user: User, account: int | None) -> None:
        own = self._ticket_in_use(user)
        self.sessions.set_account(user, account, own)
        if own is None:
            user.backlog = None
        self.moderator.identified(user)

    def end_sessions(self, account: int, but: Outlet | None = None) -> None:
        """Void the account's keys, and send its person away unless they are on that connection."""
        spared = self._ticket_in_use(but.user) if but else None
        person = self.sessions.person_of(account)
        if person is not None and (but is None or person.connection is not but):
            self.disconnect(person, self.render(person.language, _ENDED))
        self.sessions.void([t for t in self.sessions.tickets_for(account) if t is not spared])

    def reclaim_name(self, user: User) -> None:
        """If their name is another's account, rename them: now, or when they have no seat."""
        self._borrowers.pop(user, None)
        old_nick = user.nick
        if user not in self.users or not self.accounts.is_reserved(old_nick, but=user.account):
            return
        if self.moderator.has_seat(user):
            self._borrowers[user] = None
            return
        if user.connection is not None:
            user.connection.tell(_RECLAIMED, nick=old_nick)
        own = self.accounts.name_of(user.account)
        self.rename(user, own if own and self._is_unused(own, user) else self.guest_name(user))
        self.moderator.renamed(user, old_nick)

    def guest_name(self, user: User) -> str:
        while not self._is_unused(nick := f"Guest{secrets.randbelow(1_000_000)}", user):
            pass
        return nick

    def _is_unused(self, nick: str, asker: User) -> bool:
        return (
            self.users.is_free(nick, asker)
            and not self.accounts.is_reserved(nick, but=asker.account)
            and self.moderator.reservation(asker, nick, asker.language) is None
        )

    def _ticket_in_use(self, user: User) -> Ticket | None:
        return cast(Attachment, user.connection).ticket if user.connection else None

    def is_session_key(self, word: str) -> bool:
        return self.sessions.find(word) is not None

    def event_line(self, user: User, text: str, kind: str, /, **fields: object) -> Line:
        """For the events that the server has of its own. The moderator, if any, says them."""
        speaker = self.moderator.speaker or self.stand_in(self.settings.name)
        event = json.dumps({"type": kind, **fields}, ensure_ascii=False, separators=(",", ":"))
        tags: Mapping[str, str] = {EVENT_TAG: event}
        return Line(self.wall_clock(), cast(User, speaker), "PRIVMSG", (user.nick, text), tags)

    def inform(self, user: User, text: str, kind: str, /, **fields: object) -> None:
        user.show(self.event_line(user, text, kind, **fields))

    # The rest of Network

    def rename(self, person: Person, nick: str) -> None:
        user = cast(User, person)
        super().rename(user, nick)
        self._note(user)
        if self.accounts.is_reserved(nick, but=user.account):
            self._borrowers[user] = None

    def set_language(self, person: Person, language: str) -> None:
        person.language = language
        self._note(cast(User, person))
        if person.account is not None:
            self.accounts.set_language(person.account, language)

    def petition(
        self, person: Person, petition: Petition, tell: Callable[[Person, Answer], None]
    ) -> None:
        cast(Petitioner, cast(User, person).connection).petition(petition, tell)

    def note_room(self, person: Person, name: str) -> None:
        user = cast(User, person)
        user.room = name
        self._note(user)

    def _note(self, user: User) -> None:
        if user in self.users:
            self.sessions.note(user)

    def keep_session(self, session: str, seconds: float) -> None:
        self.sessions.hold(session, seconds)

    def disconnect(self, person: Person, reason: str, cause: Closing = Closing.REMOVED) -> None:
        user = cast(User, person)
        if user.connection is not None:
            user.connection.hang_up(reason, cause)
        self.drop(user, "Disconnected")

    def may_guess(self, person: Person) -> bool:
        user = cast(User, person)
        return user.connection is not None and self.address_limits.may_guess(user.address)

    def guessed_wrong(self, person: Person) -> None:
        self.address_limits.guessed_wrong(cast(User, person).address)
