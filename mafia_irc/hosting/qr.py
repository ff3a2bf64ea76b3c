"""The page's address as a QR code, for a phone's camera."""

from collections.abc import Mapping
from io import BytesIO

import segno

LINK_BYTES = 400  # `server.url` at its longest, and a room's name
_MASK = 2  # trying all eight, for the one that scans best, takes three times as long


def print_code(url: str) -> None:
    segno.make_qr(url).terminal(compact=True, border=2)


def as_svg(query: Mapping[str, str]) -> bytes:
    url = query.get("url", "")
    if not url.startswith(("http://", "https://")) or len(url.encode()) > LINK_BYTES:
        raise ValueError(f"Expected ?url= and a web address of at most {LINK_BYTES} bytes.")
    picture = BytesIO()
    segno.make_qr(url, mask=_MASK).save(picture, kind="svg", light="white", omitsize=True)
    return picture.getvalue()
