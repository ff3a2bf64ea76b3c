"""The whole server: its connections, and the users who outlive them."""

import json
import secrets
from collections import OrderedDict
from collections.abc import Collection
from contextlib import suppress
from typing import Protocol

from twisted.internet.interfaces import IDelayedCall, IReactorTime

from mafia_irc import limits
from mafia_irc.faults import contained
from mafia_irc.ircd import backlog
from mafia_irc.ircd.model import EVENT_TAG, Closing, Device, Line, User
from mafia_irc.ircd.network import Network
from mafia_irc.ircd.settings import ServerSettings
from mafia_irc.limits.addresses import AddressLimits
from mafia_irc.limits.health import Health
from mafia_irc.limits.scheduler import Scheduler
from mafia_irc.people.hashing import in_background
from mafia_irc.people.names import fold_name
from mafia_irc.people.player import Identity
from mafia_irc.people.presence import Presence
from mafia_irc.people.registrar import Offload, Registrar
from mafia_irc.people.sanctions import Sanctions
from mafia_irc.people.sessions import Sessions
from mafia_irc.store.accounts import Accounts
from mafia_irc.store.conduct.bans import Bans
from mafia_irc.store.conduct.ignores import Ignores
from mafia_irc.store.conduct.reports import Reports
from mafia_irc.store.conduct.sanctions import SanctionRows
from mafia_irc.store.database import Database
from mafia_irc.store.erasing import Scrubber
from mafia_irc.store.errors import StorageError
from mafia_irc.store.players import PlayerRows
from mafia_irc.store.syncing import Syncer
from mafia_irc.translatable import N_

_ENDED = N_("The account's password has been changed, so log in again.")
_RECLAIMED = N_("The name {nick} belongs to an account, so you cannot keep it without logging in.")


class Render(Protocol):
    def __call__(self, language: str, english: str, /, **values: object) -> str: ...


