from fnmatch import fnmatchcase
from unicodedata import normalize

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mafia_irc.people.names import fold_channel, fold_name, is_channel, is_nick, matches


@pytest.mark.parametrize(
    "name",
    [
        "Bob",
        "철수",
        "Ada[bot]",
        "ㅇㅇ",
        "José",
        "_x-1|^",
        "ｂｏｂ",
        "Иван",
        "דוד",
        "太郎",
        "가" * 20,
    ],
)
def test_names_in_any_script(name):
    assert is_nick(name)


@pytest.mark.parametrize(
    "name",
    [
        *[
            "",
            "a" * 21,
            "1a",
            "１a",
            "-a",
            "#a",
            "＃a",
            "a b",
            "a\u3000b",
            "a,b",
            "a！",
            "a@b",
            "*",
        ],
        *["a.b", "<a>", ":a", "a\u200b", "a\u200db", "a\u202e", "\u3164", "a\u115f", "a\ufe0f"],
        *["\u0301a", "a\x1b", "a\x02", "😃", "a\ud800"],
    ],
)
def test_what_is_not_a_name(name):
    assert not is_nick(name)


@pytest.mark.parametrize(
    ("held", "asked"),
    [
        ("Bob", "bob"),
        ("Bob", "ｂｏｂ"),
        ("Bob", "bоb"),
        ("Bob", "Вob"),
        ("Ian", "Іan"),
        ("Nick", "Νick"),
        ("Νick", "Nick"),
        ("Eve", "Eνe"),
        ("Νίκος", "ΝΊΚΟΣ"),
        ("Νίκος", "νίκος"),
        ("Иван", "ИВАН"),
        ("철수", normalize("NFD", "철수")),
        ("José", normalize("NFD", "josé")),
        ("Moderator", "Μоderаtor"),
    ],
)
def test_the_same_name_is_taken(irc, held, asked):
    irc.client(held)
    assert irc.client(asked).read().codes == ["433"]


def test_ordinary_names_stay_apart():
    names = ["Ian", "lan", "rn", "m", "bob1", "bobl", "b0b", "bob", "Jose", "José", "[a]", "{a}"]
    assert len(set(map(fold_name, names))) == len(names)


def test_every_hangul_syllable_is_its_own_fold():
    syllables = "".join(map(chr, range(ord("가"), ord("힣") + 1)))
    assert fold_name(syllables) == syllables


@given(st.text("aBéİßｂоВΣςν철수처1[", max_size=8), st.integers(0, 8))
def test_a_prefix_folds_to_a_prefix(name, length):
    assert fold_name(name).startswith(fold_name(name[:length]))


@given(st.text(st.characters()))
def test_anything_can_be_folded_and_matches_itself(text):
    assert matches(text, text)


@given(st.text("ab*?", max_size=6), st.text("ab?", max_size=6))
@settings(max_examples=500)
def test_masks_agree_with_the_shells(mask, text):
    assert matches(mask, text) == fnmatchcase(text, mask)


def test_channel_names():
    assert fold_channel("#MАFIA") == fold_channel("#ｍafia") == "#mafia"
    assert all(map(is_channel, ["#a", "#마피아", "##", "#" + "a" * 63]))
    assert not any(map(is_channel, ["a", "#", "#a b", "#a，b", "#a\a", "#a\u3164", "#" + "a" * 64]))


@pytest.mark.parametrize(
    ("mask", "text", "expected"),
    [
        ("#*", "#lobby", True),
        ("", "#lobby", False),
        ("B?b!*@*", "bob!u@h", True),
        ("철?", "철수", True),
        ("*[bot]", "Ada[bot]", True),
        ("*[bot]", "Adab", False),
        ("a.c", "abc", False),
        ("*a" * 60 + "b", "a" * 200, False),
    ],
)
def test_masks(mask, text, expected):
    assert matches(mask, text) is expected
