"""What a computer player makes of a person's line: whom it names, and to what end.

It listens in every language at once, since a table may mix them. When unsure, it hears nothing.
"""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace

from mafia_irc.computer.hearing import english, korean
from mafia_irc.computer.hearing.marks import SEAT, any_of, fold, mark_names, seats_in
from mafia_irc.computer.hearing.roles import claimed_role

_GREETING = any_of(r"^(?:hi|hello|hey|yo|(?:good )?morning)\b", "안녕|하이|ㅎㅇ|반가|반갑")
_QUESTION = any_of(
    r"\?|\b(?:who|whom|why|thoughts|ideas)\b|\bwhat do you\b", "누구|누가|누굴|왜|어떻게|어떡"
)
_ASSENT = r"(?:ok|okay|then|so|sure|yes|yeah|yep|(?:i )?agreed?|lol|again|그럼|난|나는|저는|전)"
_JUST_A_NAME = re.compile(rf"(?:{_ASSENT}\W+)*{SEAT}(?: ?님)?(?:이?요)?(?:\W+{_ASSENT})*[.!]*")


@dataclass(frozen=True, slots=True)
class Heard:
    accused: tuple[int, ...] = ()
    trusted: tuple[int, ...] = ()
    addressed: tuple[int, ...] = ()  # named, but neither of those
    stated: tuple[int, ...] = ()  # the accused and trusted of whom it is said as a fact
    asks: bool = False
    greets: bool = False
    claims: str | None = None  # a role

    def about(self, seats: Container[int]) -> "Heard":
        """Without what concerns anyone else."""
        accused, trusted, addressed = (
            tuple(seat for seat in named if seat in seats)
            for named in (self.accused, self.trusted, self.addressed)
        )
        return replace(self, accused=accused, trusted=trusted, addressed=addressed)


def may_claim(text: str) -> bool:
    """Much quicker than `hear`."""
    return claimed_role(fold(text)) is not None


def hear(text: str, names: Sequence[str]) -> Heard:
    line = mark_names(text, names)
    named = seats_in(line)
    language = korean if re.search("[가-힣ㄱ-ㅣ]", line) else english
    stands = list(language.stands(line))
    if len(named) == 1 and not any(stand.seats for stand in stands):
        # As in "Ada, you are lying".
        stands = [stand._replace(seats=named) for stand in stands[:1]]
    accused = dict.fromkeys(seat for stand in stands if stand.accuses for seat in stand.seats)
    trusted = dict.fromkeys(seat for stand in stands if not stand.accuses for seat in stand.seats)
    if _JUST_A_NAME.fullmatch(line):
        accused = {named[0]: None}
    one_way = accused.keys() ^ trusted.keys()
    stated = one_way & {seat for stand in stands if stand.as_fact for seat in stand.seats}
    return Heard(
        accused=tuple(seat for seat in accused if seat in one_way),
        trusted=tuple(seat for seat in trusted if seat in one_way),
        addressed=tuple(s for s in seats_in(english.unexplained(line)) if s not in one_way),
        stated=tuple(seat for seat in named if seat in stated),
        asks=bool(_QUESTION.search(line)),
        greets=bool(_GREETING.search(line)),
        claims=claimed_role(line),
    )
