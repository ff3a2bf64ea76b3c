"""What each seat knows: the fold of the events that it may be sent, and nothing else."""

from mafia_irc.game.events import Event
from mafia_irc.game.folding import apply, fold
from mafia_irc.game.state import State


class Views:
    def __init__(self) -> None:
        self.events: list[Event] = []
        self.truth = State()
        self._views: dict[int | None, tuple[State, int]] = {}

    def add(self, event: Event) -> None:
        self.events.append(event)
        self.truth = apply(self.truth, event)

    def rewind(self, count: int) -> None:
        """Keep only that many events."""
        del self.events[count:]
        self.truth, self._views = fold(self.events), {}

    def of(self, seat: int | None) -> State:
        """None is a spectator's. A view catches up when it is asked for, since most never are."""
        view, folded = self._views.get(seat) or (State(), 0)
        if folded < len(self.events):
            view = fold((event for event in self.events[folded:] if event.is_for(seat)), view)
            self._views[seat] = view, len(self.events)
        return view
