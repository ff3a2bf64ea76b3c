"""Whatever is tapped, a view that was kept up by changes is the one that a newcomer is sent."""

from random import Random

import pytest

from mafia_irc.game import keys
from mafia_irc.game.rule_sets import BUILT_IN
from tests.bot.harness import Club
from tests.bot.view.page import Page, controls

NICKS = ("ann", "bo", "cy", "di", "ed", "flo", "철수", "hal")
MOVES = {"ready", "skip", "vote", "claim", "kill"}
SELDOM = ("leave", "watch", "abort", "kick", "pause", "play", "new", "unready", "fill")


def tappable(view, rng):
    """Each as the commands that it sends."""
    opened = [f"sheet/{button.get('sheet')}" for button in controls(view["moves"], "button")]
    claim = view["sheet/claim"] if "sheet/claim" in opened else None
    parts = [view["moves"], view["menu"], claim]
    found = [button["run"] for button in controls(parts, "button") if "run" in button]
    for form in controls(claim, "form"):
        values = (rng.choice(field["options"])[0] for field in form["fields"])
        found.append([" ".join([form["run"], *values])])
    found = rng.sample(found, min(2, len(found)))
    for pick in view.get("picks", ()):
        seats = rng.sample(pick.get("among", []), pick.get("takes", 0))
        if seats != pick.get("chosen"):
            found += [[" ".join([pick["run"], *(str(seat + 1) for seat in seats)])]] * 3
        found += [[pick["undo"]]] if "undo" in pick else []
    return [run for run in found if run[0].split()[0] not in SELDOM or rng.random() < 0.03]


def still(view):
    return {name: part for name, part in view.items() if name != "clock"}


@pytest.mark.parametrize(
    ("base", "changes"),
    [
        ("chaos", {}),
        pytest.param("trial", {}, marks=pytest.mark.slow),
        pytest.param("intrigue", {"ballots": "secret", "decoys": True}, marks=pytest.mark.slow),
    ],
)
def test_no_tap_is_refused_and_no_view_is_stale(tmp_path, base, changes):
    rng, club = Random(base), Club(tmp_path, rule_set=keys.lay(BUILT_IN[base], changes))
    pages = [Page(club, nick) for nick in NICKS]
    pages[-2].run("lang ko")
    tapped, phases = set(), set()
    for step in range(3000):
        if step > 150 and "ending" in phases and tapped >= MOVES:
            break
        page, other = rng.sample(pages, 2)
        if offers := tappable(page.view, rng):
            page.run(*(run := rng.choice(offers)))
            tapped.add(run[0].split()[0])
        club.advance(rng.choice((0, 0, 9)))
        kept = still(other.view)
        club.moderator._screens.afresh(club.irc.server.find(other.nick))
        assert still(other.view) == kept
        phases.add("ending" if "ending" in kept else kept["table"]["phase"])
    assert tapped >= MOVES
    assert {"day", "night", "ending"} <= phases
