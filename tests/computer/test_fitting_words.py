"""Their words fit what they have claimed and done."""

import re
from dataclasses import replace
from random import Random

import pytest

from mafia_irc.computer.hearing import Heard
from mafia_irc.computer.hearing.topics import Topic
from mafia_irc.computer.speech.phrasebook import Phrasebook
from mafia_irc.computer.speech.reasons import reasons, true_to_claim
from mafia_irc.computer.speech.remarks import Point, Remark
from mafia_irc.computer.speech.repertoire import DIRECT, LINES
from mafia_irc.computer.speech.replies import Replies
from mafia_irc.computer.speech.responses import Responses
from mafia_irc.computer.speech.talk import Conversation
from mafia_irc.game import events as e
from mafia_irc.game.rule_sets import CLASSIC
from mafia_irc.game.terms import Cause, Phase, Role
from mafia_irc.words.catalogue import catalogue
from tests.computer.scene import Scene
from tests.computer.table import Table
from tests.computer.test_conversation import CLEO, PIA, table_of
from tests.computer.test_plotting import ADA, MAFIA, at_night, plot, points

EIGHT = "CCCCDPMM"


@pytest.mark.parametrize(
    ("point", "unfit"),
    [
        (Point.MY_ROLE, "(?i)remember|remind|stands|really|다시|잊지|밝힌 대로|라니까"),
        (Point.CLAIMED, r"\b(says|claims|is)\b"),
        (Point.RIVALS, r"\b(says|claims)\b"),
        (Point.TWO_CLAIMS, r"both (say|claim)\b"),
        (Point.DOUBT, "what to make"),
        (Point.EARLIER, "line back|up a line"),
        (Point.ELIMINATION, "alibi|elimination"),
        (Point.NOT_ALONE, "님도 수상하다"),
        (Point.DISAGREE, "님인지는"),
        (Point.SUSPECT, "too innocent|keeps|착한 척|자꾸"),
        (Point.STILL, "이유는"),
        (Point.RETORT, "too hard|done nothing|자꾸|가만있는"),
        (Point.AGREE, "onto something|^Yes|^맞아요"),
        (Point.RECONSIDER, "(moving|switching) my vote|^That|그렇다면"),
        (Point.RIVALS, r"sounded|{role} too\b(?! many)"),
        (Point.AGAINST_ME, "done nothing"),
        (Point.FRAMED_ME, "badge"),
        (Point.ELIMINATION, "accounted for|확인"),
        (Point.HUNCH, r"지만요\.|start somewhere|골라야"),
        (Point.VOUCHED, "Ask|물어"),
        (Point.MY_ROLE, "truth is|사실"),
        (Point.MOURN, "night|they got|밤|당했"),  # also said of the executed
    ],
)
def test_a_wording_fits_wherever_its_point_is_made(point, unfit):
    english = [*LINES[point], *DIRECT.get(point, ())]
    both = [*english, *(catalogue("ko")[wording] for wording in english)]
    assert [wording for wording in both if re.search(unfit, wording)] == []


@pytest.mark.parametrize("role", ["watcher", "tracker"])
@pytest.mark.parametrize("seat", [5, 6], ids=["honest", "bluffing"])
def test_one_who_claims_to_see_visits_speaks_of_visits(role, seat):
    scene = Scene([*"CCCCD", role, *"MM"]).night(killed=1).add(e.Claimed(seat, role))
    record = scene.record
    replies = Replies(record, Conversation(record), lambda _seat: (1,))
    asked = 0, Heard(topic=Topic.NIGHT), seat, 2
    assert replies.answer(*asked) == (Remark(Point.CHOSE, 1), Remark(Point.SAW_NOTHING))
    scene.add(e.Claimed(seat, role, 2, Role.MAFIA))
    saw = Remark(Point.I_SAW, 2, seat)
    assert replies.answer(*asked) == (saw,)
    assert next(reasons(record, seat, 2)) == saw
    assert true_to_claim(record, seat, (Remark(Point.NO_READ, 2),)) == (saw,)
    assert next(reasons(record, 3, 2)) == Remark(Point.SEEN, 2, seat)


@pytest.mark.parametrize(
    "events",
    [
        [e.PhaseBegan(Phase.VOTE, 1), e.Voted(4, 7)],
        [e.Claimed(4, Role.DOCTOR), e.Claimed(7, Role.DOCTOR)],
    ],
)
def test_it_does_not_stand_up_for_its_rival_or_for_whom_it_votes(events):
    record = Scene(EIGHT).add(*events).record
    responses = Responses(record, Conversation(record))
    assert responses.objection(Remark(Point.WONT_VOTE, 7), 4, 2)[0] == Remark(
        Point.OTHER_FIRST, 7, 2
    )
    assert Point.ASK_WHY not in [remark.point for remark in responses.response(0, Heard(), 7, 4, 2)]
    assert responses.objection(Remark(Point.WONT_VOTE, 7), 3, 2)[0] == Remark(Point.WONT_VOTE, 7)


@pytest.mark.parametrize(("victim", "role"), [(1, Role.CITIZEN), (7, Role.MAFIA)])
def test_it_mourns_no_enemy(victim, role):
    scene = Scene(EIGHT).night(e.Died(victim, Cause.KILLED, role))
    said = {remark.point for remark in Conversation(scene.record).opening(0, 2)}
    assert (Point.MOURN in said) is (role == Role.CITIZEN)
    assert Point.NOBODY_DIED not in said


def test_nobody_is_left_over_before_the_first_night():
    roles = ["citizen", "doctor", "police", "soldier", "mafia"]
    scene = Scene(roles).add(
        *(e.Revealed(seat, roles[seat], "reporter", "report") for seat in (1, 2, 3))
    )
    assert Remark(Point.ELIMINATION, 4) not in reasons(scene.record, 0, 4)
    assert Remark(Point.ELIMINATION, 4) in reasons(scene.night().record, 0, 4)


def test_one_who_is_named_again_in_their_own_thread_answers_alone():
    table = table_of()
    table.say("Cleo is mafia")
    table.say("Cleo, what's your role?")
    assert [said.seat for said in table.say("it matters NOW cleo")] == [CLEO]
    table.say("Pia, what's your role?")
    assert [said.seat for said in table.say("cleo is mafia")] == [PIA]


@pytest.mark.parametrize("point", [Point.FOLLOW, Point.TONIGHT, Point.PLAN_VOTE])
def test_an_order_is_confirmed_by_name_however_often(point):
    book, state = Phrasebook(Random(0)), Scene(EIGHT).record.state
    for who in (2, 3, 2, 3, 2, 2):
        text = book.word(1, (Remark(point, who),), state, 0)
        assert [(r.point, r.who) for r in book.recall(text, state, None)] == [(point, who)]


@pytest.mark.parametrize("may", [True, False])
def test_an_outed_doctor_is_expected_to_guard_itself_if_it_may(may):
    table = Table(MAFIA, [ADA], rules=replace(CLASSIC, doctor_self=may))
    table.absorb([e.Claimed(5, Role.DOCTOR)])
    table.jump_to(Phase.NIGHT)
    table.wait(5)
    plot(table, "wont Fay just heal himself tho?")
    assert points(table) == [Point.MAY_BE_GUARDED if may else Point.GUARD_UNKNOWN]


def test_it_guesses_at_no_doctor_once_a_foe_has_claimed_it():
    table = at_night()
    table.absorb([e.Claimed(5, Role.DOCTOR)])
    assert "Fay" in plot(table, "is Dot the doctor?")
    assert Point.COULD_BE not in points(table)
