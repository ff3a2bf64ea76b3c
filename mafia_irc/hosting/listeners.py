"""All the listeners together.

They are bound before twistd forks, when a mistake can still reach the host's terminal, and given
their factories after it. Nobody is accepted in between, since the reactor is not yet running.
"""

from collections.abc import Callable, Iterable
from ssl import SSLContext
from typing import Any

from twisted.internet.interfaces import IProtocolFactory

from mafia_irc.config import Listener, Mistake
from mafia_irc.hosting.door import Door, PortTaken
from mafia_irc.hosting.entrances import Entrance
from mafia_irc.hosting.wire import Outbox
from mafia_irc.ircd.server import Server


class Doors:
    def __init__(
        self, listeners: Iterable[Listener], reactor: Any, context: Callable[[], SSLContext]
    ) -> None:
        """Binds them, or raises `Mistake`. `context` is called for each connection."""
        self.open: list[Door] = []
        self.entrances: list[Entrance] = []
        self.warnings: list[str] = []
        self._outbox = Outbox(reactor)
        # Defaults go last, so that one of them gives way when the host has used its port.
        for listener in sorted(listeners, key=lambda listener: listener.is_default):
            self._bind(Door(listener, reactor, self._outbox, context))
        if not self.open:
            raise Mistake(self.warnings[0])

    def _bind(self, door: Door) -> None:
        listener = door.listener
        try:
            door.bind()
        except PortTaken as taken:
            if not listener.is_default or listener.name == "tls":
                raise
            self.warnings.append(str(taken))
            self.entrances.append(Entrance(listener))
            return
        self.open.append(door)
        self.entrances.append(door.entrance)
        if not listener.is_encrypted and not door.is_local:
            self.warnings.append(
                f"{listener.name} is open to other machines with no encryption: "
                "anyone on the way can read roles, seat keys and passwords"
            )

    def lead_to(self, server: Server, *, irc: IProtocolFactory, web: IProtocolFactory) -> None:
        for door in self.open:
            door.lead_to(web if door.listener.is_web else irc, server)

    def close(self) -> None:
        """Stop listening, and send what has been written."""
        for door in self.open:
            door.close()
        self._outbox.flush()
