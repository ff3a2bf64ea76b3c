"""Seat keys: 55 random bits, in letters and digits that are hard to mistake for each other."""

from hashlib import sha256
from random import Random

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
LENGTH = 11

_MISREADINGS = str.maketrans("OIL", "011", "-.,")


def new_key(rng: Random) -> str:
    return "".join(rng.choice(ALPHABET) for _ in range(LENGTH))


def as_issued(typed: str) -> str:
    return typed.upper().translate(_MISREADINGS)


def key_hash(key: str) -> bytes:
    """A key is random and lasts one game, so it needs neither a salt nor a slow hash."""
    return sha256(key.encode()).digest()
