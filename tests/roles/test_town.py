"""The town's roles, each as its rule reads."""

import pytest

from mafia_irc.game.moves import Reason
from mafia_irc.game.terms import Cause, Phase
from tests.roles.harness import Game, night, refusal

# The soldier


def test_the_soldier_survives_the_first_attack_is_revealed_and_dies_of_the_second():
    game = night(ann="mafia", bo="soldier")
    game.kill("ann", "bo")
    dawn = game.dawn()
    assert (dawn.deaths, dawn.reveals) == ((), {"bo": "soldier"})
    assert game.known_to("cy")["bo"] == "soldier"
    game.next_night().kill("ann", "bo")
    assert game.dawn().deaths == ("bo",)


def test_the_soldier_survives_every_attack_of_that_night():
    game = night(ann="mafia", bo="soldier", cy="killer", di="vigilante")
    for attacker in ("ann", "cy", "di"):
        game.act(attacker, "bo")
    assert game.dawn().deaths == ()


@pytest.mark.parametrize("protector", ["doctor", "bodyguard"])
def test_the_soldier_keeps_the_armour_if_something_else_saved_them(protector):
    game = night(ann="mafia", bo="soldier", cy=protector)
    game.kill("ann", "bo")
    game.act("cy", "bo")
    assert game.dawn().reveals == {}
    game.next_night().kill("ann", "bo")
    assert game.dawn().deaths == ()


def test_a_soldier_whom_the_reporter_revealed_still_has_the_armour():
    game = night(ann="mafia", bo="soldier", cy="reporter").next_night()
    game.act("cy", "bo")
    game.next_night().kill("ann", "bo")
    assert game.dawn().deaths == ()


# The politician


def test_the_politician_is_revealed_instead_of_executed_and_night_falls():
    game = Game(ann="mafia", bo="politician")
    for _day in (1, 2):
        day = game.execute("bo")
        assert (day.deaths, day.reveals, day.spared) == ((), {"bo": "politician"}, "politician")
        assert game.state.phase is Phase.NIGHT


def test_the_politicians_vote_weighs_two_only_once_they_are_spared():
    game = Game(ann="mafia", bo="politician").until(Phase.VOTE)
    game.vote(ann="cy", bo="di")
    assert len(game.state.accused) == 2
    game.until(Phase.FINAL_VOTE).vote(ann="bo")
    game.until(Phase.VOTE).vote(ann="cy", bo="di")
    assert len(game.state.accused) == 1
    assert game.until(Phase.FINAL_VOTE).vote(ann="cy", bo="di").deaths == ("di",)


@pytest.mark.parametrize(
    ("yes", "deaths"), [(("ann", "cy", "di"), ()), (("ann", "bo", "cy"), ("ed",))]
)
def test_a_verdict_needs_more_than_half_of_the_livings_weight(yes, deaths):
    game = Game(5, ann="mafia", bo="politician", decision="verdict")
    game.until(Phase.VOTE).vote(ann="bo")
    assert game.until(Phase.VERDICT).vote(ann=True, cy=True, di=True).spared == "politician"
    game.until(Phase.VOTE).vote(ann="ed")
    assert game.until(Phase.VERDICT).vote(**dict.fromkeys(yes, True)).deaths == deaths


def test_the_politician_can_be_killed():
    game = night(ann="mafia", bo="politician")
    game.kill("ann", "bo")
    assert game.dawn().deaths == ("bo",)


# The reporter


def test_the_reporter_reveals_one_player_a_game_from_night_two():
    game = night(ann="godfather", bo="reporter")
    assert refusal(game.act, "bo", "ann") is Reason.NO_ACTION
    game.next_night().act("bo", "ann")
    assert game.dawn().reveals == {"ann": "reporter"}
    assert game.known_to("cy")["ann"] == "godfather"
    assert refusal(game.next_night().act, "bo", "cy") is Reason.NO_ACTION


@pytest.mark.parametrize("victim", ["bo", "cy"])
def test_a_reporter_who_dies_that_night_reveals_nobody(victim):
    game = night(ann="mafia", bo="reporter", cy="hunter").next_night()
    game.act("bo", "ann")
    game.act("cy", "bo")
    game.kill("ann", victim)
    assert game.dawn().reveals == {}


