"""Events to and from the JSON that is stored."""

import msgspec

from mafia_irc.game import events as e

_DECODERS: dict[str, msgspec.json.Decoder[e.Event]] = {
    name: msgspec.json.Decoder(kind)
    for name, kind in vars(e).items()
    if isinstance(kind, type) and issubclass(kind, e.Event)
}


def encode(event: e.Event) -> tuple[str, str]:
    """Its type's name, and its fields."""
    return type(event).__name__, msgspec.json.encode(event).decode()


def decode(kind: str, stored: str | bytes) -> e.Event:
    """Raises `ValueError` for anything that `encode` cannot have written."""
    try:
        return _DECODERS[kind].decode(stored)
    except (KeyError, TypeError, ValueError):
        # The cause would quote the fields, and those can be secrets.
        raise ValueError("an event is not in the stored format") from None
