"""What is decided by address: who gets in, who may guess, and what others see of it."""

import hmac
from collections import Counter
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from typing import Protocol

from twisted.internet.interfaces import IReactorTime

from mafia_irc import limits
from mafia_irc.ircd.replies import N_
from mafia_irc.ircd.settings import Limits

Subnet = IPv4Network | IPv6Network

# Shares in each of an address's places: a browser opens this many connections to load a page.
WHOLE_PLACE = 6

_INSTANT = 1e-6  # a timer can fire this much early, by rounding

BANNED = N_("Your address is banned from this server.")
_FULL = N_("The server is full. Try again later.")
_CROWDED = N_("There are too many connections from your address.")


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


class Ration:
    """For each key: `burst` at once, then one every `seconds`."""

    def __init__(self, clock: IReactorTime, burst: int, seconds: float) -> None:
        self._clock = clock
        self._burst = burst
        self._seconds = seconds
        self._whole_again: dict[str, float] = {}

    def __len__(self) -> int:
        return len(self._whole_again)

    def allows(self, key: str) -> bool:
        return not self.delay(key)

    def delay(self, key: str, part: float = 1) -> float:
        """Seconds until there is one, or that part of one."""
        now = self._clock.seconds()
        return max(0, self._whole_again.get(key, now) - now - (self._burst - part) * self._seconds)

    def spend(self, key: str, part: float = 1) -> None:
        now = self._clock.seconds()
        self._whole_again[key] = max(now, self._whole_again.get(key, now)) + part * self._seconds

    def take(self, key: str, part: float = 1) -> bool:
        """Spends it if it is there."""
        if self.delay(key, part):
            return False
        self.spend(key, part)
        return True

    def prune(self) -> None:
        now = self._clock.seconds()
        self._whole_again = {key: time for key, time in self._whole_again.items() if time > now}


class Budget:
    """One person's pace: a burst of lines at once, then one per `interval`. 0 is no limit."""

    __slots__ = ("interval", "is_inherited", "rested")

    def __init__(self, interval: float, rested: float = 0) -> None:
        self.interval = interval
        self.rested = rested
        """When a whole burst will be allowed again."""
        self.is_inherited = bool(rested)
        """It began with a debt that someone else at the address left."""

    def delay(self, now: float) -> float:
        """Seconds until the next line is allowed."""
        wait = self.rested - now - (limits.BURST_LINES - 1) * self.interval
        return wait if self.interval and wait > _INSTANT else 0

    def spend(self, now: float) -> bool:
        """Count a line, if one is allowed now."""
        if self.rested <= now:
            self.rested = now + self.interval
        elif self.delay(now):
            return False
        else:
            self.rested += self.interval
        return True

    def charge(self, lines: float) -> None:
        """Count the line being run as that many more."""
        self.rested += lines * self.interval

    def absorb(self, other: "Budget", now: float) -> None:
        """Take on the other's pace, and what it owes unless that is the address's debt."""
        self.interval = other.interval
        if not other.is_inherited:
            self.rested, other.rested = max(self.rested, now) + max(0, other.rested - now), 0


class Gate:
    """Every `host` is an IP address as text."""

    def __init__(self, limit: Limits, clock: IReactorTime, store: BanStore, key: bytes) -> None:
        self.limits = limit
        self.bans = {ip_network(network): reason for network, reason in store.all().items()}
        self.guesses = Ration(clock, limits.WRONG_GUESSES, limits.SECONDS_PER_GUESS)
        self.hashes = Ration(clock, limits.PASSWORD_HASHES, limits.SECONDS_PER_HASH)
        rounds = clock, limits.ARRIVAL_ROUNDS, limits.SECONDS_PER_ARRIVAL_ROUND
        self._arrivals, self._refusals = Ration(*rounds), Ration(*rounds)
        self._waste = Ration(clock, limits.WASTED_LINES, limits.SECONDS_PER_WASTED_LINE)
        self.admitted: Counter[str] = Counter()
        self._debts: dict[str, list[float]] = {}
        """By origin: when each budget that was left behind will have rested."""
        self._clock = clock
        self._total = 0
        self._store = store
        self._cloak_key = key

    def admit(self, host: str, shares: int = WHOLE_PLACE) -> str | None:
        """Why not, in English. After None, the connection holds its shares until `release`."""
        if refusal := self._objection(host, shares):
            return refusal
        self.admitted[origin_of(host)] += shares
        self._total += 1
        return None

    def _objection(self, host: str, shares: int) -> str | None:
        if self.is_banned(host):
            return BANNED
        if self._total >= self.limits.connections:
            return _FULL
        free = self.limits.connections_per_address * WHOLE_PLACE - self.admitted[origin_of(host)]
        return _CROWDED if shares > free and not self.is_exempt(host) else None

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

    def lend_budget(self, host: str) -> Budget:
        """A fresh one, unless too many have just been left unrested: then the lightest of those."""
        now, debts = self._clock.seconds(), self._debts.get(origin_of(host), [])
        debts[:] = sorted((rested for rested in debts if rested > now), reverse=True)
        return Budget(self.interval(host), debts.pop() if len(debts) > limits.SPARE_BUDGETS else 0)

    def take_back(self, origin: str, budget: Budget) -> None:
        if budget.interval and budget.rested > self._clock.seconds():
            self._debts.setdefault(origin, []).append(budget.rested)
            budget.rested = 0

    def prune(self) -> None:
        now = self._clock.seconds()
        self._debts = {key: due for key, due in self._debts.items() if max(due, default=0) > now}
        for ration in (self.guesses, self._arrivals, self._refusals, self._waste):
            ration.prune()

    def is_exempt(self, host: str) -> bool:
        address = address_of(host)
        return any(address in network for network in self.limits.exempt)

    def is_banned(self, host: str) -> bool:
        address = address_of(host)
        return any(address in network for network in self.bans)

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

    def cloak(self, host: str) -> str:
        """A host name that is always the same for an address, and does not give it away."""
        return hmac.digest(self._cloak_key, origin_of(host).encode(), "sha256")[:6].hex() + ".cloak"
