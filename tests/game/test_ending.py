import pytest

from mafia_irc.game import events as e
from mafia_irc.game import moves as m
from mafia_irc.game.moves import Reason
from mafia_irc.game.rule_sets import CLASSIC, TRIAL
from mafia_irc.game.story import Chapter, chapters
from mafia_irc.game.terms import Cause, Phase, Winner
from tests.game.harness import (
    ANN,
    BO,
    CY,
    DI,
    DOCTOR,
    ED,
    FIVE,
    FLO,
    GUS,
    MAFIA,
    POLICE,
    SEVEN,
    Game,
    night,
)


def test_the_town_wins_when_no_mafia_live():
    game = Game()
    assert game.execute(ANN)[-1] == e.Ended(Winner.TOWN, FIVE)
    assert game.refusal(m.TimeUp()) is Reason.NO_GAME


def test_the_mafia_win_when_they_are_as_many_as_the_rest():
    game = Game()
    game.execute(CY)
    game.act(ANN, DI)
    game.time_up()
    assert game.state.winner is None
    assert game.execute(ED)[-1] == e.Ended(Winner.MAFIA, FIVE)


def nights_until_the_end(game):
    while not game.state.winner:
        game.time_up()
    return game.state.day, game.events[-1].reason


def test_three_rounds_with_no_vote_and_no_death_are_a_draw():
    game = Game().until(Phase.VOTE)
    game.play(m.Abstain(CY))
    assert nights_until_the_end(game) == (3, "quiet")
    assert game.state.winner is Winner.DRAW


def test_a_vote_or_a_death_starts_that_count_again():
    assert nights_until_the_end(Game().accuse(CY)) == (4, "quiet")
    game = night()
    game.act(ANN, CY)
    assert nights_until_the_end(game) == (4, "quiet")


def test_the_last_mafia_leaves_during_a_vote_and_the_town_wins_at_once():
    game = Game().until(Phase.VOTE)
    assert game.leave(ANN) == [e.Died(ANN, Cause.LEFT), e.Ended(Winner.TOWN, FIVE)]


def test_votes_by_and_on_someone_who_leaves_are_void():
    game = Game().until(Phase.VOTE)
    game.vote({ANN: CY, BO: DI, CY: DI})
    game.leave(CY)
    assert game.state.votes == {BO: DI}


def test_a_phase_ends_when_the_last_one_it_waits_for_leaves():
    game = Game()
    for seat in (ANN, BO, CY, DI):
        game.play(m.Skip(seat))
    assert game.leave(ED)[1:] == [e.PhaseBegan(Phase.VOTE, 1)]
    game.vote({ANN: CY, BO: CY, CY: CY})
    assert game.leave(DI)[1:] == [e.PhaseBegan(Phase.DEFENSE, 1, (CY,))]


@pytest.mark.parametrize(
    ("rules", "phase"),
    [(CLASSIC, Phase.DEFENSE), (CLASSIC, Phase.FINAL_VOTE), (TRIAL, Phase.VERDICT)],
)
def test_night_falls_when_no_accused_is_left(rules, phase):
    game = Game(rules=rules).accuse(CY).until(phase)
    assert game.leave(CY)[1:] == [e.Spared("accused_left"), e.PhaseBegan(Phase.NIGHT, 1)]


def test_a_game_that_every_person_has_left_is_a_draw():
    assert Game().leave(*range(5))[-1] == e.Ended(Winner.DRAW, FIVE, "deserted")
    assert Game(computers=(ANN, BO, CY, DI)).leave(ED)[-1].winner is Winner.DRAW


def test_computers_play_on_when_the_last_person_dies():
    game = Game(computers=(ANN, BO, CY, DI))
    game.execute(ED)
    assert game.state.winner is None


def test_abort_takes_more_than_half_of_the_living_people():
    game = Game(SEVEN, computers=(FLO, GUS))
    game.leave(ED)
    assert game.play(m.Abort(ANN)) == [e.Requested("abort", ANN, 1, 3)]
    assert game.refusal(m.Abort(ANN)) is Reason.ALREADY_ASKED
    assert game.refusal(m.Abort(ED)) is Reason.NOT_ALIVE
    game.play(m.Abort(BO))
    assert game.play(m.Abort(CY))[1:] == [e.Ended(Winner.DRAW, SEVEN, "aborted")]


def test_a_restart_keeps_the_moves_and_drops_the_missing():
    game = Game().until(Phase.VOTE)
    game.vote({ANN: CY, ED: CY})
    game.play(m.Pause(BO))
    assert game.play(m.Restart(missing=(ED,))) == [e.PhaseRestarted(), e.Died(ED, Cause.LEFT)]
    assert (game.state.votes, game.state.paused) == ({ANN: CY}, False)


def test_the_story_has_each_vote_and_night_as_it_ended():
    game = Game(SEVEN)
    game.execute(CY)
    for actor, target in ((ANN, DI), (BO, ED), (BO, DI), (FLO, GUS)):
        game.act(actor, target)
    game.time_up()
    everyone = dict.fromkeys(range(7), CY)
    day, night, morning = chapters(game.events)
    assert [ballot.votes for ballot in day.ballots] == [everyone, everyone]
    assert day.deaths == [e.Died(CY, Cause.EXECUTED)]
    assert night.choices == {(ANN, "attack"): (DI,), (BO, DOCTOR): (DI,), (FLO, POLICE): (GUS,)}
    assert night.findings[FLO, POLICE].result == MAFIA
    assert night.resolved.strikes == (e.Strike(ANN, "attack", DI, DI, "guarded"),)
    assert morning == Chapter(2, False, game.state.roles)


def test_a_paused_phase_does_not_end_until_the_pause_does():
    game = Game(wills=True).until(Phase.VOTE)
    game.vote({ANN: CY, BO: CY, CY: CY, DI: CY})
    game.play(m.Pause(ED))
    assert game.leave(ED) == [e.Died(ED, Cause.LEFT)]
    assert game.play(m.Will(BO, "Bye")) == [e.WillWritten(BO, "Bye")]
    assert game.play(m.Resume(BO, after=1))[1:] == [e.PhaseBegan(Phase.DEFENSE, 1, (CY,))]


def test_a_pause_ends_when_no_person_is_left_to_end_it():
    game = Game(SEVEN, computers=(ANN, BO, CY, FLO, GUS))
    game.execute(DI)
    game.play(m.Pause(ED))
    assert game.leave(ED)[1:] == [e.Resumed(None, after=0)]
