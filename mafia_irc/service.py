"""`twistd mafia`: flags and settings in, wired parts out. The only module that knows them all."""

import os
import signal
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache, partial
from typing import Any

from twisted.application.service import Service
from twisted.internet.threads import deferToThreadPool
from twisted.logger import Logger
from twisted.python.threadpool import ThreadPool

from mafia_irc.bot.moderator import Moderator
from mafia_irc.bot.view import rooms
from mafia_irc.calls.agent import network_agent
from mafia_irc.config import DATABASE, Config, Mistake
from mafia_irc.hosting import certificate, descriptors, listener_records, qr, terminal
from mafia_irc.hosting.clock import make_monotonic
from mafia_irc.hosting.garbage_collector import GarbageCollector, making_no_garbage
from mafia_irc.hosting.invitation import Invitation, machine_addresses
from mafia_irc.hosting.listeners import Listeners
from mafia_irc.hosting.monitor import Monitor
from mafia_irc.hosting.options import Options, give_up
from mafia_irc.hosting.tcp import skip_log_contexts
from mafia_irc.ircd.server import Server
from mafia_irc.ircd.stream import IrcFactory
from mafia_irc.ircd.unmoderated import NoModerator
from mafia_irc.people.names import fold_name
from mafia_irc.store.database import Database
from mafia_irc.store.errors import StorageError
from mafia_irc.store.syncing import SYNCS_AT_ONCE, Syncer
from mafia_irc.web.assets import as_json
from mafia_irc.web.site import build_metrics_site, build_site
from mafia_irc.words.cards import catalogue_of_roles
from mafia_irc.words.catalogue import LANGUAGES, catalogue, render

__all__ = ["DATABASE", "Options", "makeService"]

_log = Logger(namespace="mafia")


def makeService(options: Options) -> "MafiaService":
    """Runs before twistd forks: the last moment at which the host can be told anything."""
    from twisted.internet import reactor  # not before twistd has chosen one

    make_monotonic(reactor)
    skip_log_contexts()
    _stop_only_once(reactor)
    try:
        service = MafiaService(options, reactor)
    except (Mistake, StorageError) as mistake:
        give_up(mistake)
    signal.signal(signal.SIGHUP, lambda *_: service.hung_up())
    service.announce()
    return service


def _stop_only_once(reactor: Any) -> None:
    """Each SIGTERM and Ctrl-C calls `stop`, which would raise the second time."""
    reactor.stop = cache(reactor.stop)


