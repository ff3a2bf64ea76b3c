"""What every table is given to work with."""

from dataclasses import dataclass
from random import Random

from twisted.internet.interfaces import IReactorTime

from mafia_irc.bot.settings import RoomSettings
from mafia_irc.bot.tables.registry import Registry
from mafia_irc.bot.voice import Voice
from mafia_irc.ircd.interface import Network
from mafia_irc.store.journal import Journal


@dataclass
class Services:
    network: Network
    voice: Voice
    clock: IReactorTime
    journal: Journal
    rng: Random
    settings: RoomSettings
    registry: Registry
