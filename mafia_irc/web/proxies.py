"""Whose request it is, when it comes through a reverse proxy."""

from collections.abc import Sequence

from mafia_irc.limits.addresses import address_of
from mafia_irc.limits.settings import Subnet


class TrustedProxies:
    """The addresses whose X-Forwarded-For is believed."""

    def __init__(self, networks: Sequence[Subnet]) -> None:
        self._networks = networks

    def __contains__(self, host: str) -> bool:
        return any(address_of(host) in network for network in self._networks)

    def sender(self, peer: str, forwarded_for: Sequence[str]) -> str:
        """Each proxy adds whom it heard from. Anyone may have written what stands before that."""
        hops = ",".join(forwarded_for).split(",")
        while peer in self and hops:
            try:
                peer = str(address_of(hops.pop().strip()))
            except ValueError:
                break
        return peer
