"""The latest lines that a player was sent, apart from a game's, for a device that missed them."""

from collections import deque
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from typing import Generic, Protocol, TypeVar

from mafia_irc import limits
from mafia_irc.people.player import SessionKey

Position = tuple[int, int]
"""Of a line that the moderator keeps: its game, and its place in that game's log."""


class Weighed(Protocol):
    size: int

    def weigh(self) -> int: ...


T = TypeVar("T", bound=Weighed)


class _Trail:
    """Which kept line each of a key's numbers came after. Only a break in step is noted."""

    __slots__ = ("breaks", "last", "step")

    def __init__(self) -> None:
        self.breaks: deque[tuple[int, int]] = deque(maxlen=limits.KEPT_LINES)
        self.last = 0
        self.step: int | None = None


class Backlog(Generic[T]):
    """Lines are counted from 1 here. Each key has numbers of its own, which count others too."""

    __slots__ = ("_lines", "_positions", "_trails", "count", "position", "sent", "size")

    def __init__(self) -> None:
        self._lines: deque[T] = deque()
        self._positions: deque[Position] = deque()
        self._trails: dict[SessionKey, _Trail] = {}
        self.count = self.size = 0
        self.sent: int | None = None
        """The count when their last connection ended, until they have another."""
        self.position: Position = (0, 0)
        """Of the moderator's latest line, so that the two kinds can be put back in order."""

    @property
    def lost(self) -> int:
        """The count of the last line that is no longer kept, or 0."""
        return self.count - len(self._lines)

    @property
    def earliest(self) -> Position:
        return self._positions[0] if self._positions else self.position

    def keep(self, line: T) -> None:
        self._lines.append(line)
        self._positions.append(self.position)
        self.size += line.size or line.weigh()
        self.count += 1
        if len(self._lines) > limits.KEPT_LINES:
            self._drop_oldest()

    def after(self, count: int) -> Iterator[tuple[Position, int, T]]:
        kept = zip(self._positions, range(self.lost + 1, self.count + 1), self._lines, strict=True)
        return islice(kept, max(0, count - self.lost), None)

    def note_sent(self, key: SessionKey, count: int) -> None:
        """Whoever has seen the key's latest number has no need of the lines up to `count`."""
        trail = self._trails.get(key) or self._trails.setdefault(key, _Trail())
        if key.count - count != trail.step or count != trail.last + 1:
            trail.step = key.count - count
            trail.breaks.append((key.count, count))
        trail.last = count

    def rewind(self, key: SessionKey, number: int) -> int | None:
        """The count that the key had reached at that number. What came after is forgotten."""
        trail = self._trails.get(key)
        while trail and trail.breaks:
            first, count = trail.breaks[-1]
            if first <= number:
                return min(count + number - first, trail.last)
            trail.breaks.pop()
            trail.last = count - 1
        return None

    def knows(self, key: SessionKey) -> bool:
        return key in self._trails

    def forget_all_but(self, keys: Collection[SessionKey]) -> None:
        self._trails = {key: trail for key, trail in self._trails.items() if key in keys}

    def trim(self, size: int) -> None:
        while self.size > size:
            self._drop_oldest()

    def _drop_oldest(self) -> None:
        self.size -= self._lines.popleft().size
        self._positions.popleft()


def trim(backlogs: Iterable[tuple[str | None, Backlog[T]]]) -> None:
    """To the limits for each address, which is None if it has none, and in all."""
    everyone: list[Backlog[T]] = []
    by_origin: dict[str, list[Backlog[T]]] = {}
    for origin, backlog in backlogs:
        everyone.append(backlog)
        if origin is not None:
            by_origin.setdefault(origin, []).append(backlog)
    for neighbours in by_origin.values():
        _share(neighbours, limits.KEPT_BYTES_PER_ADDRESS)
    _share(everyone, limits.KEPT_BYTES)


def _share(backlogs: Collection[Backlog[T]], size: int) -> None:
    """Equally, whatever each holds: or one's own gap would show how much a neighbour was told."""
    share = size // max(1, len(backlogs))
    for backlog in backlogs:
        if backlog.size > share:
            backlog.trim(share)
