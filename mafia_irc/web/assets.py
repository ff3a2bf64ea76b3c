"""The client's files, read once, so that no request touches the disk."""

# mypy: allow-untyped-calls

import gzip
import json
import re
from collections.abc import Callable, Mapping
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from urllib.parse import parse_qsl

from twisted.web import http
from twisted.web.resource import Resource
from twisted.web.server import Request

STATIC = Path(__file__).parent / "static"

AssetMaker = Callable[[Mapping[str, str]], bytes]
"""Makes a file from the URL's query, or raises ValueError with what is wrong with it."""

# Not `mimetypes`, which asks the machine: browsers refuse a module served as anything else.
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
_TAKES_GZIP = re.compile(rb"\bgzip\b(?!\s*;\s*q=0(?![.0]*[1-9]))", re.IGNORECASE).search


class Asset(Resource):
    isLeaf = True

    def __init__(self, suffix: str, body: bytes) -> None:
        super().__init__()
        self._type = _TYPES[suffix]
        self._body = body
        self._tag = f'"{sha256(body).hexdigest()[:20]}"'.encode()

    @cached_property
    def _compressed(self) -> bytes:
        return gzip.compress(self._body, compresslevel=6, mtime=0)

    def render_GET(self, request: Request) -> bytes:
        request.setHeader("Content-Type", self._type)
        # Checked on each visit, so that an upgrade never leaves old and new modules mixed.
        request.setHeader("Cache-Control", "no-cache")
        request.setHeader("ETag", b"W/" + self._tag)  # weak, since it stands for both encodings
        request.setHeader("Vary", "Accept-Encoding")
        known = _header(request, b"If-None-Match")
        if self._tag in known or known == b"*":
            request.setResponseCode(http.NOT_MODIFIED)
            return b""
        takes_gzip = _TAKES_GZIP(_header(request, b"Accept-Encoding"))
        if takes_gzip and len(self._compressed) < len(self._body):
            request.setHeader("Content-Encoding", "gzip")
            return self._compressed
        return self._body


def _header(request: Request, name: bytes) -> bytes:
    return b",".join(request.requestHeaders.getRawHeaders(name, []))


class GeneratedAsset(Resource):
    """A file made for each request, of the type that its path's suffix names."""

    isLeaf = True

    def __init__(self, suffix: str, make: AssetMaker) -> None:
        super().__init__()
        self._suffix = suffix
        self._make = make

    def render_GET(self, request: Request) -> bytes:
        query = request.uri.partition(b"?")[2].decode(errors="replace")
        try:
            body = self._make(dict(parse_qsl(query)))
        except ValueError as mistake:
            request.setResponseCode(http.BAD_REQUEST)
            return f"{mistake}\n".encode()
        return Asset(self._suffix, body).render_GET(request)


def as_json(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False, default=dict).encode()


def load_assets(extra: Mapping[str, bytes | AssetMaker]) -> dict[bytes, Resource]:
    """The static files and `extra`, by the path of their URL."""
    files: dict[str, bytes | AssetMaker] = {
        f"/{file.relative_to(STATIC).as_posix()}": file.read_bytes()
        for file in STATIC.rglob("*")
        if file.suffix in _TYPES
    }
    assets = {path.encode(): _resource(path, body) for path, body in {**files, **extra}.items()}
    return {**assets, b"/": assets[b"/index.html"]}


def _resource(path: str, body: bytes | AssetMaker) -> Resource:
    suffix = Path(path).suffix
    return Asset(suffix, body) if isinstance(body, bytes) else GeneratedAsset(suffix, body)
