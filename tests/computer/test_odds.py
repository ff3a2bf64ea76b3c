from dataclasses import replace

import pytest

from mafia_irc.computer.reasoning.testimony import COUNTERS_TO_BE_DISPROVED
from mafia_irc.game import events as e
from mafia_irc.game.rule_sets import CLASSIC, TRIAL
from mafia_irc.game.terms import Cause, Phase, Role
from tests.computer.scene import Scene

EIGHT = "CCCCDPMM"


def test_at_the_deal_everyone_else_is_equally_likely():
    scene = Scene(EIGHT)
    assert scene.odds == pytest.approx([2 / 8] * 8)
    assert scene.minds[0].suspicion() == pytest.approx([0] + [2 / 7] * 7)


def test_a_night_victim_was_town():
    assert Scene(EIGHT).night(killed=0).odds == pytest.approx([0] + [2 / 7] * 7)


def test_an_announced_save_clears_the_saved():
    scene = Scene(EIGHT, rules=TRIAL).phase(Phase.NIGHT).add(e.Dawn((), saved=3)).phase(Phase.DAY)
    assert scene.odds[3] == 0


def test_a_game_that_goes_on_still_has_its_lone_mafia():
    assert Scene("CCCDM").execute(0).night().odds == pytest.approx([0] + [1 / 4] * 4)


def test_a_game_that_the_mafia_have_not_won_has_lost_one_of_them():
    scene = Scene("CCCDPMM").execute(6).night(killed=0).execute(1).night()
    assert scene.odds[6] + scene.odds[1] == pytest.approx(1)


def test_a_revealed_role_is_certain():
    assert Scene(EIGHT).add(e.Died(7, Cause.EXECUTED, Role.MAFIA)).odds[7] == pytest.approx(1)


@pytest.mark.parametrize("rules", [CLASSIC, TRIAL])
def test_a_finding_is_known_to_the_police_alone(rules):
    scene = Scene(EIGHT, rules=rules).night(e.Found(5, "police", 7, Role.MAFIA))
    scene.night(e.Found(5, "police", 0, Role.CITIZEN))
    assert scene.minds[5].suspicion()[7] == pytest.approx(1)
    assert scene.minds[5].suspicion()[0] == 0
    assert scene.minds[1].suspicion()[7] == pytest.approx(2 / 7)


def test_the_doctor_trusts_whom_it_guarded_on_a_night_with_no_death():
    suspicion = Scene(EIGHT).night(e.Acted(4, "doctor", (0,))).minds[4].suspicion()
    assert 0 < suspicion[0] < suspicion[1] / 3


def test_an_uncontested_report_is_believed_but_is_not_proof():
    odds = Scene(EIGHT).night().report(5, 7).odds
    assert 0.7 < odds[7] < 0.95
    assert odds[5] < 0.25


@pytest.mark.parametrize(("reveals", "second"), [(False, 1), (True, COUNTERS_TO_BE_DISPROVED)])
def test_of_two_who_claim_police_one_is_mafia(reveals, second):
    rules = replace(CLASSIC, reveal_on_death=reveals)
    scene = Scene(EIGHT, rules=rules).night()
    scene.report(5, 0, Role.CITIZEN).report(7, 0, Role.CITIZEN)
    assert scene.odds[7] / scene.odds[5] == pytest.approx(second, abs=0.03)
    odds = Scene(EIGHT, rules=rules).night().report(5, 7).report(7, 5).odds
    assert odds[5] + odds[7] > 0.95


def test_a_counter_on_the_first_day_does_not_simply_overrule_the_accuseds_claim():
    scene = Scene(EIGHT).phase(Phase.DEFENSE, 4).add(e.Claimed(4, Role.DOCTOR))
    odds = scene.add(e.Claimed(7, Role.DOCTOR)).odds
    assert odds[7] > 0.7 * odds[4]


def test_to_report_a_rival_as_mafia_wins_no_contest():
    odds = Scene(EIGHT).night().report(5, 0, Role.CITIZEN).report(7, 5).odds
    assert odds[7] > odds[5]


