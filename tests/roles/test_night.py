"""Where powers meet: the order in which a night resolves."""

import pytest

from mafia_irc.game import resolution
from mafia_irc.game.moves import Reason
from mafia_irc.game.roles import ROLES
from mafia_irc.game.spec import Aim, When
from tests.roles.harness import night, refusal

CHOOSE_THE_LIVING = [
    role
    for role, spec in ROLES.items()
    for own in spec.abilities[:1]
    if (own.aim, own.count, own.when) == (Aim.OTHERS, 1, When.NIGHT)
]


@pytest.mark.parametrize("role", CHOOSE_THE_LIVING)
def test_a_role_names_one_other_living_player_and_may_change_its_mind_or_pass(role):
    game = night(ann="mafia", bo=role, cy="blocker").next_night()
    game.leave("flo")
    assert refusal(game.act, "bo", "bo") is Reason.BAD_TARGET
    assert refusal(game.act, "bo", "flo") is Reason.DEAD_TARGET
    game.act("bo", "di")
    game.act("bo", "ed")
    assert game.state.choice(1, role) == (4,)
    game.pass_("bo")
    assert game.state.choice(1, role) is None


def test_a_choice_can_be_taken_back_in_a_game_of_the_first_four_roles_too():
    game = night(ann="mafia", bo="doctor")
    game.kill("ann", "cy")
    game.act("bo", "cy")
    game.pass_("bo")
    assert game.dawn().deaths == ("cy",)


def test_a_block_cannot_be_blocked_but_the_blockers_attack_can():
    game = night(ann="madam", bo="blocker", cy="police")
    game.act("bo", "ann")
    game.act("ann", "cy")
    game.kill("ann", "di")
    game.act("cy", "ann")
    dawn = game.dawn()
    assert (dawn.deaths, dawn.findings, dawn.blocked) == ((), {}, ("ann", "cy"))


@pytest.mark.parametrize("role", ["vigilante", "reporter"])
def test_a_blocked_once_a_game_power_is_not_spent(role):
    game = night(ann="madam", bo=role).next_night()
    game.act("bo", "cy")
    game.act("ann", "bo")
    dawn = game.dawn()
    assert (dawn.deaths, dawn.reveals, dawn.blocked) == ((), {}, ("bo",))
    assert refusal(game.next_night().act, "bo", "cy") is None


def test_a_blocked_hunters_earlier_mark_stands():
    game = night(ann="madam", bo="hunter")
    game.act("bo", "cy")
    game.next_night().act("bo", "di")
    game.act("ann", "bo")
    game.kill("ann", "bo")
    assert game.dawn().deaths == ("bo", "cy")


@pytest.mark.parametrize(
    ("choice", "attackers", "carrier", "other"),
    [("first", ["bo"], "bo", "ann"), ("majority", ["cy", "bo"], "bo", "cy")],
)
def test_only_the_carrier_visits_and_only_a_block_on_them_stops_the_attack(
    choice, attackers, carrier, other
):
    def dawn_with(blocked):
        mafia = dict.fromkeys(("ann", "bo", "cy"), "mafia")
        game = night(**mafia, di="blocker", ed="watcher", mafia_choice=choice)
        for attacker in attackers:
            game.kill(attacker, "flo")
        game.act("di", blocked)
        game.act("ed", "flo")
        dawn = game.dawn()
        return dawn.deaths, dawn.findings["ed"], dawn.blocked

    assert dawn_with(other) == (("flo",), (carrier,), ())
    assert dawn_with(carrier) == ((), (), (carrier,))


def test_an_attacker_who_dies_has_still_attacked_and_the_dead_are_named_in_seat_order():
    game = night(ann="mafia", bo="mafia", cy="vigilante", di="killer")
    game.act("di", "ed")
    game.kill("ann", "cy")
    game.act("cy", "ann")
    assert game.dawn().deaths == ("ann", "cy", "ed")


def test_a_doctor_stops_every_attack_and_the_first_seat_saved_is_named():
    roles = {"ann": "mafia", "bo": "killer", "cy": "vigilante", "di": "doctor", "ed": "doctor"}
    game = night(**roles, announce_save=True)
    for actor, target in {"ann": "gus", "bo": "gus", "di": "gus", "cy": "flo", "ed": "flo"}.items():
        game.act(actor, target)
    dawn = game.dawn()
    assert (dawn.deaths, dawn.saved) == ((), "flo")


def test_findings_reach_someone_who_dies_that_night():
    game = night(ann="mafia", bo="tracker")
    game.act("bo", "ann")
    game.kill("ann", "bo")
    dawn = game.dawn()
    assert (dawn.deaths, dawn.findings) == (("bo",), {"bo": ("bo",)})


@pytest.mark.parametrize("role", ["blocker", "madam", "framer"])
def test_the_police_wait_for_dawn_if_the_deck_could_interfere_even_once_that_role_is_dead(role):
    game = night(ann="mafia", bo="police", cy=role)
    game.leave("cy")
    assert game.act("bo", "di").findings == game.act("bo", "ann").findings == {}
    assert game.dawn().findings == {"bo": "mafia"}


def test_otherwise_the_police_are_answered_at_once_and_for_good():
    game = night(ann="spy", bo="police")
    assert game.act("bo", "ann").findings == {"bo": "spy"}
    assert refusal(game.act, "bo", "cy") is refusal(game.pass_, "bo") is Reason.ALREADY_ACTED
    assert game.dawn().findings == {}


@pytest.mark.parametrize(
    ("role", "result"), [("killer", "citizen"), ("jester", "citizen"), ("spy", "mafia")]
)
def test_police_who_learn_sides_see_a_citizen_in_whoever_does_not_look_like_mafia(role, result):
    game = night(ann="mafia", bo="police", cy=role, police_learns="side")
    assert game.act("bo", "cy").findings == {"bo": result}


def test_a_frame_outweighs_a_disguise():
    game = night(ann="godfather", bo="police", cy="framer")
    frame = resolution.action(2, "framer", (0,))  # which only a swap could bring about
    moment = resolution.resolve(game.state, None, [resolution.action(1, "police", (0,)), frame])
    assert [found.result for found in moment.findings] == ["mafia"]


def test_a_departure_voids_both_choices_on_that_player():
    game = night(ann="spy")
    game.kill("ann", "bo")
    game.act("ann", "bo")
    game.leave("bo")
    game.kill("ann", "cy")
    dawn = game.dawn()
    assert (dawn.deaths, dawn.findings) == (("cy",), {})
