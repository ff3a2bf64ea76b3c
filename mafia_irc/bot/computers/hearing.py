"""What a computer player makes of a person's line: whom it names, and to what end.

It goes by keywords, in every language at once, since a table may mix them.
"""

import re
import unicodedata
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from string import digits

from mafia_irc.bot.settings import MARK
from mafia_irc.game.rules import Role


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns))


_FORMATTING = re.compile(r"\x03\d{0,2}(?:,\d{1,2})?|[\x00-\x1f]")
_PARTICLES = "님|씨|한테|에게|부터|말고|같|이|가|은|는|을|를|도|만|랑|과|와|아|야|의|요|로|으로"
_CLAUSE = re.compile(r"(?<=[.,;:!?])|\bbut\b|근데|하지만|(?<=말고)|(?<=니고)")
_EXPLANATION = re.compile(r"\b(?:because|since|cause)\b.*")

# A name stands in the line as a private-use character, so that "Killer" sets no tone.
_FIRST_SEAT = 0xE000
_SEAT = "[\ue000-\ue0ff]"

_I_AM = r"(?:\bi(?:'?m| am) (?:the |a )?|(?:^| )(?:나|난|내가|나는|저|전|제가|저는) ?)"
_CLAIMS = {
    role: re.compile(rf"{_I_AM}(?:real |진짜 )?(?:{words})(?!.*(?:아니|아님|아냐))")
    for role, words in (
        (Role.POLICE, r"(?:police|cop|detective)\b|경찰"),
        (Role.DOCTOR, r"(?:doctor|doc)\b|의사"),
    )
}
_GREETING = _any_of(r"^(?:hi|hello|hey|yo|(?:good )?morning)\b", "안녕|하이|ㅎㅇ|반가|반갑")
_QUESTION = _any_of(
    r"\b(?:who|whom|why|thoughts|ideas)\b|\bwhat do you\b", "누구|누가|누굴|왜|어떻게|어떡"
)
_ABOUT_ONESELF = _any_of(
    rf"{_I_AM}(?:not|innocent|town|citizen|just|clean|시민|마피아|아니|아냐|아님|결백)",
    r"\b(?:not|for|trust|believe|vote|kill) me\b",
)
_DISTRUST = _any_of(
    r"(?:\bnot|n't|\bdont|\bnever) (?:\S+ )?(?:trust|believe|buy|innocent|town|clean)",
    "못 ?믿|안 ?믿|믿지|믿을 수 없|(?:시민|경찰|의사)[이가은는]? ?(?:아니|아닌|아님|아냐)",
    # In Korean, "isn't it mafia?" accuses.
    r"마피아 ?(?:아니|아닌|아님|아냐).*\?|아닐까",
)
_TRUST = _any_of(
    rf"(?:\bnot|n't|\bisnt|\bdont)(?: \S+){{0,3}} (?:mafia|sus|guilty|lying|vote|kill|{_SEAT})",
    r"\b(?:trust|believe|innocent|clean|clear|town|citizen|spare)\b",
    "마피아[가는]? ?(?:아니|아닌|아님|아냐|아닐)|믿|결백|시민|말고|[지진] ?(?:마(?!피)|말|맙)",
    "안 ?수상|의심 ?안",
)
_ACCUSATION = _any_of(
    r"\b(?:mafia|sus|suspect|suspicious|fishy|shady|liar|lying|lies?|lied|guilty|scum|fake)\b",
    r"\b(?:vote|voting|kill|killer|killed|hang|lynch|execute|accuse|weird|odd|strange|hiding)\b",
    rf"\b(?:it'?s|it is|think|maybe|probably|guess|say|pick) @?{_SEAT}\W*$",
    "마피아|맢|수상|의심|거짓|구라|범인|투표|찍|뽑|죽이|죽여|처형|가짜|이상해|이상한",
    rf"{_SEAT}(?: ?님)?(?:인 ?[것거])? ?같",
)
_JUST_A_NAME = re.compile(rf"@?{_SEAT}(?: ?님)?(?:이?요)?[.!]*")


