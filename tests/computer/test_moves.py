from dataclasses import replace

import pytest

from mafia_irc.computer.reasoning.bluffs import invent_findings
from mafia_irc.computer.reasoning.claims import claims
from mafia_irc.computer.reasoning.night import night_move
from mafia_irc.computer.reasoning.voting import ballot
from mafia_irc.computer.stance import Stances
from mafia_irc.game import events as e
from mafia_irc.game.moves import Act, Claim, Judge, Vote
from mafia_irc.game.rule_sets import CLASSIC, TRIAL
from mafia_irc.game.terms import Cause, Phase, Role
from tests.computer.scene import SEEDS, Scene, share

EIGHT = "CCCCDPMM"
DOCTOR, POLICE, MAFIA, PARTNER = 4, 5, 6, 7


def day_two(seed, *night, **options):
    return Scene(EIGHT, seed=seed, **options).night(*night)


def vote_of(scene, seat):
    return ballot(scene.minds[seat]).target


def choice_of(scene, seat):
    return night_move(scene.phase(Phase.NIGHT).minds[seat]).targets[0]


def test_the_town_votes_for_whom_a_person_reports_as_mafia():
    for seed in SEEDS:
        scene = day_two(seed, people=[1]).report(1, 2).votes({})
        assert ballot(scene.minds[0]) == Vote(0, 2)


def test_a_persons_vote_sways_them_but_does_not_command_them():
    def follows(seed, votes):
        return vote_of(day_two(seed, people=[1]).votes(votes), 0) == 2

    assert share(lambda seed: follows(seed, {})) < 0.3
    assert 0.5 < share(lambda seed: follows(seed, {1: 2})) < 1


def test_whoever_led_the_town_to_hang_one_of_its_own_sways_it_less():
    def follows(seed, leader):
        scene = Scene(EIGHT, [1], seed=seed).votes({leader: 3})
        scene.add(e.Died(3, Cause.EXECUTED, Role.CITIZEN)).night()
        return vote_of(scene.votes({1: 2}), 0) == 2

    assert share(lambda seed: follows(seed, 1)) < share(lambda seed: follows(seed, 5)) - 0.25


def test_no_crowd_moves_the_police_off_a_finding():
    for seed in SEEDS:
        scene = day_two(seed, e.Found(POLICE, "police", MAFIA, Role.MAFIA), people=[0, 1, 2])
        assert vote_of(scene.votes({0: 3, 1: 3, 2: 3}), POLICE) == MAFIA


def test_a_crowd_does_not_desert_its_accused_for_no_reason():
    first = {1: 2, 0: 2, 3: 2, 4: 2, 5: 2, 6: 2, 7: 2, 2: 1}
    for seed in SEEDS:
        scene = Scene(EIGHT, seed=seed).votes(first).phase(Phase.FINAL_VOTE, 2)
        assert vote_of(scene, 0) == 2


def test_a_claim_in_the_defense_saves_the_accused():
    def saved(seed):
        scene = Scene(EIGHT, [2], seed=seed).votes({0: 2, 1: 2}).phase(Phase.DEFENSE, 2)
        return vote_of(scene.add(e.Claimed(2, Role.POLICE)).phase(Phase.FINAL_VOTE, 2), 0) != 2

    assert share(saved) > 0.8


@pytest.mark.parametrize(
    "pick", [lambda scene: vote_of(scene.votes({}), 0), lambda scene: choice_of(scene, MAFIA)]
)
def test_people_are_often_given_the_first_day_and_night_but_cannot_count_on_it(pick):
    def times_picked(people):
        return sum(pick(Scene(EIGHT, people, seed=seed)) == 1 for seed in range(300))

    assert 0 < times_picked(people=[1]) < 0.75 * times_picked(people=[])


def test_a_verdict_follows_the_evidence():
    def verdict(result, voter=0):
        scene = day_two(0, rules=TRIAL).report(1, 2, result).phase(Phase.VERDICT, 2)
        return ballot(scene.minds[voter])

    assert verdict(Role.MAFIA) == Judge(0, True)
    assert verdict(Role.CITIZEN) == Judge(0, False)
    assert verdict(Role.MAFIA, voter=2) == Judge(2, False)


def test_mafia_vote_with_a_partner_who_is_a_person():
    for seed in SEEDS:
        assert vote_of(day_two(seed, people=[PARTNER]).votes({0: 1, 2: 1, PARTNER: 3}), MAFIA) == 3


def test_mafia_pile_on_when_one_execution_wins():
    for seed in SEEDS:
        scene = Scene("CCCDPMM", seed=seed).execute(0).night(killed=1).votes({2: 3})
        assert vote_of(scene, 5) == 3


