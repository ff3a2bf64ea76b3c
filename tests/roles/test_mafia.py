"""The mafia's roles, and what they share."""

import pytest

from mafia_irc.game.moves import Reason
from tests.roles.harness import Game, night, refusal

FAMILY = {"ann": "godfather", "bo": "madam", "cy": "framer", "di": "spy", "ed": "mafia"}


def test_the_whole_side_know_each_others_roles_and_plot_together():
    game = night(12, **FAMILY)
    assert all(game.known_to(name) == FAMILY for name in FAMILY)
    assert [seat for seat in range(12) if game.state.may_plot(seat)] == [0, 1, 2, 3, 4]


@pytest.mark.parametrize("actor", FAMILY)
def test_they_cannot_name_each_other_for_any_power(actor):
    game = night(12, **FAMILY)
    for partner in FAMILY:
        assert refusal(game.act, actor, partner) is Reason.BAD_TARGET
        assert refusal(game.kill, actor, partner) is Reason.BAD_TARGET


def test_they_have_one_attack_and_their_own_powers_stay_open_after_it():
    game = night(12, **FAMILY)
    game.act("di", "flo")
    game.kill("di", "gus")
    assert refusal(game.kill, "ann", "hal") is refusal(game.pass_, "ann") is Reason.ALREADY_ACTED
    game.act("di", "hal")
    dawn = game.dawn()
    assert (dawn.deaths, dawn.findings) == (("gus",), {"di": "citizen"})


def test_a_majority_is_of_the_whole_side_and_of_attacks_alone():
    game = night(12, **FAMILY, mafia_choice="majority")
    for name in ("ann", "ed", "bo", "cy", "di"):
        game.act(name, "flo")
    assert game.dawn().deaths == ()
    game.next_night()
    for name in ("bo", "cy", "di"):
        game.kill(name, "flo")
    assert game.dawn().deaths == ("flo",)


@pytest.mark.parametrize(
    ("taken_back", "deaths", "findings"),
    [("attack", (), {"ann": "citizen"}), ("spy", ("bo",), {}), (None, (), {})],
)
def test_either_choice_can_be_taken_back_or_both(taken_back, deaths, findings):
    game = night(ann="spy", mafia_choice="majority")
    game.kill("ann", "bo")
    game.act("ann", "cy")
    game.pass_("ann", taken_back)
    dawn = game.dawn()
    assert (dawn.deaths, dawn.findings) == (deaths, findings)


@pytest.mark.parametrize("learns", ["role", "side"])
def test_the_godfather_looks_like_a_citizen_to_the_police(learns):
    game = night(ann="godfather", bo="police", police_learns=learns)
    assert game.act("bo", "ann").findings == {"bo": "citizen"}


def test_the_madam_blocks_one_player_and_attacks_another():
    game = night(ann="madam", bo="doctor")
    game.act("bo", "cy")
    game.act("ann", "bo")
    game.kill("ann", "cy")
    dawn = game.dawn()
    assert (dawn.deaths, dawn.blocked) == (("cy",), ("bo",))


@pytest.mark.parametrize("learns", ["role", "side"])
def test_the_framed_look_like_mafia_to_the_police_for_that_night(learns):
    game = night(ann="framer", bo="police", police_learns=learns)
    game.act("bo", "cy")
    game.act("ann", "cy")
    assert game.dawn().findings == {"bo": "mafia"}
    game.next_night().act("bo", "cy")
    assert game.dawn().findings == {"bo": "citizen"}


def test_the_spy_learns_the_true_role_since_only_the_police_can_be_misled():
    game = night(ann="spy", bo="framer", cy="miller", police_learns="side")
    game.act("bo", "cy")
    game.act("ann", "cy")
    assert game.dawn().findings == {"ann": "miller"}
    assert "cy" not in game.known_to("bo")


def test_the_town_must_be_rid_of_the_whole_side():
    game = Game(ann="mafia", bo="godfather")
    game.execute("ann")
    assert game.state.winner is None
    game.execute("bo")
    assert game.state.winner == "town"
