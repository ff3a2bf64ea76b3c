"""The IRC commands, one module to a family. Importing a family enters it in the table."""

from mafia_irc.ircd.commands import (
    about,
    channels,
    messages,
    modes,
    operators,
    queries,
    registration,
)
from mafia_irc.ircd.commands.accounts import ircv3, nickserv
from mafia_irc.ircd.commands.table import COMMANDS, dispatch

__all__ = [
    "COMMANDS",
    "about",
    "channels",
    "dispatch",
    "ircv3",
    "messages",
    "modes",
    "nickserv",
    "operators",
    "queries",
    "registration",
]