class MafiaService(Service):
    def __init__(self, options: Options, reactor: Any) -> None:
        """Tries everything that can go wrong. Raises `Mistake` or `StorageError`."""
        self._options = options
        self._reactor = reactor
        self._config = config = options.config
        self._certificate = certificate.obtain(config, datetime.now(UTC))
        database = _open_database(config)
        database.close()  # a connection must not cross the fork
        self._old_copy = database.old_copy
        room = descriptors.raise_limit(config.server.limits.connections, reactor)
        self._capacity = min(room, config.server.limits.connections)
        self._listeners = Listeners(config.listeners, reactor, lambda: self._certificate.contexts)
        listener_records.save(config.data_dir, self._listeners.records)
        self._has_terminal = False
        self._invite()

    def announce(self) -> None:
        config, listeners = self._config, self._listeners.bound
        print(f"Data directory: {config.data_dir}")
        if self._old_copy:
            print(f"The database has been upgraded. The old one is copied to {self._old_copy}")
        for listener in listeners:
            addresses = ", ".join(listener.printable_addresses())
            print(f"Listening for {listener.settings.name} on {addresses}")
        print(f"Room for {self._capacity} connections. Send this to your friends:\n")
        print(self._invitation.text())
        if url := self._invitation.page_url:
            print(f"\nA phone's camera opens {url} from this:")
            qr.print_code(url)
        print(flush=True)
        few = descriptors.warnings(config.server.limits.connections, self._reactor)
        for warning in (*self._certificate_warnings(), *self._listeners.warnings, *few):
            print(f"Warning: {warning}", file=sys.stderr, flush=True)

    def privilegedStartService(self) -> None:
        """After the fork, and while `twistd --uid` can still open the database."""
        config = self._config
        self._has_terminal = terminal.is_attached()
        self._database = database = _open_database(config)
        self._threads = ThreadPool(0, SYNCS_AT_ONCE + 1, "disk")
        in_thread = partial(deferToThreadPool, self._reactor, self._threads)
        self._reactor.callWhenRunning(self._threads.start)
        self._syncer = syncer = Syncer(database, self._reactor, in_thread)
        self._server = server = Server(
            config.server, self._reactor, database, syncer, render=render, languages=LANGUAGES
        )
        self._moderator = None
        if config.rooms.hosted:
            server.moderator = self._moderator = Moderator(
                server,
                config.rooms,
                agent=network_agent(self._reactor),
                page_url=lambda: self._invitation.page_url,
            )
            with making_no_garbage():
                self._moderator.hall.restore()
        else:
            server.moderator = NoModerator(server, config.rooms.lobby)
            server.presence.graces.seconds = config.rooms.rejoin_grace
        catalogues = {language: catalogue(language) for language in LANGUAGES}
        site = build_site(
            server,
            origins=config.origins,
            proxies=config.proxies,
            catalogues=catalogues,
            rooms=self._list_rooms,
            files={
                "/site.json": self._describe_site,
                "/qr.svg": qr.as_svg,
                "/roles.json": as_json(catalogue_of_roles()),
            },
        )
        self._listeners.serve(
            server, irc=IrcFactory(server), web=site, metrics=build_metrics_site(server)
        )
        self._monitor = Monitor(server, time.thread_time)
        GarbageCollector(self._reactor, server.connections).take_over()

    def stopService(self) -> None:
        super().stopService()  # type: ignore[no-untyped-call]
        self._monitor.stop()
        if self._moderator:
            self._moderator.stop()
        self._server.shut_down()
        self._listeners.close()
        self._reactor.addSystemEventTrigger("after", "shutdown", self._close_database)

    def _close_database(self) -> None:
        self._threads.stop()
        self._syncer.close()
        self._database.close()

    def hung_up(self) -> None:
        """SIGHUP asks for a reload, unless it comes because the terminal has been closed."""
        if self._has_terminal and not terminal.is_attached():
            os.kill(os.getpid(), signal.SIGTERM)
        else:
            self.reload_soon()

    def reload_soon(self) -> None:
        """Safe in a signal handler."""
        self._reactor.callFromThread(self._reload)

    def _reload(self) -> None:
        if not self.running:  # it is stopping, and its tables must stay as they were saved
            return
        try:
            wanted = self._options.read()
            config = _live_part(wanted, self._config)
            self._certificate = certificate.obtain(config, datetime.now(UTC))
        except Mistake as mistake:
            _log.error("Not reloaded, so nothing has changed: {why}", why=str(mistake))
            return
        self._config = config
        self._invite()
        self._server.reconfigure(config.server)
        if self._moderator:
            self._moderator.hall.reconfigure(config.rooms)
        for warning in self._certificate_warnings():
            _log.warn("Warning: {warning}", warning=warning)
        if wanted != config:
            _log.warn(
                "Warning: changes to name, data_dir, lobby, hosted, origins, proxies and the "
                "listeners wait for a restart."
            )
        _log.info("Reloaded the settings and the certificate.")

    def _invite(self) -> None:
        settings, listeners = self._config.server, self._listeners.bound
        self._invitation = Invitation(
            settings, listeners, self._certificate.leaf, machine_addresses()
        )

    def _list_rooms(self, player: int, language: str) -> str:
        return rooms.listing(self._moderator.hall, player, language) if self._moderator else "[]"

    def _describe_site(self, _query: object) -> bytes:
        """`reachable` is for a host whose own address for the page is loopback."""
        url, reachable = self._config.server.url or None, self._invitation.page_url
        return as_json({"url": url, "reachable": reachable})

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


def _open_database(config: Config) -> Database:
    return Database(config.database, fold=fold_name)
