"""The town's roles that move, mark and inherit."""

import pytest

from mafia_irc.game import events as e
from mafia_irc.game import moves as m
from mafia_irc.game.moves import Reason
from mafia_irc.game.terms import Phase
from tests.roles.harness import Game, night, refusal


def test_the_jailed_are_safe_and_can_do_nothing():
    game = night(ann="mafia", bo="jailer", cy="police")
    game.act("bo", "cy")
    assert game.act("cy", "ann").findings == {}
    game.kill("ann", "cy")
    dawn = game.dawn()
    assert (dawn.deaths, dawn.blocked, dawn.findings) == ((), ("cy",), {})


def test_what_is_aimed_at_one_of_the_drivers_two_reaches_the_other():
    game = night(ann="mafia", bo="driver", cy="police", ed="tracker")
    game.act("bo", "ann", "di")
    game.kill("ann", "di")
    game.act("cy", "di")
    game.act("ed", "cy")
    dawn = game.dawn()
    assert dawn.deaths == ("ann",)
    assert dawn.findings == {"cy": "mafia", "ed": ("ann",)}
    assert game.told("cy", e.Found)[0].target == 3


def test_both_are_told_of_a_swap_which_no_block_stops():
    game = night(ann="madam", bo="driver")
    game.act("bo", "bo", "cy")
    game.act("ann", "cy")
    game.kill("ann", "di")
    assert game.dawn().blocked == ()
    assert [game.statuses(name) for name in ("bo", "cy", "ed")] == [{"swapped": None}] * 2 + [{}]


def test_the_lowest_seats_swap_comes_first():
    game = night(ann="mafia", bo="driver", cy="driver")
    game.act("cy", "ed", "flo")
    game.act("bo", "di", "ed")
    game.kill("ann", "di")
    assert game.dawn().deaths == ("flo",)


def test_a_power_for_two_takes_two_different_players():
    game = night(ann="mafia", bo="driver")
    assert refusal(game.act, "bo", "cy") is refusal(game.act, "bo", "cy", "cy") is Reason.BAD_TARGET


def test_the_mayor_reveals_once_by_day_and_their_ballot_then_weighs_three():
    game = Game(ann="mafia", bo="mayor", decision="majority")
    for voter in ("bo", "cy", "di", "ed"):
        game.play(m.Vote, voter, "flo")
    assert game.act("bo").deaths == ("flo",)  # 6 of 11
    assert game.known_to("ivy")["bo"] == "mayor"
    assert refusal(game.act, "bo") is Reason.NO_ACTION
    assert refusal(game.until(Phase.DAY).act, "bo") is Reason.NO_ACTION


def test_the_gunner_shoots_once_from_day_2_and_nothing_protects_from_it():
    game = Game(ann="mafia", bo="gunner", cy="killer")
    assert refusal(game.act, "bo", "cy") is Reason.NO_ACTION
    game.next_night().dawn()
    shot = game.act("bo", "cy")
    assert (shot.causes, shot.reveals) == ({"cy": "shot"}, {"bo": "gunner"})
    assert game.state.phase is Phase.DAY
    assert refusal(game.act, "bo", "ann") is Reason.NO_ACTION


def test_a_veteran_on_alert_lives_and_attacks_every_visitor_on_two_nights():
    game = night(12, ann="strongman", bo="veteran", cy="police", di="doctor", lu="mafia")
    game.act("bo")
    game.kill("ann", "bo")
    game.act("cy", "bo")
    game.act("di", "cy")
    assert game.dawn().deaths == ("ann",)
    game.next_night().act("bo")
    assert refusal(game.next_night().act, "bo") is Reason.NO_ACTION
    game.kill("lu", "bo")
    assert game.dawn().deaths == ("bo",)


def test_lovers_learn_each_others_names_and_die_together():
    game = night(ann="mafia", bo="cupid", cy="hunter")
    game.act("bo", "bo", "cy")
    game.act("cy", "di")
    game.dawn()
    assert (game.statuses("bo"), game.known_to("bo")) == ({"lover": "cy"}, {"bo": "cupid"})
    assert game.execute("bo").causes == {"bo": "executed", "cy": "grief", "di": "revenge"}


def test_the_cupid_has_only_the_first_night():
    for opening in ("day", "night"):
        game = night(ann="mafia", bo="cupid", opening=opening)
        assert refusal(game.act, "bo", "cy", "di") is None
        assert refusal(game.next_night().act, "bo", "cy", "di") is Reason.NO_ACTION


def test_lovers_of_different_sides_who_are_left_alone_win_with_their_cupid():
    game = night(5, ann="mafia", bo="cupid")
    game.act("bo", "ann", "cy")
    game.kill("ann", "bo")
    game.dawn()
    game.execute("di")
    game.kill("ann", "ed")
    game.dawn()
    assert (game.state.winner, game.winners) == ("lovers", ("ann", "bo", "cy"))


def test_the_nurse_becomes_a_doctor_when_one_dies_and_nobody_else_is_told():
    game = Game(ann="mafia", bo="doctor", cy="nurse")
    game.execute("di")
    assert game.role("cy") == "nurse"
    game.dawn()
    game.execute("bo")
    assert [card.role for card in game.told("cy", e.Dealt)] == ["nurse", "doctor"]
    game.act("cy", "ed")
    game.kill("ann", "ed")
    assert game.dawn().deaths == ()
    assert "cy" not in game.known_to("ann")


@pytest.mark.parametrize(
    ("victim", "becomes"), [("police", "police"), ("jester", "citizen"), ("robber", "citizen")]
)
def test_the_robber_takes_the_role_of_the_mafias_first_victim_if_it_is_the_towns(victim, becomes):
    game = night(ann="mafia", bo="robber", cy=victim, di="vigilante", ed="doctor", flo="tracker")
    game.act("di", "ed")
    game.next_night().kill("ann", "cy")
    game.next_night().kill("ann", "flo")
    game.dawn()
    assert game.role("bo") == becomes


def test_whoever_the_neighbour_visits_learns_that_they_are_town():
    game = night(ann="mafia", bo="neighbour")
    game.act("bo", "cy")
    game.dawn()
    assert (game.statuses("cy"), game.told("di", e.StatusGained)) == ({"befriended": "bo"}, [])


def test_the_thugs_victim_has_no_ballot_for_a_day_and_all_are_told():
    game = night(ann="mafia", bo="thug")
    game.act("bo", "cy")
    game.until(Phase.VOTE)
    assert [held.seat for held in game.told(None, e.StatusGained)] == [2]
    assert refusal(game.play, m.Vote, "cy", "ann") is Reason.NO_BALLOT
    game.until(Phase.DAY).until(Phase.VOTE)
    assert refusal(game.play, m.Vote, "cy", "ann") is None
