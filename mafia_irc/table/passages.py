"""Coming and going at a running game: how much of it the living see."""

from collections import Counter, deque
from collections.abc import Callable, Hashable
from typing import NamedTuple

from twisted.internet.interfaces import IDelayedCall, IReactorTime

from mafia_irc.limits import PASSAGE_SECONDS, PASSAGES, PASSAGES_HELD


class Passage(NamedTuple):
    """One line of coming or going. It undoes one of the same `subject` going the other way."""

    origin: str | None  # None is not rationed
    subject: Hashable
    is_coming: bool
    show: Callable[[], object]


class PassageLimiter:
    """Lets the living see `PASSAGES` lines from an address in any `PASSAGE_SECONDS`.

    The rest wait their turn, so that lists of names come right in the end. Whoever has come and
    gone meanwhile is never shown at all.
    """

    def __init__(self, clock: IReactorTime) -> None:
        self._clock = clock
        self._shown: deque[tuple[float, str]] = deque()
        self._held: dict[Hashable, Passage] = {}
        self._timer: IDelayedCall | None = None

    def offer(self, passage: Passage) -> None:
        earlier = self._held.pop(passage.subject, None)
        if earlier and earlier.is_coming != passage.is_coming:
            return
        self._held[passage.subject] = passage
        self._let_through()
        if len(self._held) > PASSAGES_HELD:
            del self._held[next(iter(self._held))]

    def show_all(self) -> None:
        """The game is over: show all that is held."""
        held, self._held = self._held, {}
        self.stop()
        for passage in held.values():
            passage.show()

    def stop(self) -> None:
        if self._timer and self._timer.active():
            self._timer.cancel()
        self._timer = None

    def _let_through(self) -> None:
        now, shown = self._clock.seconds(), self._shown
        while shown and shown[0][0] + PASSAGE_SECONDS < now:
            shown.popleft()
        used = Counter(origin for _time, origin in shown)
        for passage in list(self._held.values()):
            if passage.origin is not None:
                if used[passage.origin] >= PASSAGES:
                    continue
                used[passage.origin] += 1
                shown.append((now, passage.origin))
            del self._held[passage.subject]
            passage.show()
        if self._held and not (self._timer and self._timer.active()):
            self._timer = self._clock.callLater(1, self._let_through)
