"""What stands in for the services, and for the browser behind a push service.

Nothing here opens a connection or resolves a name.
"""

import json
import os
from base64 import urlsafe_b64decode, urlsafe_b64encode
from io import BytesIO
from typing import NamedTuple

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from twisted.internet.defer import Deferred
from twisted.internet.testing import StringTransport
from twisted.web.http_headers import Headers

from mafia_irc.calls.push import read_subscription
from mafia_irc.store.players import PlayerRows

ORIGIN = "https://services.test"
DISCORD = f"{ORIGIN}/api/webhooks/1234/s3cret-T0ken_"
SLACK = f"{ORIGIN}/services/T01/B02/s3cretT0ken"
HANGS = "hangs"


class Request(NamedTuple):
    time: float
    url: str
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class _Response:
    def __init__(self, code, headers=None):
        self.code = code
        self.headers = Headers({name: [value] for name, value in (headers or {}).items()})

    def deliverBody(self, protocol):
        protocol.makeConnection(StringTransport())


class Internet:
    """An agent that only records. `answers[url]` is what to answer next, before the usual 204.

    An answer is a status, (status, headers), an exception or `HANGS`.
    """

    def __init__(self, clock):
        self._clock = clock
        self.requests = []
        self.answers = {}

    def request(self, method, uri, headers, producer):
        assert method == b"POST"
        body, result = BytesIO(), Deferred()

        def answer(_written):
            named = {k.decode().lower(): v[0].decode() for k, v in headers.getAllRawHeaders()}
            self.requests.append(
                Request(self._clock.seconds(), uri.decode(), named, body.getvalue())
            )
            given = (self.answers.get(uri.decode()) or [204]).pop(0)
            if isinstance(given, Exception):
                result.errback(given)
            elif given is not HANGS:
                result.callback(_Response(*given) if isinstance(given, tuple) else _Response(given))

        producer.startProducing(body).addCallback(answer)
        return result

    def to(self, url):
        return [request for request in self.requests if request.url == url]

    def chat(self, url=DISCORD):
        """All that was posted there, as a reader sees it."""
        posts = (request.json for request in self.to(url))
        text = "\n".join(post.get("content") or post["text"] for post in posts)
        return text.replace("\\", "").replace("\u200b", "")


def encoded(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return urlsafe_b64decode(text + "==")


def _public_key(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


class Browser:
    """A push subscription. It follows the RFCs itself, and shares no code with the server."""

    def __init__(self, endpoint, key=None, auth=None):
        self.endpoint = endpoint
        self._key, self._auth = (
            key or ec.generate_private_key(ec.SECP256R1()),
            auth or os.urandom(16),
        )
        self._point = self._key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        self.keys = {"p256dh": encoded(self._point), "auth": encoded(self._auth)}
        self.subscription = {"endpoint": endpoint, "expirationTime": None, "keys": self.keys}

    def subscribe(self, server, session_key):
        """As posting to the server's page does."""
        wanted = read_subscription(self.endpoint, **self.keys)
        PlayerRows(server.database).subscribe(server.sessions.find(session_key).hash, wanted)
        return self

    def decrypt(self, body):
        """RFC 8291, for a message of one record."""
        salt, theirs, sealed = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        assert len(body) <= 4096
        assert len(sealed) <= int.from_bytes(body[16:20])
        shared = self._key.exchange(ec.ECDH(), _public_key(theirs))
        info = b"WebPush: info\0" + self._point + theirs
        material = HKDF(SHA256(), 32, self._auth, info).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(material)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(material)
        padded = AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")
        assert padded.endswith(b"\2")
        return padded[:-1]

    def calls(self, internet):
        return [json.loads(self.decrypt(request.body)) for request in internet.to(self.endpoint)]


def signer_of(request):
    """The key that signed it, and its claims, checked as a push service does by RFC 8292."""
    scheme, _, rest = request.headers["authorization"].partition(" ")
    fields = dict(part.strip().split("=", 1) for part in rest.split(","))
    head, claims, signature = fields["t"].split(".")
    assert (scheme, json.loads(decoded(head))["alg"]) == ("vapid", "ES256")
    r, s = int.from_bytes(decoded(signature)[:32]), int.from_bytes(decoded(signature)[32:])
    _public_key(decoded(fields["k"])).verify(
        encode_dss_signature(r, s), f"{head}.{claims}".encode(), ec.ECDSA(SHA256())
    )
    return fields["k"], json.loads(decoded(claims))
