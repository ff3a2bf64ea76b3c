"""`twistd mafia`: flags and settings in, wired parts out. The only module that knows them all."""

import signal
import sys
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from twisted.application.service import Service
from twisted.logger import Logger

from mafia_irc.bot.moderator import Moderator
from mafia_irc.bot.words import LANGUAGES, catalogue, render
from mafia_irc.config import Config, Mistake
from mafia_irc.hosting import certificate, descriptors
from mafia_irc.hosting.collector import Collector
from mafia_irc.hosting.invitation import invitation, machine_addresses
from mafia_irc.hosting.listeners import Doors
from mafia_irc.hosting.options import Options, give_up
from mafia_irc.ircd.links.stream import IrcFactory
from mafia_irc.ircd.server import Server
from mafia_irc.ircd.unmoderated import NoModerator
from mafia_irc.store.bans import Bans
from mafia_irc.store.database import Database, StorageError
from mafia_irc.store.journal import Journal
from mafia_irc.web.site import build_site

__all__ = ["Options", "makeService"]

DATABASE = "mafia.sqlite3"

_log = Logger(namespace="mafia")


def makeService(options: Options) -> "MafiaService":
    """Runs before twistd forks: the last moment at which the host can be told anything."""
    from twisted.internet import reactor  # not before twistd has chosen one

    try:
        service = MafiaService(options, reactor)
    except (Mistake, StorageError) as mistake:
        give_up(mistake)
    signal.signal(signal.SIGHUP, lambda *_: service.reload_soon())
    service.announce()
    return service


class MafiaService(Service):
    def __init__(self, options: Options, reactor: Any) -> None:
        """Tries everything that can go wrong. Raises `Mistake` or `StorageError`."""
        self._options = options
        self._reactor = reactor
        self._config = config = options.config
        self._certificate = certificate.obtain(config, datetime.now(UTC))
        Database(config.data_dir / DATABASE).close()  # a connection must not cross the fork
        room = descriptors.raise_limit(config.server.limits.connections)
        self._capacity = min(room, config.server.limits.connections)
        self._doors = Doors(config.listeners, reactor, lambda: self._certificate.context)

    def announce(self) -> None:
        config, doors = self._config, self._doors.open
        print(f"Data directory: {config.data_dir}")
        for door in doors:
            print(f"Listening for {door.listener.name} on {', '.join(door.places())}")
        print(f"Room for {self._capacity} connections. Send this to your friends:\n")
        print(invitation(config.server, doors, self._certificate, machine_addresses()))
        print(flush=True)
        for warning in (*self._certificate_warnings(), *self._doors.warnings):
            print(f"Warning: {warning}", file=sys.stderr, flush=True)

    def privilegedStartService(self) -> None:
        """After the fork, and while `twistd --uid` can still open the database."""
        config = self._config
        self._database = database = Database(config.data_dir / DATABASE)
        self._server = server = Server(
            config.server,
            self._reactor,
            bans=Bans(database),
            cloak_key=database.cloak_key,
            render=render,
        )
        self._moderator = None
        if config.rooms.hosted:
            self._moderator = Moderator(server, self._reactor, Journal(database), config.rooms)
            server.moderator = self._moderator
            self._moderator.restore()
        else:
            server.moderator = NoModerator(server, lobby=config.rooms.lobby)
        catalogues = {language: catalogue(language) for language in LANGUAGES}
        site = build_site(server, origins=config.origins, catalogues=catalogues)
        self._doors.lead_to(irc=IrcFactory(server), web=site)
        Collector(self._reactor, server.connections).take_over()

    def stopService(self) -> None:
        super().stopService()  # type: ignore[no-untyped-call]
        if self._moderator:
            self._moderator.stop()
        self._server.shut_down()
        self._doors.close()
        self._reactor.addSystemEventTrigger("after", "shutdown", self._database.close)

    def reload_soon(self) -> None:
        """Safe in a signal handler."""
        self._reactor.callFromThread(self._reload)

    def _reload(self) -> None:
        try:
            wanted = self._options.read()
            config = _live_part(wanted, self._config)
            self._certificate = certificate.obtain(config, datetime.now(UTC))
        except Mistake as mistake:
            _log.error("Not reloaded, so nothing has changed: {why}", why=str(mistake))
            return
        self._config = config
        self._server.reconfigure(config.server)
        if self._moderator:
            self._moderator.reconfigure(config.rooms)
        for warning in self._certificate_warnings():
            _log.warn("Warning: {warning}", warning=warning)
        if wanted != config:
            _log.warn(
                "Warning: changes to name, data_dir, lobby, hosted, origins, proxies and the "
                "listeners wait for a restart."
            )
        _log.info("Reloaded the settings and the certificate.")

    def _certificate_warnings(self) -> Iterator[str]:
        return self._certificate.warnings(self._config.server.name, datetime.now(UTC))


def _live_part(wanted: Config, running: Config) -> Config:
    """`wanted`, but for what cannot change while people are connected."""
    return replace(
        wanted,
        server=replace(wanted.server, name=running.server.name),
        rooms=replace(wanted.rooms, lobby=running.rooms.lobby, hosted=running.rooms.hosted),
        data_dir=running.data_dir,
        listeners=running.listeners,
        origins=running.origins,
        proxies=running.proxies,
    )
