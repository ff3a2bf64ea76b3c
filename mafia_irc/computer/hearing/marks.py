"""Players' names in a line, each replaced by one private-use character.

A name is then one word to every pattern, and a player called Liar sets no tone.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from mafia_irc.computer.names import MARK, given_name

SEAT = "[\ue000-\ue0ff]"
HANGUL = re.compile("[가-힣ㄱ-ㅣ]")
_FIRST_SEAT = 0xE000
LONGEST_SHORT_WORD = 5  # with a letter less, it is often another word
_FORMATTING = re.compile(rf"\x03\d{{0,2}}(?:,\d{{1,2}})?|[\x00-\x1f]|{SEAT}")
# Korean may be typed with no spaces. After any other word, a name may be part of two.
_START = (
    r"(?:(?<!\w)|(?<=(?<!\w)[난넌너왜걍또])"
    r"|(?<=그냥|일단|오늘|내일|어제|그럼|근데|나는|저는|나도|다들|같이|말고|늘은))"
)
_PARTICLES = (
    "님|씨|한테|에게|부터|말고|같|이|가|은|는|을|를|도|만|랑|과|와|아|야|의|요|로|으로|인|일|임"
)


def any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns))


def fold(text: str) -> str:
    # NFKC would turn the jamo of ㅎㅇ or ㄴㄴ into ones that nobody types.
    pieces = re.split("([ㄱ-ㅣ]+)", text)
    pieces[::2] = [unicodedata.normalize("NFKC", piece) for piece in pieces[::2]]
    return "".join(pieces).casefold().replace("’", "'")


def slips(word: str) -> set[str]:
    """With two inner letters swapped, or in a long word, one of them left out."""
    inner = range(1, len(word) - 1)
    swapped = {word[:n] + word[n + 1] + word[n] + word[n + 2 :] for n in inner[:-1]}
    return swapped | {word[:n] + word[n + 1 :] for n in inner if len(word) > LONGEST_SHORT_WORD}


def mark_names(text: str, names: Sequence[str]) -> str:
    anyone, seat_of = _forms(tuple(names))
    line = fold(_FORMATTING.sub("", text)).strip()
    return anyone.sub(lambda found: mark_of(seat_of[found[0].lstrip("@")]), line)


def mark_of(seat: int) -> str:
    return chr(_FIRST_SEAT + seat)


def seats_in(line: str) -> list[int]:
    return [ord(mark) - _FIRST_SEAT for mark in dict.fromkeys(re.findall(SEAT, line))]


@lru_cache(maxsize=1024)
def _forms(names: tuple[str, ...]) -> tuple[re.Pattern[str], dict[str, int]]:
    # Nobody chooses a computer's name, so none of its slips is a word.
    computers = ((s, fold(given_name(name))) for s, name in enumerate(names) if name.endswith(MARK))
    seat_of = {
        slip: seat
        for seat, name in computers
        for slip in (*slips(name), f"{name}s", *_drawn_out(name))
    }
    for seat, name in enumerate(names):
        forms = (name.removesuffix(MARK), given_name(name), f"{seat + 1}번", f"#{seat + 1}")
        seat_of |= {fold(form): seat for form in forms}
    seat_of |= {fold(name): seat for seat, name in enumerate(names)}
    by_ending: dict[str, list[str]] = {}  # an ending takes a millisecond to compile
    for form in sorted(seat_of, key=len, reverse=True):
        by_ending.setdefault(_ending(form), []).append(re.escape(form))
    words = (rf"{_START}@?(?:{'|'.join(alike)}){ending}" for ending, alike in by_ending.items())
    return any_of(*words), seat_of


def _drawn_out(name: str) -> list[str]:
    return [name + name[-1] * more for more in range(1, 5)] if name.isascii() else []


def _ending(name: str) -> str:
    # Korean runs words on to a name, but a name of one syllable also begins many other words.
    is_syllable = len(name) == 1 and "가" <= name <= "힣"
    return rf"(?=\W|$|{_PARTICLES})" if is_syllable else r"(?![^\W가-힣ㄱ-ㅣ])"
