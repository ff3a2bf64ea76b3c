"""The mafia's specialists, the cult, and those with aims of their own."""

import pytest

from mafia_irc.game import events as e
from mafia_irc.game import moves as m
from mafia_irc.game.moves import Reason
from mafia_irc.game.terms import Phase
from tests.roles.harness import NAMES, Game, night, refusal


@pytest.mark.parametrize(("carrier", "deaths"), [("ann", ()), ("bo", ("cy",))])
def test_no_guard_or_armour_stops_the_attack_that_a_strongman_carries(carrier, deaths):
    game = night(ann="mafia", bo="strongman", cy="soldier", di="doctor")
    game.act("di", "cy")
    game.kill(carrier, "cy")
    assert game.dawn().deaths == deaths


def test_a_ninja_who_named_the_victim_carries_the_attack_unseen():
    game = night(ann="mafia", bo="ninja", cy="tracker", di="watcher", mafia_choice="majority")
    for actor, target in {"ann": "ed", "bo": "ed", "cy": "bo", "di": "ed"}.items():
        game.act(actor, target)
    dawn = game.dawn()
    assert (dawn.deaths, dawn.findings) == (("ed",), {"cy": (), "di": ()})


def test_only_the_janitor_learns_the_role_of_whoever_they_clean_up_after():
    keys = {"reveal_on_death": True, "wills": True}
    game = night(ann="janitor", bo="doctor", cy="medium", di="robber", ed="police", **keys)
    game.play(m.Will, "bo", "I was the doctor")
    game.act("ann", "bo")
    game.kill("ann", "bo")
    game.act("ed", "bo")
    assert game.dawn().findings == {"ann": "doctor", "ed": ()}
    assert game.told(None, e.Died | e.WillRead) == [e.Died(1, "killed")]
    assert game.role("di") == "citizen"
    game.next_night().act("cy", "bo")
    game.act("ann", "flo")
    assert game.dawn().findings == {"cy": ()}
    assert refusal(game.next_night().act, "ann", "flo") is Reason.NO_ACTION


def test_the_blackmailed_speak_only_in_their_defense_and_not_twice_running():
    game = night(ann="blackmailer", whispers=True)
    game.act("ann", "bo")
    game.dawn()
    assert not game.state.may_speak(1)
    assert refusal(game.play, m.Claim, "bo", "citizen") is Reason.MUTED
    assert refusal(game.play, m.Whisper, "bo", "cy", "help") is Reason.MUTED
    game.until(Phase.VOTE).vote(bo="bo")
    assert game.state.may_speak(1)
    assert refusal(game.until(Phase.NIGHT).act, "ann", "bo") is Reason.BAD_TARGET
    game.dawn()
    assert game.state.may_speak(1)


def test_the_arsonists_fire_kills_all_the_doused_whatever_protects_them():
    game = night(ann="mafia", bo="arsonist", cy="killer", di="doctor")
    game.act("bo", "cy")
    game.kill("ann", "bo")
    game.next_night().act("bo", "di")
    game.next_night().act("bo", "ed")
    game.use("bo", "ignite")  # in place of that
    game.act("di", "di")
    assert game.statuses("cy") == game.statuses("di") == {}
    assert game.dawn().deaths == ("cy", "di")


def quarry(game):
    return game.statuses("bo")["quarry"]


def test_the_executioners_target_is_of_the_town_and_can_be_executed():
    game = Game(5, ann="mafia", bo="executioner", cy="politician", di="jester")
    assert quarry(game) == "ed"


def test_the_executioner_wins_if_their_target_is_executed_and_the_game_goes_on():
    game = Game(ann="mafia", bo="executioner")
    game.execute(quarry(game))
    assert (game.state.winner, game.role("bo")) == (None, "executioner")
    game.execute("ann")
    assert "bo" in game.winners


def test_the_executioner_becomes_a_jester_if_their_target_dies_otherwise():
    game = night(ann="mafia", bo="executioner")
    game.kill("ann", quarry(game))
    game.dawn()
    assert (game.role("bo"), game.statuses("bo")) == ("jester", {})
    game.execute("ann")
    assert (game.state.end.roles[1], game.state.end.dealt[1]) == ("jester", "executioner")
    assert "bo" not in game.winners


def test_the_leader_converts_on_odd_nights_and_the_cult_know_each_other():
    game = night(ann="mafia", bo="leader", cy="tracker")
    game.act("cy", "bo")
    game.act("bo", "cy")
    assert game.dawn().findings == {"cy": ("cy",)}
    assert game.known_to("bo") == game.known_to("cy") == {"bo": "leader", "cy": "cultist"}
    assert [game.state.channel_of(seat) for seat in range(4)] == ["#mafia", "#cult", "#cult", None]
    assert refusal(game.next_night().act, "bo", "di") is Reason.NO_ACTION


@pytest.mark.parametrize(
    ("target", "victim"), [("ann", "ed"), ("cy", "ed"), ("di", "di"), ("di", "bo")]
)
def test_a_conversion_fails_outside_the_town_or_if_either_dies(target, victim):
    game = night(ann="mafia", bo="leader", cy="survivor")
    game.act("bo", target)
    game.kill("ann", victim)
    game.dawn()
    assert "cultist" not in game.state.roles.values()


def test_a_converted_mayor_keeps_their_ballot_and_the_cult_wins_once_no_mafia_live():
    game = Game(7, ann="mafia", bo="leader", cy="mayor")
    game.act("cy")
    game.next_night().act("bo", "cy")
    game.dawn()
    assert game.state.winner is None
    game.execute("ann")
    assert (game.state.winner, game.winners) == ("cult", NAMES[1:3])
