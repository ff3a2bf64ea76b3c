from tests.roles.harness import night


def test_whatever_the_first_chose_reaches_the_second():
    game = night(ann="witch", bo="vigilante")
    game.act("ann", "bo", "cy")
    game.act("bo", "ann")
    assert game.dawn().deaths == ("cy",)


def test_it_comes_after_swaps_and_nothing_stops_or_moves_it():
    game = night(ann="witch", bo="police", cy="driver", di="blocker", ed="jester")
    game.act("ann", "bo", "ed")
    game.act("bo", "flo")
    game.act("cy", "bo", "ed")
    game.act("di", "ann")
    assert game.dawn().findings == {"bo": "jester"}


def test_a_choice_reaches_and_visits_someone_whom_it_could_not_have_named():
    game = night(ann="witch", bo="medium", cy="watcher", di="soldier")
    game.leave("ivy")
    game.act("ann", "bo", "di")
    game.act("bo", "ivy")
    game.act("cy", "di")
    assert game.dawn().findings == {"bo": "soldier", "cy": ("ann", "bo")}


def test_someone_who_chose_nobody_does_nothing():
    game = night(ann="witch", bo="vigilante")
    game.act("ann", "bo", "cy")
    assert game.dawn().deaths == ()
