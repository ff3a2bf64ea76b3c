"""An answer is to whoever asked, and to the game as it stands."""

import pytest

from bench.computers.conversation import NAMES
from mafia_irc.computer.dialogue.drift import as_meant
from mafia_irc.computer.hearing import Context, Heard, hear
from mafia_irc.computer.hearing.topics import Topic
from mafia_irc.computer.speech.facts import fact
from mafia_irc.computer.speech.reasons import impressions, reasons
from mafia_irc.computer.speech.remarks import Point, Remark
from mafia_irc.computer.speech.talk import Conversation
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
from tests.computer.test_conversation import (
    CLEO,
    FINN,
    JUNO,
    LOLA,
    OTTO,
    SAM,
    answer,
    second_day,
    table_of,
)


def with_suspects(scene, suspects):
    for speaker, suspect in suspects.items():
        scene.record.note_accusation(speaker, suspect)
    return scene


def against_a_lone_doctor():
    return with_suspects(scene_of().night().add(e.Claimed(SUSPECT, Role.DOCTOR)), {SEAT: SUSPECT})


@pytest.mark.parametrize("topic", [Topic.WHY, Topic.WEAK, Topic.SPARE, Topic.OPINION])
def test_against_an_uncontested_claim_it_says_why_it_doubts_that(topic):
    speech = ask(replies_in(against_a_lone_doctor()), topic, subject=SUSPECT)
    assert Remark(Point.DESPITE_THE_CLAIM, SUSPECT, role=Role.DOCTOR) in speech


def test_the_first_to_vote_out_an_uncontested_claimant_says_so():
    scene = with_suspects(against_a_lone_doctor(), {OTHER: SUSPECT})
    talk = Conversation(scene.phase(Phase.FINAL_VOTE, SUSPECT).record)
    assert points(talk.on_vote(SEAT, SUSPECT)) == [Point.DESPITE_THE_CLAIM]
    assert talk.on_vote(OTHER, SUSPECT) == ()


@pytest.mark.parametrize("claims_early", [True, False])
def test_a_needed_role_on_trial_makes_them_think_again_whenever_it_was_claimed(claims_early):
    scene, claim = scene_of(), e.Claimed(PERSON, Role.POLICE)
    scene.add(*[claim] * claims_early).votes({SEAT: PERSON}).phase(Phase.DEFENSE, PERSON)
    scene.add(*[claim] * (not claims_early))
    assert (SEAT, PERSON) in scene.record.chatter.outdated


def test_a_counter_claim_that_waited_a_day_is_explained_as_late():
    scene = scene_of().add(e.Claimed(4, Role.DOCTOR)).night().add(e.Claimed(SEAT, Role.DOCTOR))
    assert points(ask(replies_in(scene), Topic.WHY_HID)) == [Point.CLAIMED_LATE]


def test_a_question_about_its_greeting_gets_no_suspect():
    replies, asked = replies_in(scene_of()), Heard(addressed=(SEAT,), topic=Topic.WHY, asks=True)
    replies.accounts.note(SEAT, (Remark(Point.GREET),))
    assert points(replies.on_its_greeting(asked, SEAT)) == [Point.ICEBREAKER]
    replies.accounts.note(SEAT, (Remark(Point.SUSPECT, SUSPECT),))
    assert replies.on_its_greeting(asked, SEAT) == ()


def test_one_who_takes_no_side_yet_speaks_of_the_talk_so_far():
    record = with_suspects(scene_of(), {4: SUSPECT, 5: SUSPECT}).record
    record.chatter.speakers.add(PERSON)
    talk = Conversation(record)
    assert talk.opening(SEAT, OTHER) == (Remark(Point.HEAR_MORE, SUSPECT),)
    assert talk.opening(OTHER, SEAT) == (Remark(Point.ON_THE_FENCE, SUSPECT, 4),)


def test_told_to_speak_up_it_answers_the_asker_and_not_an_earlier_accuser():
    replies = replies_in(with_suspects(scene_of(), {OTHER: SEAT}))
    assert ask(replies, Topic.SPEAK_UP)[0] == Remark(Point.NOT_MAFIA)
    assert ask(replies_in(scene_of()), Topic.SPEAK_UP, senses=frozenset({"quiet"}))[0] == Remark(
        Point.WAS_LISTENING
    )


@pytest.mark.parametrize(
    ("at_risk", "meant"),
    [(OTHER, Heard(topic=Topic.SPARE, subject=OTHER)), (PERSON, Heard(topic=Topic.PLEA))],
)
def test_a_call_for_mercy_that_names_nobody_is_for_whoever_is_at_risk(at_risk, meant):
    record = with_suspects(scene_of(), {SEAT: at_risk}).record
    assert as_meant(record, PERSON, Heard(topic=Topic.SPARE)) == meant


