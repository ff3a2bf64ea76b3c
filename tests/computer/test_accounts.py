"""The reasons that they give for what they did, and their answers to a line of argument."""

from dataclasses import replace

import pytest

from mafia_irc.computer.hearing import Heard
from mafia_irc.computer.hearing.topics import Topic
from mafia_irc.computer.speech.facts import fact
from mafia_irc.computer.speech.remarks import Point, Remark
from mafia_irc.computer.speech.replies import Replies
from mafia_irc.computer.speech.talk import Conversation
from mafia_irc.game import events as e
from mafia_irc.game.rule_sets import CLASSIC
from mafia_irc.game.terms import Phase, Role
from tests.computer.scene import Scene
from tests.computer.test_conversation import CLEO, PIA, SAM, suspect_of, table_of

PERSON, SEAT, SUSPECT, OTHER = range(4)


def scene_of(**options):
    return Scene("CCCCDPMMC", people=[PERSON], **options)


def replies_in(scene, chose=()):
    return Replies(scene.record, Conversation(scene.record), lambda _seat: chose)


def ask(replies, topic, **fields):
    return replies.answer(PERSON, Heard(topic=topic, **fields), SEAT, SUSPECT)


def points(speech):
    return [remark.point for remark in speech]


def test_a_past_vote_is_explained_by_the_reason_given_at_the_time():
    scene = scene_of().votes({SEAT: OTHER}).night()
    replies = replies_in(scene)
    replies.accounts.note(SEAT, (Remark(Point.SUSPECT, OTHER), Remark(Point.AFTER_ME, OTHER, SEAT)))
    assert points(ask(replies, Topic.WHY_VOTED)) == [Point.BACK_THEN, Point.CAME_AFTER_ME]


def test_a_vote_that_followed_anothers_is_owned_up_to():
    speech = ask(replies_in(scene_of().votes({4: OTHER, SEAT: OTHER}).night()), Topic.WHY_VOTED)
    assert speech == (Remark(Point.BACK_THEN, OTHER), Remark(Point.WENT_ALONG, other=4))


def test_a_switch_is_told_with_the_claim_that_caused_it():
    scene = scene_of().votes({SEAT: OTHER}).phase(Phase.DEFENSE, OTHER)
    scene.add(e.Claimed(OTHER, Role.DOCTOR)).votes({SEAT: 4}, Phase.FINAL_VOTE, (OTHER,)).night()
    assert ask(replies_in(scene), Topic.WHY_SWITCHED) == (
        Remark(Point.I_MOVED, 4, OTHER),
        Remark(Point.CLAIM_STANDS, other=OTHER),
    )


def test_to_name_another_once_the_first_is_dead_is_no_switch():
    scene = scene_of().votes({SEAT: OTHER}).execute(OTHER).night().votes({SEAT: 4}).night()
    assert Point.I_MOVED not in points(ask(replies_in(scene), Topic.WHY_SWITCHED))


@pytest.mark.parametrize(
    ("role", "votes", "chose", "point"),
    [
        (Role.POLICE, {SEAT: OTHER}, OTHER, Point.CHOSE_A_SUSPECT),
        (Role.POLICE, {SEAT: 4}, OTHER, Point.CHOSE_AN_UNKNOWN),
        (Role.DOCTOR, {SEAT: 4}, OTHER, Point.CHOSE_A_TARGET),
        (Role.DOCTOR, {SEAT: 4}, SEAT, Point.FEARED_FOR_MYSELF),
    ],
)
def test_a_nights_choice_has_a_reason_that_fits_the_record(role, votes, chose, point):
    replies = replies_in(scene_of().votes(votes).night().add(e.Claimed(SEAT, role)), (chose,))
    assert ask(replies, Topic.WHY_CHOSE) == (Remark(point, chose),)
    assert points(ask(replies, Topic.WHY_CHOSE, subject=5)) == [point, Point.ONE_A_NIGHT]


