import pytest

from mafia_irc.computer.hearing.regression import Regression

COLOURS = ["red", "green", "blue"]
THINGS = ["hat", "cup", "car", "pen"]
LEARNED = Regression()
list(LEARNED.study((n, {one: 1, thing: 1}) for n, one in enumerate(COLOURS) for thing in THINGS))


@pytest.mark.parametrize("label", range(len(COLOURS)))
def test_it_learns_the_feature_that_tells_a_class(label):
    chances = LEARNED.chances({COLOURS[label]: 1, "hat": 1})
    assert chances[label] > 0.8
    assert sum(chances) == pytest.approx(1)


def test_what_is_new_to_it_makes_it_less_sure():
    assert LEARNED.chances({"red": 1, "kite": 1, "tall": 1})[0] < LEARNED.chances({"red": 1})[0]
    assert LEARNED.chances({"kite": 1}) == pytest.approx([1 / 3] * 3)
