"""Each kind of power is used to some end."""

from dataclasses import replace

import pytest

from mafia_irc.computer.reasoning.claims import claims
from mafia_irc.computer.reasoning.night import day_move, night_move
from mafia_irc.computer.reasoning.voting import ballot
from mafia_irc.game import events as e
from mafia_irc.game.effects import STATUSES
from mafia_irc.game.moves import Claim
from mafia_irc.game.rule_sets import CLASSIC
from mafia_irc.game.terms import Cause, Phase
from tests.computer.scene import Scene, share
from tests.computer.table import Table

POLICE, NAMED, PARTNER = 1, 8, 9


def table(role, seed=0):
    """The role has seat 0. It is day 2."""
    return Scene([role, *"PDCCCCCMM"], seed=seed).night()


def reported(role, seed):
    return table(role, seed).report(POLICE, NAMED)


def tonight(scene, *events):
    return night_move(scene.phase(Phase.NIGHT).add(*events).minds[0])


def status(name, seat, other=None):
    return e.StatusGained(name, seat, other, STATUSES[name].lasts, STATUSES[name].told)


@pytest.mark.parametrize("role", ["jailer", "thug", "blocker", "vigilante", "hunter", "tracker"])
def test_the_town_turns_its_powers_on_whoever_was_reported(role):
    assert share(lambda seed: tonight(reported(role, seed)).targets == (NAMED,)) == 1


def test_the_driver_swaps_the_police_with_the_likeliest_enemy():
    assert share(lambda seed: tonight(reported("driver", seed)).targets == (POLICE, NAMED)) > 0.7


def test_the_gunner_keeps_its_shot_for_someone_likely():
    assert share(lambda seed: day_move(table("gunner", seed).minds[0])) == 0
    assert share(lambda seed: day_move(reported("gunner", seed).minds[0]).targets == (NAMED,)) == 1


def test_the_mayor_stays_hidden_until_it_is_accused():
    assert share(lambda seed: day_move(table("mayor", seed).minds[0])) == 0
    assert share(lambda seed: day_move(table("mayor", seed).phase(Phase.DEFENSE, 0).minds[0])) == 1


def test_the_veteran_waits_up_when_it_is_a_likely_victim():
    def waits(result):
        return share(lambda seed: tonight(table("veteran", seed).report(POLICE, 0, result)))

    assert waits("citizen") > 0.5 > waits("mafia")


def test_nobody_is_keen_to_visit_a_veteran():
    def attacks(claim):
        scenes = (table("mafia", seed).add(e.Claimed(3, claim)) for seed in range(40))
        return sum(tonight(scene).targets == (3,) for scene in scenes)

    assert attacks("veteran") == 0 < attacks("citizen")


def test_the_neighbour_visits_someone_new_and_is_believed():
    def second_visit(seed):
        scene = table("neighbour", seed).night(e.Acted(0, "neighbour", (3,)))
        return tonight(scene.report(POLICE, NAMED)).targets[0]

    assert share(lambda seed: second_visit(seed) in (3, NAMED)) == 0
    scene = table("neighbour").night(status("befriended", 3, 0))
    assert scene.minds[3].suspicion()[0] == 0 < scene.minds[4].suspicion()[0]


def test_the_janitor_cleans_the_victim_and_then_poses_as_them():
    attack = e.Acted(PARTNER, "attack", (4,), (0, NAMED))
    assert share(lambda seed: tonight(table("janitor", seed), attack).targets == (4,)) == 1

    def poses_as_doctor(seed, *cleaned):
        scene = table("janitor", seed).night(*cleaned, killed=2).phase(Phase.DEFENSE, 0)
        return Claim(0, "doctor") in claims(scene.minds[0])

    found = e.Found(0, "janitor", 2, "doctor")
    assert share(lambda seed: poses_as_doctor(seed, found)) > 0.6
    assert share(poses_as_doctor) < 0.6


@pytest.mark.parametrize("role", ["blackmailer", "madam"])
def test_the_mafia_hinder_the_police(role):
    attack = e.Acted(PARTNER, "attack", (4,), (0, NAMED))
    assert share(lambda seed: tonight(reported(role, seed), attack).targets == (POLICE,)) == 1


@pytest.mark.parametrize("role", ["strongman", "ninja"])
def test_whoever_is_best_at_it_carries_the_attack(role):
    for seed in range(5):
        game = Table(["mafia", role, *"CCCCDP"], seed=seed)
        game.jump_to(Phase.NIGHT)
        game.wait(29)
        assert list(game.state.attack_votes) == [1]


