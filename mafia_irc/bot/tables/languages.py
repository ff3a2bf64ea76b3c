"""A player's language stays with their seat, through a lost connection or a restart.

It is only a comfort, so a database that fails here is no reason to refuse anything.
"""

from collections.abc import Mapping
from contextlib import suppress

from mafia_irc.bot.tables.services import House
from mafia_irc.bot.text.catalogue import LANGUAGES
from mafia_irc.ircd.interface import Person
from mafia_irc.store.database import StorageError


def remember(house: House, game: int, players: Mapping[int, Person]) -> None:
    with suppress(StorageError):
        house.journal.note_languages(game, {seat: p.language for seat, p in players.items()})


def recall(house: House, game: int, seat: int, person: Person) -> None:
    """Unless they have already chosen one other than the newcomers' default."""
    if person.language != house.voice.speaker.language:
        remember(house, game, {seat: person})
        return
    with suppress(StorageError):
        language = house.journal.language(game, seat)
        if language is not None and language in LANGUAGES:
            person.language = language
