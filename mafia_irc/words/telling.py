"""Who is told what of each event, and where. A table needs no other words for a game's events."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from mafia_irc.game import events as e
from mafia_irc.game.folding import Views
from mafia_irc.game.state import State
from mafia_irc.game.terms import Phase
from mafia_irc.words import narration, prompts
from mafia_irc.words.catalogue import _, sentences
from mafia_irc.words.news import News
from mafia_irc.words.retelling import retell

ROOM = "room"
DIRECT = "direct"
WATCHING = _("You can read the room, and talk in #dead.")


class Line(NamedTuple):
    news: News
    seat: int | None = None  # None for everyone
    where: str = ROOM  # or `DIRECT`, a private message; or a team's channel


def tell(
    event: e.Event,
    views: Views,
    before: State,
    *,
    readers: Collection[int],
    seconds: float,
    game: int,
    ending: bool,
) -> list[Line]:
    """The lines for the latest event of `views`, before which the truth was `before`.

    Only the seats of `readers` get lines of their own. `seconds` are left in the phase, and
    `ending` says that the same move ends the game.
    """
    if event.is_for(None):
        told = [Line(narration.tell_public(event, views.of(None), seconds, game))]
    else:
        hearers = (seat for seat in sorted(readers) if event.is_for(seat))
        told = [_confide(event, views.of(seat), seat) for seat in hearers]
    match event:
        case e.PhaseBegan(Phase.DAY | Phase.NIGHT) | e.PhaseRestarted():
            told += _prompts(views, readers)
        case e.Dealt(seat) if seat in readers and seat in before.dealt and not ending:
            told += _prompts(views, [seat]) if before.phase is Phase.NIGHT else ()
        case e.Acted(partners=partners) if before.rules.decoys:
            told += _prompts(views, {*partners}.intersection(readers), since=before)
        case e.Died(seat):
            if seat in readers:
                last = sentences(_("You are dead."), None if ending else WATCHING)
                told.append(Line(News(last), seat))
            if not ending and not before.is_dawn:
                told += _ask_again(seat, views, before, readers)
        case e.Ended():
            told += map(Line, retell(game, views.events, views.truth, claims=False))
    return told


def reminders(views: Views, readers: Collection[int], seconds: float) -> list[Line]:
    return [
        Line(prompts.reminder(views.of(seat), seat, seconds), seat)
        for seat in sorted(readers)
        if prompts.has_something_to_do(views.truth, seat)
    ]


def _confide(event: e.Event, view: State, seat: int) -> Line:
    what = narration.tell_private(event, view, seat)
    if isinstance(event, e.Dealt):
        return Line(what, seat, DIRECT)
    if isinstance(event, e.Acted) and event.actor != seat:
        return Line(what, seat, view.channel_of(seat) or ROOM)
    return Line(what, seat)


def _prompts(views: Views, seats: Collection[int], since: State | None = None) -> Iterator[Line]:
    """For each choice that is open, and was not already in the state `since`."""
    truth = views.truth
    is_night = truth.phase is Phase.NIGHT
    for seat in sorted(seats):
        for ability in prompts.unused_abilities(truth, seat) if is_night else truth.usable(seat):
            if not since or ability not in prompts.unused_abilities(since, seat):
                yield Line(prompts.prompt(views.of(seat), seat, ability), seat)


def _ask_again(gone: int, views: Views, before: State, readers: Collection[int]) -> Iterator[Line]:
    """For the votes and choices that named someone who is gone."""
    again = News(_("{nick} is gone, so choose again.", nick=before.names[gone]))
    is_over = len(views.truth.ballots) > len(before.ballots)
    named = {voter for voter, target in before.votes.items() if target == gone and not is_over}
    named.update(actor for (actor, _power), on in before.choices.items() if gone in (on or ()))
    for seat in sorted(named.intersection(readers)):
        if prompts.has_something_to_do(views.truth, seat):
            yield Line(again, seat)
    if before.phase is Phase.NIGHT:
        yield from _prompts(views, readers, since=before)
