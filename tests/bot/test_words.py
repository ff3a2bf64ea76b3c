import ast
import re
from string import Formatter

import pytest

from mafia_irc.game.rule_sets import TRIAL
from mafia_irc.words import catalogue as catalogues
from mafia_irc.words.catalogue import LANGUAGES, _, catalogue, lines, with_particle
from mafia_irc.words.news import News
from tests.bot.harness import CITIZEN, DOCTOR, MAFIA, POLICE, Club
from tools.messages import PACKAGE, extract


def placeholders(text):
    return {field for _literal, field, *_rest in Formatter().parse(text) if field}


def faults_in(translations, sentences):
    return [
        english
        for english in sentences
        if not translations.get(english)
        or placeholders(translations[english]) != placeholders(english)
    ]


@pytest.fixture(scope="module")
def sentences():
    return {entry.id for entry in extract() if entry.id}


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_a_catalogue_has_every_message_and_placeholder(sentences, language):
    assert faults_in(catalogue(language), sentences) == []
    assert set(catalogue(language)) - sentences == set()


def test_a_missing_message_or_placeholder_is_noticed():
    english = ["a {b}", "c", "d {e}"]
    assert faults_in({"a {b}": "가", "d {e}": "{e:이/가}"}, english) == ["a {b}", "c"]


def test_every_sentence_in_the_source_is_extracted_and_given_its_values(sentences):
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.Call(ast.Name("_"), [ast.Constant(english)], keywords):
                    given = {keyword.arg for keyword in keywords}
                    assert english in sentences
                    assert None in given or given == placeholders(english), english


@pytest.mark.parametrize(
    ("word", "forms", "joined"),
    [
        ("철수", "이/가", "철수가"),
        ("민준", "이/가", "민준이"),
        ("민준", "을/를", "민준을"),
        ("Bob", "은/는", "Bob은"),
        ("철수2", "이/가", "철수2가"),
        ("ann_", "이/가", "ann_이"),
        ("Cy", "이/가", "Cy가"),
        ("Mark", "을/를", "Mark를"),
        ("ㅇㅇ", "이/가", "ㅇㅇ이"),
        ("Paul", "으로/로", "Paul로"),
        ("Ada[bot]", "을/를", "Ada[bot]을"),
        ("하늘", "으로/로", "하늘로"),
        ("민준", "으로/로", "민준으로"),
        ("Bob", "으로/로", "Bob으로"),
    ],
)
def test_particles(word, forms, joined):
    assert with_particle(word, forms) == joined


def test_korean_addresses_people_politely():
    korean = catalogue("ko").values()
    person = re.compile(r"(?<!밤 사이에 플레이어 )\{(nick|names|target|actor|voter|accused|who):")
    assert [text for text in korean if person.search(text) or "동점" in text] == []


@pytest.fixture
def brazilian(tmp_path, monkeypatch):
    (tmp_path / "pt_BR.po").write_text(
        'msgid "English"\nmsgstr "Português do Brasil"\n\n#, fuzzy\nmsgid "day"\nmsgstr "noite"\n'
        '\nmsgid "I will speak English to you."\nmsgstr "Vou falar português."\n',
        encoding="utf-8",
    )
    catalogue("ko")
    monkeypatch.setattr(catalogues, "LOCALE", tmp_path)
    monkeypatch.setattr(catalogues, "LANGUAGES", (*LANGUAGES, "pt_BR"))


def test_a_fuzzy_entry_is_not_used(brazilian):
    assert (_("day").render("pt_BR"), _("English").render("pt_BR")[:4]) == ("day", "Port")


@pytest.mark.parametrize("typed", ["pt_BR", "PT-br", "pt", "português do Brasil"])
def test_a_regional_catalogue_is_found(brazilian, typed):
    assert catalogues.find_language(typed) == "pt_BR"


def test_a_value_is_never_read_as_a_template():
    assert _("{nick} is back.", nick="{nick}").render("en") == "{nick} is back."


def test_two_people_at_one_table_each_read_their_own_language(club):
    ann, bo = club.guests("ann", "bo")
    bo.do("!LANG KO")
    assert "ann is ready." in ann.do("!ready").prose
    assert "ann 님이 준비를 마쳤습니다." in bo.read().prose
    assert ann.do("!lang klingon").errors == ["bad_argument"]


def test_the_fixed_korean_sentences(tmp_path):
    club = Club(tmp_path, rule_set=TRIAL, server={"language": "ko"})
    roles = {
        "철수": CITIZEN,
        "민준": CITIZEN,
        "영희": CITIZEN,
        "지민": MAFIA,
        "서연": DOCTOR,
        "하준": POLICE,
    }
    cheolsu, minjun, _younghee, mafia, doctor, police = club.start(**roles)
    watcher = club.guest("관객")
    club.until("vote")
    assert "투표 시간엔 대화할 수 없습니다." in minjun.do("저요").prose
    for unfit in ("없는사람", "관객"):
        assert minjun.do(f"투표 {unfit}", "Moderator").prose.startswith("잘못된 입력입니다.")
    club.until("night")
    assert "주무실 시간입니다." in minjun.do("저요").prose
    assert "철수 님은 시민입니다." in police.do("!능력 철수").prose
    assert "철수 님을 치료합니다." in doctor.do("!능력 철수").prose
    assert "철수 님을 공격합니다." in mafia.do("!능력 철수").prose
    for victim in ("철수", "민준"):
        club.until("night")
        mafia.do(f"!능력 {victim}")
    assert police.do("능력 철수", "Moderator").prose.startswith("잘못된 입력입니다.")
    assert "지민 님은 마피아입니다." in police.do("!능력 지민").prose
    club.until("day")
    openings = [text.removeprefix("(나에게만) ") for text in cheolsu.everything.prose.split("\n")]
    for sentence in (
        "당신은 시민입니다.",
        "낮이 되었습니다.",
        "투표가 시작되었습니다.",
        "밤이 되었습니다.",
        "밤 사이에 아무도 죽지 않았습니다. 철수 님이 의사의 치료로 살아남았습니다.",
        "밤 사이에 플레이어 철수가 죽었습니다.",
        "밤 사이에 플레이어 민준이 죽었습니다.",
        "당신은 죽었습니다.",
    ):
        assert any(text.startswith(sentence) for text in openings), sentence
    for person, standing in (
        (mafia, "마피아"),
        (doctor, "의사"),
        (police, "경찰"),
        (watcher, "관전자"),
    ):
        assert f"당신은 {standing}입니다." in person.everything.prose


def test_each_piece_of_a_private_message_says_so_and_that_it_continues(club):
    ann = club.guest("ann")
    text = lines(*(_("{nick} is back.", nick=nick) for nick in ("가나다 " * 50, "bo")))
    pieces = club.moderator._voice.lines(News(text), "ko", "#lobby", is_personal=True)
    mark = ann.do("!lang ko").params("PRIVMSG")[-1][1].partition(")")[0]
    assert [piece.params[1].partition(")")[0] for piece in pieces] == [mark] * 3
    assert [piece.tags.get("mafia-irc/continues") for piece in pieces] == [None, "wrap", "line"]
    assert max(len(piece.encoded(0)) for piece in pieces) <= 512
