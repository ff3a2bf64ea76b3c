from collections import Counter

import pytest

from mafia_irc.game import events as e
from mafia_irc.game import moves as m
from mafia_irc.game.moves import Reason
from mafia_irc.game.rule_sets import TRIAL
from mafia_irc.game.rules import CLAIMS_PER_PLAYER
from mafia_irc.game.terms import Cause, Phase
from tests.game.harness import ANN, BO, CY, DI, ED, MAFIA, POLICE, SEVEN, Game

NIGHTFALL = e.PhaseBegan(Phase.NIGHT, 1)


def test_the_day_ends_when_every_living_player_has_skipped():
    game = Game()
    for count, seat in enumerate((ANN, BO, CY, DI), 1):
        assert game.play(m.Skip(seat)) == [e.Requested("skip", seat, count, 5)]
    assert game.refusal(m.Skip(ANN)) is Reason.ALREADY_ASKED
    assert game.play(m.Skip(ED))[1:] == [e.PhaseBegan(Phase.VOTE, 1)]


def test_a_vote_can_be_changed_and_can_name_oneself():
    game = Game().until(Phase.VOTE)
    game.vote({CY: DI})
    game.vote({CY: CY})
    assert game.time_up() == [e.PhaseBegan(Phase.DEFENSE, 1, (CY,))]


def test_the_vote_ends_when_all_have_voted_or_abstained():
    game = Game().until(Phase.VOTE)
    assert game.vote({ANN: CY, BO: CY, CY: ANN, DI: ANN}) == [e.Voted(DI, ANN)]
    assert game.play(m.Abstain(ED)) == [
        e.Voted(ED, None),
        e.PhaseBegan(Phase.DEFENSE, 1, (ANN, CY)),
    ]


def test_with_no_votes_night_falls():
    game = Game().until(Phase.VOTE)
    game.play(m.Abstain(ANN))
    assert game.time_up() == [e.Spared("no_votes"), NIGHTFALL]


def test_only_the_accused_speak_in_the_defense_and_they_can_end_it():
    game = Game().until(Phase.VOTE)
    game.vote({ANN: CY, CY: DI})
    game.time_up()
    assert [seat for seat in range(5) if game.state.may_speak(seat)] == [CY, DI]
    assert game.refusal(m.Skip(ANN)) is Reason.NOT_ACCUSED
    assert game.play(m.Skip(CY)) == [e.Requested("skip", CY, 1, 2)]
    assert game.play(m.Skip(DI))[1:] == [e.PhaseBegan(Phase.FINAL_VOTE, 1, (CY, DI))]


def test_the_final_vote_starts_from_nothing_and_may_name_anyone():
    game = Game().accuse(CY).until(Phase.FINAL_VOTE)
    game.vote({ANN: DI})
    assert game.time_up() == [e.Died(DI, Cause.EXECUTED), NIGHTFALL]


def test_a_final_vote_with_no_votes_kills_nobody():
    assert Game().accuse(CY).until(Phase.FINAL_VOTE).time_up() == [e.Spared("no_votes"), NIGHTFALL]


def test_a_tied_final_vote_is_settled_by_lot_among_the_tied():
    lots = Counter()
    for seed in range(200):
        game = Game(seed=seed).accuse(CY).until(Phase.FINAL_VOTE)
        lot, death, _night = game.vote({ANN: CY, BO: CY, CY: DI, DI: ED, ED: DI})[1:]
        assert (lot.among, lot.seat) == ((CY, DI), death.seat)
        lots[death.seat] += 1
    assert 70 < lots[CY] < 130


def test_trial_goes_from_a_single_leader_straight_to_the_verdict():
    game = Game(rules=TRIAL).until(Phase.VOTE)
    game.vote({ANN: CY})
    assert game.time_up() == [e.PhaseBegan(Phase.VERDICT, 1, (CY,))]
    assert game.refusal(m.Vote(ANN, CY)) is Reason.WRONG_PHASE


def test_in_trial_a_tie_accuses_nobody():
    game = Game(rules=TRIAL).until(Phase.VOTE)
    game.vote({ANN: CY, CY: ANN})
    assert game.time_up() == [e.Spared("tie"), NIGHTFALL]


@pytest.mark.parametrize(
    ("living", "yes", "executed"), [(7, 3, False), (7, 4, True), (6, 3, False), (6, 4, True)]
)
def test_a_verdict_takes_more_than_half_of_the_living(living, yes, executed):
    game = Game(SEVEN, TRIAL)
    if living == 6:
        game.leave(ED)
    game.accuse(CY)
    for seat in (ANN, BO, CY, DI)[:yes]:
        game.play(m.Judge(seat, guilty=True))
    assert game.time_up()[0] == (e.Died(CY, Cause.EXECUTED) if executed else e.Spared("acquitted"))


def test_the_verdict_ends_when_all_have_answered_or_abstained():
    game = Game(rules=TRIAL).accuse(CY)
    for seat in (ANN, BO, CY, DI):
        game.play(m.Judge(seat, guilty=False))
    assert game.play(m.Abstain(ED)) == [e.Judged(ED, None), e.Spared("acquitted"), NIGHTFALL]


@pytest.mark.parametrize("talk", [True, False])
def test_talk_while_voting(talk):
    game = Game(talk_while_voting=talk)
    assert game.state.may_speak(CY)
    assert game.until(Phase.VOTE).state.may_speak(CY) is talk
    assert game.accuse(DI).until(Phase.FINAL_VOTE).state.may_speak(CY) is talk
    assert not game.until(Phase.NIGHT).state.may_speak(CY)


def test_reveal_on_death_shows_the_role():
    assert e.Died(ANN, Cause.EXECUTED, MAFIA, "mafia") in Game(SEVEN, reveal_on_death=True).execute(
        ANN
    )


def test_the_dead_neither_vote_nor_are_voted_for():
    game = Game()
    game.leave(ED)
    game.until(Phase.VOTE)
    assert game.refusal(m.Vote(ED, ANN)) is Reason.NOT_ALIVE
    assert game.refusal(m.Vote(ANN, ED)) is Reason.DEAD_TARGET
    assert game.refusal(m.Vote(ANN, 5)) is Reason.NO_SUCH_PLAYER


def test_a_claim_needs_the_right_to_speak_and_is_limited():
    game = Game()
    for _ in range(CLAIMS_PER_PLAYER):
        assert game.play(m.Claim(CY, POLICE, ANN, MAFIA)) == [e.Claimed(CY, POLICE, ANN, MAFIA)]
    assert game.refusal(m.Claim(CY, POLICE)) is Reason.TOO_MANY_CLAIMS
    assert game.until(Phase.NIGHT).refusal(m.Claim(DI, POLICE)) is Reason.MUTED


def test_a_pause_refuses_moves_and_is_limited():
    game = Game()
    assert game.refusal(m.Resume(CY, after=1)) is Reason.NOT_PAUSED
    game.play(m.Pause(ANN))
    assert {game.refusal(move) for move in (m.Skip(BO), m.TimeUp(), m.Pause(BO))} == {Reason.PAUSED}
    assert game.state.may_speak(BO)
    game.play(m.Resume(CY, after=299))
    game.play(m.Pause(ANN))
    game.play(m.Resume(None, after=1))
    assert game.refusal(m.Pause(ANN)) is Reason.NO_PAUSE_LEFT
