"""All the listeners together.

They are bound before twistd forks, when a mistake can still reach the host's terminal, and given
their factories after it. Nobody is accepted in between, since the reactor is not yet running.
"""

from collections.abc import Callable, Iterable
from typing import Any

from twisted.internet.interfaces import IProtocolFactory

from mafia_irc.config import Listener, Mistake
from mafia_irc.hosting.bound_listener import BoundListener, PortTaken
from mafia_irc.hosting.listener_records import ListenerRecord
from mafia_irc.hosting.tls import TlsContexts, TlsWriteBatcher
from mafia_irc.ircd.server import Server


class Listeners:
    def __init__(
        self, listeners: Iterable[Listener], reactor: Any, contexts: Callable[[], TlsContexts]
    ) -> None:
        """Binds them, or raises `Mistake`. `contexts` is called for each connection."""
        self.bound: list[BoundListener] = []
        self.records: list[ListenerRecord] = []
        self.warnings: list[str] = []
        self._batcher = TlsWriteBatcher(reactor)
        # Defaults go last, so that one of them gives way when the host has used its port.
        for settings in sorted(listeners, key=lambda settings: settings.is_default):
            self._bind(BoundListener(settings, reactor, self._batcher, contexts))
        if all(listener.settings.name == "metrics" for listener in self.bound):
            raise Mistake(self.warnings[0])

    def _bind(self, listener: BoundListener) -> None:
        settings = listener.settings
        try:
            listener.bind()
        except PortTaken as taken:
            if not settings.is_default or settings.name == "tls":
                raise
            self.warnings.append(str(taken))
            self.records.append(ListenerRecord(settings))
            return
        self.bound.append(listener)
        self.records.append(listener.record)
        if not (settings.is_encrypted or listener.is_local or settings.name == "metrics"):
            self.warnings.append(
                f"{settings.name} is open to other machines with no encryption: "
                "anyone on the way can read roles, seat keys and passwords"
            )

    def serve(
        self,
        server: Server,
        *,
        irc: IProtocolFactory,
        web: IProtocolFactory,
        metrics: IProtocolFactory,
    ) -> None:
        for listener in self.bound:
            settings = listener.settings
            listener.serve(
                metrics if settings.name == "metrics" else web if settings.is_web else irc, server
            )

    def close(self) -> None:
        """Stop listening, and send what has been written."""
        for listener in self.bound:
            listener.close()
        self._batcher.flush()
