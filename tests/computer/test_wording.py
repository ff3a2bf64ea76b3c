import re
from random import Random
from string import Formatter

import pytest

from mafia_irc.computer.speech.phrasebook import NEXT_BEST, Phrasebook, sentences_in
from mafia_irc.computer.speech.remarks import AGAINST, FOR, Point, Remark
from mafia_irc.computer.speech.repertoire import (
    BLUNT,
    LINES,
    POINT_OF,
    SPEECH_LEVELS,
    TABLES,
    THEMED,
    VOICES,
)
from mafia_irc.game.state import State
from mafia_irc.words.catalogue import catalogue

STATE = State(names=("Ada[bot]", "Bo[bot]", "Cy[bot]", "Dot[bot]"))
SUSPECT_ADA = (Remark(Point.SUSPECT, 0),)


def fields(wording):
    return {field for _, field, _, _ in Formatter().parse(wording) if field}


@pytest.mark.parametrize("point", Point)
def test_every_voice_can_make_every_point_in_korean_too(point):
    themed = [table[point] for table in THEMED.values() if point in table]
    for wordings in themed or [LINES[point]]:
        assert wordings
        assert len(wordings) % VOICES == 0
        for english in wordings:
            assert fields(catalogue("ko")[english]) == fields(english)


def test_four_players_have_four_voices_and_do_not_repeat_themselves():
    book = Phrasebook(Random(0))
    said = [book.word(seat, SUSPECT_ADA, STATE).render("en") for seat in [0, 1, 2, 3] * 3]
    assert len(set(said)) == 12
    assert all("Ada" in line and "[bot]" not in line for line in said)


@pytest.mark.parametrize("seat", range(VOICES))
def test_a_seat_keeps_its_voice_when_a_restart_draws_new_lots(seat):
    said = {Phrasebook(Random(n)).word(seat, SUSPECT_ADA, STATE).render("en") for n in range(20)}
    own = {wording.format(who="Ada") for wording in LINES[Point.SUSPECT][seat::VOICES]}
    assert said <= own


def test_in_korean_they_name_commands_in_korean():
    korean = [catalogue("ko")[english] for wordings in LINES.values() for english in wordings]
    assert [line for line in korean if re.search("![a-z]", line)] == []


@pytest.mark.parametrize("point", sorted({*AGAINST, *FOR, Point.CHOSE}, key=str))
@pytest.mark.parametrize("to", [None, 0])
def test_every_wording_of_a_stand_can_be_read_back(point, to):
    book, points = Phrasebook(Random(0)), []
    while text := book.word(0, (Remark(point, 0, 1),), STATE, to):
        (remark,) = Phrasebook(Random(0)).recall(text, STATE, to)
        if remark.point is Point.ALREADY:
            break
        assert (remark.point, remark.who) == (POINT_OF[text.parts[0].english], 0)
        points.append(remark.point)
    assert points[0] is point
    assert set(points) <= {point, *NEXT_BEST.get(point, ())}


def test_no_wording_makes_two_points():
    assert all(POINT_OF[w] is p for table in TABLES for p in table for w in table[p])


def test_out_of_words_it_says_likewise_after_another_and_asked_and_answered_after_itself():
    book, refusal = Phrasebook(Random(0)), (Remark(Point.WONT_SPARE, 3),)
    said = [book.word(seat, refusal, STATE, 2) for seat in (0, 0, 4)]
    points = [POINT_OF[text.parts[0].english] for text in said]
    assert points == [Point.WONT_SPARE, Point.ALREADY, Point.LIKEWISE]


def levels_in(korean):
    """By the endings of its sentences. One that ends in a noun has no level."""
    plain = re.sub(r"{\w+:[^}]*/([^}]*)}", r"\1", re.sub(r': "?{detail}.*', "", korean))
    endings = {
        "합니다체": "(니다|[습입합됩십]니까|시오|시다)$",
        "해요체": "[요죠]$",
        "반말": "([다야어아네래라지해자돼줘봐게까군냐]|는데|거든)$",
    }
    ends = [sentence.rstrip(".!?~") for sentence in sentences_in(plain)]
    return {next((k for k in endings if re.search(endings[k], end)), None) for end in ends} - {None}


@pytest.mark.parametrize("voice", range(VOICES))
def test_every_wording_of_a_voice_is_at_its_level_of_korean_speech(voice):
    wordings = [w for table in TABLES for p in table for w in table[p][voice::VOICES]]
    korean = [catalogue("ko")[wording] for wording in wordings]
    assert [line for line in korean if levels_in(line) - {SPEECH_LEVELS[voice]}] == []


@pytest.mark.parametrize("seat", range(VOICES))
@pytest.mark.parametrize("point", [Point.DOUBT, Point.MY_ROLE, Point.STILL, Point.LAST_CHANCE])
def test_a_voice_that_runs_out_of_words_keeps_its_level(seat, point):
    book, speech = Phrasebook(Random(0)), (Remark(point, 0, role="police"),)
    said = filter(None, (book.word(seat, speech, STATE, 0) for _ in range(12)))
    assert set().union(*(levels_in(text.render("ko")) for text in said)) == {SPEECH_LEVELS[seat]}


def test_a_blunt_voice_is_blunt_in_korean_from_end_to_end():
    blunt = [catalogue("ko")[w] for wordings in LINES.values() for w in wordings[BLUNT::VOICES]]
    assert [line for line in blunt if "} 님" in line] == []
    book, speech = Phrasebook(Random(0)), (*SUSPECT_ADA, Remark(Point.NOT_ALONE, 0, 1))
    own = LINES[Point.NOT_ALONE][BLUNT::VOICES]
    said = (book.word(BLUNT, speech, STATE) for _ in range(len(own) + 2))
    assert {part.english for text in said for part in text.parts[1:]} == {*own}