def test_a_person_who_defends_someone_is_tied_to_them_once_and_from_nightfall():
    def odds(people, times=1):
        scene = Scene(EIGHT, people)
        for _day in range(times):
            before = scene.odds
            scene.record.note_trust(0, 1)
            assert scene.odds == before
            scene.night()
        return scene.add(e.Died(1, Cause.EXECUTED, Role.MAFIA)).odds

    assert odds([0])[0] > 1.1 * odds([0])[2]
    assert odds([0], times=2) == odds([0])
    assert odds([])[0] == pytest.approx(odds([])[2])


def test_two_police_claims_are_no_conflict_where_two_were_dealt():
    row = {Role.CITIZEN: 4, Role.POLICE: 2, Role.MAFIA: 2}
    scene = Scene("CCCCPPMM", rules=replace(CLASSIC, roles={8: row})).night()
    scene.add(e.Claimed(4, Role.POLICE), e.Claimed(5, Role.POLICE))
    assert scene.odds[4] < scene.odds[0]


def test_the_real_doctor_sees_through_a_false_one():
    scene = Scene(EIGHT).night().add(e.Claimed(7, Role.DOCTOR))
    assert scene.minds[4].suspicion()[7] > 0.8 > 0.2 > scene.minds[0].suspicion()[7]


def test_a_claim_on_the_first_day_for_no_cause_earns_no_trust():
    early = Scene(EIGHT).add(e.Claimed(7, Role.DOCTOR)).odds
    later = Scene(EIGHT).night().add(e.Claimed(7, Role.DOCTOR)).odds
    assert later[7] < 0.6 * early[7]
    assert early[7] == pytest.approx(early[0], abs=0.03)


def test_a_claim_to_a_role_that_was_not_dealt_is_damning():
    assert Scene("CCCDM").add(e.Claimed(0, Role.POLICE)).odds[0] > 0.7


def test_a_finding_before_any_night_counts_against_its_teller():
    odds = Scene(EIGHT).report(0, 1).odds
    assert odds[0] > 0.6 > 0.25 > odds[1]


def test_a_changed_story_counts_against_its_teller():
    steady = Scene(EIGHT).night().report(0, 1)
    shifty = Scene(EIGHT).night().report(0, 1, Role.CITIZEN).report(0, 1)
    assert shifty.odds[0] > 2 * steady.odds[0]


def test_saying_it_again_adds_nothing():
    once = Scene(EIGHT).night().report(0, 1)
    assert Scene(EIGHT).night().report(0, 1).report(0, 1).odds == pytest.approx(once.odds)


def test_the_truth_stays_possible_when_everyone_lies():
    scene = Scene(EIGHT)
    for seat in range(8):
        scene.report(seat, 0)
    assert sum(scene.odds) == pytest.approx(2)
    assert scene.minds[1].suspicion()[7] > 0


def test_whoever_led_the_vote_against_a_mafia_is_less_likely_their_partner():
    def after_the_vote(scene):
        scene.votes({0: 7, 1: 7, 2: 7, 6: 0}).add(e.Died(7, Cause.EXECUTED, Role.MAFIA))
        return scene.night().odds

    odds = after_the_vote(Scene(EIGHT).night())
    assert odds[0] < odds[1] < odds[2] < odds[3]
    first_day = after_the_vote(Scene(EIGHT))
    assert odds[0] < first_day[0] < first_day[3], "on the first day it is a cheap way to be trusted"


def test_whoever_voted_to_spare_a_mafia_is_more_likely_their_partner():
    scene = Scene(EIGHT, rules=TRIAL).phase(Phase.VERDICT, 7)
    scene.add(e.Judged(0, True), e.Judged(6, False), e.Died(7, Cause.EXECUTED, Role.MAFIA)).night()
    assert scene.odds[0] < scene.odds[1] < scene.odds[6]


def test_mafia_reason_as_the_citizen_that_they_pose_as():
    mafia, citizen = (Scene(roles).night().report(5, 1) for roles in ("MCCCDPCM", EIGHT))
    assert mafia.minds[0].suspicion() == pytest.approx(citizen.minds[0].suspicion())