def test_yesterdays_votes_give_grounds_before_a_hunch_does():
    record = scene_of().votes({SUSPECT: 4, 5: 4, OTHER: 6, SEAT: 7}).execute(4).night().record
    assert [*impressions(record, SEAT, SUSPECT)] == [Remark(Point.WITH_THE_CROWD, SUSPECT, 4)]
    assert [*impressions(record, SEAT, OTHER)] == [Remark(Point.LONE_VOTE, OTHER, 6)]
    assert [*impressions(record, 5, SUSPECT)] == []


@pytest.mark.parametrize("topic", [Topic.RECAP, Topic.CLAIMS])
def test_a_claim_is_retold_with_its_finding(topic):
    record = scene_of().night().report(5, SUSPECT).record
    assert Remark(Point.FOUND, SUSPECT, 5, Role.MAFIA) in fact(record, SEAT, Heard(topic=topic), 60)


@pytest.mark.parametrize(
    ("role", "point"), [(Role.DOCTOR, Point.WILL_CONSIDER), (Role.POLICE, Point.NOT_MY_JOB)]
)
def test_only_one_who_claims_to_guard_speaks_of_guarding(role, point):
    replies = replies_in(scene_of().add(e.Claimed(SEAT, role)))
    assert points(ask(replies, Topic.GUARD, subject=PERSON)) == [point]


def test_a_claim_comes_with_words_of_its_own():
    table = second_day(e.Found(FINN, "police", LOLA, Role.MAFIA))
    first = next(said for said in table.lines_of(FINN) if said.day == 2)
    assert (first.points[0], first.points[-1]) in {
        (Point.MY_ROLE, Point.REPORT),
        (Point.TOOK_MY_ROLE, Point.REPORT),
    }


def test_a_defense_is_answered_though_a_computer_is_on_trial_too():
    table = table_of()
    table.absorb([e.PhaseBegan(Phase.DEFENSE, 1, (SAM, FINN))])
    table.computer_players.overhear(SAM, "Cleo, who do you suspect?")
    before = len(table.lines_of(CLEO))
    table.absorb([e.PhaseBegan(Phase.FINAL_VOTE, 1, (SAM, FINN))])
    table.wait(5)
    assert table.lines_of(CLEO)[before].points[0] in (Point.STILL, Point.SUSPECT, Point.RECONSIDER)


@pytest.mark.parametrize(
    ("language", "line", "point"),
    [
        ("en", "sorry, got disconnected", Point.WELCOME_BACK),
        ("ko", "죄송해요 잠깐 끊겼어요", Point.WELCOME_BACK),
    ],
)
def test_whoever_comes_back_is_welcomed(language, line, point):
    assert table_of(language=language).say(line)[0].points[0] is point


def test_thanks_are_taken_by_whoever_is_thanked():
    table = table_of()
    table.say("Finn, who do you suspect?")
    assert answer(table, "thank you Cleo, finally someone with eyes").points == [Point.WELCOME]


@pytest.mark.parametrize(
    ("line", "role"),
    [
        ("ok dont vote me im literally the cop", Role.POLICE),
        ("I inspected Pia and found mafia.", Role.POLICE),
        ("my heal went on Pia", Role.DOCTOR),
        ("Pia and I are the masons", "mason"),
        ("Cleo 짭경임 내가 진경이고 Pia 조사했는데 맢 떴음", Role.POLICE),
        ("나도 경찰이라고 했잖아", Role.POLICE),
        ("Finn 조사에서 Pia 시민 나왔잖아", None),
    ],
)
def test_a_claim_of_their_own_is_heard_however_it_is_put(line, role):
    assert hear(line, NAMES["en"], Context(SAM)).claims == role


def test_a_question_is_for_the_last_to_be_called():
    line = "wait Cleo if u cleared Pia that helps a lot. also Finn did u save someone?"
    assert hear(line, NAMES["en"], Context(SAM)).addressed == (FINN,)


def test_a_claim_that_nobody_pressed_for_is_not_blamed_on_pressure():
    scene = scene_of().execute(5).night(killed=4).execute(OTHER).night()
    assert scene.record.is_last_chance
    scene.add(e.Claimed(SEAT, Role.DOCTOR))
    assert points(ask(replies_in(scene), Topic.WHY_HID)) == [Point.NO_TIME_TO_HIDE]


def test_whoever_leads_the_final_vote_is_in_danger_though_not_on_trial():
    scene = scene_of().votes({4: SEAT}, Phase.FINAL_VOTE, (SUSPECT,))
    assert not scene.record.in_danger(SEAT)
    assert scene.add(e.Voted(5, SEAT)).record.in_danger(SEAT)


def test_a_first_vote_apart_from_the_crowd_is_spoken():
    talk = Conversation(with_suspects(scene_of(), {4: SUSPECT}).phase(Phase.VOTE).record)
    assert talk.on_vote(SEAT, SUSPECT) == ()
    assert talk.on_vote(OTHER, 5) == (Remark(Point.I_VOTE, 5),)


def test_it_does_not_grant_a_theory_that_makes_it_a_liar():
    speech = ask(replies_in(scene_of()), Topic.DEDUCE, named=(OTHER, SEAT))
    assert speech[0] == Remark(Point.NOT_FROM_MY_SIDE)


