"""A finished game, retold as its days and nights with every secret shown.

It reads the outcomes that were stored, and asks nothing of today's rules or roles.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from mafia_irc.game import events as e
from mafia_irc.game.state import State, apply
from mafia_irc.game.terms import Cause, Phase, Role


@dataclass
class Chapter:
    day: int
    night: bool
    votes: Mapping[int, int | None] = field(default_factory=dict)
    final_votes: Mapping[int, int | None] = field(default_factory=dict)
    verdicts: Mapping[int, bool | None] = field(default_factory=dict)
    claims: list[e.Claimed] = field(default_factory=list)
    choices: dict[int, int] = field(default_factory=dict)
    findings: dict[int, str | None] = field(default_factory=dict)  # by whoever learned it
    saved: int | None = None
    deaths: list[e.Died] = field(default_factory=list)
    second_choices: Mapping[int, int] = field(default_factory=dict)
    seen: dict[int, tuple[int, ...]] = field(default_factory=dict)  # findings that are players
    deeds: tuple[e.Deed, ...] = ()  # none with only the first four roles, or before dawn
    reveals: list[e.Revealed] = field(default_factory=list)
    avengers: dict[int, int] = field(default_factory=dict)  # by whom they took along
    weights: Mapping[int, int] = field(default_factory=dict)


class Story:
    """Takes events one at a time, so that a long game can be read in slices."""

    def __init__(self) -> None:
        self.chapters: list[Chapter] = []
        self.state = State()
        self._marks: dict[int, int] = {}  # unlike a state's, they outlast the deaths they cause

    def add(self, event: e.Event) -> None:
        self.state = apply(self.state, event)
        if isinstance(event, e.PhaseBegan) and event.phase in (Phase.DAY, Phase.NIGHT):
            self.chapters.append(Chapter(event.day, night=event.phase is Phase.NIGHT))
        elif isinstance(event, e.Marked):
            self._marks[event.seat] = event.target
        elif self.chapters:
            chapter = self.chapters[-1]
            _note(chapter, event, self.state)
            if isinstance(event, e.Died):
                chapter.avengers = _avengers(chapter.deaths, self._marks)


def chapters(events: Iterable[e.Event]) -> list[Chapter]:
    story = Story()
    for event in events:
        story.add(event)
    return story.chapters


def _avengers(deaths: Sequence[e.Died], marks: Mapping[int, int]) -> dict[int, int]:
    taken = {death.seat for death in deaths if death.cause is Cause.REVENGE}
    dying = [death.seat for death in deaths if death.cause in (Cause.KILLED, Cause.EXECUTED)]
    avengers = {}
    for seat in dying:  # which grows
        if (mark := marks.get(seat)) in taken and mark is not None and mark not in avengers:
            avengers[mark] = seat
            dying.append(mark)
    return avengers


def _note(chapter: Chapter, event: e.Event, state: State) -> None:
    match event:
        case e.Claimed():
            chapter.claims.append(event)
        case e.Found(seat, _, result, seen):
            chapter.findings[seat] = result
            if result is None:
                chapter.seen[seat] = seen
        case e.NightResolved(deeds):
            chapter.deeds = deeds
            saved = (d.victim for d in deeds if d.outcome == "guarded" and d.victim is not None)
            chapter.saved = min(saved, default=None)
        case e.Dawn(dead=None) if state.has_only_the_first_roles:
            chapter.saved = _attacked_among_the_first_roles(state)
        case e.Revealed():
            chapter.reveals.append(event)
        case e.Died(cause=cause):
            chapter.deaths.append(event)
            if cause is Cause.LEFT:  # which voids some of them
                _note_moves(chapter, state)
        case e.Voted() | e.Judged() | e.Acted():
            _note_moves(chapter, state)


def _attacked_among_the_first_roles(state: State) -> int | None:
    """Such a night stores no outcome but its dawn: whoever was attacked and lived was saved."""
    mafia = state.living(Role.MAFIA)
    named = [state.choices[seat] for seat in mafia if seat in state.choices]
    first = state.rules.mafia_choice == "first"
    return next((seat for seat in named if first or named.count(seat) > len(mafia) / 2), None)


def _note_moves(chapter: Chapter, state: State) -> None:
    if state.phase is not Phase.NIGHT:
        chapter.weights = state.weights
    if state.phase is Phase.VOTE:
        chapter.votes = state.votes
    elif state.phase is Phase.NIGHT:
        answered = {by: on for by, on in chapter.choices.items() if by in chapter.findings}
        chapter.choices = {**answered, **state.choices}
        chapter.second_choices = state.second_choices
    else:
        chapter.final_votes, chapter.verdicts = state.votes, state.verdicts
