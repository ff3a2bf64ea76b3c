"""What a computer player can say, before it is put into words."""

from dataclasses import dataclass
from enum import Enum, auto


class Point(Enum):
    # Stands on `who`
    SUSPECT = auto()
    CONVINCED = auto()
    STILL = auto()
    RETORT = auto()  # on its own accuser
    AGREE = auto()  # with `other`
    DISAGREE = auto()
    RECONSIDER = auto()
    BELIEVE = auto()
    DOUBT = auto()
    SO_SAY_ALL = auto()
    TRUST = auto()  # because `other` cleared them
    RELENT = auto()
    # What changed its mind, where there is no reason against `who`
    CLAIM_STANDS = auto()  # of `other`, its suspect until now
    PERSUADED = auto()  # by `other`
    CROWD = auto()
    SECOND_LOOK = auto()
    # Reasons to suspect `who`
    EXPOSED = auto()
    NO_SUCH_ROLE = auto()
    TOO_EARLY = auto()
    CONFESSED = auto()
    CHANGED_STORY = auto()
    I_FOUND = auto()
    FRAMED_ME = auto()
    DISPROVED = auto()
    TOOK_MY_ROLE = auto()
    NAMED = auto()
    RIVALS = auto()
    SPARED = auto()
    HOUNDED = auto()
    SILENCED = auto()
    STARTED_IT = auto()
    SWITCHED = auto()
    ABSTAINED = auto()
    AGAINST_ME = auto()
    ELIMINATION = auto()
    LYING_LOW = auto()
    HUNCH = auto()
    # In its own defense
    DENY = auto()
    PLEAD = auto()
    VOUCHED = auto()
    MY_ROLE = auto()
    THANK = auto()
    # Table talk
    GREET = auto()
    HELLO = auto()
    VOTES = auto()
    POLICE_WAIT = auto()
    ASK = auto()
    MOURN = auto()
    NOBODY_DIED = auto()
    LAST_CHANCE = auto()
    READY_TO_VOTE = auto()
    WANTS_THE_ROPE = auto()
    # In #mafia
    PROPOSE = auto()
    PROPOSE_CLAIMANT = auto()
    FOLLOW = auto()


@dataclass(frozen=True, slots=True)
class Remark:
    point: Point
    who: int | None = None
    other: int | None = None
    role: str | None = None


Speech = tuple[Remark, ...]
