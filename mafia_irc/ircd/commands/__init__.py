"""The IRC commands, one module to a family. Importing a family enters it in the table."""

from mafia_irc.ircd.commands import (
    about,
    by_hand,
    channels,
    messages,
    modes,
    nickserv,
    operators,
    queries,
    registration,
    sasl,
)
from mafia_irc.ircd.commands.registry import COMMANDS, dispatch

__all__ = [
    "COMMANDS",
    "about",
    "by_hand",
    "channels",
    "dispatch",
    "messages",
    "modes",
    "nickserv",
    "operators",
    "queries",
    "registration",
    "sasl",
]