def test_the_arsonist_douses_several_before_it_lights_the_fire():
    def after(*doused):
        return tonight(table("arsonist"), *(status("doused", 0, seat) for seat in doused))

    assert after(3, 4).power == "arsonist"
    assert after(3, 4).targets[0] not in (3, 4)
    assert after(3, 4, 5).power == "ignite"


def test_the_executioner_hounds_its_target_and_may_frame_them():
    def scene(seed):
        return table("executioner", seed).add(status("quarry", 0, 5))

    assert share(lambda seed: ballot(scene(seed).votes({}).minds[0]).target == 5) == 1
    assert share(lambda seed: Claim(0, "police", 5, "mafia") in claims(scene(seed).minds[0])) > 0.3


def test_the_leader_converts_the_trusted_or_whomever_its_person_wants():
    def converts(seed, wanted=None):
        scene = table("leader", seed).night().report(POLICE, NAMED).phase(Phase.NIGHT)
        scene.minds[0].partner_wants = wanted
        return night_move(scene.minds[0]).targets[0]

    assert share(lambda seed: converts(seed) == NAMED) == 0
    assert share(lambda seed: converts(seed, 6) == 6) == 1


def test_a_convert_votes_with_the_cult_and_the_police_who_finds_one_believes_it():
    def votes(seed):
        scene = table("leader", seed).add(e.Dealt(3, "cultist", {0: "leader"}))
        return ballot(scene.votes({4: 0, 5: 6}).minds[3]).target

    assert share(lambda seed: votes(seed) == 0) == 0
    scene = table("leader").night(e.Found(POLICE, "police", 3, "cultist"))
    assert scene.minds[POLICE].suspicion()[3] == 1
    assert scene.report(POLICE, 3, "cultist").odds[3] > 0.6


def test_a_nurse_is_believed_as_the_doctor_after_the_doctor():
    def doubt(role):
        scene = table(role).add(e.Died(2, Cause.EXECUTED, "doctor"), e.Claimed(0, "doctor"))
        return scene.odds[0]

    assert doubt("nurse") < 0.3 < 0.7 < doubt("soldier")


def test_lovers_spare_each_other():
    def scene(seed):
        return table("vigilante", seed).add(status("lover", 0, NAMED)).report(POLICE, NAMED)

    assert share(lambda seed: tonight(scene(seed))) == 0


def test_a_tracker_who_saw_someone_visit_the_victim_has_accused_them():
    scene = table("tracker").night(killed=4).add(e.Claimed(0, "tracker", NAMED, seen=(4,)))
    assert scene.odds[NAMED] > 2 * scene.odds[PARTNER]


def test_a_decoy_names_its_suspect_whatever_its_role():
    rules = replace(CLASSIC, decoys=True)
    scene = Scene(["gunner", *"PDCCCCCMM"], rules=rules).night()
    assert tonight(scene).power == "suspect"


def test_the_witch_turns_the_police_on_someone_whom_the_town_doubts():
    def names(seed):
        scene = table("witch", seed).report(POLICE, 5)
        return tonight(scene, e.Acted(PARTNER, "attack", (4,), (0, NAMED))).targets

    assert share(lambda seed: names(seed) == (POLICE, 5)) == 1


def test_the_amnesiac_joins_the_side_that_is_ahead():
    def takes(seed, *dead):
        scene, roles = table("amnesiac", seed), {2: "doctor", NAMED: "mafia"}
        scene.add(*(e.Died(seat, Cause.EXECUTED, roles.get(seat, "citizen")) for seat in dead))
        return roles.get(tonight(scene).targets[0])

    assert share(lambda seed: takes(seed, 2, NAMED) == "doctor") == 1
    assert share(lambda seed: takes(seed, 2, 3, 4, 5, 6, 7, NAMED) == "mafia") > 0.5


def test_the_poisoner_wastes_no_dose_and_a_poisoned_doctor_cures_itself():
    def again(seed):
        return tonight(table("poisoner", seed).night(e.Acted(0, "poisoner", (3,)))).targets == (3,)

    assert share(again) == 0
    scene = reported("poisoner", 0).phase(Phase.NIGHT).add(status("poisoned", 2))
    assert night_move(scene.minds[2]).targets == (2,)
