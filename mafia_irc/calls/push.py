"""Web Push: a message is encrypted for one browser (RFC 8291), and signed by us (RFC 8292)."""

import json
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from math import ceil
from typing import ClassVar

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid

from mafia_irc.calls.origins import read_url
from mafia_irc.calls.sender import Post, Sender
from mafia_irc.store.database import Database
from mafia_irc.store.players import PlayerRows, Subscription
from mafia_irc.store.unsent import UnsentPush

# Apple wants a token that is renewed at most hourly, and lasts at most a day.
TOKEN_SECONDS = 6 * 3600
_AUTH_BYTES = 16


def public_key(database: Database) -> str:
    """What a browser subscribes with. Raises `StorageError`."""
    key = _own_key(database.secret("push")).public_key()
    point = key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


def read_subscription(endpoint: str, p256dh: str, auth: str) -> Subscription:
    """As a browser gives it. Raises ValueError."""
    point, secret = (urlsafe_b64decode(text + "==") for text in (p256dh, auth))
    key = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    if len(secret) != _AUTH_BYTES:
        raise ValueError("not a subscription's secret")
    point = key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return Subscription(read_url(endpoint).text, point, secret)


@dataclass
class WebPush:
    sender: Sender
    rows: PlayerRows
    contact: Callable[[], str]
    """A web address of the server's. Push services ask for one."""

    def send(
        self,
        players: Collection[int],
        topic: str,
        payload: Callable[[str], Mapping[str, object]],
        seconds: float,
    ) -> None:
        """To each of their devices, in its player's language. Raises `StorageError`.

        It is worth `seconds`, or until the next one on that topic.
        """
        until = self.rows.database.clock() + seconds
        for player, language, subscription in self.rows.subscriptions(players):
            body = json.dumps(payload(language), ensure_ascii=False).encode()
            self.enqueue(UnsentPush(player, subscription, topic, body, until))

    def enqueue(self, call: UnsentPush, wait: float = 0) -> None:
        self.sender.send(read_url(call.subscription.endpoint), call.topic, _Push(self, call), wait)


@dataclass
class _Push:
    """Implements `sender.Message`."""

    gap: ClassVar[float] = 0
    gone: ClassVar[frozenset[int]] = frozenset({404, 410})

    service: WebPush
    call: UnsentPush

    def compose(self) -> Post | None:
        rows, call = self.service.rows, self.call
        endpoint, point, auth = call.subscription
        now, current = rows.database.clock(), rows.subscriptions([call.player])
        if now >= call.until or all(own != call.subscription for *_, own in current):
            return None
        audience, period = read_url(endpoint).origin, int(now // TOKEN_SECONDS)
        secret = rows.database.secret("push")
        headers = {
            "Authorization": _token(secret, audience, self.service.contact(), period),
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            "TTL": str(ceil(call.until - now)),
            "Topic": sha256(call.topic.encode()).hexdigest()[:32],
            "Urgency": "high",
        }
        once = ec.generate_private_key(ec.SECP256R1())
        body = http_ece.encrypt(call.payload, private_key=once, dh=point, auth_secret=auth)
        return Post(headers, body)

    def settled(self, *, is_gone: bool) -> None:
        if is_gone:
            self.service.rows.note_subscription_gone(self.call.subscription.endpoint)

    def unsent(self) -> UnsentPush:
        return self.call


def _own_key(secret: bytes) -> ec.EllipticCurvePrivateKey:
    return ec.derive_private_key(int.from_bytes(secret[:31]) + 1, ec.SECP256R1())


@lru_cache(maxsize=64)
def _token(secret: bytes, audience: str, contact: str, period: int) -> str:
    claims = {"aud": audience, "sub": contact, "exp": (period + 2) * TOKEN_SECONDS}
    # Its strict check would refuse a contact that has a port or a path.
    return str(Vapid(_own_key(secret), {"no-strict": True}).sign(claims)["Authorization"])
