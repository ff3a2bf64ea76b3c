"""A player's language stays with their seat, through a lost connection or a restart.

It is only a comfort, so a database that fails here is no reason to refuse anything.
"""

from collections.abc import Mapping
from contextlib import suppress

from mafia_irc.bot.tables.services import Services
from mafia_irc.bot.text.catalogue import LANGUAGES
from mafia_irc.ircd.interface import Person
from mafia_irc.store.database import StorageError


def remember(services: Services, game: int, players: Mapping[int, Person]) -> None:
    with suppress(StorageError):
        services.journal.note_languages(game, {seat: p.language for seat, p in players.items()})


def recall(services: Services, game: int, seat: int, person: Person) -> None:
    """Unless they have already chosen one other than the newcomers' default."""
    if person.language != services.voice.speaker.language:
        remember(services, game, {seat: person})
        return
    with suppress(StorageError):
        language = services.journal.language(game, seat)
        if language is not None and language in LANGUAGES:
            person.language = language
