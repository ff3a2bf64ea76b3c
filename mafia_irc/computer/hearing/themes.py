"""The kinds of reason that a line can give, whatever it asks for, and of small talk."""

from enum import Enum, auto

from mafia_irc.computer.hearing.topics import between


class Theme(Enum):
    # Against a player
    QUIET = auto()
    EAGER = auto()  # to accuse
    DEFENSIVE = auto()
    FOLLOWER = auto()
    FLIPPED = auto()
    HEDGES = auto()
    HOUNDED = auto()  # someone innocent
    SHIELDED = auto()  # a suspect
    MOTIVE = auto()  # for a killing
    LATE_CLAIM = auto()
    CONVENIENT = auto()  # their claim or result is
    ALIVE = auto()  # though a real one would have been killed
    BUYING = auto()  # someone's trust
    MANNER = auto()
    BUSSED = auto()  # their quarrel with an enemy was an act
    LEFT_OVER = auto()  # once the rest are cleared
    # For a player, or for the speaker
    UNRIVALLED = auto()  # in their claim
    FIRST = auto()  # to claim
    CLEARED = auto()
    HELPED = auto()  # to catch an enemy
    BOLD = auto()  # as no enemy would be
    NO_CASE = auto()
    SAVED = auto()  # a night with no death bears them out
    SINCERE = auto()
    FOOLED = auto()  # as anyone might have been
    ALLIED = auto()  # with whoever doubts them
    TOO_COSTLY = auto()  # to lose
    # A call for a role to claim
    COME_OUT = auto()
    # Small talk
    FOOD = auto()
    TIRED = auto()
    ON_THE_GO = auto()
    BUSY = auto()


CHARGES = between(Theme.QUIET, Theme.LEFT_OVER)
DEFENSES = between(Theme.UNRIVALLED, Theme.TOO_COSTLY)
CHAT = between(Theme.FOOD, Theme.BUSY)

NO_THEME = "NONE"
# Only these kinds of line are labelled with a theme, so that of any other is less sure.
THEMED = frozenset(
    [
        "AGAINST",
        "FOR",
        "SPARE",
        "VOTE_FOR",
        "PLEA",
        "OWN_RECORD",
        "CAUGHT",
        "PAIR",
        "MENTION",
        "DEDUCE",
        "CLAIMS",
        "HELLO",
        "HOW_ARE_YOU",
        "OFF_TOPIC",
    ]
)
