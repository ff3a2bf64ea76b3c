"""Passwords, kept as `scrypt$SALT$KEY` in hexadecimal."""

import hashlib
import hmac
import re
import secrets

COST = 2**14

_HASH = re.compile(r"scrypt\$([0-9a-f]{32})\$([0-9a-f]{64})")


def _derive(password: str, salt: bytes) -> str:
    return hashlib.scrypt(password.encode(), salt=salt, n=COST, r=8, p=1, dklen=32).hex()


def hash_password(password: str) -> str:
    salt = secrets.token_bytes(16)
    return f"scrypt${salt.hex()}${_derive(password, salt)}"


def is_password_hash(text: str) -> bool:
    return _HASH.fullmatch(text) is not None


def check_password(password: str, hashed: str) -> bool:
    """Blocks for tens of milliseconds, so callers must ration it."""
    match = _HASH.fullmatch(hashed)
    if match is None:
        return False
    return hmac.compare_digest(_derive(password, bytes.fromhex(match[1])), match[2])
