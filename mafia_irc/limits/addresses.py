"""What is decided by address: who gets in, who may guess, and what others see of it."""

import hmac
from collections import Counter
from collections.abc import Callable
from enum import Enum, auto
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address, ip_network
from typing import Protocol

from twisted.internet.interfaces import IReactorTime

from mafia_irc import limits
from mafia_irc.limits import WHOLE_PLACE
from mafia_irc.limits.rates import KeyedRateLimiter, RateLimiter
from mafia_irc.limits.settings import Limits, Subnet


class Objection(Enum):
    """Why a connection is not admitted."""

    BANNED = auto()
    SERVER_FULL = auto()
    TOO_MANY_FROM_ADDRESS = auto()


class BanStore(Protocol):
    """Reasons by network. Changing it may raise OSError."""

    def all(self) -> dict[str, str]: ...

    def add(self, network: str, reason: str) -> None: ...

    def remove(self, network: str) -> None: ...


@lru_cache(maxsize=1024)
def address_of(host: str) -> IPv4Address | IPv6Address:
    address = ip_address(host)
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


@lru_cache(maxsize=32768)
def origin_of(host: str) -> str:
    """What counts as one address: for IPv6 the /64, since a household has all of it."""
    address = address_of(host)
    if isinstance(address, IPv4Address):
        return str(address)
    return str(IPv6Network((int(address), 64), strict=False))


class LineBudget(RateLimiter):
    """One person's lines. It outlasts a connection, so that reconnecting does not refill it."""

    __slots__ = ("is_inherited",)

    def __init__(self, interval: float, full_at: float = 0) -> None:
        super().__init__(limits.BURST_LINES, interval, full_at)
        self.is_inherited = bool(full_at)
        """It began with a debt that someone else at the address left."""

    def charge(self, lines: float) -> None:
        """Count the line being run as that many more."""
        self.full_at += lines * self.interval

    def absorb(self, other: "LineBudget", now: float) -> None:
        """Take on the other's pace, and what it owes unless that is the address's debt."""
        self.interval = other.interval
        if not other.is_inherited:
            self.full_at, other.full_at = max(self.full_at, now) + max(0, other.full_at - now), 0


