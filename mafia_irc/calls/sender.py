"""Making requests: in order for each address, within limits, and never in a game's way."""

# mypy: allow-untyped-calls

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from http import HTTPStatus
from io import BytesIO
from typing import Any, ClassVar, NamedTuple, Protocol

from twisted.internet import protocol
from twisted.internet.defer import CancelledError, Deferred, DeferredSemaphore
from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import Cooperator, deferLater
from twisted.logger import Logger
from twisted.web import client
from twisted.web.http import stringToDatetime
from twisted.web.http_headers import Headers
from twisted.web.iweb import IAgent

from mafia_irc import __version__, limits
from mafia_irc.calls.origins import Url, entry_for
from mafia_irc.faults import contained
from mafia_irc.limits.rates import KeyedRateLimiter
from mafia_irc.store.unsent import Unsent, UnsentCalls

log = Logger()


class Post(NamedTuple):
    headers: Mapping[str, str]
    body: bytes


class Message(Protocol):
    gap: ClassVar[float]
    """Seconds to leave after it, before the next request to the same address."""
    gone: ClassVar[frozenset[int]]
    """The statuses which say that the address will never work again."""

    def compose(self) -> Post | None:
        """For each attempt. None if it is no longer wanted."""

    def settled(self, *, is_gone: bool) -> None:
        """It has been delivered, or given up."""

    def unsent(self) -> Unsent | None:
        """What it is made from again, after a restart. None if it is no longer wanted."""


@dataclass
class _Service:
    """One entry of the allowed origins. A service that hangs holds up no other."""

    places: DeferredSemaphore = field(
        default_factory=partial(DeferredSemaphore, limits.REQUESTS_AT_ONCE)
    )
    closed_until: float = 0


class _Reply(NamedTuple):
    status: int  # 0 if there was none
    wait: float = 0
    failure: str = ""

    @property
    def is_passing(self) -> bool:
        return self.status in (0, HTTPStatus.TOO_MANY_REQUESTS) or self.status >= 500


