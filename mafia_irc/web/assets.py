"""The client's files, read once, so that no request touches the disk."""

# mypy: allow-untyped-calls

import json
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

from twisted.web import http
from twisted.web.resource import Resource
from twisted.web.server import Request

STATIC = Path(__file__).parent / "static"

# Not `mimetypes`, which asks the machine: browsers refuse a module served as anything else.
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}


class Asset(Resource):
    isLeaf = True

    def __init__(self, suffix: str, body: bytes) -> None:
        super().__init__()
        self._type = _TYPES[suffix]
        self._body = body
        self._etag = f'"{sha256(body).hexdigest()[:20]}"'.encode()

    def render_GET(self, request: Request) -> bytes:
        request.setHeader("Content-Type", self._type)
        # Checked on each visit, so that an upgrade never leaves old and new modules mixed.
        request.setHeader("Cache-Control", "no-cache")
        return b"" if request.setETag(self._etag) == http.CACHED else self._body


def load_assets(catalogues: Mapping[str, Mapping[str, str]]) -> dict[bytes, Asset]:
    """By the path of their URL."""
    assets = {
        f"/{file.relative_to(STATIC).as_posix()}".encode(): Asset(file.suffix, file.read_bytes())
        for file in STATIC.rglob("*")
        if file.suffix in _TYPES
    }
    words = json.dumps(catalogues, ensure_ascii=False, default=dict).encode()
    return {**assets, b"/": assets[b"/index.html"], b"/catalogues.json": Asset(".json", words)}
