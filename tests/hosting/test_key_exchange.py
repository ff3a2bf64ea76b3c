import ssl
from contextlib import suppress
from unittest.mock import Mock

import pytest
from twisted.internet.protocol import Protocol
from twisted.internet.task import Clock
from twisted.internet.testing import StringTransport

from mafia_irc.hosting.tls import TlsContexts, TlsTransport, TlsWriteBatcher, offers_only_curves

X25519, X448, FFDHE8192 = b"\x00\x1d", b"\x00\x1e", b"\x01\x04"


def sized(data, size):
    return len(data).to_bytes(size) + data


def record(data):
    return b"\x16\x03\x01" + sized(data, 2)


def hello(*groups, decoy=b""):
    extensions = b"\x00\x15" + sized(decoy, 2) + b"\x00\x0a" + sized(sized(b"".join(groups), 2), 2)
    start = b"\x03\x03" + bytes(32) + sized(bytes(32), 1) + sized(b"\x13\x01", 2) + sized(b"\0", 1)
    return b"\x01" + sized(start + sized(extensions, 2), 3)


def test_a_real_hello_is_read():
    context, sent = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT), ssl.MemoryBIO()
    context.set_ecdh_curve("secp384r1")
    with suppress(ssl.SSLWantReadError):
        context.wrap_bio(ssl.MemoryBIO(), sent, server_hostname="localhost").do_handshake()
    assert offers_only_curves(sent.read())


@pytest.mark.parametrize(
    ("sent", "verdict"),
    [
        (record(hello(X25519, X448)), True),
        (record(hello(X25519, FFDHE8192)), False),
        (record(hello(FFDHE8192, decoy=b"\x00\x0a\x00\x04\x00\x02" + X25519)), False),
        (record(hello(X25519)) + record(FFDHE8192), False),
        (b"NICK ann\r\n", False),
    ],
)
def test_only_one_record_with_no_costly_group_gets_a_second_try(sent, verdict):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)  # with no certificate, so every hello fails
    any_group = Mock(wraps=context)
    tls = TlsTransport(TlsWriteBatcher(Clock()), Protocol(), TlsContexts(context, any_group))
    tls.makeConnection(StringTransport())
    tls.dataReceived(sent)
    assert (any_group.wrap_bio.called, tls.disconnecting) == (verdict, True)
