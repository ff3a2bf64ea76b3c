"""The command line."""

import os
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from getpass import getpass
from pathlib import Path
from typing import Any, ClassVar, NoReturn

from twisted.internet import task
from twisted.python import usage

from mafia_irc import __version__, config
from mafia_irc.hosting import data_dir, terminal
from mafia_irc.people.passwords import hash_password
from mafia_irc.store.backup import back_up, back_up_into
from mafia_irc.store.errors import StorageError


def give_up(reason: object) -> NoReturn:
    sys.exit(f"twistd mafia: {' '.join(str(reason).splitlines())}")


class Options(usage.Options):
    synopsis = "[options]"
    longdesc = (
        "Flags override the settings file. A listener is a port number, a Twisted server endpoint, "
        'or "off". A bare port is open to everyone for --tls and --https, and to this machine '
        "alone for --plain, --http and --metrics."
    )
    optParameters: ClassVar = [
        ["config", None, None, "The settings file, in TOML."],
        ["data-dir", None, None, "Where the certificate and the games are kept."],
        ["tls", None, None, "The listener for IRC clients and ncat --ssl (6697)."],
        ["plain", None, None, "The same, unencrypted (6667)."],
        ["https", None, None, "The listener for browsers (8697)."],
        ["http", None, None, "The same, unencrypted (8667)."],
        ["metrics", None, None, "The listener for Prometheus, unencrypted (off)."],
        ["certificate", None, None, "Your own certificate and its chain, in PEM."],
        ["private-key", None, None, "Its private key, in PEM."],
        ["rules", None, None, "The rule set that rooms start with (classic)."],
        ["language", None, None, "The language that newcomers start with (en)."],
        ["backup", None, None, "Copy the database to this file or folder, and exit."],
    ]
    optFlags: ClassVar = [
        ["check", None, "Try the running server's listeners and storage, and exit."],
    ]

    def opt_version(self) -> None:
        """Print the version and exit."""
        print(f"mafia-irc {__version__}")
        sys.exit()

    def opt_hash_password(self) -> None:
        """Ask for an operator's password, print its hash and exit."""
        try:
            password = getpass() if sys.stdin.isatty() else input()
        except (EOFError, KeyboardInterrupt):
            password = ""
        if len(password.split()) != 1:
            give_up("expected a password of one word, since OPER takes no spaces")
        print(hash_password(password.strip()))
        sys.exit()

    def parseOptions(self, options: Sequence[str] | None = None) -> None:
        terminal.write_utf8()
        try:
            super().parseOptions(options)  # type: ignore[no-untyped-call]
        except usage.UsageError as error:  # twistd would print all of its own help as well
            give_up(f"{error}; see `twistd mafia --help`")
        except (config.Mistake, StorageError) as mistake:
            give_up(mistake)

    def parseArgs(self, *words: str) -> None:
        if words:
            raise usage.UsageError(f"expected only flags, not {words[0]}")

    def postOptions(self) -> None:
        self._directory = Path.cwd()  # twistd may move before a reload
        self.config = self.read()
        if self["backup"] is not None:
            copy = Path(self["backup"]).expanduser()
            if copy.is_dir() or self["backup"].endswith("/"):
                copy = back_up_into(self.config.database, copy, datetime.now(UTC))
            else:
                back_up(self.config.database, copy)
            print(f"Copied the database to {copy}. It holds the secrets of running games.")
            sys.exit()
        if self["check"]:
            task.react(self._check)
        # Now, because twistd looks at its pid file next, and would explain a second server worse.
        data_dir.claim(self.config.data_dir)
        _check_twistd_files(self.parent or {})

    async def _check(self, reactor: object) -> None:
        from mafia_irc.hosting.check import check  # a server has no need of its TLS client

        try:
            sys.exit(not await check(reactor, self.config))
        except config.Mistake as mistake:
            give_up(mistake)

    def read(self) -> config.Config:
        """The file as it is now, under the flags. Raises `Mistake`."""
        path = self._directory / Path(self["config"]).expanduser() if self["config"] else None
        flags = {flag: self[flag] for flag in config.FLAG_SECTIONS if self[flag] is not None}
        return config.load(path, flags, self._directory)


def _check_twistd_files(twistd: Mapping[str, Any]) -> None:
    """twistd's own complaints about these are a traceback or a paragraph."""
    # `twist`, the other runner, has none of these options.
    default_log = None if twistd.get("nodaemon", True) or twistd["syslog"] else "twistd.log"
    pid_file, log_file = twistd.get("pidfile"), twistd.get("logfile") or default_log
    for flag, name in (("pidfile", pid_file), ("logfile", log_file)):
        if not name or name == "-":
            continue
        path = Path(name).absolute()
        advice = f"choose another with `twistd --{flag} FILE mafia`"
        target = path if os.access(path, os.F_OK) else path.parent
        if not os.access(target, os.W_OK) or path.is_dir():
            raise config.Mistake(f"cannot write {path}; {advice}")
        if flag == "pidfile":
            with suppress(OSError, ValueError):  # none, or one left behind
                os.kill(int(path.read_text()), 0)
                raise config.Mistake(f"{path} belongs to a running program; {advice}")
