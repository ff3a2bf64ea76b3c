"""The reasons that they give for what they did, and their answers to a line of argument."""

from dataclasses import replace

import pytest

from bench.computers.conversation import NAMES
from mafia_irc.computer.dialogue.drift import as_meant
from mafia_irc.computer.hearing import Awaited, Context, Heard, hear
from mafia_irc.computer.hearing.topics import Argument, Deed, Topic
from mafia_irc.computer.reasoning.claims import claims
from mafia_irc.computer.speech.facts import fact
from mafia_irc.computer.speech.reasons import reasons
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
        Remark(Point.GAVE_A_CHANCE, other=OTHER),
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
    night = ask(replies, Topic.NIGHT)
    assert ask(replies, Topic.WHY_CHOSE) == (night[0], Remark(point, chose))
    replies.accounts.note(SEAT, night)
    assert ask(replies, Topic.WHY_CHOSE) == (Remark(point, chose),)
    assert points(ask(replies, Topic.WHY_CHOSE, subject=5)) == [point, Point.ONE_A_NIGHT]


@pytest.mark.parametrize(
    ("made", "point"),
    [
        ([], Point.LISTENING),
        ([e.Claimed(SEAT, Role.POLICE, OTHER, Role.MAFIA)], Point.CLAIMED_TO_REPORT),
        ([e.Claimed(4, Role.DOCTOR), e.Claimed(SEAT, Role.DOCTOR)], Point.CLAIMED_TO_COUNTER),
    ],
)
def test_it_says_why_it_claimed_when_it_did(made, point):
    assert points(ask(replies_in(scene_of().night().add(*made)), Topic.WHY_HID)) == [point]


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
        (Topic.DEDUCE, (OTHER,), Point.SEE_THE_POINT),
    ],
)
def test_a_theory_is_answered_by_where_it_leads(topic, accused, point):
    assert ask(replies_in(scene_of()), topic, accused=accused)[0].point is point


def test_a_deduction_hangs_on_their_word_only_if_they_have_claimed():
    replies = replies_in(scene_of().add(e.Claimed(PERSON, Role.POLICE)))
    assert ask(replies, Topic.DEDUCE, accused=(OTHER,))[0].point is Point.IF_YOU_ARE_HONEST


@pytest.mark.parametrize(("tie", "words"), [("lot", "at random"), ("nobody", "executes nobody")])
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


def test_a_defense_is_answered_as_the_vote_on_it_opens():
    table = table_of()
    table.absorb([e.PhaseBegan(Phase.DEFENSE, 1, (SAM,))])
    assert table.say("please believe me, I am innocent") == []
    before = len(table.said)
    table.absorb([e.PhaseBegan(Phase.FINAL_VOTE, 1, (SAM,))])
    table.wait(2.1)
    answers = {point for line in table.said[before:] for point in line.points}
    assert answers & {Point.UNMOVED, Point.REASSURE}


def test_a_verdict_on_someone_it_had_not_voted_for_is_explained():
    scene = (
        scene_of().votes({SEAT: 4}).phase(Phase.VERDICT, OTHER).add(e.Judged(SEAT, True)).night()
    )
    for topic in Topic.WHY_VOTED, Topic.WHY_SWITCHED:
        assert ask(replies_in(scene), topic, subject=OTHER) == (Remark(Point.OR_NOBODY, OTHER),)


def test_a_report_on_the_nights_victim_is_put_down_to_bad_luck():
    scene = scene_of().night(killed=8).report(SEAT, 8, Role.CITIZEN)
    assert ask(replies_in(scene), Topic.CAUGHT) == (Remark(Point.DIED_AFTER, 8),)


def test_it_says_why_it_turns_on_the_claimant_who_is_left():
    scene = scene_of().add(e.Claimed(OTHER, Role.DOCTOR), e.Claimed(SUSPECT, Role.DOCTOR))
    ground = next(reasons(scene.execute(OTHER).night().record, SEAT, SUSPECT))
    assert ground == Remark(Point.WRONG_ONE, SUSPECT, OTHER, Role.DOCTOR)


def test_a_mason_confirms_a_partners_claim_once_they_are_in_danger():
    scene = Scene(["mason", "mason", *"CCCMM"], people=[PERSON]).add(e.Claimed(PERSON, "mason"))
    assert claims(scene.minds[SEAT]) == []
    assert claims(scene.phase(Phase.FINAL_VOTE, PERSON).minds[SEAT])[0].role == "mason"


def test_a_police_gives_its_latest_result_first_and_owns_up_to_a_night_with_none():
    scene = scene_of().night().report(SEAT, 4, Role.CITIZEN).night().report(SEAT, 5, Role.CITIZEN)
    assert [remark.who for remark in ask(replies_in(scene), Topic.NIGHT)] == [5, 4]
    assert points(ask(replies_in(scene.night()), Topic.NIGHT))[-1] is Point.A_NIGHT_LOST


def test_it_never_denies_that_a_person_stood_up_for_it():
    heard = Heard(addressed=(SEAT,), argument=Argument(Deed.DEFENDED, PERSON, SEAT))
    meant = as_meant(scene_of().record, PERSON, heard)
    assert (meant.topic, meant.argument) == (Topic.OWN_RECORD, None)


def test_why_said_of_one_who_is_only_accused_is_put_to_their_accusers():
    record = scene_of().record
    record.note_accusation(OTHER, SEAT)
    meant = as_meant(record, PERSON, Heard(addressed=(SEAT,), topic=Topic.WHY))
    assert (meant.addressed, meant.subject) == ((), SEAT)


def test_a_confession_is_taken_for_one():
    assert table_of().say("I am the mafia")[0].points == [Point.TAKE_YOUR_WORD]


@pytest.mark.parametrize(
    "line",
    [
        "cause she just copied Finn without any reason",
        "Finn 말하자마자 바로 따라갔잖아 이유도 없이",
    ],
)
def test_a_name_in_the_grounds_that_it_asked_for_is_evidence_and_no_new_suspect(line):
    context = Context(SAM, CLEO, PIA, {SAM: PIA}, Awaited.GROUNDS, asker=CLEO)
    heard = hear(line, NAMES["en"], context)
    assert (heard.topic, heard.addressed, heard.accused) == (Topic.REASON, (CLEO,), ())


def test_a_charge_that_reached_the_wrong_player_can_be_put_right():
    table = table_of()
    table.say("Cleo is mafia")
    table.say("no thats not what i meant, not Cleo, i meant Pia")
    assert suspect_of(table, SAM) == PIA


def test_only_so_many_are_won_over_by_a_request_to_all():
    for seed in map(str, range(8)):
        table = table_of(seed=seed)
        said = table.say("everyone vote Pia")
        assert sum(Point.RECONSIDER in line.points and line.about == "Pia" for line in said) <= 1


def test_it_never_welcomes_agreement_from_its_own_accuser():
    scene = scene_of()
    scene.record.note_accusation(PERSON, SEAT)
    assert points(ask(replies_in(scene), Topic.AGREE)) == [Point.DENY]
