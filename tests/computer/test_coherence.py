"""What a computer player says agrees with its claims, its votes and its own earlier words."""

from functools import partial

import pytest

from bench.computers.conversation import NAMES
from mafia_irc.computer.dialogue.drift import as_meant
from mafia_irc.computer.hearing import Awaited, Context, Heard, hear
from mafia_irc.computer.hearing.topics import Argument, Deed, Topic
from mafia_irc.computer.reasoning.night import choose
from mafia_irc.computer.speech.remarks import Point, Remark
from mafia_irc.computer.speech.talk import Conversation
from mafia_irc.game import events as e
from mafia_irc.game.spec import Pick
from mafia_irc.game.terms import Phase, Role
from tests.computer.scene import share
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
from tests.computer.test_conversation import CLEO, FINN, PIA, SAM
from tests.computer.test_keeping_to_the_point import with_suspects


def after_hanging_a_rival(killed):
    """Of two who claimed police, it voted out the `OTHER`."""
    scene = scene_of().execute(7).night()
    scene.add(e.Claimed(SUSPECT, Role.POLICE), e.Claimed(OTHER, Role.POLICE))
    return scene.votes({SEAT: OTHER}).execute(OTHER).night(killed=killed)


@pytest.mark.parametrize(("killed", "is_decisive"), [(8, True), (None, False)])
def test_to_turn_on_the_claimant_whom_it_believed_is_told_as_insurance(killed, is_decisive):
    speech = ask(replies_in(after_hanging_a_rival(killed)), Topic.WHY_SWITCHED, named=(OTHER,))
    assert points(speech)[:2] == [Point.SUSPECT, Point.WRONG_ONE]
    assert (Point.SAFER in points(speech)) is is_decisive


def test_a_claim_that_it_once_went_by_is_recalled_in_the_past():
    replies = replies_in(scene_of().votes({SEAT: OTHER}).night())
    replies.accounts.note(SEAT, (Remark(Point.SUSPECT, OTHER), Remark(Point.NAMED, OTHER, 4)))
    assert ask(replies, Topic.WHY_VOTED)[1] == Remark(Point.TOOK_THEIR_WORD, OTHER, 4)


@pytest.mark.parametrize("topic", [Topic.DEDUCE, Topic.PROPOSAL, Topic.AGREE, Topic.OF_ONESELF])
def test_a_rival_claimant_concedes_nothing(topic):
    scene = scene_of().night().add(e.Claimed(PERSON, Role.POLICE), e.Claimed(SEAT, Role.POLICE))
    speech = replies_in(scene).answer(PERSON, Heard(topic=topic), SEAT, PERSON)
    assert speech[0].point in (Point.CONVINCED, Point.TOOK_MY_ROLE, Point.NOT_FROM_MY_SIDE)
    assert Point.THANK not in points(replies_in(scene).responses.thanks(PERSON, SEAT, PERSON))


def test_one_who_is_reported_calls_the_report_false():
    scene = with_suspects(scene_of().night().report(PERSON, SEAT), {SEAT: PERSON})
    speech = replies_in(scene).responses.on_claim(PERSON, SEAT, PERSON)
    assert points(speech) == [Point.DENY, Point.FRAMED_ME]


@pytest.mark.parametrize("is_shown", [True, False])
def test_a_claim_that_the_moderator_has_disproved_is_dropped(is_shown):
    scene = scene_of().add(e.Claimed(SEAT, Role.DOCTOR))
    scene.add(*[e.Revealed(4, Role.DOCTOR, None, "armour")] * is_shown)
    speech = Conversation(scene.record).defense(SEAT, SUSPECT)
    assert (Point.MY_ROLE in points(speech)) is not is_shown


def test_a_final_vote_for_someone_who_had_no_defense_is_never_silent():
    scene = with_suspects(scene_of(), {SEAT: 4, OTHER: 4}).add(e.Claimed(4, Role.DOCTOR))
    talk = Conversation(scene.phase(Phase.FINAL_VOTE, 4).record)
    assert points(talk.on_vote(SEAT, SUSPECT))[0] is Point.RECONSIDER
    assert points(talk.on_vote(OTHER, SUSPECT)) == [Point.RECONSIDER, Point.CLAIM_STANDS]


def test_its_turn_to_speak_does_not_repeat_its_report():
    talk = Conversation(scene_of().night().report(SEAT, SUSPECT).record)
    talk.announcement(SEAT, is_new=True)
    assert Point.CONVINCED not in points(talk.opening(SEAT, SUSPECT))


def test_having_agreed_with_another_it_does_not_say_that_it_thought_of_it_alone():
    scene = with_suspects(scene_of().night().report(4, SUSPECT), {SEAT: SUSPECT})
    replies = replies_in(scene)
    assert points(ask(replies, Topic.FOLLOWING))[0] is Point.OWN_MIND
    replies.accounts.note(SEAT, (Remark(Point.AGREE, SUSPECT, 4), Remark(Point.NAMED, SUSPECT, 4)))
    assert points(ask(replies, Topic.FOLLOWING))[0] is Point.NAMED


def test_a_pronoun_in_an_argument_is_whoever_makes_it_true():
    record = scene_of().votes({SEAT: OTHER}).night().record
    heard = Heard(argument=Argument(Deed.VOTED, SEAT, SUSPECT, None), named=(OTHER, SEAT))
    assert as_meant(record, PERSON, heard).argument.other == OTHER


def test_a_plea_from_the_suspect_is_not_for_whoever_came_up_in_passing():
    record = with_suspects(scene_of(), {SEAT: PERSON}).record
    heard = Heard(topic=Topic.SPARE, subject=OTHER, trusted=(OTHER,), is_long=True)
    assert as_meant(record, PERSON, heard) == Heard(topic=Topic.PLEA, is_long=True)


