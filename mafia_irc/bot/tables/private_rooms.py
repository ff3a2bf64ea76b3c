"""Rooms whose name is their invitation, and what is kept of them while they are empty."""

import re
from random import Random

from twisted.logger import Logger

from mafia_irc.bot.tables.hosting import RoomRules
from mafia_irc.bot.tables.keys import ALPHABET
from mafia_irc.bot.tables.registry import identity_of
from mafia_irc.bot.tables.services import Services
from mafia_irc.ircd.interface import Person
from mafia_irc.limits import ROOMS_IN_ALL, ROOMS_PER_ADDRESS
from mafia_irc.people.names import fold_channel
from mafia_irc.store.database import StorageError
from mafia_irc.store.journal import Identity
from mafia_irc.store.rooms import KEPT_SECONDS, KeptRoom, Rooms
from mafia_irc.words.catalogue import _
from mafia_irc.words.refusals import Code, Denied

_PREFIX, _LETTERS, _LENGTH = "#p-", ALPHABET.lower(), 12  # 60 bits
_NAME = re.compile(f"{_PREFIX}[{_LETTERS}]{{{_LENGTH}}}")

log = Logger()


def new_name(rng: Random) -> str:
    return _PREFIX + "".join(rng.choices(_LETTERS, k=_LENGTH))


def is_private(name: str) -> bool:
    """By its shape alone, so that a link which has expired never leads to a listed room."""
    return _NAME.fullmatch(fold_channel(name)) is not None


class PrivateRooms:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._store = Rooms(services.journal.database)

    def found(self, owner: Person) -> str:
        """Keep a new room, and return its name. Raises `Denied`."""
        name, instead = new_name(self._services.rng), _("/join #anything opens a room.")
        try:
            theirs, in_all = self._store.count(owner.origin)
            if in_all >= ROOMS_IN_ALL:
                text = _("The server keeps as many private rooms as it can.")
                raise Denied(Code.TOO_MANY_ROOMS, text, instead)
            if theirs >= ROOMS_PER_ADDRESS and not owner.is_exempt:
                text = _("Your address has {count} private rooms already.", count=theirs)
                raise Denied(Code.TOO_MANY_ROOMS, text, instead)
            self._store.add(name, identity_of(owner), owner.origin)
        except StorageError as error:
            log.error("A private room could not be opened: {error}", error=str(error))
            text = _("The server cannot save a room right now. Try again shortly.")
            raise Denied(Code.STORAGE, text, instead) from None
        return name

    def recall(self, name: str) -> tuple[Identity, RoomRules] | None:
        """Its owner and rules, if it is being kept."""
        try:
            kept = self._store.find(fold_channel(name))
        except StorageError as error:
            log.error("A private room could not be read: {error}", error=str(error))
            return None
        return kept and (kept.owner, RoomRules(kept.rule_set, kept.changes))

    def keep(self, name: str, owner: Identity, rules: RoomRules) -> None:
        """As it is now, from now. A failure leaves it as it was last kept."""
        try:
            self._store.renew(fold_channel(name), KeptRoom(owner, rules.name, rules.changes))
        except StorageError as error:
            log.error("A private room could not be saved: {error}", error=str(error))
        if owner.session:
            self._services.network.keep_session(owner.session, KEPT_SECONDS)
