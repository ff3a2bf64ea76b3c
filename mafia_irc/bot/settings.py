"""What a host can set about rooms."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from mafia_irc.computer.names import MARK as MARK
from mafia_irc.game.rule_sets import BUILT_IN
from mafia_irc.game.rules import Rules

MODERATOR_NICK = "Moderator"
MODERATOR_IN_KOREAN = "사회자"
MAFIA_CHANNEL = "#mafia"
DEAD_CHANNEL = "#dead"


@dataclass(frozen=True)
class RoomSettings:
    lobby: str = "#lobby"
    hosted: str = "#*"
    rules: str = "classic"
    rejoin_grace: float = 180
    idle_seat: float = 120
    rule_sets: Mapping[str, Rules] = field(default_factory=lambda: BUILT_IN)
    capacity: int = 100
