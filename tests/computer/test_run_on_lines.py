"""Lines of several thoughts with no stops, and wording that no pattern fits."""

import pytest

from mafia_irc.computer.hearing import Awaited, Context, hear
from mafia_irc.computer.hearing.clauses import called, clauses
from mafia_irc.computer.hearing.marks import mark_names
from mafia_irc.computer.hearing.topics import Deed, Topic

NAMES = ["Ada[bot]", "Bo[bot]", "Cy[bot]", "Sam"]
ADA, BO, CY, SAM = range(4)


def marked(line):
    return mark_names(line, NAMES)


@pytest.mark.parametrize(
    "parts",
    [
        "ada is fine | bo is lying",
        "ada votes with us | take bo",
        "i got nothing | what do you think?",
        "ada dont worry | im not voting you",
        "i think ada is mafia",
        "if you hang me you lose",
        "how many votes do we need?",
        "why would i kill the one who trusted me?",
        "ada and bo are the team",
        "Ada는 아닌듯 | Bo로 가자",
        "Ada 잘 보냈다 | 오늘은 누구 치지?",
        "Ada가 마피아라고 생각해",
    ],
)
def test_where_a_line_is_cut(parts):
    line = marked(parts.replace(" | ", " ").rstrip("?"))
    assert clauses(line, is_korean=not parts.isascii()) == marked(parts).split(" | ")


@pytest.mark.parametrize(
    ("clause", "seats"),
    [
        ("ada you picked bo", [ADA]),
        ("ada picked bo", []),
        ("ada trust me", [ADA]),
        ("are you mafia ada", [ADA]),
        ("do you trust ada", []),
        ("ada what's your gut saying", [ADA]),
        ("do you believe me ada", [ADA]),
        ("ada and bo are you there", [ADA, BO]),
        ("ada bo only said hello", [ADA]),
        ("ada is that a real read", [ADA]),
        ("no clue yet ada", [ADA]),
        ("Ada야 Bo 어때", [ADA]),
        ("Ada님은 어떻게 보세요", [ADA]),
        ("Ada는 어때", []),
    ],
)
def test_who_is_called(clause, seats):
    assert called(marked(clause)) == seats


@pytest.mark.parametrize(
    ("line", "accused", "trusted"),
    [
        ("ada hasnt done anything shady imo bo is reaching hard", (BO,), (ADA,)),
        ("take out bo he seems like a doc", (BO,), ()),
        ("ada didnt vote with the crowd, keep him", (), (ADA,)),
        ("ada likes us so hit bo", (BO,), (ADA,)),
        ("cy dont stress im not voting u", (), (CY,)),
        ("bo has been coasting the entire time", (BO,), ()),
        ("Cy야 Ada는 아닌듯 Bo로 와", (BO,), (ADA,)),
        ("Ada는 내편 들어줬잖아 Bo 죽이자 걔 나 계속 물어", (BO,), (ADA,)),
    ],
)
def test_every_stand_in_a_line_is_heard(line, accused, trusted):
    heard = hear(line, NAMES, Context(SAM))
    assert (heard.accused, heard.trusted) == (accused, trusted)


@pytest.mark.parametrize(
    ("line", "topic", "addressed"),
    [
        ("ada u picked bo outta nowhere whats up with that", Topic.WHY, (ADA,)),
        ("im torn between ada and bo, cy what would u do", Topic.PLAN, (CY,)),
        ("bo r u just copying ada", Topic.FOLLOWING, (BO,)),
        ("cy who would u go for besides ada", Topic.WHO_ELSE, (CY,)),
        ("guys we keep splitting our votes", Topic.UNITE, ()),
        ("헐 맞경이네 Bo는 왜 이제 나옴", Topic.WHY_HID, (BO,)),
        ("Ada님 지금 두표인데 하실말씀 없으세요", Topic.SPEAK_UP, (ADA,)),
    ],
)
def test_the_thought_that_calls_for_an_answer_is_the_topic(line, topic, addressed):
    heard = hear(line, NAMES, Context(SAM))
    assert (heard.topic, heard.addressed) == (topic, addressed)


def test_a_finding_may_be_told_of_someone_named_in_an_earlier_clause():
    heard = hear("i checked ada shes clean", NAMES, Context(SAM))
    assert (heard.claims, heard.stated) == ("police", (ADA,))


@pytest.mark.parametrize(
    ("line", "is_mafia"),
    [
        ("im the cop, i checked ada and got mafia", True),
        ("i checked ada last night and she came back as mafia", True),
        ("cop here. ada came up guilty", True),
        ("i checked ada, result was innocent", False),
        ("im police and ada came back clean", False),
    ],
)
def test_a_finding_may_be_told_as_a_result(line, is_mafia):
    heard = hear(line, NAMES, Context(SAM))
    assert (heard.claims, heard.stated) == ("police", (ADA,))
    assert (heard.accused if is_mafia else heard.trusted) == (ADA,)


