import re
from random import Random
from string import Formatter

import pytest

from mafia_irc.computer.speech.phrasebook import Phrasebook
from mafia_irc.computer.speech.remarks import Point, Remark
from mafia_irc.computer.speech.repertoire import LINES, VOICES
from mafia_irc.game.state import State
from mafia_irc.words.catalogue import catalogue

STATE = State(names=("Ada[bot]", "Bo[bot]", "Cy[bot]", "Dot[bot]"))
SUSPECT_ADA = (Remark(Point.SUSPECT, 0),)


def fields(wording):
    return {field for _, field, _, _ in Formatter().parse(wording) if field}


@pytest.mark.parametrize("point", Point)
def test_every_voice_can_make_every_point_in_korean_too(point):
    assert LINES[point]
    assert len(LINES[point]) % VOICES == 0
    for english in LINES[point]:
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


def test_words_in_private_leave_no_mark_on_words_in_public():
    def in_public(whispers):
        book = Phrasebook(Random(0))
        private = book.in_private(Random(1))
        for _ in range(whispers):
            private.word(1, SUSPECT_ADA, STATE)
        return [book.word(1, SUSPECT_ADA, STATE) for _ in range(9)]

    assert in_public(0) == in_public(1) == in_public(2)