@pytest.mark.parametrize(("result", "crowd"), [(Role.CITIZEN, 3), (Role.MAFIA, 4)])
def test_a_false_police_votes_as_it_has_reported_whatever_the_crowd_does(result, crowd):
    for seed in SEEDS:
        scene = Scene("CCCDPMM", seed=seed).execute(0).night(killed=1).report(5, 3, result)
        assert (vote_of(scene.votes({2: crowd}), 5) == 3) == (result == Role.MAFIA)


@pytest.mark.parametrize("role", [Role.POLICE, Role.DOCTOR])
def test_a_needed_role_that_is_claimed_on_the_first_day_is_not_voted_for(role):
    def is_voted_for(seed):
        return vote_of(Scene(EIGHT, [5], seed=seed).add(e.Claimed(5, role)).votes({}), 0) == 5

    assert share(is_voted_for) < 0.05


def test_a_crowd_lets_go_of_an_accused_who_claims_a_needed_role():
    def is_let_go(seed):
        scene = Scene(EIGHT, seed=seed).votes(dict.fromkeys([0, 1, 2, 3, 5], DOCTOR))
        for voter in scene.record.state.votes:
            scene.record.note_accusation(voter, DOCTOR)
        scene.phase(Phase.DEFENSE, DOCTOR).add(e.Claimed(DOCTOR, Role.DOCTOR))
        return Stances().suspect(scene.phase(Phase.FINAL_VOTE, DOCTOR).minds[0]) != DOCTOR

    assert share(is_let_go) > 0.9


def test_a_late_counter_claim_counts_as_much_as_an_early_one():
    def suspect(seed, is_late):
        scene = day_two(seed, people=[POLICE]).report(MAFIA, 3)
        for speaker in (0, 1, 2) * is_late:
            scene.record.note_accusation(speaker, 3)
        return Stances().suspect(scene.report(POLICE, 3, Role.CITIZEN).minds[0])

    assert all(suspect(seed, True) == suspect(seed, False) for seed in SEEDS)
    assert share(lambda seed: suspect(seed, True) == MAFIA) > 0.5


def test_mafia_seldom_counter_on_the_first_day_and_often_on_the_next():
    def counters(seed, nights):
        scene = Scene(EIGHT, seed=seed).add(e.Claimed(POLICE, Role.POLICE))
        return claims((scene.night() if nights else scene).minds[MAFIA])

    assert 0 < share(lambda seed: counters(seed, 0)) < 0.3 < share(lambda seed: counters(seed, 1))


def test_mafia_give_up_a_partner_who_is_lost():
    assert share(lambda s: vote_of(day_two(s).report(5, PARTNER).votes({}), MAFIA) == PARTNER) == 1


def test_the_police_report_a_mafia_once():
    scene = day_two(0, e.Found(POLICE, "police", MAFIA, Role.MAFIA))
    assert claims(scene.minds[POLICE]) == [Claim(POLICE, Role.POLICE, MAFIA, Role.MAFIA)]
    assert claims(scene.report(POLICE, MAFIA).minds[POLICE]) == []


def test_the_police_counter_a_false_claim_without_exposing_the_doctor():
    scene = day_two(0, e.Found(POLICE, "police", DOCTOR, Role.DOCTOR)).report(MAFIA, 0)
    assert claims(scene.minds[POLICE]) == [Claim(POLICE, Role.POLICE, DOCTOR, Role.CITIZEN)]


def test_the_police_confirm_a_role_that_has_been_claimed():
    scene = day_two(0, e.Found(POLICE, "police", DOCTOR, Role.DOCTOR)).report(MAFIA, 0)
    scene.add(e.Claimed(DOCTOR, Role.DOCTOR))
    assert claims(scene.minds[POLICE]) == [Claim(POLICE, Role.POLICE, DOCTOR, Role.DOCTOR)]


def test_a_false_medium_does_not_contradict_a_shown_role():
    for seed in SEEDS:
        scene = Scene(EIGHT, seed=seed).add(e.Died(0, Cause.EXECUTED, Role.CITIZEN)).night()
        assert invent_findings(scene.minds[MAFIA], "medium", {}) == {0: Role.CITIZEN}


def test_a_false_police_frames_only_whom_it_has_agreed_to_vote_for():
    findings = set()
    for seed in SEEDS:
        mind = day_two(seed, people=[PARTNER]).minds[MAFIA]
        Stances().plan(mind, 2)
        findings |= invent_findings(mind, Role.POLICE, {}).items()
    assert {seat for seat, result in findings if result == Role.MAFIA} == {2}
    assert (2, Role.CITIZEN) not in findings


def test_nobody_claims_on_a_calm_first_day():
    assert not any(claims(mind) for seed in SEEDS for mind in Scene(EIGHT, seed=seed).minds)


