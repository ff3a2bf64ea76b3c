"""Hashes of passwords as they were typed: Argon2id, or the `scrypt$SALT$KEY` of older data.

Each takes tens of milliseconds and megabytes, so callers must ration them.
"""

import hashlib
import hmac
import re

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from mafia_irc import limits
from mafia_irc.people.typed_passwords import evened, read_password

HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)  # OWASP's figures

_ARGON2 = re.compile(r"\$argon2id\$v=19\$m=(\d{1,9}),t=\d,p=\d(?:\$[A-Za-z0-9+/]{11,}){2}")
_SCRYPT = re.compile(r"scrypt\$([0-9a-f]{32})\$([0-9a-f]{64})")


def hash_password(typed: str) -> str:
    return HASHER.hash(read_password(typed))


def is_password_hash(text: str) -> bool:
    argon2 = _ARGON2.fullmatch(text)
    return int(argon2[1]) <= limits.HASH_KIB if argon2 else is_outdated(text)


def is_outdated(hashed: str) -> bool:
    return _SCRYPT.fullmatch(hashed) is not None


def rehash(typed: str, outdated: str) -> str:
    """The salt stays, so that two logins at once arrive at the same hash."""
    return HASHER.hash(read_password(typed), salt=bytes.fromhex(outdated.split("$")[1]))


def check_password(typed: str, hashed: str) -> bool:
    if old := _SCRYPT.fullmatch(hashed):
        # These were made with any quotes left on, and an operator's of the very letters typed.
        readings = dict.fromkeys([read_password(typed), evened(typed), typed])
        return any(hmac.compare_digest(_scrypt(text, old[1]), old[2]) for text in readings)
    try:
        return is_password_hash(hashed) and HASHER.verify(hashed, read_password(typed))
    except VerificationError:
        return False


def _scrypt(password: str, salt: str) -> str:
    key = hashlib.scrypt(password.encode(), salt=bytes.fromhex(salt), n=2**14, r=8, p=1, dklen=32)
    return key.hex()
