import pytest

from mafia_irc.game import events as e
from mafia_irc.game import moves as m
from mafia_irc.game.moves import Reason
from mafia_irc.game.terms import Cause, Phase
from tests.game.harness import (
    ANN,
    BO,
    CITIZEN,
    CY,
    DI,
    DOCTOR,
    ED,
    FLO,
    GUS,
    MAFIA,
    SEVEN,
    Game,
    night,
)

MORNING = e.PhaseBegan(Phase.DAY, 2)
QUIET_DAWN = [e.Dawn((), saved=None), MORNING]


def test_the_attack_kills_at_dawn():
    game = night()
    assert game.act(ANN, CY) == [e.Acted(ANN, "attack", (CY,))]
    assert game.dawn() == [e.Dawn((CY,), saved=None), e.Died(CY, Cause.KILLED), MORNING]


@pytest.mark.parametrize(("announce", "saved"), [(False, None), (True, CY)])
def test_the_doctor_saves_the_target_and_may_change_their_mind(announce, saved):
    game = night(announce_save=announce)
    game.act(BO, DI)
    game.act(ANN, CY)
    game.act(BO, CY)
    assert game.dawn() == [e.Dawn((), saved=saved), MORNING]


def test_a_guard_with_no_attack_is_no_save():
    game = night(announce_save=True)
    game.act(BO, CY)
    assert game.dawn() == QUIET_DAWN


def test_doctor_self():
    assert night().act(BO, BO) == [e.Acted(BO, "doctor", (BO,))]
    assert night(doctor_self=False).refusal(m.Act(BO, (BO,))) is Reason.BAD_TARGET


def test_night_runs_on_when_everyone_has_chosen():
    game = night(SEVEN)
    for actor in (ANN, BO, FLO):
        game.act(actor, CY)
    assert game.state.phase is Phase.NIGHT


def test_citizens_have_no_action_and_mafia_spare_their_own():
    game = night(SEVEN)
    assert game.refusal(m.Act(CY, (DI,))) is Reason.NO_ACTION
    assert game.refusal(m.Act(ANN, (GUS,))) is game.refusal(m.Act(ANN, (ANN,))) is Reason.BAD_TARGET


def test_the_first_choice_by_any_mafia_is_final():
    game = night(SEVEN)
    (attack,) = game.act(GUS, CY)
    assert [seat for seat in (*range(7), None) if attack.is_for(seat)] == [ANN, GUS]
    assert (
        game.refusal(m.Act(ANN, (DI,))) is game.refusal(m.Act(GUS, (DI,))) is Reason.ALREADY_ACTED
    )
    assert game.dawn()[0].deaths == (CY,)


def test_a_dead_partner_does_not_see_the_attack():
    game = Game(SEVEN)
    game.execute(GUS)
    assert not game.act(ANN, CY)[0].is_for(GUS)


@pytest.mark.parametrize(
    ("choices", "dead"),
    [
        ([(ANN, CY)], None),
        ([(ANN, CY), (GUS, DI)], None),
        ([(ANN, CY), (GUS, DI), (ANN, DI)], DI),
    ],
)
def test_a_majority_attack_needs_more_than_half_of_the_living_mafia(choices, dead):
    game = night(SEVEN, mafia_choice="majority")
    for choice in choices:
        game.act(*choice)
    assert game.dawn()[0].deaths == (() if dead is None else (dead,))


@pytest.mark.parametrize(
    ("learns", "target", "result"),
    [("role", BO, DOCTOR), ("role", GUS, MAFIA), ("side", BO, CITIZEN), ("side", GUS, MAFIA)],
)
def test_the_police_learn_at_once(learns, target, result):
    game = night(SEVEN, police_learns=learns)
    assert game.act(FLO, target) == [
        e.Acted(FLO, "police", (target,)),
        e.Found(FLO, "police", target, result),
    ]


def test_the_police_check_one_other_player_a_night():
    game = night(SEVEN)
    assert game.refusal(m.Act(FLO, (FLO,))) is Reason.BAD_TARGET
    game.act(FLO, CY)
    assert game.refusal(m.Act(FLO, (DI,))) is Reason.ALREADY_ACTED
    game.time_up()
    assert game.until(Phase.NIGHT).act(FLO, DI)[1].result == CITIZEN


@pytest.mark.parametrize(("talk", "by_day"), [("night", False), ("always", True)])
def test_mafia_talk(talk, by_day):
    game = Game(mafia_talk=talk)
    assert game.state.may_plot(ANN) is by_day
    assert game.until(Phase.NIGHT).state.may_plot(ANN)
    assert not game.state.may_plot(BO)


def test_when_the_target_leaves_mafia_and_doctor_choose_again_but_not_the_police():
    game = night(SEVEN)
    for actor in (ANN, BO, FLO):
        game.act(actor, CY)
    game.leave(CY)
    game.act(GUS, DI)
    game.act(BO, DI)
    assert game.refusal(m.Act(FLO, (ED,))) is Reason.ALREADY_ACTED
    assert game.dawn() == QUIET_DAWN


def test_a_choice_leaves_with_whoever_made_it():
    game = night(SEVEN)
    game.act(GUS, CY)
    game.leave(GUS)
    game.act(ANN, DI)
    game.act(BO, DI)
    assert game.leave(BO) == [e.Died(BO, Cause.LEFT)]
    assert game.dawn()[0].deaths == (DI,)
