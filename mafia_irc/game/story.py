"""A finished game, retold as its days and nights with every secret shown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from mafia_irc.game import events as e
from mafia_irc.game.flow import attack_target
from mafia_irc.game.rules import Cause, Phase, Role
from mafia_irc.game.state import State, apply


@dataclass
class Chapter:
    day: int
    night: bool
    votes: Mapping[int, int | None] = field(default_factory=dict)
    final_votes: Mapping[int, int | None] = field(default_factory=dict)
    verdicts: Mapping[int, bool | None] = field(default_factory=dict)
    claims: list[e.Claimed] = field(default_factory=list)
    choices: dict[int, int] = field(default_factory=dict)
    findings: dict[int, Role] = field(default_factory=dict)  # by police
    saved: int | None = None
    deaths: list[e.Died] = field(default_factory=list)


def chapters(events: Sequence[e.Event]) -> list[Chapter]:
    story: list[Chapter] = []
    state = State()
    for event in events:
        state = apply(state, event)
        if isinstance(event, e.PhaseBegan) and event.phase in (Phase.DAY, Phase.NIGHT):
            story.append(Chapter(event.day, night=event.phase is Phase.NIGHT))
        elif story:
            _note(story[-1], event, state)
    return story


def _note(chapter: Chapter, event: e.Event, state: State) -> None:
    match event:
        case e.Claimed():
            chapter.claims.append(event)
        case e.Found(police, _, result):
            chapter.findings[police] = result
        case e.Dawn(dead=None):
            chapter.saved = attack_target(state)
        case e.Died(cause=cause):
            chapter.deaths.append(event)
            if cause is Cause.LEFT:  # which voids some of them
                _note_moves(chapter, state)
        case e.Voted() | e.Judged() | e.Acted():
            _note_moves(chapter, state)


def _note_moves(chapter: Chapter, state: State) -> None:
    if state.phase is Phase.VOTE:
        chapter.votes = state.votes
    elif state.phase is Phase.NIGHT:
        answered = {by: on for by, on in chapter.choices.items() if by in chapter.findings}
        chapter.choices = {**answered, **state.choices}
    else:
        chapter.final_votes, chapter.verdicts = state.votes, state.verdicts