def test_a_finding_on_the_dead_is_still_a_finding():
    heard = hear("im the cop, i checked ada and she was clean", NAMES, Context(SAM, dead={ADA}))
    assert (heard.claims, heard.stated, heard.trusted) == ("police", (ADA,), (ADA,))


@pytest.mark.parametrize(
    ("line", "topic"),
    [
        ("Good morning, everyone! What does the madam do?", Topic.CARD),
        ("안녕하세요~ 마피아 몇 명 남았어요?", Topic.ENEMIES),
    ],
)
def test_a_greeting_does_not_hide_a_question(line, topic):
    assert hear(line, NAMES, Context(SAM)).topic is topic


def test_a_guess_is_never_a_finding():
    heard = hear("bo has been coasting the entire time", NAMES, Context(SAM))
    assert (heard.accused, heard.stated) == ((BO,), ())


def test_what_only_a_partner_would_say_is_heard_only_in_a_team():
    line = "dont stick up for me so much"
    assert hear(line, NAMES, Context(SAM, in_a_team=True)).topic is Topic.DISTANCE
    assert hear(line, NAMES, Context(SAM)).topic is not Topic.DISTANCE


def test_a_remark_on_a_player_names_them_when_a_name_was_asked_for():
    line = "bo was humming a tune"
    assert hear(line, NAMES, Context(SAM)).accused == ()
    assert hear(line, NAMES, Context(SAM, awaits=Awaited.NAME)).accused == (BO,)


@pytest.mark.parametrize(
    ("line", "accused"),
    [
        ("bo, ada only said hello and he went for her", (BO,)),
        ("bo i think, he tried to shift it to ada", (BO,)),
        ("Bo요 너무 냉큼 동의해서", (BO,)),
        ("cy i have no idea yet", ()),
        ("bo what do u think", ()),
    ],
)
def test_asked_for_a_name_a_line_that_opens_with_one_gives_it(line, accused):
    assert hear(line, NAMES, Context(SAM, awaits=Awaited.NAME, asker=CY)).accused == accused


@pytest.mark.parametrize("line", ["", " ", "?", "...", ", ,", "ㅋ", "a " * 200])
def test_a_line_with_nothing_in_it_takes_no_stand(line):
    heard = hear(line, NAMES, Context(SAM, you=BO, awaits=Awaited.REASON))
    assert heard.accused == heard.trusted == ()


@pytest.mark.parametrize("words", ["ada ", "ada, ", "ada and ", "ok ", "so, ", "Ada아 ", "Ada랑 "])
def test_a_long_line_of_one_word_does_not_make_a_pattern_backtrack_without_end(words):
    assert hear(words * 60 + "x y. vote bo", NAMES, Context(SAM)).subject == BO


@pytest.mark.parametrize(
    "line",
    [
        "why would i claim cop if i was mafia",
        "should i claim doctor",
        "if i was mafia why would i vote bo",
        "if bo is mafia do we win",
        "if ada flips town bo is next",
        "Ada 시민이면 내일 Bo 가자",
        "Ada가 나 시민이라고 했잖아",
    ],
)
def test_what_is_supposed_or_quoted_is_neither_a_claim_nor_a_charge(line):
    heard = hear(line, NAMES, Context(SAM))
    assert (heard.claims, heard.accused) == (None, ())


@pytest.mark.parametrize(
    ("line", "accused"),
    [
        ("whoa ok ada claimed, lay off her", []),
        ("nice catch ada", []),
        ("nobody vote ada until she answers", []),
        ("sorry ada", []),
        ("ada if you believed bo why did you vote him out", []),
        ("ada you there? youre awfully quiet", []),
        ("two doctors? one of you is lying", []),
        ("yeah no im not voting bo", []),
        ("before we hang ada can she at least claim", []),
        ("ada has been on bo all game and now suddenly cy? weird", [ADA]),
        ("back, sorry wifi died. i think its bo, who is with me", [BO]),
        ("Ada님 가시죠", [ADA]),
        ("다들 Ada님이면 저도 따라갈게요", [ADA]),
        ("Ada님 따라서 Bo님 갈게요", [BO]),
        ("Ada야 너 시민인거 아니까 나랑 Bo 찍자", [BO]),
        ("저는 Ada님 믿어요 어제부터 Bo님 찍으셨으니까", []),
    ],
)
def test_only_whoever_is_meant_is_accused(line, accused):
    assert [*hear(line, NAMES, Context(me=SAM, you=CY, them=CY)).accused] == accused


@pytest.mark.parametrize(
    ("line", "voter", "target"),
    [
        ("ada cleared cy but then voted bo", ADA, BO),
        ("ada you were on bo yesterday", ADA, BO),
        ("ada's vote went to bo", ADA, BO),
        ("Ada는 어제 의사라는 Bo 찍었잖아 난 안찍었고", ADA, BO),
        ("Bo님은 Ada님이랑 Cy님도 같이 찍었잖아요", ADA, BO),
    ],
)
def test_a_vote_is_heard_as_an_argument_however_it_is_told(line, voter, target):
    assert hear(line, NAMES, Context(me=SAM)).argument[:3] == (Deed.VOTED, voter, target)
