"""Rule sets, and the words of the game."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from math import isfinite
from typing import Literal

MIN_SEATS = 5
MAX_SEATS = 12
QUIET_ROUNDS_FOR_A_DRAW = 3
PAUSE_SECONDS = 300
CLAIMS_PER_PLAYER = 30
LONGEST_PHASE = 86_400


class Role(StrEnum):
    CITIZEN = auto()
    MAFIA = auto()
    DOCTOR = auto()
    POLICE = auto()


class Phase(StrEnum):
    DAY = auto()
    VOTE = auto()
    DEFENSE = auto()
    FINAL_VOTE = auto()
    VERDICT = auto()
    NIGHT = auto()


BALLOTS = frozenset({Phase.VOTE, Phase.FINAL_VOTE, Phase.VERDICT})


class Winner(StrEnum):
    TOWN = auto()
    MAFIA = auto()
    DRAW = auto()


class Cause(StrEnum):
    EXECUTED = auto()
    KILLED = auto()
    LEFT = auto()


def side(role: Role) -> Winner:
    return Winner.MAFIA if role is Role.MAFIA else Winner.TOWN


def _standard_roles() -> dict[int, dict[Role, int]]:
    rows = {5: (3, 1, 1, 0), 6: (3, 1, 1, 1), 7: (3, 2, 1, 1), 8: (4, 2, 1, 1)}
    return {players: dict(zip(Role, row, strict=True)) for players, row in rows.items()}


@dataclass(frozen=True)
class Rules:
    """The defaults are `classic`."""

    name: str = "classic"
    day: float = 180
    vote: float = 30
    defense: float = 30
    final_vote: float = 30
    night: float = 30
    decision: Literal["revote", "verdict"] = "revote"
    talk_while_voting: bool = True
    mafia_choice: Literal["first", "majority"] = "first"
    mafia_talk: Literal["night", "always"] = "night"
    police_learns: Literal["role", "side"] = "role"
    announce_save: bool = False
    reveal_on_death: bool = False
    doctor_self: bool = True
    roles: Mapping[int, Mapping[Role, int]] = field(default_factory=_standard_roles)

    @property
    def seats(self) -> int:
        return max(self.roles)

    def seconds(self, phase: Phase) -> float:
        seconds: float = getattr(self, Phase.FINAL_VOTE if phase is Phase.VERDICT else phase)
        return seconds

    def deck(self, players: int) -> list[Role]:
        return [role for role in Role for _ in range(self.roles[players].get(role, 0))]


CLASSIC = Rules()
TRIAL = replace(
    CLASSIC,
    name="trial",
    day=60,
    defense=0,
    decision="verdict",
    talk_while_voting=False,
    mafia_choice="majority",
    mafia_talk="always",
    police_learns="side",
    announce_save=True,
)
BUILT_IN: Mapping[str, Rules] = {rules.name: rules for rules in (CLASSIC, TRIAL)}


class Unplayable(ValueError):
    """A rule set that no game could be played by. For the host, so in English."""

    def __init__(self, key: str, reason: str) -> None:
        super().__init__(f"{key}: {reason}")
        self.key = key
        self.reason = reason


def check_playable(rules: Rules) -> None:
    for phase in (Phase.DAY, Phase.VOTE, Phase.DEFENSE, Phase.FINAL_VOTE, Phase.NIGHT):
        seconds = rules.seconds(phase)
        if not isfinite(seconds) or not 0 <= seconds <= LONGEST_PHASE:
            raise Unplayable(phase, f"expected 0 to {LONGEST_PHASE} seconds, not {seconds}")
        if seconds == 0 and phase not in (Phase.DAY, Phase.DEFENSE):
            raise Unplayable(phase, "expected more than 0 seconds, or nobody could move")
    for expected, players in enumerate(sorted(rules.roles), MIN_SEATS):
        key, row = f"roles.{players}", rules.roles[players]
        if not MIN_SEATS <= players <= MAX_SEATS:
            raise Unplayable(key, f"expected rows for {MIN_SEATS} to {MAX_SEATS} players")
        if players != expected:
            raise Unplayable(key, f"rows may have no gap, and roles.{expected} is missing")
        _check_row(key, row, players)


def _check_row(key: str, row: Mapping[Role, int], players: int) -> None:
    mafia = row.get(Role.MAFIA, 0)
    if any(count < 0 for count in row.values()):
        raise Unplayable(key, "expected counts of 0 or more")
    if sum(row.values()) != players:
        raise Unplayable(key, f"the roles add up to {sum(row.values())}, not {players}")
    if mafia == 0:
        raise Unplayable(key, "with no mafia, the town has won at the deal")
    if mafia >= players - mafia:
        raise Unplayable(key, f"{mafia} mafia of {players} players have won at the deal")
