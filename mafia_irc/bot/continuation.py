"""Events as tags. What does not fit in one is continued in `more` events."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec

from mafia_irc.ircd.model import EVENT_TAG
from mafia_irc.ircd.wire.message import encode_tags
from mafia_irc.limits import TAG_BYTES

EVENT_BYTES = TAG_BYTES - 64  # the server adds the time, the line's number and `bot`
LATEST_CLAIMS = 16

_SURELY_FITS = EVENT_BYTES // 5  # characters: none takes over four bytes, even escaped

Event = Mapping[str, Any]


class _Piece(NamedTuple):
    """An item of a list or a value in a map: what is never cut."""

    path: tuple[str, ...]
    value: object
    is_item: bool


def as_tags(event: Event) -> list[dict[str, str]]:
    """The tags of the event itself, and then those of each `more`."""
    older = event.get("claims", ())[:-LATEST_CLAIMS]
    if older:
        event = {**event, "claims": event["claims"][-LATEST_CLAIMS:]}
    text = _to_json(event)
    if not older and len(text) < _SURELY_FITS:
        return [{EVENT_TAG: text}]
    parts = [event] if _size(event) <= EVENT_BYTES else _cut(event)
    if older:
        # The latest part goes first, since each is put in front of the one before.
        parts += reversed(_continue(event["type"], list(_pieces({"claims": older})), earlier=True))
    return [{EVENT_TAG: _to_json(part)} for part in parts]


def _to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _size(value: object) -> int:
    return len(encode_tags({EVENT_TAG: _to_json(value)}))


def _cut(event: Event) -> list[Event]:
    head = _emptied(event)
    rest = _fill(head, head, list(_pieces(event)))
    return [head, *_continue(event["type"], rest, earlier=False)]


def _is_collection(value: object) -> bool:
    return isinstance(value, list | tuple | Mapping)


def _emptied(fields: Event) -> dict[str, Any]:
    """A map that holds lists or maps has fixed fields, as an event does, and keeps them all."""

    def empty(value: Any) -> object:
        if not isinstance(value, Mapping):
            return [] if _is_collection(value) else value
        return _emptied(value) if any(map(_is_collection, value.values())) else {}

    return {key: empty(value) for key, value in fields.items()}


def _pieces(fields: Event, path: tuple[str, ...] = ()) -> Iterator[_Piece]:
    """All that `_emptied` leaves out."""
    is_emptied = path and not any(map(_is_collection, fields.values()))
    for key, value in fields.items():
        if isinstance(value, Mapping):
            yield from _pieces(value, (*path, key))
        elif _is_collection(value):
            yield from (_Piece((*path, key), item, is_item=True) for item in value)
        elif is_emptied:
            yield _Piece((*path, key), value, is_item=False)


def _continue(of: str, pieces: Sequence[_Piece], *, earlier: bool) -> list[Event]:
    parts: list[Event] = []
    while pieces:
        fields: dict[str, Any] = {}
        parts.append({"type": "more", "of": of, "earlier": earlier, "fields": fields})
        _put(fields, pieces[0])
        pieces = _fill(parts[-1], fields, pieces[1:])
    return parts


def _fill(part: Event, fields: dict[str, Any], pieces: Sequence[_Piece]) -> Sequence[_Piece]:
    """Put pieces in `fields` while the part fits. Those that are left."""
    room = EVENT_BYTES - _size(part)
    for count, piece in enumerate(pieces):
        room -= _size([piece.path, piece.value]) - len(EVENT_TAG)  # a little more than it takes
        if room < 0:
            return pieces[count:]
        _put(fields, piece)
    return ()


def _put(fields: dict[str, Any], piece: _Piece) -> None:
    *parents, key = piece.path
    for parent in parents:
        fields = fields.setdefault(parent, {})
    if piece.is_item:
        fields.setdefault(key, []).append(piece.value)
    else:
        fields[key] = piece.value
