"""What a line can ask for or argue, and the table of patterns by which a language tells."""

import re
from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import NamedTuple, TypeVar

from mafia_irc.computer.hearing.marks import SEAT, any_of

Member = TypeVar("Member", bound=Enum)

NEARLY_ALL = 0.9  # of a clause, that a pattern accounts for
LOOSE = 0.65  # how much of what it matches a pattern accounts for, if it can skip any words


class Topic(Enum):
    # Questions about whoever is asked
    ROLE = auto()
    NIGHT = auto()
    VOTE = auto()
    SUSPECT = auto()
    WHO_ELSE = auto()
    TRUSTED = auto()
    FOLLOWING = auto()  # "are you just following the crowd?"
    WHY = auto()
    WHY_VOTED = auto()
    WHY_SWITCHED = auto()  # or said one thing and did another
    WHY_NOT = auto()  # suspect someone else as well
    GRUDGE = auto()  # "you only say so because she named you"
    WHY_HID = auto()  # its role, or claimed when it did
    WHY_CHOSE = auto()  # at night
    WEAK = auto()  # "that is no reason"
    SPEAK_UP = auto()
    PROVE = auto()  # its claim
    WHO_IS_REAL = auto()  # of those who claim one role
    OPINION = auto()
    HOW_SURE = auto()
    PERSUADE = auto()  # what would change its mind
    SURVIVED = auto()  # why it is still alive
    SAME = auto()  # "and you?"
    # Questions of fact
    ENEMIES = auto()
    STAKES = auto()
    ALIVE = auto()
    KILLED = auto()
    WHY_KILLED = auto()
    NO_KILL = auto()
    EXECUTED = auto()
    DEAD = auto()
    VOTE_OF = auto()
    VOTERS = auto()
    BACKERS = auto()  # who means to vote for someone
    LEADING = auto()  # and whom most do
    TALLY = auto()
    UNDECIDED = auto()
    CLAIMS = auto()
    WAS = auto()  # what a dead player was
    OWN_ROLE = auto()
    DECK = auto()
    CARD = auto()
    HOW_TO_VOTE = auto()
    HOW_TO_PLAY = auto()
    RULE = auto()  # a finer point
    DAY = auto()
    TIME = auto()
    # Questions of what to do
    PLAN = auto()
    COVER = auto()  # a team's story
    WHO_ACTS = auto()  # for a team
    DANGER = auto()  # who is one to a team
    EASY = auto()  # who is, to get executed
    HEAT = auto()  # is the asker suspected?
    OWN_HEAT = auto()  # and is whoever is asked?
    TEAM = auto()  # who is in it
    FINDINGS = auto()  # a partner's
    RECAP = auto()  # of the game, or of a team's plan
    STORY = auto()  # what a partner will claim
    SHOULD_CLAIM = auto()
    SHOULD_ABSTAIN = auto()
    WHOM_TO_CHECK = auto()
    WHOM_TO_GUARD = auto()
    # Requests
    VOTE_FOR = auto()
    FOLLOW_ME = auto()
    UNITE = auto()  # on anyone
    SPARE = auto()
    GUARD = auto()
    CHECK = auto()
    HURRY = auto()
    POSE = auto()
    BE_CAREFUL = auto()  # to a partner
    DISTANCE = auto()  # from a partner
    LIE_LOW = auto()
    # Theories
    PAIR = auto()  # two are a team
    DEDUCE = auto()  # from claims, or by elimination
    CAUGHT = auto()  # a claim cannot be true
    KNEW_IT = auto()  # "how else would Ada know that you are the doctor?"
    PROPOSAL = auto()  # a plan for the town
    OWN_RECORD = auto()  # "would the mafia have done as I did?"
    # Of the speaker
    WILL_POSE = auto()
    SUPPORT = auto()  # for a partner
    RISK = auto()  # in a team's plan
    RETRACT = auto()
    FRAMED = auto()
    FOR_LATER = auto()  # "if I die, look at Ada"
    PLEA = auto()
    WONT_CLAIM = auto()
    MISHEARD = auto()
    IGNORED = auto()  # "nobody listens to me"
    MENTION = auto()  # of a player, neither for nor against
    OF_ONESELF = auto()  # anything else of the speaker
    MUSING = auto()  # on the game
    HUNCH = auto()
    REASON = auto()  # for their suspicion, and none that can be checked
    UNSURE = auto()
    TOO_FAST = auto()
    AGREE = auto()
    DISAGREE = auto()
    # Small talk
    HELLO = auto()
    HOW_ARE_YOU = auto()
    THANKS = auto()
    SORRY = auto()
    LAUGH = auto()
    TEASE = auto()
    CONFESS = auto()
    NEWCOMER = auto()
    EXPERIENCE = auto()  # "have you played before?"
    MOURN = auto()
    LUCK = auto()
    BOT = auto()
    PRAISE = auto()
    GLOAT = auto()
    INSULT = auto()
    AWAY = auto()
    BACK = auto()
    SIGH = auto()
    OFF_TOPIC = auto()
    OKAY = auto()


