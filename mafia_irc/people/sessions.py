"""Session keys, and what is remembered of the players whom they bring back."""

import hmac
import secrets
from collections.abc import Collection
from contextlib import suppress

from twisted.internet.interfaces import IReactorTime

from mafia_irc import limits
from mafia_irc.people.player import Player, SessionKey, new_id
from mafia_irc.store.errors import StorageError
from mafia_irc.store.players import PlayerRows, StoredPlayer

_KEY_BYTES = 16


class Sessions:
    """The keys of those on the server are in memory too, so they work while the disk does not."""

    def __init__(self, rows: PlayerRows, clock: IReactorTime, password: str) -> None:
        self._rows = rows
        self._clock = clock
        self._password = password
        self._in_use: dict[bytes, SessionKey] = {}
        self._tokens: dict[bytes, tuple[int, float]] = {}  # whom each hands over, and until when
        self._stored = rows.count_keys()
        rows.note_gone(None)

    # Players

    def recall(self, player: int) -> StoredPlayer | None:
        return self._rows.get(player)

    def remember(self, player: Player) -> None:
        """From now on their name, language and room outlast a restart."""
        if not player.is_stored:
            player.is_stored = True
            self.note(player)

    def note(self, player: Player) -> None:
        """One of those has changed."""
        if player.is_stored:
            self._rows.note(player.id, player.nick, player.language, player.room)

    def forget_room(self, player: int, instead: str = "") -> None:
        """For someone who may not be on the server."""
        self._rows.note_room(player, instead)

    def left(self, player: Player) -> None:
        self._release(player, player.keys)
        if player.is_stored:
            self._rows.note_gone(player.id)

    # Keys

    def find(self, text: str) -> SessionKey | None:
        if len(text) != 2 * _KEY_BYTES:
            return None
        key_hash = self._hash(text)
        if key_hash in self._in_use:
            return self._in_use[key_hash]
        found = self._rows.find_key(key_hash)
        return found and SessionKey(key_hash, *found, text)

    def has_a_key(self, player: Player) -> bool:
        """Even one that has not been used since a restart."""
        return bool(player.keys) or (player.is_stored and self._rows.has_key(player.id))

    def is_secret(self, word: str) -> bool:
        """Is it a key or a token that works?"""
        with suppress(StorageError):
            return self._hash(word) in self._tokens or self.find(word) is not None
        return False

    def issue(self, player: Player) -> SessionKey:
        """Beyond the limits it is not stored, and so lasts only while they are on the server."""
        text = secrets.token_hex(_KEY_BYTES)
        key = SessionKey(self._hash(text), new_id(), player.id, text, received=0)
        key.is_stored = self._stored < limits.SESSIONS and (
            player.is_exempt or self._rows.count_keys(player.cloak) < limits.SESSIONS_PER_ADDRESS
        )
        self._stored += key.is_stored
        self.use(key, player)
        return key

    def use(self, key: SessionKey, player: Player) -> None:
        """Of too many keys, the longest unused goes."""
        player.keys = (*(other for other in player.keys if other is not key), key)
        self._in_use[key.hash] = key
        self._release(player, player.keys[: -limits.KEYS_PER_PERSON])
        if key.is_stored:
            self.remember(player)
            self._rows.note_key(key.hash, key.id, player.id, player.cloak)

    def log_in(self, guest: Player, key: SessionKey | None, account: int) -> None:
        """The account gets the guest's rooms, and this device's key. Raises `StorageError`."""
        key_id = new_id()  # none of what the guest was sent counts for the account
        if key or self._rows.owns_a_room(guest.id):
            self._rows.merge(guest.id, account, key.hash if key else None, key_id)
        if key:
            key.id, key.player = key_id, account
        self._release(guest, guest.keys)

    def end(self, key: SessionKey, player: Player) -> None:
        """Raises `StorageError`."""
        if key.is_stored:
            self._rows.void_key(key.hash)
        self._release(player, [key])
        self._drop_tokens(player.id)

    def quit(self, key: SessionKey, player: Player) -> None:
        """That ends a guest's key, unless it owns a room."""
        with suppress(StorageError):
            if not (player.has_account or self._rows.owns_a_room(player.id)):
                self.end(key, player)

    def void_others(self, account: int, here: Player | None, spared: SessionKey | None) -> None:
        """For keys that the store has already voided."""
        self._drop_tokens(account)
        if here:
            self._release(here, [key for key in here.keys if key is not spared])

    def change_password(self, password: str, spared: Collection[SessionKey]) -> None:
        """The server's. It voids every other key."""
        if password != self._password:
            self._password = password
            self._rows.note_rehashed([(self._hash(key.text), key.hash) for key in spared])
            for key in spared:
                key.hash = self._hash(key.text)
            self._in_use = {key.hash: key for key in spared}

    def prune(self) -> None:
        self._rows.prune()
        self._stored = self._rows.count_keys()

    # Tokens

    def hand_over(self, player: Player) -> str:
        """A token that works once in place of a key, for a few minutes. It voids their last."""
        self._drop_tokens(player.id)
        token = secrets.token_hex(_KEY_BYTES)
        self._tokens[self._hash(token)] = player.id, self._clock.seconds() + limits.HANDOVER_LASTS
        return token

    def redeem(self, token: str) -> int | None:
        """Whom it hands over."""
        player, until = self._tokens.pop(self._hash(token), (None, 0))
        return player if self._clock.seconds() < until else None

    def _drop_tokens(self, player: int) -> None:
        now = self._clock.seconds()
        self._tokens = {
            token: (owner, until)
            for token, (owner, until) in self._tokens.items()
            if owner != player and until > now
        }

    def _release(self, player: Player, keys: Collection[SessionKey]) -> None:
        player.keys = tuple(key for key in player.keys if key not in keys)
        for key in keys:
            self._in_use.pop(key.hash, None)

    def _hash(self, text: str) -> bytes:
        """The server's password is part of it, so a change while it was stopped voids keys too."""
        return hmac.digest(text.encode(), self._password.encode(), "sha256")
