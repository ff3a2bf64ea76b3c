"""Those who play for themselves, and who wins."""

import pytest

from mafia_irc.game import moves as m
from mafia_irc.game.engine import decide
from mafia_irc.game.state import State
from mafia_irc.game.victory import winner
from mafia_irc.words.vocabulary import outcome
from tests.roles.harness import Game, night


@pytest.mark.parametrize(
    ("living", "wins"),
    [
        ("", "draw"),
        ("killer", "killer"),
        ("killer mafia", "killer"),
        ("killer citizen citizen", None),
        ("killer mafia spy", None),
        ("citizen", "town"),
        ("jester survivor", "town"),
        ("godfather survivor", "mafia"),
        ("madam spy jester citizen", "mafia"),
        ("mafia jester survivor", None),
    ],
)
def test_the_first_line_that_applies_decides(living, wins):
    roles = dict(enumerate(living.split()))
    assert winner(State(roles=roles, alive=tuple(roles))) == wins


def test_an_executed_jester_is_revealed_and_wins_with_whoever_wins_later():
    game = Game(5, ann="mafia", bo="jester")
    assert game.execute("bo").reveals == {"bo": "jester"}
    assert game.state.winner is None
    game.execute("ann")
    assert (game.state.winner, game.winners) == ("town", ("bo", "cy", "di", "ed"))


def test_a_jester_who_is_killed_taken_along_or_left_alive_loses():
    game = night(ann="mafia", bo="jester", cy="jester", di="jester", ed="hunter")
    game.kill("ann", "bo")
    game.act("ed", "cy")
    assert game.dawn().reveals == game.execute("ed").reveals == {}
    game.execute("ann")
    assert game.winners == ("ed", "flo", "gus", "hal", "ivy")


@pytest.mark.parametrize(("last", "winners"), [("ann", ("bo", "di", "ed")), ("ed", ("ann", "bo"))])
def test_the_survivor_wins_by_being_alive_at_the_end_whoever_wins(last, winners):
    game = Game(5, ann="mafia", bo="survivor", cy="survivor")
    game.execute("cy")
    game.kill("ann", "di")
    game.execute(last)
    assert game.winners == winners


def test_the_killer_attacks_every_night_and_attacks_do_not_kill_them():
    game = night(ann="mafia", bo="killer", cy="vigilante")
    game.kill("ann", "bo")
    game.act("cy", "bo")
    game.act("bo", "di")
    dawn = game.dawn()
    assert (dawn.deaths, dawn.reveals) == (("di",), {})
    game.next_night().act("bo", "ann")
    assert game.dawn().deaths == ("ann",)
    assert game.state.winner is None
    game.execute("bo")
    assert game.state.winner == "town"


def test_the_killer_wins_alone_with_at_most_one_other():
    game = Game(5, ann="mafia", bo="killer")
    game.execute("cy")
    game.kill("ann", "di")
    game.act("bo", "ed")
    game.dawn()
    assert (game.state.winner, game.winners) == ("killer", ("bo",))


def test_the_end_is_checked_after_all_the_deaths_of_an_execution():
    game = night(5, ann="mafia", bo="hunter")
    game.act("bo", "ann")
    game.leave("cy")
    game.leave("di")
    game.dawn()
    game.execute("bo")  # which alone would leave the mafia as many as the town
    assert (game.state.winner, game.winners) == ("town", ("bo", "ed"))


def test_a_dawn_that_leaves_nobody_alive_is_a_draw():
    game = night(5, ann="mafia", bo="hunter", cy="vigilante", di="killer", ed="hunter")
    for actor, target in {"ann": "bo", "bo": "di", "cy": "ed", "di": "cy", "ed": "ann"}.items():
        game.act(actor, target)
    assert len(game.dawn().deaths) == 5
    assert (game.state.winner, game.winners) == ("draw", ())


def test_an_executed_jester_wins_a_draw_too_and_a_survivor_does_not():
    game = Game(ann="mafia", bo="jester", cy="survivor")
    game.execute("bo")
    (end,) = decide(game.state, m.CallOff(), None)
    assert (end.winner, end.winners) == ("draw", (1,))


def test_the_mafia_have_not_won_while_a_revealed_politician_can_outvote_them():
    game = Game(5, ann="mafia", bo="mafia", cy="politician")
    game.execute("cy")
    game.kill("ann", "di")
    game.dawn()
    assert game.state.winner is None
    game.next_night().kill("ann", "ed")
    game.dawn()
    assert game.state.winner == "mafia"


def test_the_mafia_have_not_won_until_the_vigilante_has_used_their_shot():
    game = Game(5, ann="mafia", bo="mafia", cy="vigilante", di="doctor")
    game.execute("ed")
    assert game.state.winner is None
    game.act("cy", "di")
    game.act("di", "di")
    assert game.dawn().deaths == ()
    assert game.state.winner == "mafia"


def test_the_killer_has_not_won_against_someone_who_can_outvote_them():
    game = Game(5, ann="killer", bo="politician")
    game.execute("bo")
    for name in ("cy", "di", "ed"):
        game.leave(name)
    assert game.state.winner is None


@pytest.mark.parametrize(("last", "headline"), [("survivor", "wins!"), ("citizen", "wins alone!")])
def test_the_killer_is_said_to_win_alone_only_if_they_do(last, headline):
    game = Game(5, ann="killer", bo=last)
    for name in ("cy", "di", "ed"):
        game.leave(name)
    said = outcome(game.state.end)
    assert said.render("en") == f"The killer {headline}"
    assert ("단독" in said.render("ko")) == (last == "citizen")


def test_the_killer_does_not_win_alone_beside_an_executed_jester():
    game = Game(5, ann="killer", bo="jester")
    game.execute("bo")
    for name in ("cy", "di"):
        game.leave(name)
    assert outcome(game.state.end).render("en") == "The killer wins!"