@pytest.mark.parametrize(
    ("claims", "point"),
    [
        ([], Point.LISTENING),
        ([e.Claimed(SEAT, Role.POLICE, OTHER, Role.MAFIA)], Point.CLAIMED_TO_REPORT),
        ([e.Claimed(4, Role.DOCTOR), e.Claimed(SEAT, Role.DOCTOR)], Point.CLAIMED_TO_COUNTER),
    ],
)
def test_it_says_why_it_claimed_when_it_did(claims, point):
    assert points(ask(replies_in(scene_of().night().add(*claims)), Topic.WHY_HID)) == [point]


def test_it_says_why_it_believes_one_of_two_claims():
    scene = scene_of().night().report(OTHER, SEAT, Role.CITIZEN).report(SUSPECT, 4, Role.CITIZEN)
    speech = ask(replies_in(scene), Topic.OPINION, subject=OTHER)
    assert points(speech) == [Point.REAL_ONE, Point.CLEARED_ME]


def test_it_admits_to_believing_someone_whom_it_voted_against():
    scene = scene_of().night().report(OTHER, 4, Role.CITIZEN).report(SUSPECT, 4, Role.CITIZEN)
    scene.votes({SEAT: OTHER}).night(killed=8)
    assert Conversation(scene.record).opening(SEAT, SUSPECT)[0].point is Point.WAS_WRONG


def test_a_police_who_reported_a_doctor_as_a_citizen_says_why():
    scene = scene_of().night().report(SEAT, PERSON, Role.CITIZEN)
    assert points(ask(replies_in(scene), Topic.CAUGHT)) == [Point.STAND_BY_IT]
    scene.add(e.Claimed(PERSON, Role.DOCTOR))
    assert points(ask(replies_in(scene), Topic.CAUGHT)) == [Point.KEPT_IT_VAGUE]


@pytest.mark.parametrize(
    ("topic", "accused", "point"),
    [
        (Topic.PAIR, (SEAT, OTHER), Point.NO_DEAL),
        (Topic.PAIR, (SUSPECT, OTHER), Point.COULD_BE_A_PAIR),
        (Topic.PAIR, (4, OTHER), Point.NO_PAIR_SEEN),
        (Topic.DEDUCE, (SEAT,), Point.NOT_FROM_MY_SIDE),
        (Topic.DEDUCE, (SUSPECT,), Point.FOLLOWS),
        (Topic.DEDUCE, (OTHER,), Point.IF_YOU_ARE_HONEST),
    ],
)
def test_a_theory_is_answered_by_where_it_leads(topic, accused, point):
    assert ask(replies_in(scene_of()), topic, accused=accused)[0].point is point


@pytest.mark.parametrize(("tie", "words"), [("lot", "A lot"), ("nobody", "executes nobody")])
def test_a_rule_is_told_as_this_game_has_it(tie, words):
    record = scene_of(rules=replace(CLASSIC, tie=tie)).record
    (remark,) = fact(record, SEAT, Heard(topic=Topic.RULE, rule="tie"), 60)
    assert words in remark.detail.render("en")


def test_a_recap_has_the_dead_the_claims_and_the_suspects():
    record = scene_of().night(killed=8).add(e.Claimed(OTHER, Role.DOCTOR)).record
    record.note_accusation(4, SUSPECT)
    speech = fact(record, SEAT, Heard(topic=Topic.RECAP), 60)
    assert points(speech) == [Point.DEAD, Point.CLAIMED, Point.BACKERS]


def test_a_charge_that_was_misheard_is_withdrawn():
    table = table_of()
    table.say("Pia is mafia")
    assert suspect_of(table, SAM) == PIA
    assert table.say("no thats not what i meant")[0].points == [Point.MY_MISTAKE]
    assert suspect_of(table, SAM) is None


def test_a_counter_claim_comes_with_words():
    table = table_of()
    table.absorb([e.PhaseBegan(Phase.DAY, 2)])
    table.wait(60)
    said = table.say("I'm the doctor")
    assert Point.TOOK_MY_ROLE in [p for line in said if line.seat == CLEO for p in line.points]
