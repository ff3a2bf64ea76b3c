from dataclasses import replace

import pytest

from mafia_irc.game import moves as m
from mafia_irc.game.rule_sets import CLASSIC
from mafia_irc.game.terms import Phase, Role
from tests.computer.table import Table

MINDING = replace(CLASSIC, absent="computer")
EVERYONE = range(8)


def pass_the_night(table, *acts):
    table.jump_to(Phase.NIGHT, table.state.day)
    for act in acts:
        table.play(act)
    table.play(m.TimeUp())


def test_a_stand_in_knows_what_the_seat_found():
    table = Table("PCCCCDMM", EVERYONE, MINDING)
    pass_the_night(table, m.Act(0, (6,)))
    table.play(m.Absent((0,)))
    table.run_until(Phase.DEFENSE)
    assert table.made(m.Claim) == [m.Claim(0, Role.POLICE, 6, Role.MAFIA)]
    assert table.made(m.Vote) == [m.Vote(0, 6)]


@pytest.mark.parametrize("in_plain_words", [False, True])
def test_a_stand_in_carries_on_with_the_seats_bluff(in_plain_words):
    table = Table("MCCCCDPM", EVERYONE, MINDING)
    pass_the_night(table)
    if in_plain_words:
        table.computer_players.overhear(0, "I'm the cop and Cy is mafia")
    else:
        table.play(m.Claim(0, Role.POLICE, 2, Role.MAFIA))
    pass_the_night(table)
    table.play(m.Kick(0))
    table.run_until(Phase.DEFENSE)
    (claim,) = table.made(m.Claim)
    assert claim.role == Role.POLICE
    assert claim.target not in (None, 2)
    assert table.made(m.Vote)[0].target in (2, claim.target)


def test_a_stand_in_keeps_the_seats_choice_and_makes_a_missing_one():
    table = Table("DCCCCPMM", EVERYONE, MINDING)
    table.jump_to(Phase.NIGHT)
    table.play(m.Act(0, (3,)))
    table.play(m.Absent((0, 5)))
    table.wait(29)
    assert [act.seat for act in table.made(m.Act)] == [5]
    assert table.state.choice(0, "doctor") == (3,)


def test_a_seat_that_is_given_back_is_left_to_its_person():
    table = Table("PCCCCDMM", EVERYONE, MINDING)
    table.jump_to(Phase.VOTE)
    table.play(m.Absent((0, 1)))
    table.play(m.Return(0))
    table.wait(29)
    assert [vote.seat for vote in table.made(m.Vote)] == [1]
