from mafia_irc.game.moves import Reason
from tests.roles.harness import Game, night, refusal


def test_they_take_a_dead_players_role_and_side_and_meet_their_partners():
    game = Game(ann="mafia", bo="amnesiac", cy="spy")
    game.execute("cy")
    assert refusal(game.act, "bo", "di") is Reason.BAD_TARGET
    game.act("bo", "cy")
    game.dawn()
    assert game.known_to("bo") == {"ann": "mafia", "bo": "spy"}
    assert game.known_to("ann")["bo"] == "spy"
    game.next_night().kill("bo", "di")
    assert game.dawn().deaths == ("di",)


def test_until_then_they_cannot_win():
    game = Game(ann="mafia", bo="amnesiac")
    game.execute("ann")
    assert game.state.winner == "town"
    assert "bo" not in game.winners


def test_a_cleaned_role_cannot_be_taken_and_they_may_try_again():
    game = night(ann="janitor", bo="amnesiac", cy="doctor", di="police")
    game.act("ann", "cy")
    game.kill("ann", "cy")
    game.next_night().act("bo", "cy")
    assert (game.dawn().findings, game.role("bo")) == ({"bo": ()}, "amnesiac")
    game.execute("di")
    game.act("bo", "di")
    game.dawn()
    assert game.role("bo") == "police"