def test_someone_who_dies_at_that_dawn_is_still_revealed():
    game = night(ann="mafia", bo="reporter").next_night()
    game.act("bo", "cy")
    game.kill("ann", "cy")
    dawn = game.dawn()
    assert (dawn.deaths, dawn.reveals) == (("cy",), {"cy": "reporter"})


# The medium


def test_the_medium_learns_the_true_role_of_a_dead_player():
    game = Game(ann="mafia", bo="medium", cy="miller")
    game.execute("cy")
    assert refusal(game.act, "bo", "ann") is Reason.BAD_TARGET
    assert game.act("bo", "cy").findings == {}
    assert game.dawn().findings == {"bo": "miller"}


def test_the_medium_has_nobody_to_choose_until_someone_is_dead():
    game = night(ann="mafia", bo="medium")
    assert refusal(game.act, "bo", "cy") is Reason.NO_ACTION
    game.leave("cy")
    game.act("bo", "cy")
    assert game.dawn().findings == {"bo": "citizen"}


# The hunter


def test_the_hunters_mark_stands_and_dies_when_they_are_executed():
    game = night(ann="mafia", bo="hunter")
    game.act("bo", "cy")
    game.next_night().pass_("bo")
    game.dawn()
    assert game.execute("bo").causes == {"bo": Cause.EXECUTED, "cy": Cause.REVENGE}


def test_the_hunter_takes_along_the_mark_chosen_on_the_night_they_are_killed():
    game = night(ann="mafia", bo="hunter")
    game.act("bo", "cy")
    game.next_night().act("bo", "di")
    game.kill("ann", "bo")
    assert game.dawn().causes == {"bo": Cause.KILLED, "di": Cause.REVENGE}


@pytest.mark.parametrize("mark", ["soldier", "killer", "politician"])
def test_nothing_protects_a_mark(mark):
    game = night(ann="mafia", bo="hunter", cy=mark, di="doctor", ed="bodyguard")
    for actor in ("bo", "di", "ed"):
        game.act(actor, "cy")
    game.kill("ann", "bo")
    assert game.dawn().deaths == ("bo", "cy")


@pytest.mark.parametrize(("last", "deaths"), [("bo", ("bo", "cy", "di")), ("di", ("cy", "di"))])
def test_a_mark_who_is_a_hunter_takes_their_own_mark_along(last, deaths):
    game = night(ann="mafia", cy="hunter", di="hunter")
    game.kill("ann", "di")
    game.act("di", "cy")
    game.act("cy", last)
    assert game.dawn().deaths == deaths


def test_the_cause_is_revenge_only_where_no_attack_killed():
    game = night(ann="mafia", bo="hunter", di="vigilante")
    game.kill("ann", "bo")
    game.act("bo", "cy")
    game.act("di", "cy")
    assert game.dawn().causes == {"bo": Cause.KILLED, "cy": Cause.KILLED}


def test_a_hunter_who_leaves_takes_nobody_and_a_dead_mark_does_not_die_twice():
    game = night(ann="mafia", bo="hunter", cy="hunter")
    game.act("bo", "di")
    game.act("cy", "bo")
    game.dawn()
    assert game.leave("bo").deaths == ("bo",)
    assert game.execute("cy").deaths == ("cy",)


# The vigilante


@pytest.mark.parametrize(("guarded", "deaths"), [("di", ("cy",)), ("cy", ())])
def test_the_vigilante_attacks_once_a_game_whether_or_not_it_kills(guarded, deaths):
    game = night(ann="mafia", bo="vigilante", di="doctor")
    game.act("bo", "cy")
    game.act("di", guarded)
    assert game.dawn().deaths == deaths
    assert refusal(game.next_night().act, "bo", "ann") is Reason.NO_ACTION


def test_a_vigilante_who_takes_the_choice_back_keeps_the_attack():
    game = night(ann="mafia", bo="vigilante")
    game.act("bo", "cy")
    game.pass_("bo")
    assert game.dawn().deaths == ()
    game.next_night().act("bo", "cy")
    assert game.dawn().deaths == ("cy",)


