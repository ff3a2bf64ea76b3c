"""A line holds together, and fits the game and the one who says it."""

from random import Random

import pytest

from mafia_irc.computer.dialogue.drift import as_meant
from mafia_irc.computer.hearing import Awaited, Context, Heard, hear
from mafia_irc.computer.hearing.learned.line import Line
from mafia_irc.computer.hearing.learned.reading import Reading
from mafia_irc.computer.hearing.marks import mark_of
from mafia_irc.computer.hearing.plausible import in_the_game
from mafia_irc.computer.hearing.topics import Topic
from mafia_irc.computer.speech.facts import backers, fact
from mafia_irc.computer.speech.flow import in_one_breath
from mafia_irc.computer.speech.phrasebook import Phrasebook
from mafia_irc.computer.speech.reasons import reasons, report
from mafia_irc.computer.speech.remarks import Point, Remark
from mafia_irc.computer.stance import Stances
from mafia_irc.game import events as e
from mafia_irc.game.terms import Phase, Role
from tests.computer.test_accounts import (
    OTHER,
    PERSON,
    SEAT,
    SUSPECT,
    ask,
    points,
    replies_in,
    scene_of,
)


@pytest.mark.parametrize(
    ("chosen", "said"),
    [
        ("SEE_THE_POINT CONVINCED", "SEE_THE_POINT EITHER_WAY"),
        ("THAT_IS_SO CONVINCED", "THAT_IS_SO CONVINCED"),
        ("REAL_ONE HUNCH CONVINCED", "REAL_ONE CONVINCED"),
        ("SUSPECT HUNCH", "SUSPECT HUNCH"),
        ("RETORT AGAINST_ME", "RETORT"),
    ],
)
def test_no_remark_clashes_with_another_or_says_it_again(chosen, said):
    speech = tuple(Remark(Point[name], SUSPECT) for name in chosen.split())
    assert [point.name for point in points(in_one_breath(speech))] == said.split()


def test_it_does_not_speak_of_itself_by_name():
    scene = scene_of().night().add(e.Claimed(SEAT, "driver"))
    scene.record.note_accusation(OTHER, SEAT)
    night = ask(replies_in(scene, chose=(SEAT, OTHER)), Topic.NIGHT)
    for speech in night, backers(scene.record, SEAT, None):
        text = Phrasebook(Random(0)).word(SEAT, speech, scene.record.state).render("en")
        assert scene.record.state.names[OTHER] in text
        assert scene.record.state.names[SEAT] not in text


def test_a_mason_has_checked_nobody():
    record = scene_of().add(e.Claimed(SEAT, "mason")).record
    assert report(record, SEAT, OTHER, "mason").point is Point.FELLOW


def test_a_role_that_one_player_has_claimed_stands_for_them():
    scene, plea = scene_of(), Heard(topic=Topic.SPARE, role=Role.DOCTOR)
    assert as_meant(scene.add(e.Claimed(4, Role.DOCTOR)).record, PERSON, plea).subject == 4
    assert as_meant(scene.add(e.Claimed(5, Role.DOCTOR)).record, PERSON, plea).subject is None


@pytest.mark.parametrize(
    ("chance", "dead", "topic"),
    [(0.6, {4}, "PRAISE"), (0.6, {OTHER}, "MOURN"), (0.95, {4}, "MOURN")],
)
def test_mourning_for_the_living_is_heard_only_if_it_is_plain(chance, dead, topic):
    topics = {"MOURN": chance, "PRAISE": 1 - chance}
    reading = Reading(Line(f"oh {mark_of(OTHER)}"), [1], topics, {}, {}, {}, {})
    assert next(iter(in_the_game(reading, Context(dead=dead, claimants=())).topics)) == topic


@pytest.mark.parametrize(("rope", "choice"), [(SEAT, OTHER), (8, SUSPECT)])
def test_it_takes_up_a_vote_that_could_save_it(rope, choice):
    """Even against one who is all but cleared."""
    scene = scene_of().night().report(5, SUSPECT).night().report(5, OTHER, Role.CITIZEN)
    votes = {SEAT: SUSPECT, PERSON: OTHER, 4: OTHER, 6: rope, 7: rope}
    scene.votes(votes, Phase.FINAL_VOTE, (rope,)).record.note_accusation(SEAT, SUSPECT)
    assert Stances().suspect(scene.minds[SEAT], OTHER) == choice


def rivals():
    return scene_of().add(e.Claimed(PERSON, Role.POLICE), e.Claimed(SUSPECT, Role.POLICE))


def test_a_claimants_foe_is_their_rival_and_not_whom_they_named_before():
    scene = rivals()
    scene.record.note_accusation(PERSON, OTHER)
    assert as_meant(scene.record, PERSON, Heard(topic=Topic.FOLLOW_ME)).subject == SUSPECT


def test_a_question_about_a_claim_that_is_not_its_own_asks_whom_it_believes():
    asked = Heard(addressed=(SEAT,), topic=Topic.WHY_HID, role=Role.POLICE)
    assert as_meant(rivals().record, PERSON, asked).topic is Topic.WHO_IS_REAL
    assert as_meant(scene_of().record, PERSON, asked).topic is not Topic.WHO_IS_REAL


def test_against_one_of_two_rivals_it_has_a_reason_for_the_other():
    grounds = [*reasons(rivals().record, SEAT, SUSPECT)]
    assert points(grounds) == [Point.RIVALS, Point.CLAIMED_FIRST]


def test_it_calls_for_one_vote_only_if_it_votes_with_the_most():
    scene = scene_of().votes({4: OTHER, 5: OTHER})
    assert points(ask(replies_in(scene), Topic.UNITE)) == [Point.WONT_VOTE, Point.I_VOTE]
    scene = scene_of().votes({4: SUSPECT, 5: SUSPECT})
    assert points(ask(replies_in(scene), Topic.UNITE)) == [Point.STICK_TOGETHER, Point.I_VOTE]


def test_a_result_that_it_does_not_follow_is_doubted_and_not_called_thin():
    responses = replies_in(scene_of().night().report(PERSON, OTHER).report(4, SUSPECT)).responses
    speech = responses.response(PERSON, Heard(is_reasoned=True), OTHER, SEAT, PERSON)
    assert speech[0] == Remark(Point.DOUBT, PERSON)


def test_it_admits_to_no_turn_that_it_did_not_make():
    assert Point.LOOKS_ODD not in points(ask(replies_in(scene_of()), Topic.WHY_SWITCHED))


def test_to_join_whoever_asked_for_grounds_is_to_give_none():
    context = Context(0, 1, suspects={0: 2, 1: 3}, awaits=Awaited.GROUNDS, asker=1)
    heard = hear("딱히 없어 ㅋㅋ 그럼 나도 은별로 갈게", ["현우", "도담", "윤슬", "은별"], context)
    assert heard.accused == (3,)


def test_nobody_is_told_that_citizen_is_unclaimed():
    asked = Heard(topic=Topic.CLAIMS, role=Role.CITIZEN)
    assert fact(scene_of().record, SEAT, asked, 60)[0] == Remark(Point.NO_CLAIMS)
