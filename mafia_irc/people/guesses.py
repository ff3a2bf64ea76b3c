"""Limits on wrong passwords, which never let a stranger lock the owner out.

An address is shut out only for its own wrong guesses, and never from an account that has been used
there: a stranger may share the owner's Wi-Fi. Guessing at an account is otherwise only slowed.
"""

from collections.abc import Awaitable, Callable
from typing import NamedTuple
from weakref import WeakValueDictionary

from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import deferLater

from mafia_irc import limits
from mafia_irc.limits.queues import FairLock
from mafia_irc.limits.rates import KeyedRateLimiter
from mafia_irc.people import answers
from mafia_irc.people.answers import AccountError


class Attempt(NamedTuple):
    account: int
    origin: str
    is_known: bool  # the owner has been at this address

    @property
    def pair(self) -> str:
        return f"{self.account} {self.origin}"

    @property
    def lane(self) -> str:
        """The owner's addresses do not wait behind the rest of the world."""
        return f"{self.account} {self.is_known}"


class Guesses:
    def __init__(self, clock: IReactorTime) -> None:
        self._clock = clock
        self._by_address = KeyedRateLimiter(clock, *limits.GUESSES_BY_ADDRESS)
        self._by_pair = KeyedRateLimiter(clock, *limits.GUESSES_BY_ADDRESS_AT_ACCOUNT)
        self._by_lane = KeyedRateLimiter(clock, *limits.GUESSES_AT_ACCOUNT)
        self._lanes: WeakValueDictionary[str, FairLock] = WeakValueDictionary()

    async def judge(self, attempt: Attempt, is_right: Callable[[], Awaitable[bool]]) -> None:
        """Raises `AccountError` unless it may be tried, and is right."""
        async with self._lanes.setdefault(attempt.lane, FairLock()).held_by(attempt.origin):
            if not attempt.is_known and not self._may_guess(attempt):
                raise AccountError(answers.TOO_MANY_GUESSES)
            if await is_right():
                return
            if not attempt.is_known:
                self._by_address.spend(attempt.origin)
                self._by_pair.spend(attempt.pair)
            if self._by_lane.take(attempt.lane):
                raise AccountError(answers.WRONG_PASSWORD)
            await deferLater(self._clock, limits.SECONDS_PER_EXCESS_GUESS)
            raise AccountError(answers.WRONG_AGAIN)

    def prune(self) -> None:
        for limiter in (self._by_address, self._by_pair, self._by_lane):
            limiter.prune()

    def _may_guess(self, attempt: Attempt) -> bool:
        return self._by_pair.allows(attempt.pair) and self._by_address.allows(attempt.origin)