@dataclass(frozen=True, slots=True)
class Heard:
    accused: tuple[int, ...] = ()
    trusted: tuple[int, ...] = ()
    addressed: tuple[int, ...] = ()  # named, but neither of those
    asks: bool = False
    greets: bool = False
    claims: Role | None = None

    def about(self, seats: Container[int]) -> "Heard":
        """Without what concerns anyone else."""
        accused, trusted, addressed = (
            tuple(seat for seat in named if seat in seats)
            for named in (self.accused, self.trusted, self.addressed)
        )
        return replace(self, accused=accused, trusted=trusted, addressed=addressed)


def hear(text: str, names: Sequence[str]) -> Heard:
    line = _mark_names(_fold(re.sub(_SEAT, "", _FORMATTING.sub("", text))).strip(), names)
    named = _seats_in(line)
    stands: dict[int, bool] = {}
    unnamed = []
    for clause in _CLAUSE.split(_EXPLANATION.sub("", line)):
        if (accuses := _accuses(clause)) is not None:
            stands |= dict.fromkeys(_seats_in(clause), accuses)
            unnamed.append(accuses)
    if _JUST_A_NAME.fullmatch(line):
        stands = {named[0]: True}
    elif unnamed and not stands:  # as in "Ada, you are lying"
        stands = dict.fromkeys(named[:1], unnamed[0])
    return Heard(
        accused=tuple(seat for seat in stands if stands[seat]),
        trusted=tuple(seat for seat in stands if not stands[seat]),
        addressed=tuple(s for s in _seats_in(_EXPLANATION.sub("", line)) if s not in stands),
        asks="?" in line or bool(_QUESTION.search(line)),
        greets=bool(_GREETING.search(line)),
        claims=next((role for role, words in _CLAIMS.items() if words.search(line)), None),
    )


def familiar_names(names: Sequence[str]) -> list[str]:
    """`Ada` for `Ada[bot]`, unless someone else is called that."""
    taken = {_fold(name) for name in names}
    shorter = (name.removesuffix(MARK) for name in names)
    return [name if _fold(s) in taken else s for name, s in zip(names, shorter, strict=True)]


def _fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().replace("’", "'")


def _accuses(clause: str) -> bool | None:
    """True for an accusation, False for trust, None for neither."""
    if _QUESTION.search(clause) or _ABOUT_ONESELF.search(clause):
        return None
    tones = (_DISTRUST, True), (_TRUST, False), (_ACCUSATION, True)
    return next((accuses for words, accuses in tones if words.search(clause)), None)


def _seats_in(line: str) -> list[int]:
    return [ord(mark) - _FIRST_SEAT for mark in dict.fromkeys(re.findall(_SEAT, line))]


def _mark_names(line: str, names: Sequence[str]) -> str:
    seat_of: dict[str, int] = {}
    for seat, name in enumerate(names):
        short = name.removesuffix(MARK)
        numberless = short.rstrip(digits) if short != name else name
        forms = (short, numberless, f"{seat + 1}번", f"#{seat + 1}")
        seat_of |= {_fold(form): seat for form in forms}
    seat_of |= {_fold(name): seat for seat, name in enumerate(names)}
    anyone = _any_of(*map(_whole_word, sorted(seat_of, key=len, reverse=True)))
    return anyone.sub(lambda found: chr(_FIRST_SEAT + seat_of[found[0]]), line)


def _whole_word(name: str) -> str:
    # Korean attaches particles to a name, and a Hangul name may also begin a longer word.
    ending = rf"(?=\W|$|{_PARTICLES})" if "가" <= name[-1] <= "힣" else r"(?![^\W가-힣])"
    return rf"(?<!\w){re.escape(name)}{ending}"