class AddressLimits:
    """Every `host` is an IP address as text."""

    def __init__(self, limit: Limits, clock: IReactorTime, store: BanStore, key: bytes) -> None:
        self.limits = limit
        self.bans = {ip_network(network): reason for network, reason in store.all().items()}
        self.has_banned_person: Callable[[str], bool] = lambda host: False
        """Whether the ban of a person covers that address."""
        self.guesses = KeyedRateLimiter(clock, limits.WRONG_GUESSES, limits.SECONDS_PER_GUESS)
        self.hashes = KeyedRateLimiter(clock, limits.PASSWORD_HASHES, limits.SECONDS_PER_HASH)
        self._reports_by_player = KeyedRateLimiter(clock, *limits.REPORTS_BY_PLAYER)
        self._reports_by_address = KeyedRateLimiter(clock, *limits.REPORTS_BY_ADDRESS)
        self._erasures = KeyedRateLimiter(clock, *limits.ERASURES_BY_ADDRESS)
        rounds = clock, limits.ARRIVAL_ROUNDS, limits.SECONDS_PER_ARRIVAL_ROUND
        self._arrivals, self._refusals = KeyedRateLimiter(*rounds), KeyedRateLimiter(*rounds)
        self._waste = KeyedRateLimiter(clock, limits.WASTED_LINES, limits.SECONDS_PER_WASTED_LINE)
        self.admitted: Counter[str] = Counter()
        self._debts: dict[str, list[float]] = {}
        """By origin: when each budget that was left behind will be full again."""
        self._clock = clock
        self._total = 0
        self._store = store
        self._cloak_key = key

    def admit(self, host: str, shares: int = WHOLE_PLACE) -> Objection | None:
        """Why not. After None, the connection holds its shares until `release`."""
        if refusal := self._objection(host, shares):
            return refusal
        self.admitted[origin_of(host)] += shares
        self._total += 1
        return None

    def _objection(self, host: str, shares: int) -> Objection | None:
        if self.is_banned(host):
            return Objection.BANNED
        if self._total >= self.limits.connections:
            return Objection.SERVER_FULL
        free = self.limits.connections_per_address * WHOLE_PLACE - self.admitted[origin_of(host)]
        is_crowded = shares > free and not self.is_exempt(host)
        return Objection.TOO_MANY_FROM_ADDRESS if is_crowded else None

    def release(self, host: str, shares: int = WHOLE_PLACE) -> None:
        origin = origin_of(host)
        self._total -= 1
        self.admitted[origin] -= shares
        if not self.admitted[origin]:
            del self.admitted[origin]

    def charge_arrival(self, host: str, shares: int = WHOLE_PLACE) -> float:
        """Counts a connection, and gives the seconds for which it is to be left unread."""
        if self.is_exempt(host):
            return 0
        origin, part = origin_of(host), shares / WHOLE_PLACE / self.limits.connections_per_address
        delay = self._arrivals.delay(origin, part)
        self._arrivals.spend(origin, part)
        return delay

    def explains_refusal(self, host: str) -> bool:
        """Over TLS, saying why costs a handshake, so a loop of refusals is soon not told."""
        return self._refusals.take(origin_of(host), 1 / self.limits.connections_per_address)

    def refuses_silently(self, host: str, shares: int) -> bool:
        """Whether a TLS connection would be neither admitted nor told why. Counts nothing."""
        part = 1 / self.limits.connections_per_address
        return bool(self._refusals.delay(origin_of(host), part) and self._objection(host, shares))

    def bears_waste(self, host: str) -> bool:
        """Counts a line's worth of input that made no line, if there is room for it."""
        return self._waste.take(origin_of(host))

    def interval(self, host: str) -> float:
        return 0 if self.is_exempt(host) else 1 / self.limits.lines_per_second

    def lend_budget(self, host: str) -> LineBudget:
        """A fresh one, unless too many have just been left in debt: then the lightest of those."""
        now, debts = self._clock.seconds(), self._debts.get(origin_of(host), [])
        debts[:] = sorted((due for due in debts if due > now), reverse=True)
        return LineBudget(
            self.interval(host), debts.pop() if len(debts) > limits.SPARE_BUDGETS else 0
        )

    def take_back(self, origin: str, budget: LineBudget) -> None:
        if budget.interval and budget.full_at > self._clock.seconds():
            self._debts.setdefault(origin, []).append(budget.full_at)
            budget.full_at = 0

    def prune(self) -> None:
        now = self._clock.seconds()
        self._debts = {key: due for key, due in self._debts.items() if max(due, default=0) > now}
        for limiter in (self.guesses, self.hashes, self._arrivals, self._refusals, self._waste):
            limiter.prune()
        for limiter in (self._reports_by_player, self._reports_by_address, self._erasures):
            limiter.prune()

    def is_exempt(self, host: str) -> bool:
        address = address_of(host)
        return any(address in network for network in self.limits.exempt)

    def is_banned(self, host: str) -> bool:
        address = address_of(host)
        return any(address in network for network in self.bans) or self.has_banned_person(host)

    def ban(self, network: Subnet, reason: str) -> None:
        self._store.add(str(network), reason)
        self.bans[network] = reason

    def unban(self, network: Subnet) -> None:
        self._store.remove(str(network))
        del self.bans[network]

    def may_guess(self, host: str) -> bool:
        return self.guesses.allows(origin_of(host)) or self.is_exempt(host)

    def guessed_wrong(self, host: str) -> None:
        if not self.is_exempt(host):
            self.guesses.spend(origin_of(host))

    def report_delay(self, player: int, host: str) -> float:
        """Seconds until they may report someone."""
        by_address = 0 if self.is_exempt(host) else self._reports_by_address.delay(origin_of(host))
        return max(by_address, self._reports_by_player.delay(player))

    def reported(self, player: int, host: str) -> None:
        self._reports_by_player.spend(player)
        self._reports_by_address.spend(origin_of(host))

    def allows_erasure(self, host: str) -> bool:
        """Counts it, if it does."""
        return self.is_exempt(host) or self._erasures.take(origin_of(host))

    def cloak(self, host: str) -> str:
        """A host name that is always the same for an address, and does not give it away."""
        return hmac.digest(self._cloak_key, origin_of(host).encode(), "sha256")[:6].hex() + ".cloak"
