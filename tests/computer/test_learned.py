"""The weights that ship with the program."""

import pytest

from mafia_irc.computer.hearing.learned.line import LANGUAGES_HEARD
from mafia_irc.computer.hearing.learned.scorer import GRAIN, ZERO, Scorer, learned
from mafia_irc.computer.hearing.topics import Topic
from tools.hearing.examples import source


@pytest.mark.parametrize("language", LANGUAGES_HEARD)
def test_they_were_learned_from_these_examples_and_features(language):
    assert learned(language).source == source(language), "run `make hearing`"


@pytest.mark.parametrize("language", LANGUAGES_HEARD)
@pytest.mark.parametrize("scorer", ["topic", "team", "afterwards"])
def test_every_label_is_a_topic_or_a_stand(language, scorer):
    labels = set(learned(language).scorers[scorer].labels)
    assert labels - Topic.__members__.keys() <= {"AGAINST", "FOR", "CLAIM"}


def test_a_scorer_adds_the_weights_of_the_features_that_it_knows():
    scorer = Scorer(["no", "yes"], [0, -1], {"red": bytes([1, ZERO + GRAIN])}, sharpness=1)
    assert scorer.chances({"red": 1, "kite": 1}) == pytest.approx({"no": 0.5, "yes": 0.5})
    assert scorer.chances({})["yes"] == pytest.approx(0.269, abs=0.001)