@pytest.mark.parametrize(
    "line",
    [
        "no way, im the police! i checked Juno and got doctor. Finn is mafia",
        "Finn, you are not the police, because I am. I checked Juno last night and she is clean.",
    ],
)
def test_a_charge_beside_a_nights_finding_is_not_a_second_finding(line):
    table = second_day()
    table.say(line)
    table.say("im the real cop, Finn is mafia")
    told = table.computer_players.record.histories[SAM]
    assert (told.cleared, told.named, told.too_early, told.changed) == ([JUNO], [], False, False)


@pytest.mark.parametrize(("to", "away_from"), [(4, OTHER), (OTHER, 4)])
def test_of_two_switches_it_explains_the_one_to_whoever_is_named(to, away_from):
    scene = with_suspects(scene_of(), {SEAT: OTHER}).votes({SEAT: 4})
    scene.votes({SEAT: OTHER}, Phase.FINAL_VOTE, (4,)).night()
    speech = ask(replies_in(scene), Topic.WHY_SWITCHED, subject=to)
    assert speech[0] == Remark(Point.I_MOVED, to, away_from)


def test_a_role_is_news_only_once():
    talk = Conversation(scene_of().add(e.Claimed(SEAT, Role.DOCTOR)).record)
    assert points(talk.announcement(SEAT, is_new=True)) == [Point.MY_ROLE]
    assert Point.STILL_MY_ROLE in points(talk.defense(SEAT, SUSPECT))


def test_a_finding_is_not_told_twice_running_but_is_in_a_defense():
    talk = Conversation(scene_of().night().report(SEAT, SUSPECT).record)
    assert Point.REPORT in points(talk.announcement(SEAT, is_new=True))
    assert points(talk.answer(SEAT, SUSPECT)) == [Point.CONVINCED]
    assert Point.I_FOUND in points(talk.defense(SEAT, SUSPECT))


def test_a_dead_players_name_is_no_call():
    line = "Otto 어제 Finn 찍었는데 죽었네 Finn 수상하지 않음?"
    assert OTTO not in hear(line, NAMES["en"], Context(SAM, dead={OTTO})).addressed


def test_a_claim_made_in_its_defense_is_news():
    table = table_of()
    table.absorb([e.PhaseBegan(Phase.DEFENSE, 1, (FINN,))])
    table.wait(10)
    assert table.lines_of(FINN)[-1].points[:2] == [Point.PLEAD, Point.MY_ROLE]


def test_it_does_not_cite_the_finding_of_its_own_rival():
    record = scene_of().night().report(OTHER, SUSPECT).add(e.Claimed(SEAT, Role.POLICE)).record
    assert Point.NAMED not in points(reasons(record, SEAT, SUSPECT))
    assert Point.NAMED in points(reasons(record, 4, SUSPECT))


def test_a_remark_on_a_quick_crowd_does_not_join_it():
    line, crowd = "everyone on Finn this fast makes me nervous", {CLEO: FINN, LOLA: FINN}
    heard = hear(line, NAMES["en"], Context(SAM, suspects=crowd))
    assert (heard.topic, heard.accused) == (Topic.TOO_FAST, ())


def test_whoever_is_called_to_hear_of_another_is_not_accused():
    line = "가온아 나래 어제 뜬금없이 의사인 다솜 찍었잖아 그게 경찰이냐"
    assert CLEO not in hear(line, NAMES["ko"], Context(SAM)).accused


def test_a_right_result_as_proof_is_answered_as_such():
    said = answer(second_day(), "Cleo, how else would Finn know you're the doctor?")
    assert said.points[0] is Point.COULD_HAVE_GUESSED


def test_asked_of_yesterday_and_today_it_speaks_of_both():
    replies = replies_in(with_suspects(scene_of().votes({SEAT: OTHER}).night(), {SEAT: SUSPECT}))
    speech = ask(replies, Topic.WHY_VOTED, subject=OTHER, named=(OTHER, SUSPECT))
    assert speech[:2] == (Remark(Point.BACK_THEN, OTHER), Remark(Point.STILL, SUSPECT))


def test_it_promises_no_safety_to_its_rival():
    scene = scene_of().add(e.Claimed(SEAT, Role.POLICE), e.Claimed(OTHER, Role.POLICE))
    speech = ask(replies_in(scene), Topic.SPARE, subject=OTHER)
    assert speech[0] == Remark(Point.OTHER_FIRST, OTHER, SUSPECT)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("do the mafia know each other", "know each other"),
        ("Are the ballots secret?", "sees each vote"),
        ("can dead people still talk?", "The dead can watch"),
        ("do last wills exist in this version", "no wills"),
        ("마피아끼리는 서로 누군지 알아?", "know each other"),
        ("죽으면 채팅 못 쳐?", "The dead can watch"),
    ],
)
def test_a_common_rule_is_told_and_not_left_to_the_moderator(line, words):
    assert words in answer(table_of(), f"Cleo, {line}").text.render("en")