def test_the_doctor_claims_when_accused():
    scene = Scene(EIGHT).phase(Phase.DEFENSE, DOCTOR)
    assert claims(scene.minds[DOCTOR]) == [Claim(DOCTOR, Role.DOCTOR)]


def test_with_no_defense_the_doctor_claims_when_the_talk_turns_on_it():
    scene = Scene(EIGHT, rules=TRIAL)
    for speaker in (0, 1):
        scene.record.note_accusation(speaker, DOCTOR)
    assert claims(scene.minds[DOCTOR]) == [Claim(DOCTOR, Role.DOCTOR)]


def test_mafia_sometimes_bluff_and_usually_counter():
    assert 0 < share(lambda seed: claims(day_two(seed).minds[MAFIA])) < 0.5
    assert 0.7 < share(lambda seed: claims(day_two(seed).report(POLICE, MAFIA).minds[MAFIA])) < 1


def test_a_bluff_has_one_finding_a_night_and_now_and_then_names_a_partner():
    histories = [claims(day_two(s).night().report(POLICE, MAFIA).minds[MAFIA]) for s in SEEDS]
    assert {len({claim.target for claim in history}) for history in histories} == {0, 2}
    assert 0 < sum(Claim(MAFIA, Role.POLICE, PARTNER, Role.MAFIA) in s for s in histories) < 10


def test_mafia_leave_a_role_to_the_partner_who_claimed_it():
    assert share(lambda seed: claims(day_two(seed).report(PARTNER, 0).minds[MAFIA])) == 0


def test_the_doctor_usually_guards_a_believed_police():
    assert 0.7 < share(lambda seed: choice_of(day_two(seed).report(1, 2), DOCTOR) == 1) < 1


def test_with_nobody_else_to_value_the_doctor_mostly_guards_itself():
    assert share(lambda seed: choice_of(Scene(EIGHT, seed=seed), DOCTOR) == DOCTOR) > 0.7


def test_the_doctor_keeps_to_the_rule_on_guarding_itself():
    rules = replace(CLASSIC, doctor_self=False)
    assert share(lambda seed: choice_of(day_two(seed), DOCTOR) == DOCTOR) > 0
    assert share(lambda seed: choice_of(day_two(seed, rules=rules), DOCTOR) == DOCTOR) == 0


def test_the_police_check_nobody_twice():
    found = e.Found(POLICE, "police", MAFIA, Role.MAFIA)
    assert share(lambda seed: choice_of(day_two(seed, found), POLICE) == MAFIA) == 0


def test_mafia_kill_the_police_once_the_doctor_is_gone():
    for seed in SEEDS:
        scene = Scene(EIGHT, seed=seed).add(e.Claimed(DOCTOR, Role.DOCTOR)).night(killed=DOCTOR)
        assert choice_of(scene.report(POLICE, 0, Role.CITIZEN), MAFIA) == POLICE


@pytest.mark.parametrize(("rules", "move"), [(CLASSIC, None), (TRIAL, Act(MAFIA, (3,), "attack"))])
def test_mafia_join_a_partners_attack_where_that_is_needed(rules, move):
    scene = (
        Scene(EIGHT, rules=rules).phase(Phase.NIGHT).add(e.Acted(PARTNER, "attack", (3,), (MAFIA,)))
    )
    assert night_move(scene.minds[MAFIA]) == move


def test_where_votes_are_cast_by_day_the_doctor_claims_before_they_are():
    scene = Scene(EIGHT, rules=replace(CLASSIC, decision="majority"))
    for speaker in (0, 1, 2):
        assert claims(scene.minds[DOCTOR]) == []
        scene.record.note_accusation(speaker, DOCTOR)
    assert claims(scene.minds[DOCTOR]) == [Claim(DOCTOR, Role.DOCTOR)]


def test_a_partner_claims_the_role_that_was_agreed_or_keeps_quiet():
    def claimed(seed, role):
        mind = day_two(seed, people=[PARTNER]).minds[MAFIA]
        mind.agreed_role = role
        return [claim.role for claim in claims(mind)]

    assert share(lambda seed: claimed(seed, Role.DOCTOR) == [Role.DOCTOR]) == 1
    assert share(lambda seed: claimed(seed, Role.CITIZEN)) == 0


def test_a_request_for_protection_sways_the_doctor_but_does_not_command_it():
    def guards(seed, asked):
        scene = day_two(seed)
        scene.minds[DOCTOR].asked_to_name = asked
        return choice_of(scene, DOCTOR) == 1

    assert share(lambda seed: guards(seed, {})) < share(lambda seed: guards(seed, {"WARD": 1})) < 1
