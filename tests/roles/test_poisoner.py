import pytest

from tests.roles.harness import Game, night


@pytest.mark.parametrize(("guarded_on", "deaths"), [(None, ("cy",)), (1, ()), (2, ())])
def test_the_poisoned_are_told_and_die_a_dawn_later_unless_guarded_either_night(guarded_on, deaths):
    game = night(ann="poisoner", bo="doctor", cy="soldier")
    game.act("ann", "cy")
    game.act("bo", "cy" if guarded_on == 1 else "di")
    assert game.dawn().deaths == ()
    assert game.statuses("cy") == {"poisoned": None}
    game.next_night().act("bo", "cy" if guarded_on == 2 else "di")
    assert game.dawn().deaths == deaths
    assert game.next_night().dawn().deaths == ()


def test_the_poison_outlives_the_poisoner_whom_an_attack_kills():
    game = night(ann="poisoner", bo="mafia")
    game.act("ann", "cy")
    game.kill("bo", "ann")
    assert game.dawn().deaths == ("ann",)
    assert game.next_night().dawn().deaths == ("cy",)


@pytest.mark.parametrize(
    ("last", "winner"), [("citizen", "poisoner"), ("vigilante", None), ("killer", None)]
)
def test_they_win_as_a_lone_killer_unless_the_other_could_kill_them(last, winner):
    game = Game(5, ann="poisoner", bo=last)
    for name in ("cy", "di", "ed"):
        game.leave(name)
    assert game.state.winner == winner
