"""They answer the reason that a person gave, and know whom "he" means."""

import pytest

from mafia_irc.computer.hearing import Context, Heard, hear
from mafia_irc.computer.hearing.themes import CHARGES, CHAT, DEFENSES, Theme
from mafia_irc.computer.hearing.topics import Topic
from mafia_irc.computer.names import MEN, NAMES, WOMEN
from mafia_irc.computer.speech.rebuttals import Rebuttals
from mafia_irc.computer.speech.remarks import Point, Remark
from mafia_irc.computer.speech.repertoire import THEMED
from mafia_irc.game import events as e
from mafia_irc.game.terms import Role
from tests.computer.test_accounts import OTHER, PERSON, SEAT, SUSPECT, points, replies_in, scene_of
from tests.computer.test_conversation import CLEO, FINN, PIA, SAM, answer, second_day, table_of

VAGUE = (Remark(Point.SEE_THE_POINT), Remark(Point.SUSPECT, SUSPECT))
TABLE = ["meg", "Nell[bot]", "Leo[bot]", "Tess[bot]", "Ivo[bot]"]
MEG, NELL, LEO, TESS, IVO = range(5)


def said(scene, theme, speech=VAGUE, **fields):
    rebuttals = Rebuttals(scene.record, replies_in(scene).views)
    return rebuttals.to_the_point(PERSON, Heard(theme=theme, **fields), SEAT, SUSPECT, speech)


@pytest.mark.parametrize(
    ("theme", "fields", "point"),
    [
        (Theme.EAGER, {"accused": (SUSPECT,)}, Point.GRANT),
        (Theme.EAGER, {"accused": (OTHER,)}, Point.REBUT),
        (Theme.EAGER, {"accused": (SEAT,)}, Point.EXCUSE),
        (Theme.BOLD, {"trusted": (SUSPECT,)}, Point.REBUT),
        (Theme.BOLD, {"trusted": (OTHER,)}, Point.GRANT),
        (Theme.BOLD, {"topic": Topic.OWN_RECORD}, Point.GRANT),
    ],
)
def test_it_grants_a_reason_or_counters_it_and_keeps_its_stand(theme, fields, point):
    assert said(scene_of(), theme, **fields) == (Remark(point, theme=theme), VAGUE[1])


@pytest.mark.parametrize(
    "theme", [Theme.LATE_CLAIM, Theme.ALIVE, Theme.MOTIVE, Theme.BUSSED, Theme.CLEARED, Theme.SAVED]
)
def test_it_grants_nothing_that_cannot_have_happened(theme):
    assert said(scene_of(), theme, accused=(SUSPECT,), trusted=(OTHER,)) == VAGUE


def test_it_names_the_rival_of_one_who_is_said_to_have_none():
    scene = scene_of().add(e.Claimed(OTHER, Role.DOCTOR), e.Claimed(4, Role.DOCTOR))
    not_so, rival, _stand = said(scene, Theme.UNRIVALLED, trusted=(OTHER,))
    assert (not_so.point, rival) == (Point.NOT_SO, Remark(Point.CLAIMED, 4, role=Role.DOCTOR))


def test_a_correction_of_the_record_comes_before_any_theme():
    speech = (Remark(Point.NOT_SO), Remark(Point.DID_NOT_VOTE, SUSPECT))
    assert said(scene_of(), Theme.FLIPPED, speech, accused=(SUSPECT,)) == speech


def test_a_call_for_a_claim_on_the_first_day_is_too_early():
    speech = said(scene_of(), Theme.COME_OUT, (Remark(Point.ROLE_UNCLAIMED),), topic=Topic.CLAIMS)
    assert points(speech) == [Point.ROLE_UNCLAIMED, Point.REBUT]


@pytest.mark.parametrize("theme", Theme)
def test_each_theme_has_every_answer_that_it_may_need(theme):
    needed = {Point.GRANT, *[Point.REBUT] * (theme not in CHAT)}
    assert {*THEMED[theme]} == needed | {*[Point.EXCUSE] * (theme in CHARGES)}
    assert not (theme in CHARGES and theme in DEFENSES)


@pytest.mark.parametrize(
    ("language", "line", "theme", "point"),
    [
        ("en", "cleo you got so defensive just now, thats sus", "DEFENSIVE", "EXCUSE"),
        ("ko", "가온아 너 계속 남 따라서만 찍잖아 수상해", "FOLLOWER", "EXCUSE"),
        ("en", "hi cleo, im eating dinner while we play", "FOOD", "GRANT"),
        ("ko", "가온님 저녁은 드셨어요?", "FOOD", "GRANT"),
    ],
)
def test_at_a_table_the_answer_is_to_the_theme(language, line, theme, point):
    wordings = answer(table_of(language=language), line).wordings
    assert set(wordings) & set(THEMED[Theme[theme]][Point[point]])


@pytest.mark.parametrize(
    ("language", "line"),
    [
        ("en", "no cleo thats not what i said, i asked who did pia vote for"),
        ("ko", "아니 가온아 그 얘기 말고 나래가 어제 누구 찍었냐고"),
    ],
)
def test_a_question_that_is_put_again_is_answered(language, line):
    spoken = answer(second_day(language=language), line, CLEO)
    assert spoken.points[-1] is Point.VOTED_FOR


def test_he_is_not_a_woman():
    context = Context(MEG, NELL, TESS, lately=[TESS, LEO])
    line = "nell think about it, {} only claimed when {} was about to get hanged"
    assert hear(line.format("he", "he"), TABLE, context).accused == (LEO,)
    assert hear(line.format("she", "she"), TABLE, context).accused == (TESS,)


def test_an_unnamed_charge_is_not_against_whom_they_stood_up_for():
    context = Context(MEG, NELL, LEO, friends={LEO}, foe=IVO)
    assert hear("nell dont fall for it, he is lying to you", TABLE, context).accused == (IVO,)


def test_a_table_remembers_who_was_spoken_of_before_the_last():
    table = table_of()
    table.say("cleo what do you think of finn?")
    table.say("cleo what do you think of pia?")
    table.say("cleo i think he is mafia")
    assert table.computer_players.record.chatter.suspects[SAM] == FINN != PIA


def test_only_the_computers_own_names_are_given_a_sex():
    assert set(NAMES.render("en").split()) > MEN | WOMEN
    assert not MEN & WOMEN
