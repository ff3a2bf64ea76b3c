"""`twistd mafia`: flags and settings in, wired parts out. The only module that knows them all."""

import os
import signal
import sys
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from twisted.application.service import Service
from twisted.logger import Logger

from mafia_irc.bot.moderator import Moderator
from mafia_irc.bot.words import LANGUAGES, catalogue, render
from mafia_irc.config import Config, Mistake
from mafia_irc.hosting import certificate, descriptors
from mafia_irc.hosting.invitation import invitation, machine_addresses
from mafia_irc.hosting.listeners import Door, PortTaken
from mafia_irc.hosting.options import Options, give_up
from mafia_irc.hosting.wire import Outbox
from mafia_irc.ircd.server import Server
from mafia_irc.ircd.stream import IrcFactory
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
        _check_twistd_files(options.parent)
        service = MafiaService(options, reactor)
    except (Mistake, StorageError) as mistake:
        give_up(mistake)
    signal.signal(signal.SIGHUP, lambda *_: service.reload_soon())
    print(service.announcement(), flush=True)
    for warning in service.warnings:
        print(f"Warning: {warning}", file=sys.stderr, flush=True)
    return service


def _check_twistd_files(twistd: Any) -> None:
    """twistd opens these after the invitation is printed, and fails with a traceback."""
    default_log = None if twistd["nodaemon"] or twistd["syslog"] else "twistd.log"
    for flag, name in (
        ("pidfile", twistd["pidfile"]),
        ("logfile", twistd["logfile"] or default_log),
    ):
        if name and name != "-":
            path = Path(name).absolute()
            if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
                raise Mistake(
                    f"cannot write {path}; choose another with `twistd --{flag} FILE mafia`"
                )


class MafiaService(Service):
    def __init__(self, options: Options, reactor: Any) -> None:
        """Tries everything that can go wrong. Raises `Mistake` or `StorageError`."""
        self._options = options
        self._reactor = reactor
        self._config = config = options.config
        self._outbox = Outbox(reactor)
        self._certificate = certificate.obtain(config, datetime.now(UTC))
        Database(config.data_dir / DATABASE).close()  # a connection must not cross the fork
        self.warnings = list(self._certificate_warnings())
        room = descriptors.raise_limit(config.server.limits.connections)
        self._capacity = min(room, config.server.limits.connections)
        self._doors = list(self._bind())

    def announcement(self) -> str:
        config = self._config
        return "\n".join(
            [
                f"Data directory: {config.data_dir}",
                *(
                    f"Listening for {d.listener.name} on {', '.join(d.places())}"
                    for d in self._doors
                ),
                f"Room for {self._capacity} connections. Send this to your friends:",
                "",
                invitation(config.server, self._doors, self._certificate, machine_addresses()),
                "",
            ]
        )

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
        irc = IrcFactory(server)
        for door in self._doors:
            door.open_onto(site if door.listener.name in ("https", "http") else irc)

    def stopService(self) -> None:
        super().stopService()  # type: ignore[no-untyped-call]
        for door in self._doors:
            door.close()
        if self._moderator:
            self._moderator.stop()
        self._server.shut_down()
        self._outbox.flush()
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
                "Warning: changes to name, data_dir, lobby, hosted, origins and the listeners "
                "wait for a restart."
            )
        _log.info("Reloaded the settings and the certificate.")

    def _certificate_warnings(self) -> Iterator[str]:
        return self._certificate.warnings(self._config.server.name, datetime.now(UTC))

    def _bind(self) -> Iterator[Door]:
        # Defaults go last, so that one of them gives way when the host has used its port.
        listeners = sorted(self._config.listeners, key=lambda listener: listener.is_default)
        is_listening = False
        for listener in listeners:
            door = Door(listener, self._reactor, self._outbox, lambda: self._certificate.context)
            try:
                door.bind()
            except PortTaken as taken:
                is_last_hope = listener is listeners[-1] and not is_listening
                if not listener.is_default or listener.name == "tls" or is_last_hope:
                    raise
                self.warnings.append(str(taken))
                continue
            if not listener.is_encrypted and not door.is_local:
                self.warnings.append(
                    f"{listener.name} is open to other machines with no encryption: "
                    "anyone on the way can read roles, seat keys and passwords"
                )
            is_listening = True
            yield door


def _live_part(wanted: Config, running: Config) -> Config:
    """`wanted`, but for what cannot change while people are connected."""
    return replace(
        wanted,
        server=replace(wanted.server, name=running.server.name),
        rooms=replace(wanted.rooms, lobby=running.rooms.lobby, hosted=running.rooms.hosted),
        data_dir=running.data_dir,
        listeners=running.listeners,
        origins=running.origins,
    )