# The bodyguard


def test_the_bodyguard_dies_in_their_place():
    game = night(ann="mafia", bo="bodyguard")
    game.kill("ann", "cy")
    game.act("bo", "cy")
    assert game.dawn().deaths == ("bo",)


def test_of_several_bodyguards_the_lowest_seat_takes_every_attack():
    game = night(ann="mafia", bo="bodyguard", di="bodyguard", ed="killer")
    for actor in ("di", "bo", "ann", "ed"):
        game.act(actor, "cy")
    assert game.dawn().deaths == ("bo",)


def test_an_attack_moves_to_a_bodyguard_and_no_further():
    game = night(ann="mafia", bo="bodyguard", di="bodyguard")
    game.kill("ann", "cy")
    game.act("bo", "cy")
    game.act("di", "bo")
    assert game.dawn().deaths == ("bo",)


@pytest.mark.parametrize(("guarded", "deaths", "saved"), [("bo", (), "bo"), ("cy", ("bo",), None)])
def test_a_doctor_helps_only_by_guarding_the_bodyguard(guarded, deaths, saved):
    game = night(ann="mafia", bo="bodyguard", di="doctor", announce_save=True)
    game.kill("ann", "cy")
    game.act("bo", "cy")
    game.act("di", guarded)
    dawn = game.dawn()
    assert (dawn.deaths, dawn.saved) == (deaths, saved)


# The blocker


def test_the_blocker_voids_a_choice_and_its_maker_is_told():
    game = night(ann="mafia", bo="blocker", di="doctor")
    game.kill("ann", "cy")
    game.act("di", "cy")
    game.act("bo", "di")
    dawn = game.dawn()
    assert (dawn.deaths, dawn.blocked) == (("cy",), ("di",))


def test_someone_who_chose_nothing_is_not_told_of_a_block():
    game = night(ann="mafia", bo="blocker", di="doctor")
    game.act("bo", "di")
    assert game.dawn().blocked == ()


# The tracker and the watcher


@pytest.mark.parametrize(
    ("followed", "visited"), [("ann", ("cy", "di")), ("cy", ()), ("ed", ()), ("flo", ())]
)
def test_the_tracker_learns_which_other_living_players_someone_visited(followed, visited):
    game = Game(ann="spy", bo="tracker", ed="doctor", flo="medium")
    game.execute("gus")
    game.kill("ann", "di")
    game.act("ann", "cy")
    game.act("ed", "ed")
    game.act("flo", "gus")
    game.act("bo", followed)
    assert game.dawn().findings["bo"] == visited


def test_the_watcher_learns_who_else_visited():
    game = night(ann="mafia", bo="watcher", di="doctor", ed="police", flo="watcher")
    for visitor in ("flo", "ed", "di", "bo", "ann"):
        game.act(visitor, "cy")
    assert game.dawn().findings == {
        "bo": ("ann", "di", "ed", "flo"),
        "flo": ("ann", "bo", "di", "ed"),
    }


def test_an_attack_that_falls_on_a_bodyguard_is_a_visit_to_the_player_named():
    game = night(ann="mafia", bo="tracker", di="bodyguard")
    game.kill("ann", "cy")
    game.act("di", "cy")
    game.act("bo", "ann")
    assert game.dawn().findings == {"bo": ("cy",)}


# The mason and the miller


def test_masons_know_each_other_and_nobody_else():
    game = Game(ann="mafia", bo="mason", di="mason")
    assert game.known_to("bo") == game.known_to("di") == {"bo": "mason", "di": "mason"}
    assert game.known_to("ann") == {"ann": "mafia"}
    assert not game.until(Phase.NIGHT).state.may_plot(1)


@pytest.mark.parametrize("learns", ["role", "side"])
def test_the_miller_looks_like_mafia_to_the_police_and_knows_it(learns):
    game = night(ann="mafia", bo="miller", cy="police", police_learns=learns)
    assert game.act("cy", "bo").findings == {"cy": "mafia"}
    assert game.known_to("bo") == {"bo": "miller"}