def between(first: Member, last: Member) -> frozenset[Member]:
    return frozenset(one for one in type(first) if first.value <= one.value <= last.value)


QUESTIONS = between(Topic.ROLE, Topic.WHOM_TO_GUARD)
REQUESTS = between(Topic.VOTE_FOR, Topic.LIE_LOW)
FACTS = between(Topic.ENEMIES, Topic.TIME)
THEORIES = between(Topic.PAIR, Topic.OWN_RECORD)
ASIDES = between(Topic.PLEA, Topic.OKAY)  # which anything else in the line outranks
SMALL_TALK = between(Topic.HELLO, Topic.OKAY)
NEEDS_SOMEONE = frozenset({Topic.VOTE_FOR, Topic.SPARE, Topic.GUARD, Topic.CHECK, Topic.OPINION})
NEEDS_SOMEONE |= {Topic.MENTION, Topic.VOTERS, Topic.BACKERS}
OF_SOMEONE = NEEDS_SOMEONE | between(Topic.WHY, Topic.GRUDGE)  # these may have a subject
OF_SOMEONE |= {Topic.VOTE, Topic.VOTE_OF, Topic.WAS, Topic.CLAIMS, Topic.WHO_ELSE, Topic.WHY_KILLED}
OF_SOMEONE |= {Topic.WHY_CHOSE, Topic.WHO_IS_REAL, Topic.FOR_LATER, Topic.HOW_SURE, Topic.MOURN}
FOR_A_TEAM = frozenset({Topic.COVER, Topic.WHO_ACTS, Topic.BE_CAREFUL, Topic.DISTANCE})
FOR_THE_ROOM = frozenset({Topic.LEADING, Topic.UNDECIDED, Topic.PROVE, Topic.TOO_FAST, Topic.RULE})
FOR_THE_ROOM |= {Topic.OKAY}  # which a partner would take for a yes


class Deed(Enum):
    """What an argument says that one player did, perhaps to another."""

    VOTED = auto()
    VOTED_FIRST = auto()
    ABSTAINED = auto()
    CLAIMED = auto()
    CHANGED_STORY = auto()
    KEPT_QUIET = auto()
    ACCUSED = auto()
    DEFENDED = auto()
    CLEARED = auto()


class Argument(NamedTuple):
    deed: Deed
    who: int
    other: int | None = None
    role: str | None = None


class Found(NamedTuple):
    kind: Topic | Deed
    people: tuple[str, ...]  # each a name's mark, or a pronoun
    share: float  # of the sentence, that the pattern accounts for


class Patterns:
    """The first entry that fits wins. In a pattern, `@` is any name, and each group is a person."""

    def __init__(
        self,
        plain: Callable[[str], str],
        parts: Mapping[str, str],
        *entries: tuple[Topic | Deed, *tuple[str, ...]],
    ) -> None:
        def spelled_out(pattern: str) -> str:
            return re.sub("<([a-z]+)>", lambda part: parts[part[1]], pattern).replace("@", SEAT)

        self._plain = plain
        self._entries = [
            (kind, any_of(*map(spelled_out, alike)), LOOSE if is_loose else 1)
            for kind, *patterns in entries
            for is_loose in (False, True)
            if (alike := [pattern for pattern in patterns if (".*" in pattern) is is_loose])
        ]

    def find(self, sentence: str) -> Found | None:
        plain = self._plain(sentence)
        for kind, pattern, worth in self._entries:
            if found := pattern.search(plain):
                return Found(
                    kind, tuple(filter(None, found.groups())), worth * len(found[0]) / len(plain)
                )
        return None
