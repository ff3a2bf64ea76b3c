"""Times, decks, roles and verbs as people type them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mafia_irc.game.roles import ROLES
from mafia_irc.words.catalogue import LANGUAGES
from mafia_irc.words.reading.decks import read_deck
from mafia_irc.words.reading.times import read_seconds
from mafia_irc.words.refusals import Denied
from mafia_irc.words.vocabulary import DAY, ROLE, duration
from tests.bot.harness import FIVE

TIMES = {
    0: ["0", "none", "없음"],
    0.5: ["0.5", ".5s", "0,5 s"],
    60: ["a minute", "1 MIN.", "일분"],
    90: ["90", "９０초", "1 min 30 s", "1m30", "1.5m", "1,5 min", "a minute and a half", "1분 반"],
    1500: ["1,500", "25 minutes"],
    1800: ["half an hour", "반시간", "30분으로"],
    5400: ["1h30", "1 hour, 30 minutes", "one and a half hours", "1:30:00", "한 시간 반"],
    21600: ["6h", '"6 hours"', "to six hrs", "6시간"],
    DAY: ["24 h", "a day", "하루", "1일"],
    14 * DAY: ["2 weeks", "2w", "a fortnight", "2주일", "두 주", "지난 2주간"],
    None: ["", "soon", "1 2", "5 min 5 min", "1m -5s", "30s 5", "6 horses", "1e9", "9" * 40, "and"],
}


@pytest.mark.parametrize(("typed", "seconds"), [(t, s) for s in TIMES for t in TIMES[s]])
def test_a_length_of_time(typed, seconds):
    assert read_seconds(typed) == seconds


@given(st.integers(0, 14 * DAY), st.sampled_from(LANGUAGES))
def test_a_time_reads_back_as_it_was_written(seconds, language):
    assert read_seconds(duration(seconds).render(language)) == seconds


@pytest.mark.parametrize(
    ("typed", "written"),
    [("6h", "6 h"), ("1 min 30 s", "1 min 30 s"), ("1440 min", "24 h"), ("3600", "1 h")],
)
def test_a_time_is_set_and_written_as_people_would(club, typed, written):
    assert f"day {written}," in club.guest("ann").do(f"!set day {typed}").prose


@pytest.mark.parametrize(
    ("typed", "days"),
    [
        ("2 weeks", 14),
        ("30", 30),
        ("30d", 30),
        ("week", 7),
        ("48h", 2),
        ("3개월", 90),
        ("일주일", 7),
    ],
)
def test_the_best_of_a_length_of_time(club, typed, days):
    assert club.guest("ann").do(f"!top {typed}").events("top")[0]["days"] == days


@pytest.mark.parametrize(
    "typed",
    [
        "a doctor and 2 mafia",
        "a doctor 2 mafia",
        "two mafiosi & the doc",
        "mafia 2 doctor 1",
        "2 mafia doctor",
        "doctor mafia 2",
        "mafia x2 doctor",
        "mafiax2 medic",
        "2x mafia 1x doctor",
        "mafia (2) doctor",
        "mafia: 2 doctor: 1",
        "mafia mafia doctor",
        "마피아 2 의사",
        "마피아 둘이랑 의사 하나",
        "의사와 마피아 두 명",
        "마피아두명 의사한명",
        "의사 2명의 마피아",
        "２ 마피아 １ 의사",
    ],
)
def test_a_deck_is_what_it_says(club, typed):
    heard = club.guest("ann").do(f"!deck {typed}")
    assert heard.events("rules")[0]["deck"] == {"mafia": 2, "doctor": 1}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_roles_name_can_be_typed_in_a_deck(language):
    typed = ", ".join(f"{ROLE[role].render(language)} 2" for role in ROLES)
    assert read_deck(typed) == dict.fromkeys(ROLES, 2)


@pytest.mark.parametrize(
    ("typed", "one", "other"),
    [
        ("!deck mafia godfather", "godfather", "mafia, godfather"),
        ("!deck 마피아 대부", "godfather", "mafia, godfather"),
        ("!deck mafia, town cop", "police", "citizen, police"),
        ("!deck doctor 2 mafia", "doctor 2, mafia", "doctor, mafia 2"),
        ("!set day 1:30", "1 min 30 s", "1 h 30 min"),
        ("!top 3m", "3 min", "90 days"),
    ],
)
def test_what_can_be_read_two_ways_is_refused_naming_both(club, typed, one, other):
    heard = club.guest("ann").do(typed)
    assert heard.errors == ["bad_argument"]
    assert f'"{one}" or "{other}"' in heard.prose


@given(
    st.lists(st.sampled_from([*"0159 ,.:-xmh반명둘", "mafia", "a ", "half", "and"])).map("".join)
)
def test_nonsense_is_read_or_refused_and_breaks_nothing(typed):
    try:
        assert isinstance(read_seconds(typed), int | float | None)
        assert set(read_deck(typed)) <= {"mafia"}
    except Denied:
        pass


@pytest.mark.parametrize(
    ("typed", "role"),
    [
        ("detective", "police"),
        ("Dr.", "doctor"),
        ("bg", "bodyguard"),
        ("rb", "blocker"),
        ("spies", "spy"),
        ("policemen", "police"),
        ("the Serial Killer?", "killer"),
        ("mafia godfather", "godfather"),
        ("의사란", "doctor"),
        ("형사", "police"),
    ],
)
def test_a_role_by_another_name(club, typed, role):
    assert ROLES[role].card in club.guest("ann").do(f"!roles {typed}").prose


@pytest.mark.parametrize(
    ("typed", "hint"), [("god", "godfather"), ("detectiv", "police"), ("serial", "killer")]
)
def test_a_hint_names_the_role(club, typed, hint):
    assert f"Did you mean {hint}?" in club.guest("ann").do(f"!roles {typed}").prose


def at_night(club, role):
    ann, *_others = players = club.guests("ann", "bo", "cy", "di", "ed", "flo")
    ann.do(f"!deck {role}, mafia")
    club.begin(players, [role, *["citizen"] * 4, "mafia"])
    club.until("night")
    ann.read()
    return ann


@pytest.mark.parametrize(
    ("role", "verb"),
    [
        ("vigilante", "heal"),
        ("killer", "치료"),
        ("mafia", "check"),
        ("madam", "조사"),
        ("spy", "heal"),
        ("police", "heal"),
        ("doctor", "check"),
        ("doctor", "kill"),
    ],
)
def test_a_verb_for_another_power_does_nothing_and_says_what_theirs_does(club, role, verb):
    heard = at_night(club, role).do(f"!{verb} bo")
    assert (heard.types, heard.errors) == (["error"], ["no_action"])
    assert ROLES[role].card in heard.prose


@pytest.mark.parametrize(
    ("role", "verb", "power"),
    [
        ("vigilante", "kill", "vigilante"),
        ("bodyguard", "heal", "bodyguard"),
        ("tracker", "조사", "tracker"),
        ("spy", "check", "spy"),
        ("spy", "kill", "attack"),
        ("mafia", "act", "attack"),
    ],
)
def test_a_verb_that_suits_the_power_uses_it(club, role, verb, power):
    assert at_night(club, role).do(f"!{verb} bo").events("acted")[0]["power"] == power


@pytest.mark.parametrize(
    ("typed", "harmful"),
    [("till", "kill"), ("skill", "kill"), ("pick", "kick"), ("about", "abort"), ("heave", "leave")],
)
def test_a_harmful_command_is_never_suggested_for_another_word(club, typed, harmful):
    heard = club.guest("ann").do(f"!{typed} hello")
    assert heard.errors == ["unknown_command"]
    assert harmful not in heard.prose


@pytest.mark.parametrize(("typed", "meant"), [("kil", "kill"), ("kikc", "kick"), ("공겨", "공격")])
def test_it_is_suggested_for_a_slip_of_the_finger(club, typed, meant):
    assert f"Did you mean !{meant}?" in club.guest("ann").do(f"!{typed} bo").prose


@pytest.mark.parametrize(
    ("typed", "english", "korean"),
    [
        ("!set idle 0", "idle: expected 1 s to 14 days, not 0", "1초에서 14일 사이"),
        ("!set night -1", "night: expected 1 s to 14 days, not -1", "1초에서 14일 사이"),
        ("!deck check mafia |", "one is missing", "한쪽이 비어"),
        ("!deck mafia | doctor", "recipe 2: with no mafia", "2번째 구성: 마피아가 없으면"),
        ("!deck no doctor", "Give every role but the citizens", "시민을 뺀 직업을 모두"),
    ],
)
def test_a_refusal_says_what_is_wrong_with_the_value(club, typed, english, korean):
    ann = club.guest("ann")
    assert english in ann.do(typed).prose
    ann.do("!lang ko")
    assert korean in ann.do(typed).prose


def test_nobody_is_told_to_wait_for_a_power_that_they_lack(club):
    ann, bo, cy, *_others = club.start(**FIVE)
    assert "Not during the day" in ann.do("!kill cy").prose
    assert "not your power" in bo.do("!kill cy").prose
    assert "not your power" in bo.do("!ignite").prose
    assert "you have no power" in cy.do("!act ann").prose
    cy.do("!lang ko")
    assert "시민은 쓸 수 있는 능력이 없습니다" in cy.do("!act ann").prose
