"""The network that ships with the program."""

import pytest

from mafia_irc.computer.hearing import Context, hear
from mafia_irc.computer.hearing.learned.line import LANGUAGES_HEARD, Line
from mafia_irc.computer.hearing.learned.network import network
from mafia_irc.computer.hearing.learned.pieces import OWN, Pieces
from mafia_irc.computer.hearing.learned.reading import AFTERWARDS, ROOM, TEAM, THEME, read
from mafia_irc.computer.hearing.marks import mark_of
from mafia_irc.computer.hearing.themes import NO_THEME, Theme
from mafia_irc.computer.hearing.topics import ASIDES, Topic
from tools.hearing.examples import examples, source

ADA, BO = mark_of(3), mark_of(7)


def test_it_was_learned_from_these_examples_cut_as_they_now_are():
    assert network().notes.source == source(network().pieces), "run `make hearing`"


@pytest.mark.parametrize("setting", [ROOM, TEAM, AFTERWARDS])
def test_every_label_is_a_topic_or_a_stand(setting):
    labels = set(network().notes.labels[setting])
    assert labels - Topic.__members__.keys() <= {"AGAINST", "FOR", "CLAIM"}


def test_it_knows_every_theme():
    assert set(network().notes.labels[THEME]) == {*Theme.__members__, NO_THEME}


def test_both_languages_have_examples_of_the_same_kinds():
    english, korean = ({one.topic for one in examples(code, "lines")} for code in LANGUAGES_HEARD)
    assert english == korean


@pytest.mark.parametrize("language", LANGUAGES_HEARD)
def test_as_it_runs_here_it_knows_what_it_was_taught(language):
    """It learned in another library, before its weights were rounded."""
    taught = [*examples(language, "lines")][::400]
    right = [next(iter(read(one.line).topics)) == one.topic for one in taught]
    assert sum(right) > 0.8 * len(right)


def test_a_word_is_cut_into_its_likeliest_pieces():
    scores = dict.fromkeys(OWN, 0) | {"▁vot": -3, "▁vote": -2, "ed": -2, "d": -4}
    cut = Pieces(scores).cut(Line(f"{BO} voted é"))
    assert [[*scores][n] for n in cut.pieces[:4]] == ["<s>", "ⅰ", "▁vot", "ed"]
    assert (cut.names, cut.ends) == ({BO: [1]}, [len(cut.pieces) - 1])


def test_names_are_told_apart_only_by_their_order():
    one, other = (read(Line(f"{a} why do you trust {b}?")) for a, b in ((ADA, BO), (BO, ADA)))
    assert (one.called, other.called) == ([ADA], [BO])
    assert one.topics == other.topics


@pytest.mark.parametrize("word", ["x", "뷁", "é漢", "a. ", f"{ADA} ", "qz, ", "☺©", "<s>"])
def test_a_line_of_any_length_fits(word):
    line = Line(word * 400 + "".join(f" {mark_of(seat)}" for seat in range(16)))
    assert len(network().pieces.cut(line).pieces) <= len(network().weights["places.weight"])
    assert sum(read(line).weights) == pytest.approx(1)


@pytest.mark.parametrize("line", ["jjjkkk lll;;;", "qwe rty", "ㅁㄴㅇㄹ", "zxcv"])
def test_gibberish_is_no_move_in_the_game(line):
    heard = hear(line, ["Sam", "Ada[bot]"], Context(0, 1))
    assert heard.topic is None or heard.topic in ASIDES
    assert (heard.accused, heard.trusted, heard.claims) == ((), (), None)