class Sender:
    """`allowed` gives the origins, and `date` Unix time. An agent follows no redirect.

    A message is in `stored` from when it is queued until it is delivered or given up.
    """

    def __init__(
        self,
        agent: IAgent,
        clock: IReactorTime,
        date: Callable[[], float],
        allowed: Callable[[], Iterable[str]],
        stored: UnsentCalls,
    ) -> None:
        self._agent, self._clock, self._date, self._allowed = agent, clock, date, allowed
        self._stored = stored
        self._queues: dict[Url, dict[str, Message]] = {}
        self._workers: dict[Url, Deferred[None]] = {}
        self._held_until: dict[Url, float] = {}
        self._services: dict[str, _Service] = defaultdict(_Service)
        self._complaints = KeyedRateLimiter(clock, 1, limits.SECONDS_PER_COMPLAINT)
        self._waiting = 0
        self._is_stopped = False

    def allows(self, url: Url) -> bool:
        return entry_for(url, self._allowed()) is not None

    def send(self, url: Url, subject: str, message: Message, wait: float = 0) -> bool:
        """It replaces one on the same subject that is still waiting. False if it is refused.

        `wait` is what is left of a hold on that address from before a restart.
        """
        queue = self._queues.get(url, {})
        if self._is_stopped or not self.allows(url):
            return False
        if subject not in queue and self._waiting >= limits.REQUESTS_WAITING:
            self._complain("the queue", "it is full")
            return False
        self._waiting += subject not in queue
        queue[subject] = message
        if url not in self._queues:
            self._queues[url] = queue
            self._workers[url] = Deferred.fromCoroutine(self._work(url, queue, wait))
        self.save(url, subject)
        return True

    def save(self, url: Url, subject: str) -> None:
        """The message on that subject has come, changed or gone."""
        if self._is_stopped:
            return
        message = self._queues.get(url, {}).get(subject)
        if message and (unsent := message.unsent()):
            self._stored.keep(url.text, subject, unsent, self._wait_at(url))
        else:
            self._stored.remove(url.text, subject)

    def stop(self) -> None:
        self._is_stopped = True
        for worker in list(self._workers.values()):
            worker.cancel()

    def _wait_at(self, url: Url) -> float:
        until = max(self._held_until[url], self._service(url).closed_until)
        return max(0, until - self._clock.seconds())

    def _service(self, url: Url) -> _Service:
        return self._services[entry_for(url, self._allowed()) or ""]

    async def _work(self, url: Url, queue: dict[str, Message], wait: float) -> None:
        with contained("sending"), suppress(CancelledError):
            await self._hold(url, max(0, wait))  # whatever else comes now may share a request
            while queue:
                await self._deliver(url, queue, next(iter(queue)))
        self._waiting -= len(queue)
        del self._queues[url], self._workers[url], self._held_until[url]

    async def _deliver(self, url: Url, queue: dict[str, Message], subject: str) -> None:
        service = self._service(url)
        attempt = partial(self._attempt, url, service, lambda: queue[subject])
        for attempts_left in reversed(range(limits.REQUEST_ATTEMPTS)):
            message, reply = await service.places.run(attempt)
            if not (reply and reply.is_passing and attempts_left):
                break
            await self._hold(url, max(message.gap, reply.wait or limits.SECONDS_BEFORE_RETRY))
        if queue[subject] is message:
            del queue[subject]
            self._waiting -= 1
            self.save(url, subject)
        is_gone = reply is not None and reply.status in message.gone
        if reply and not (is_gone or 200 <= reply.status < 300):
            self._complain(url.origin, reply.failure or f"it answered {reply.status}")
        message.settled(is_gone=is_gone)
        if reply:
            await self._hold(url, max(message.gap, reply.wait))

    async def _attempt(
        self, url: Url, service: _Service, latest: Callable[[], Message]
    ) -> tuple[Message, _Reply | None]:
        await self._sleep(0)  # encrypting takes a moment, so each has a turn of its own
        while (wait := service.closed_until - self._clock.seconds()) > 0:
            await self._sleep(wait)
        message = latest()
        post = message.compose() if self.allows(url) else None
        return message, await self._request(url, post, service) if post else None

    async def _request(self, url: Url, post: Post, service: _Service) -> _Reply:
        headers = {"User-Agent": f"mafia-irc/{__version__}", **post.headers}
        turns = Cooperator(scheduler=partial(self._clock.callLater, 0))
        try:
            response = await self._agent.request(
                b"POST",
                url.text.encode(),
                Headers({name: [value] for name, value in headers.items()}),
                client.FileBodyProducer(BytesIO(post.body), turns),
            ).addTimeout(limits.REQUEST_SECONDS, self._clock)
        except Exception as error:  # only its kind is told, since its words may quote the address
            if self._is_stopped:
                raise CancelledError from None
            return _Reply(0, failure=type(error).__name__)
        response.deliverBody(_HangUp())
        wait = min(self._wait_asked(response), limits.LONGEST_RETRY_AFTER)
        if response.code == HTTPStatus.TOO_MANY_REQUESTS and _header(response, "Global"):
            service.closed_until = self._clock.seconds() + (wait or limits.SECONDS_BEFORE_RETRY)
            for other in self._queues:
                if self._service(other) is service:
                    self._stored.put_off(other.text, self._wait_at(other))
        return _Reply(response.code, wait)

    def _wait_asked(self, response: Any) -> float:
        """By Retry-After, or by Discord's word that the next request would be one too many."""
        asked = response.headers.getRawHeaders("Retry-After", [""])[0].strip()
        if not asked and _header(response, "Remaining") == "0":
            asked = _header(response, "Reset-After")
        if re.fullmatch(r"[0-9]{1,10}(\.[0-9]+)?", asked):
            return float(asked)
        with suppress(ValueError, IndexError):
            return max(0.0, float(stringToDatetime(asked.encode())) - self._date())
        return 0

    def _hold(self, url: Url, seconds: float) -> Deferred[None]:
        self._held_until[url] = self._clock.seconds() + seconds
        if seconds and self._queues[url]:
            self._stored.put_off(url.text, self._wait_at(url))
        return self._sleep(seconds)

    def _sleep(self, seconds: float) -> Deferred[None]:
        return deferLater(self._clock, seconds)

    def _complain(self, where: str, why: str) -> None:
        self._complaints.prune()
        if self._complaints.take(why):
            log.warn("A call was lost at {where}: {why}", where=where, why=why)


def _header(response: Any, name: str) -> str:
    return str(response.headers.getRawHeaders(f"X-RateLimit-{name}", [""])[0])


class _HangUp(protocol.Protocol):
    """The status and headers say it all, and a body could go on for ever."""

    transport: Any

    def connectionMade(self) -> None:
        self.transport.stopProducing()
