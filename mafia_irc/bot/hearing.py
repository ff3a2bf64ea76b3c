"""What a computer player makes of a person's line: whom it names, and in what tone."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from mafia_irc.bot.computer_names import MARK

_FORMATTING = re.compile(r"\x03\d{0,2}(?:,\d{1,2})?|[\x00-\x1f]")
_PARTICLE = (
    "(?:님|씨)?(?:이랑|한테|에게|부터|같|이|가|은|는|을|를|도|만|랑|과|와|아|야|의|요|로|으로)"
)


class Tone(Enum):
    CLAIMING = auto()
    TRUSTING = auto()
    ACCUSING = auto()
    ASKING = auto()
    PLAIN = auto()


# Every language is listened for at once, since a table may mix them. The first match wins.
_TONES = [
    (tone, re.compile("|".join(patterns)))
    for tone, *patterns in (
        (
            Tone.CLAIMING,
            r"\bi(?:'?m| am) (?:the |a )?(?:real )?(?:police|cop|detective|doctor|doc)\b",
            r"(?:^| )(?:나|난|내가|나는|저|전|제가|저는) ?(?:진짜 )?"
            r"(?:경찰|의사)(?!.*(?:아니|아님|아냐))",
        ),
        (
            Tone.ASKING,
            r"\b(?:who|whom)\b|\bwhat do you\b",
            "누구|누가|누굴|어떻게 생각|어때",
        ),
        (
            Tone.ACCUSING,
            r"(?:\bnot|n'?t|\bnever) (?:\w+ )?(?:trust|believe|buy|innocent|town|clean)",
            "못 ?믿|안 ?믿|믿지|믿을 수 없|(?:시민|경찰|의사)[이가은는]? ?(?:아니|아닌|아님|아냐)",
        ),
        (
            Tone.TRUSTING,
            r"\b(?:not|isn'?t|aren'?t|don'?t)\b(?: \S+){0,3} "
            r"(?:mafia|sus\w*|guilty|lying|vote|kill)",
            r"\b(?:trust|believe|innocent|clean|clear|town|spare)\b|^(?:no,? )?not\b",
            "마피아[가는]? ?(?:아니|아닌|아님|아냐|아닐)",
            "믿|결백|시민|말고|[지진] ?(?:마(?!피)|말|맙)",
        ),
        (
            Tone.ACCUSING,
            r"\b(?:mafia|sus|suspect|suspicious|fishy|shady|liar|lying|lies?|lied|guilty|scum)\b",
            r"\b(?:vote|voting|kill|killer|killed|hang|lynch|execute|accuse|fake|it'?s)\b",
            "마피아|맢|수상|의심|거짓|구라|범인|투표|찍|죽이|죽여|처형|가짜|이상해|이상한",
        ),
        (Tone.ASKING, r"\?|\bwhy\b|왜"),
    )
]


@dataclass(frozen=True, slots=True)
class Heard:
    seats: tuple[int, ...]  # in the order named
    tone: Tone


def _fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().replace("’", "'")


def familiar_names(names: Sequence[str]) -> list[str]:
    """`Ada` for `Ada[bot]`, unless someone else is called that."""
    taken = {_fold(name) for name in names}
    shorter = (name.removesuffix(MARK) for name in names)
    return [name if _fold(s) in taken else s for name, s in zip(names, shorter, strict=True)]


def _pattern(name: str) -> str:
    # Korean attaches particles to a name, and a Hangul name may also begin a longer word.
    ending = rf"(?=\W|$|님|씨|{_PARTICLE})" if "가" <= name[-1] <= "힣" else r"(?![^\W가-힣])"
    return rf"(?<!\w){re.escape(name)}{ending}"


def hear(text: str, names: Sequence[str]) -> Heard:
    line = _fold(_FORMATTING.sub("", text))
    seat_of = {
        _fold(form): seat
        for seat, (name, familiar) in enumerate(zip(names, familiar_names(names), strict=True))
        for form in (name, familiar, f"{seat + 1}번", f"#{seat + 1}")
    }
    anyone = re.compile("|".join(map(_pattern, sorted(seat_of, key=len, reverse=True))))
    seats = tuple(dict.fromkeys(seat_of[name] for name in anyone.findall(line)))
    # A name such as "Killer" says nothing about the tone.
    rest = anyone.sub("someone", line)
    return Heard(seats, next((tone for tone, cue in _TONES if cue.search(rest)), Tone.PLAIN))