@pytest.mark.parametrize(
    ("language", "line", "meant"),
    [
        ("en", "cleo u good with pia? also doc stay on me tonight", {"subject": SAM}),
        ("en", "Cleo, why Pia rather than Finn?", {"topic": Topic.WHY_NOT, "subject": FINN}),
        ("ko", "가온아 왜 다솜 놔두고 나래야?", {"topic": Topic.WHY_NOT, "subject": FINN}),
        ("en", "not buying Pia's innocent act", {"accused": (PIA,), "trusted": ()}),
        ("en", "Cleo I trust you, you voted Finn. What's your take on Pia?", {"subject": PIA}),
        ("en", "I believe Pia is mafia", {"accused": (PIA,), "trusted": ()}),
        ("ko", "나래님 말고 가온님한테 물은 거예요. 누구 치료했어요?", {"addressed": (CLEO,)}),
    ],
)
def test_each_name_keeps_its_part(language, line, meant):
    heard = hear(line, NAMES[language], Context(SAM))
    assert {field: getattr(heard, field) for field in meant} == meant


def test_a_question_of_fact_is_no_answer_to_who_do_you_suspect():
    context = Context(SAM, awaits=Awaited.NAME, asker=PIA)
    heard = hear("Cleo, do the mafia know each other", NAMES["en"], context)
    assert (heard.topic, heard.accused) == (Topic.RULE, ())


@pytest.mark.parametrize(
    ("language", "line"),
    [
        ("ko", "헉 의사셨어요? 혹시 내가 진짜 의사다 하시는 분 또 있어요?"),
        ("ko", "나 경찰이다 하는 사람 나와"),
        ("ko", "아니 제가 의사라는 게 아니라 물어본 거예요"),
        ("en", "does anyone else want to say I'm the doctor?"),
        ("en", "I never said I'm the cop"),
    ],
)
def test_a_claim_that_is_only_quoted_is_none(language, line):
    assert hear(line, NAMES[language], Context(SAM)).claims is None


def test_a_word_for_both_naming_and_voting_is_taken_as_it_is_true():
    record = with_suspects(scene_of(), {SEAT: OTHER}).record
    heard = Heard(argument=Argument(Deed.VOTED, SEAT, OTHER, None), named=(SEAT, OTHER))
    assert as_meant(record, PERSON, heard).argument.deed is Deed.ACCUSED


def test_told_you_so_from_its_accuser_is_a_charge():
    record = with_suspects(scene_of(), {PERSON: SEAT}).record
    heard = as_meant(record, PERSON, Heard(topic=Topic.GLOAT, addressed=(SEAT,)))
    assert (heard.topic, heard.accused) == (None, (SEAT,))


def test_whoever_started_a_crowd_is_not_asked_whether_it_follows():
    record = with_suspects(scene_of(), {SEAT: SUSPECT, OTHER: SUSPECT}).record
    heard = Heard(topic=Topic.FOLLOWING, addressed=(SEAT,), named=(OTHER, SEAT))
    assert as_meant(record, PERSON, heard).addressed == (OTHER,)


def test_its_findings_are_all_told():
    scene = scene_of().night().night().night()
    for seat in (4, 5, 6):
        scene.report(SEAT, seat, Role.CITIZEN)
    assert [remark.who for remark in ask(replies_in(scene), Topic.NIGHT)] == [6, 5, 4]


def test_a_question_about_a_vote_is_about_the_one_that_it_names():
    record = scene_of().votes({SEAT: OTHER}).night().votes({SEAT: 4}).night().record
    heard = Heard(topic=Topic.WHY_VOTED, addressed=(SEAT,), named=(SEAT, OTHER))
    assert as_meant(record, PERSON, heard).subject == OTHER


def test_a_doubted_claim_is_never_given_as_a_reason_without_saying_whose_it_was():
    scene = scene_of().add(e.Claimed(OTHER, Role.DOCTOR))
    scene.votes({SEAT: OTHER}, Phase.FINAL_VOTE, (OTHER,)).night()
    vote, why, *_ = ask(replies_in(scene), Topic.WHY_VOTED)
    assert (vote.other, why.point) == (OTHER, Point.DOUBTED_THE_CLAIM)


def test_called_anothers_partner_it_answers_for_itself():
    heard = Heard(
        (OTHER,), (), (SEAT,), named=(SEAT, OTHER), says_you=True, senses=frozenset({"partner"})
    )
    meant = as_meant(scene_of().record, PERSON, heard)
    assert (meant.topic, meant.accused) == (Topic.PAIR, (SEAT, OTHER))


def test_the_mafia_tire_of_a_doctor_who_guards_themselves():
    def attacks_the_doctor(seed, failures):
        scene = scene_of(seed=seed).add(e.Claimed(4, Role.DOCTOR), e.Claimed(5, Role.POLICE))
        mind = scene.phase(Phase.NIGHT).minds[6]
        mind.withstood[4] = failures
        return choose(mind, Pick.PREY, [0, 1, 2, 3, 4, 5]) == 4

    at_first, later = (share(partial(attacks_the_doctor, failures=n)) for n in (0, 2))
    assert later < at_first / 2


@pytest.mark.parametrize(("sense", "protests"), [("good", False), ("mafia", True)])
def test_it_does_not_protest_at_a_deduction_in_its_favour(sense, protests):
    speech = ask(replies_in(scene_of()), Topic.DEDUCE, named=(SEAT,), senses=frozenset({sense}))
    assert (speech[0].point is Point.NOT_FROM_MY_SIDE) is protests
