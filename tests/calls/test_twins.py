"""The twin games read all that leaves the server. These leaks show that they would notice one."""

import pytest

from mafia_irc.bot.view import shared_screen
from mafia_irc.table.match import Match
from mafia_irc.words.prompts import has_something_to_do
from tests.bot.secrecy.twin_games import Leak, Twins


def only_those_with_a_move_are_called(patch):
    def call_some(match, why, seconds):
        idle = [s.holder for s in match.seats if not has_something_to_do(match.state, s.number)]
        outlet, call = match.room.outlet, match.room.outlet.call
        outlet.call = lambda who, what: call([p for p in who if p not in idle], what)
        call_all(match, why, seconds)
        del outlet.call

    call_all = Match._call
    patch.setattr(Match, "_call", call_some)


def the_screen_is_drawn_from_the_truth(patch):
    def parts_of_the_truth(scene):
        scene.game = scene._match and scene._match.state
        return parts(scene)

    parts = shared_screen._parts
    patch.setattr(shared_screen, "_parts", parts_of_the_truth)


@pytest.mark.parametrize(
    "plant", [only_those_with_a_move_are_called, the_screen_is_drawn_from_the_truth]
)
def test_a_planted_leak_is_found(tmp_path_factory, monkeypatch, plant):
    plant(monkeypatch)
    twins = (Twins(tmp_path_factory.mktemp("twins"), "elsewhere", seed) for seed in range(30))
    with pytest.raises(Leak):
        [pair.play() for pair in twins]
