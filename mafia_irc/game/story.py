"""A finished game, retold as its days and nights with every secret shown.

It reads the outcomes that were stored, and resolves nothing again.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from mafia_irc.game import events as e
from mafia_irc.game.effects.mark import AVENGER
from mafia_irc.game.folding import apply
from mafia_irc.game.roles import ROLES
from mafia_irc.game.state import ClosedBallot, State
from mafia_irc.game.terms import GUESS, Cause, Phase


@dataclass
class Chapter:
    day: int
    night: bool
    roles: Mapping[int, str]  # as it began
    claims: list[e.Claimed] = field(default_factory=list)
    choices: dict[tuple[int, str], tuple[int, ...]] = field(default_factory=dict)
    findings: dict[tuple[int, str], e.Found] = field(default_factory=dict)
    resolved: e.NightResolved | None = None  # if the game lasted until dawn
    disagreed: bool = False
    avengers: dict[int, int] = field(default_factory=dict)  # by whom they took along
    in_public: list[ClosedBallot | e.Died | e.Revealed] = field(default_factory=list)  # in order
    spared: str | None = None
    changes: list[e.Dealt] = field(default_factory=list)
    was_stopped: bool = False
    right_guesses: Counter[int] = field(default_factory=Counter)  # the game's, in its last chapter

    @property
    def ballots(self) -> list[ClosedBallot]:
        return [one for one in self.in_public if isinstance(one, ClosedBallot)]

    @property
    def deaths(self) -> list[e.Died]:
        return [one for one in self.in_public if isinstance(one, e.Died)]

    @property
    def reveals(self) -> list[e.Revealed]:
        return [one for one in self.in_public if isinstance(one, e.Revealed)]


class Story:
    """Takes events one at a time, so that a long game can be read in slices."""

    def __init__(self) -> None:
        self.chapters: list[Chapter] = []
        self.state = State()

    def add(self, event: e.Event) -> None:
        closed = len(self.state.ballots)
        self.state = state = apply(self.state, event)
        if self.chapters:
            self.chapters[-1].in_public += state.ballots[closed:]
            _note(self.chapters[-1], event, state)
            if isinstance(event, e.Ended):
                self.chapters[-1].right_guesses = _right_guesses(self.chapters)
        if isinstance(event, e.PhaseBegan) and event.phase in (Phase.DAY, Phase.NIGHT):
            self.chapters.append(Chapter(event.day, event.phase is Phase.NIGHT, state.roles))


def chapters(events: Iterable[e.Event]) -> list[Chapter]:
    story = Story()
    for event in events:
        story.add(event)
    return story.chapters


def _right_guesses(told: Iterable[Chapter]) -> Counter[int]:
    """How often each named an enemy of the town. Those enemies know too much to count."""
    return Counter(
        seat
        for chapter in told
        for (seat, power), named in chapter.choices.items()
        if power == GUESS
        and ROLES[chapter.roles[named[0]]].is_hostile
        and not ROLES[chapter.roles[seat]].is_hostile
    )


def _note(chapter: Chapter, event: e.Event, state: State) -> None:
    match event:
        case e.Claimed():
            chapter.claims.append(event)
        case e.Acted():
            _note_choices(chapter, state)
        case e.Found(seat, power):
            chapter.findings[seat, power] = event
        case e.NightResolved():
            chapter.resolved = event
        case e.Disagreed():
            chapter.disagreed = True
        case e.Died(cause=cause):
            chapter.in_public.append(event)
            chapter.avengers = _avengers(chapter.deaths, state)
            if cause is Cause.LEFT:  # which voids some of them
                _note_choices(chapter, state)
        case e.Revealed():
            chapter.in_public.append(event)
        case e.Spared(reason):
            chapter.spared = reason
        case e.Dealt():
            chapter.changes.append(event)
        case e.Ended(reason=reason):
            chapter.was_stopped = reason == "aborted"


def _note_choices(chapter: Chapter, state: State) -> None:
    answered = {slot: on for slot, on in chapter.choices.items() if slot in chapter.findings}
    standing = {slot: on for slot, on in state.choices.items() if on is not None}
    chapter.choices = answered | standing


def _avengers(deaths: list[e.Died], state: State) -> dict[int, int]:
    marks = {held.seat: held.other for held in state.statuses if held.status == AVENGER.id}
    taken = {death.seat for death in deaths if death.cause is Cause.REVENGE}
    dying = [death.seat for death in deaths if death.cause not in (Cause.REVENGE, Cause.LEFT)]
    avengers = {}
    for seat in dying:  # which grows
        if (mark := marks.get(seat)) is not None and mark in taken and mark not in avengers:
            avengers[mark] = seat
            dying.append(mark)
    return avengers