class Server(Network):
    def __init__(
        self,
        settings: ServerSettings,
        clock: IReactorTime,
        database: Database,
        syncer: Syncer,
        *,
        render: Render,
        languages: Collection[str],
        offload: Offload = in_background,
    ) -> None:
        super().__init__(settings, clock, database.clock)
        self.database, self.syncer = database, syncer
        self.render, self.languages = render, languages
        self.address_limits = AddressLimits(
            settings.limits, clock, Bans(database), database.cloak_key
        )
        self.scheduler = Scheduler(clock, self.address_limits)
        self.sessions = Sessions(PlayerRows(database), clock, settings.password)
        self.presence = Presence(clock)
        self.accounts = Registrar(Accounts(database), clock, self.address_limits, offload)
        self.health = Health()
        self.reports, self.scrubber = Reports(database), Scrubber(syncer, clock, *limits.SCRUBS)
        self.ignores, self.sanctions = Ignores(database), Sanctions(SanctionRows(database))
        self.address_limits.has_banned_person = lambda host: bool(
            self.sanctions and self.sanctions.find("ban", self.address_limits.cloak(host))
        )
        self.former_names: OrderedDict[str, Identity] = OrderedDict()
        """Who last had each, by its fold."""
        self._muted: dict[User, None] = {}
        self.connections: dict[Device, None] = {}
        self.started = self.wall_clock()
        self._borrowers: dict[User, None] = {}
        """Those who have an account's name for as long as they have its seat."""
        self._sweeper: IDelayedCall | None = None
        self._next_pruning = 0.0

    @property
    def is_moderated(self) -> bool:
        """If so, everyone has the same user name, and messages have no identifiers."""
        return self.moderator.speaker is not None

    @property
    def people(self) -> int:
        """How many are on the server, or are being waited for."""
        return len(self.presence)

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
        in_use = [device.key for user in self.users for device in user.devices if device.key]
        self.sessions.change_password(settings.password, spared=in_use)

    def shut_down(self) -> None:
        """Say goodbye to everyone. The moderator is not told that they have gone."""
        for connection in list(self.connections):
            self.dismiss(connection, N_("The server is shutting down."), Closing.SHUTDOWN)
        for user in self.users:
            self.presence.stop_waiting(user)
        self._stop_sweeping()
        self.syncer.finish()

    # Connections

    def attach(self, connection: Device) -> None:
        self.connections[connection] = None
        if self._sweeper is None:
            self._sweeper = self.clock.callLater(limits.SWEEP_EVERY, self._sweep)

    def detach(self, connection: Device) -> None:
        self.connections.pop(connection, None)
        if not self.connections:
            self._stop_sweeping()

    def dismiss(self, device: Device, english: str, cause: Closing) -> None:
        """End the connection, and leave it to the caller what becomes of its user."""
        device.hang_up(self.render(device.user.language, english), cause)

    def _sweep(self) -> None:
        self._sweeper = self.clock.callLater(limits.SWEEP_EVERY, self._sweep)
        now = self.clock.seconds()
        for connection in list(self.connections):
            connection.check(now)
        for user in list(self._borrowers):
            self.reclaim_name(user)
        for user in list(self._muted):
            self.review_mute(user)
        backlog.trim(
            (None if user.is_exempt else user.origin, user.backlog)
            for user in self.users
            if user.backlog
        )
        for part in (self.address_limits, self.scheduler, self.accounts):
            part.prune()
        with suppress(StorageError):
            self.moderator.sweep()
        if now >= self._next_pruning:
            self._next_pruning = now + limits.PRUNE_EVERY
            with suppress(StorageError):
                self.sessions.prune()
                self.ignores.prune()
                self.sanctions.prune()
                self.moderator.prune()
                if self.reports.prune():
                    self.scrubber.scrub()

    def _stop_sweeping(self) -> None:
        if self._sweeper is not None:
            self._sweeper.cancel()
            self._sweeper = None

    # Users

    def user_of(self, player: int) -> User | None:
        user = self.presence.get(player)
        return user if isinstance(user, User) else None

    def lose(self, user: User, seen_as: str, *, has_read_all: bool) -> None:
        """A connection has ended against their will. After the last, wait if they can return."""
        if user.devices or user not in self.users:
            return
        user.has_read_all = has_read_all
        readers = sum(len(channel.members) for channel in user.channels.values())
        limit = self.settings.limits
        if not self.presence.wait_for(user, lambda: self.drop(user, seen_as), limit, readers):
            self.drop(user, seen_as)
            return
        if user.backlog:
            user.backlog.sent = user.backlog.count
        with contained("a departure"):
            self.moderator.went_away(user)
        user.has_read_all = False

    def drop(self, user: User, seen_as: str, own_words: str = "") -> None:
        """Take them off the server, if they are on it and have no connection."""
        if user in self.users and not user.devices:
            self.presence.leave(user)
            self.see_off(user, seen_as, own_words)
            self.release(user)

    def release(self, user: User) -> None:
        """Let go of what someone had who is no longer on the server."""
        self.presence.leave(user)
        self.sessions.left(user)
        self._muted.pop(user, None)
        self._remember_name(user)
        user.backlog = None
        self.address_limits.take_back(user.origin, user.budget)

    def disconnect(self, user: User, reason: str, cause: Closing = Closing.REMOVED) -> None:
        """They depart at once, away or not. A key of theirs goes on working."""
        for device in user.devices:
            device.hang_up(reason, cause)
        self.drop(user, "Disconnected")

    def end_sessions(self, player: int, but: Device) -> None:
        """Their other keys have been voided, so close their other connections."""
        user = self.user_of(player)
        self.sessions.void_others(player, user, but.key)
        if user:
            user.wait_for_disk()
            for device in user.devices:
                if device is not but:
                    self.dismiss(device, _ENDED, Closing.REMOVED)
            self.drop(user, "Disconnected")

    def review_mute(self, user: User) -> None:
        """They have come, or a mute has been made, lifted or may have run out."""
        was_muted, user.is_muted = user.is_muted, bool(self.sanctions.mute_of(user))
        if user.is_muted:
            self._muted[user] = None
        elif was_muted:
            del self._muted[user]
            self.moderator.unmuted(user)

    # Names

    def rename(self, user: User, nick: str) -> None:
        self._remember_name(user)
        super().rename(user, nick)
        self.review_mute(user)
        self.sessions.note(user)
        if self.accounts.is_reserved(nick, but=user.id):
            self._borrowers[user] = None

    def reclaim_name(self, user: User) -> None:
        """If their name is another's account, rename them: now, or when they have no seat."""
        self._borrowers.pop(user, None)
        old_nick = user.nick
        if user not in self.users or not self.accounts.is_reserved(old_nick, but=user.id):
            return
        if self.moderator.has_seat(user):
            self._borrowers[user] = None
            return
        for device in user.devices:
            device.tell(_RECLAIMED, nick=old_nick)
        own = self.accounts.name_of(user)
        self.rename(user, own if own and self._is_unused(own, user) else self.guest_name(user))
        self.moderator.renamed(user, old_nick)

    def _remember_name(self, user: User) -> None:
        self.former_names[name := fold_name(user.nick)] = Identity(
            user.id, user.nick, (user.cloak,)
        )
        self.former_names.move_to_end(name)
        if len(self.former_names) > limits.NAMES_REMEMBERED:
            self.former_names.popitem(last=False)

    def guest_name(self, user: User) -> str:
        while not self._is_unused(nick := f"Guest{secrets.randbelow(1_000_000)}", user):
            pass
        return nick

    def _is_unused(self, nick: str, asker: User) -> bool:
        return (
            self.users.is_free(nick, asker)
            and not self.accounts.is_reserved(nick, but=asker.id)
            and self.moderator.reservation(asker, nick) is None
        )

    def event_line(self, user: User, english: str, kind: str, /, **fields: object) -> Line:
        """For the events that the server has of its own. The moderator, if any, says them."""
        speaker = self.moderator.speaker or self.stand_in(self.settings.name)
        event = json.dumps({"type": kind, **fields}, ensure_ascii=False, separators=(",", ":"))
        params = user.nick, self.render(user.language, english)
        return Line(self.wall_clock(), speaker, "PRIVMSG", params, {EVENT_TAG: event})
