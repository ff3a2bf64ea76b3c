"""Talk with the computers once a game is over."""

from random import Random

import pytest

from bench.computers.conversation import NAMES
from mafia_irc.computer.speech.hindsight import Hindsight
from mafia_irc.computer.speech.remarks import Point
from mafia_irc.computer.speech.repertoire import POINT_OF
from mafia_irc.game.events import Ended
from mafia_irc.game.state import State
from mafia_irc.table.lobby import afterword
from tests.bot.harness import Club
from tests.computer.table import spelled_out

SAM, CLEO, PIA, FINN = range(4)


def answer(line, roles="CPMC", winners=(SAM, CLEO, FINN), is_alone=True):
    names = NAMES["en" if line.isascii() else "ko"][:4]
    ending = Ended("town", tuple(spelled_out(roles)), winners=winners)
    hindsight = Hindsight(State(names=tuple(names), computers=(1, 2, 3)), ending, Random(0))
    said = hindsight.answers(SAM, line, is_alone=is_alone)
    return [(seat, POINT_OF[text.parts[0].english]) for seat, text in said]


@pytest.mark.parametrize(
    ("line", "seat", "point"),
    [
        ("we did it. sorry finn that vote was my bad", FINN, Point.NO_HARD_FEELINGS),
        ("well played cleo", CLEO, Point.TEAMWORK),
        ("well played pia", PIA, Point.YOU_GOT_ME),
        ("pia why did you vote for me?", PIA, Point.NEEDED_A_VOTE),
        ("finn why did you vote for me?", FINN, Point.MY_FAULT),
        ("pia why did you go for cleo every night?", PIA, Point.PICKED_THE_TRUSTED),
        ("cleo why didnt you claim sooner?", CLEO, Point.STAYED_HIDDEN),
        ("cleo why did you check finn of all people", CLEO, Point.WENT_BY_DOUBT),
        ("finn why did you believe pia?", FINN, Point.TAKEN_IN_BY),
        ("finn who was the cop?", FINN, Point.WHO_HELD),
        ("called it!! i knew it was you pia", PIA, Point.YOU_GOT_ME),
        ("다솜아 끝까지 믿어줘서 고마워", FINN, Point.GLAD_TO),
        ("나래야 다음 판엔 나 먼저 죽이지 마라", PIA, Point.NO_PROMISES),
        ("wait cleo you were the cop??", CLEO, Point.I_WAS),
        ("다솜님 의심해서 미안해요", FINN, Point.NO_HARD_FEELINGS),
        ("가온아 한 판 더 할래?", CLEO, Point.REMATCH),
    ],
)
def test_whoever_is_named_answers_as_its_part_in_the_game_was(line, seat, point):
    assert answer(line) == [(seat, point)]


def test_two_who_are_told_different_things_each_answer_their_own():
    said = answer("ㅋㅋㅋ 가온아 나이스 다솜아 미안")
    assert dict(said) == {CLEO: Point.TEAMWORK, FINN: Point.NO_HARD_FEELINGS}


def test_among_several_people_they_wait_to_be_named():
    assert answer("gg all")[0][1] is Point.GOOD_GAME
    assert answer("gg all", is_alone=False) == []
    assert answer("gg cleo", is_alone=False)[0][0] == CLEO


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path)


@pytest.fixture
def ann(club):
    ann = club.guest("ann")
    ann.do("!solo 5")
    ann.room = ann.last("room")["room"]
    while club.match(ann.room):
        club.advance(1)
    return ann


def computers_lines(club, ann, *lines):
    for line in lines:
        ann.do(line)
    club.advance(2.5)
    return [line for line in ann.read() if "[bot]!" in line and " PRIVMSG " in line]


def test_the_room_hears_an_answer_for_some_minutes(club, ann):
    (line,) = computers_lines(club, ann, "one more game?")
    assert f"PRIVMSG {ann.room} :" in line
    assert "!ready" in line
    club.advance(afterword.SECONDS)
    assert computers_lines(club, ann, "good game") == []


def test_the_answers_are_limited(club, ann):
    lines = ["gg", "sorry all", "bye", "again?"] * 5
    answers = sum(len(computers_lines(club, ann, line)) for line in lines)
    assert 0 < answers <= afterword.LINES_HEARD


def test_an_answer_never_comes_into_the_next_game(club, ann):
    assert computers_lines(club, ann, "one more game?", "!ready") == []
    assert club.match(ann.room)
