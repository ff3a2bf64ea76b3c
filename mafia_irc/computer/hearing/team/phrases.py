"""What a partner can order, and the patterns that a language needs for it.

In a pattern, `@` is any name, `®` is any role, and a group is the player who is meant.
"""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from mafia_irc.computer.hearing.marks import SEAT, any_of
from mafia_irc.computer.hearing.roles import ENEMY, FRIEND


class Want(Enum):
    TARGET = auto()  # by night or by day, as the talk has it
    TONIGHT = auto()  # by whatever power the team has
    ATTACK = auto()
    RECRUIT = auto()
    NEXT_NIGHT = auto()
    AGAIN = auto()  # whoever lived through the last attack
    ANOTHER = auto()  # than whoever was last put forward
    AS_SUGGESTED = auto()  # by the hearer
    AS_AT_FIRST = auto()
    ENTER = auto()  # the speaker will type the choice
    SPARE = auto()
    PASS = auto()
    VOTE = auto()
    NO_VOTE = auto()
    FOLLOW = auto()  # the speaker's vote
    DEFEND = auto()  # the speaker
    KEEP_APART = auto()
    CLAIM = auto()
    NO_CLAIM = auto()
    CALL_GUILTY = auto()  # as a finding
    CALL_CLEAN = auto()
    # A member's own power: any, or the effect of that name
    USE = auto()
    FRAME = auto()
    BLOCK = auto()
    SILENCE = auto()
    IDENTIFY = auto()
    CLEAN = auto()
    CONTROL = auto()


class If(Enum):
    CLAIMS = auto()
    SURVIVES = auto()
    ACCUSED = auto()
    # With these, "if" may mean "since".
    GRANTED = auto()  # as in "if you say so"
    GUARDED = auto()  # which nobody can know before choosing
    HAS_ROLE = auto()


class Phrases(NamedTuple):
    orders: Sequence[tuple[Want, re.Pattern[str]]]
    conditions: Sequence[tuple[If, re.Pattern[str]]]
    reported: re.Pattern[str]  # before what would be an order
    doubted: re.Pattern[str]  # after it
    weighed: re.Pattern[str]  # a sentence that asks whether to do a thing or not
    # These two see what comes before an order, a bar, and the order.
    forbidden: re.Pattern[str]
    own: re.Pattern[str]
    supposing: re.Pattern[str]
    supposing_after: re.Pattern[str]
    time: re.Pattern[str]
    next_night: re.Pattern[str]
    me: re.Pattern[str]
    you: re.Pattern[str]


def pattern(*alike: str) -> re.Pattern[str]:
    return any_of(*(p.replace("@", SEAT).replace("®", f"(?:{FRIEND}|{ENEMY})") for p in alike))


# After this, "she" is whoever has that role.
OUTED = pattern(r"the ®(?: came|'s| is| has come) out|the ® claimed", r"®\S* ?(?:떴|나왔|깠)")
