from mafia_irc.computer.hearing import Heard
from mafia_irc.computer.hearing.topics import Topic
from mafia_irc.computer.speech.reasons import impressions, reasons
from mafia_irc.computer.speech.remarks import Point, Remark
from mafia_irc.computer.speech.replies import Replies
from mafia_irc.computer.speech.responses import Responses
from mafia_irc.computer.speech.talk import Conversation
from mafia_irc.game import events as e
from mafia_irc.game.rule_sets import TRIAL
from mafia_irc.game.terms import Cause, Phase, Role
from tests.computer.scene import Scene

EIGHT = "CCCCDPMM"


def responses_in(record):
    return Responses(record, Conversation(record))


def against(scene, who, speaker=0):
    return list(reasons(scene.record, speaker, who))


def test_there_are_no_reasons_at_the_deal_or_from_secrets():
    assert against(Scene(EIGHT).night(e.Found(5, "police", 7, Role.MAFIA)), 7, speaker=5) == []


def test_a_report_is_a_reason_to_everyone_in_their_own_way():
    scene = Scene(EIGHT).night().report(5, 7)
    assert against(scene, 7)[0] == Remark(Point.NAMED, 7, 5)
    assert against(scene, 7, speaker=5)[0] == Remark(Point.I_FOUND, 7, 5)
    assert against(scene, 5, speaker=7)[0] == Remark(Point.FRAMED_ME, 5, 7, Role.POLICE)


def test_impossible_claims_are_called_out():
    assert against(Scene(EIGHT).report(1, 2), 1)[0].point is Point.TOO_EARLY
    assert against(Scene("CCCDM").report(1, 2), 1)[0].point is Point.NO_SUCH_ROLE
    disproved = Scene(EIGHT).night().report(1, 2).night(killed=2)
    assert against(disproved, 1)[0] == Remark(Point.DISPROVED, 1, 2)


def test_an_impossible_report_is_no_reason_against_its_target():
    assert against(Scene(EIGHT).report(1, 2), 2) == []


def test_a_rival_whose_role_has_been_shown_is_no_matter_of_belief():
    scene = Scene(EIGHT).add(e.Claimed(4, Role.DOCTOR), e.Claimed(7, Role.DOCTOR))
    scene.add(e.Died(4, Cause.EXECUTED, Role.DOCTOR))
    assert against(scene, 7)[0] == Remark(Point.RIVAL_SHOWN, 7, 4, Role.DOCTOR)


def test_rival_claims():
    scene = Scene(EIGHT).add(e.Claimed(4, Role.DOCTOR), e.Claimed(7, Role.DOCTOR))
    assert against(scene, 7)[0] == Remark(Point.RIVALS, 7, 4, Role.DOCTOR)
    assert against(scene, 7, speaker=4)[0] == Remark(Point.TOOK_MY_ROLE, 7, 4, Role.DOCTOR)


def test_a_vote_to_spare_a_suspect():
    scene = Scene(EIGHT, rules=TRIAL).night().report(5, 7).phase(Phase.VERDICT, 7)
    scene.add(e.Judged(0, True), e.Judged(6, False)).execute(7).night()
    assert Remark(Point.SPARED, 6, 7) in against(scene, 6)


def test_a_jester_is_not_mourned_as_one_of_the_town():
    scene = Scene([*"CCCDPM", "jester"]).votes({5: 6}).execute(6)
    scene.add(e.Revealed(6, "jester", "jester", "goal")).night()
    assert Remark(Point.HOUNDED, 5, 6) not in against(scene, 5)


def test_votes_by_and_against_a_night_victim():
    scene = Scene(EIGHT).votes({6: 1, 1: 7}).execute(2).night(killed=1)
    assert against(scene, 6) == [Remark(Point.HOUNDED, 6, 1)]
    assert against(scene, 7)[0] == Remark(Point.SILENCED, 7, 1)


def test_it_does_not_blame_another_for_a_vote_that_it_cast_too():
    scene = Scene(EIGHT).votes({6: 1, 0: 1}).execute(2).night(killed=1)
    assert against(scene, 6) == []


def test_an_abstention_is_a_reason_but_a_missed_vote_is_not():
    scene = Scene(EIGHT).votes({0: 3, 1: None}).execute(3).night()
    assert against(scene, 1) == [Remark(Point.ABSTAINED, 1)]
    assert against(scene, 2) == []


def test_the_second_to_suspect_someone_agrees_without_repeating_the_reason():
    talk = Conversation(Scene(EIGHT).night().report(5, 7).record)
    assert Remark(Point.NAMED, 7, 5) in talk.opening(0, 7)
    second = talk.opening(1, 7)
    assert Remark(Point.AGREE, 7, 0) in second
    assert Remark(Point.NAMED, 7, 5) not in second


def test_naming_no_suspect_is_not_held_against_a_person():
    scene = Scene(EIGHT, people=[1, 2]).night()
    scene.record.chatter.speakers |= {1, 2}
    for speaker in (0, 2, 3, 4, 5):
        scene.record.note_accusation(speaker, 7)
    assert against(scene, 1) == []
    assert against(scene, 6) == []
    assert against(scene, 2) == []


def test_asked_again_it_stands_by_what_it_said():
    talk = Conversation(Scene(EIGHT).record)
    assert [talk.answer(0, 7)[0].point for _ in range(2)] == [Point.SUSPECT, Point.STILL]


def test_a_defense_cites_whoever_cleared_it():
    talk = Conversation(Scene(EIGHT).night().report(5, 0, Role.CITIZEN).record)
    assert Remark(Point.VOUCHED, other=5) in talk.defense(0, 7)


def test_one_who_has_dropped_a_charge_says_so_and_does_not_deny_having_made_it():
    record = Scene(EIGHT, people=[0]).record
    record.note_accusation(1, 0)
    replies = Replies(record, Conversation(record), lambda seat: ())
    answer = replies.answer(0, Heard(topic=Topic.PLEA), 1, 7)
    assert Remark(Point.REASSURE) not in answer
    assert record.chatter.suspects[1] == answer[0].who == 7


def test_it_does_not_blame_an_accuser_whom_it_accused_first():
    record = Scene(EIGHT).record
    record.note_accusation(0, 1)
    record.note_accusation(1, 0)
    assert list(impressions(record, 0, 1)) == []
    assert next(impressions(record, 1, 0)).point is Point.AFTER_ME
    assert responses_in(record).denial(1, Heard(is_long=True), 0, 1)[0].point is Point.DENY


def test_it_does_not_blame_a_vote_against_someone_whom_it_had_accused():
    scene = Scene(EIGHT)
    scene.record.note_accusation(0, 1)
    assert against(scene.votes({6: 1, 0: 2}).execute(2).night(killed=1), 6) == []


def test_it_sides_with_the_rival_of_its_suspect():
    scene = Scene(EIGHT, people=[1]).night().report(7, 0).report(1, 0, Role.CITIZEN)
    assert responses_in(scene.record).on_claim(1, 0, 7)[0] == Remark(Point.REAL_ONE, 1, 7)
