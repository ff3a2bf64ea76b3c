"""Korean as it is typed on a phone: its endings, its slang, and what it leaves out."""

import pytest

from mafia_irc.computer.hearing import Context, hear
from mafia_irc.computer.hearing.clauses import clauses
from mafia_irc.computer.hearing.loose import asked, tidied
from mafia_irc.computer.hearing.marks import mark_names
from mafia_irc.computer.hearing.topics import Topic

NAMES = ["민수", "지호[bot]", "현우[bot]", "서아[bot]", "태오[bot]"]
ME, JIHO, HYUNWOO, SEOA, TAEO = range(5)


def heard(line):
    """Taeo is dead."""
    return hear(line, NAMES, Context(ME, dead={TAEO}))


@pytest.mark.parametrize(
    "parts",
    [
        "첫날이라 할게 없네 ㅋㅋ",
        "나 빼고 의심가는 사람 말해",
        "현우는 계속 도와줬으니까 아닐듯",
        "현우는 괜찮은데 | 서아가 좀 걸림",
        "현우 쏘자 | 말 너무 많음",
        "현우 혼자 기권함",
        "경찰님 나와주세요",
    ],
)
def test_a_clause_ends_with_its_verb_unless_its_subject_carries_on(parts):
    line = mark_names(parts.replace(" | ", " "), NAMES)
    assert clauses(line, is_korean=True) == mark_names(parts, NAMES).split(" | ")


@pytest.mark.parametrize(
    ("line", "asks"),
    [
        ("너직업머야", True),
        ("이제 투표할까", True),
        ("그사람 어떤데", True),
        ("어제 투표 했나", True),
        ("직업 빨리 까", False),
        ("그래 뭐 첫날이니까", False),
        ("누굴 찍어도 찝찝하다", False),
        ("누가 맢인지 모르겠다", False),
    ],
)
def test_a_question_needs_no_mark(line, asks):
    assert asked(tidied(line)).endswith("?") is asks


@pytest.mark.parametrize(
    ("line", "role"),
    [
        ("경찰임 어제 현우 조사 시민", "police"),
        ("조결 현우 맢", "police"),
        ("ㄴㄴ 내가 찐경임", "police"),
        ("어제 현우 깠는데 맢임", "police"),
        ("저 경찰이고요 할말 있어요", "police"),
        ("아니 경찰은 난데?", "police"),
        ("사실 나 의사였음", "doctor"),
        ("나 의사라서 죽이면 안됨", "doctor"),
        ("나 마피아 찾았어", None),
        ("저 마피아 처음인데", None),
        ("나 경찰 조사 받았어", None),
        ("경찰인데 왜 안죽었어", None),
        ("태오 까보니까 뭐였음", None),
        ("어제 자힐했어?", None),
    ],
)
def test_a_role_is_claimed_only_where_it_is_said_of_the_speaker(line, role):
    assert heard(line).claims == role


@pytest.mark.parametrize(
    "line",
    ["조결 현우 맢", "경크 현우 맢 ㅅㄱ", "나 경찰인데 현우 맢 나옴", "어제 현우 깠는데 맢임"],
)
def test_a_finding_in_slang_is_a_finding(line):
    found = heard(line)
    assert (found.claims, found.accused, found.stated) == ("police", (HYUNWOO,), (HYUNWOO,))


def test_a_role_that_was_found_is_not_the_speakers_own():
    assert heard("첫날 조사에서 현우님 의사 나왔거든요").claims != "doctor"


def test_a_clean_finding_in_slang_is_no_charge():
    found = heard("저 경찰이고 현우님 노맢이에요")
    assert (found.claims, found.accused, found.trusted) == ("police", (), (HYUNWOO,))


@pytest.mark.parametrize(
    "line",
    [
        "현우 벌써 세번이나 시민 몰았음",
        "현우 시민인척 너무 심한데",
        "현우 땜에 경찰 죽었잖아",
        "현우나 찍어",
        "지호랑 서아 빼면 현우밖에 없지",
    ],
)
def test_a_role_or_a_name_in_passing_does_not_turn_a_charge(line):
    found = heard(line)
    assert (found.accused, found.trusted) == ((HYUNWOO,), ())


@pytest.mark.parametrize(
    "line",
    ["현우가 투표 얘기하는거 보니까 좀 치는듯", "현우 투표할때마다 맞추네", "현우 찍자는게 아니고"],
)
def test_talk_of_a_vote_is_no_call_for_one(line):
    assert heard(line).accused == ()


def test_what_the_dead_turned_out_to_be_is_news_and_no_defense():
    assert heard("태오 진짜 시민이었네").topic is Topic.SIGH


def test_a_bare_name_is_a_call_where_the_rest_is_said_to_someone():
    found = heard("지호 아까 의심해서 미안")
    assert (found.topic, found.addressed, found.accused) == (Topic.SORRY, (JIHO,), ())


def test_an_echo_of_a_question_asks_nothing():
    assert heard("내 직업? 그건 비밀이지").topic is Topic.WONT_CLAIM


@pytest.mark.parametrize(
    ("line", "accused"),
    [("걍현우달자", (HYUNWOO,)), ("난서아가수상함", (SEOA,)), ("그래서아까수상했음", ())],
)
def test_a_name_is_found_without_spaces_but_not_across_two_words(line, accused):
    assert heard(line).accused == accused


def test_a_pronoun_after_a_name_is_no_particle_of_it():
    found = heard("지호 나 찍지 마")
    assert (found.topic, found.subject, found.addressed) == (Topic.SPARE, ME, (JIHO,))


def test_words_run_together_do_not_make_a_proposal():
    assert heard("현우가 자기 의사라고 했잖아").accused == ()
