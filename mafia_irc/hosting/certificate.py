"""The server's certificate: the host's own, or one that is made once and kept."""

import os
import ssl
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID
from service_identity import CertificateError, VerificationError
from service_identity.cryptography import (
    verify_certificate_hostname,
    verify_certificate_ip_address,
)

from mafia_irc.config import Config, Mistake
from mafia_irc.hosting.tls import TlsContexts

LIFETIME = timedelta(days=824)  # friends pin it, but Apple trusts none of over 825 days
CLOCK_SKEW = timedelta(days=1)
APPLE_LIMIT = timedelta(days=825)
EXPIRY_NOTICE = timedelta(days=7)
TLS_1_2_CIPHERS = "ECDHE+AESGCM:ECDHE+CHACHA20"
# Nearly every client has it. Left to choose, a visitor could pick one of many times the cost.
KEY_EXCHANGE = "prime256v1"


@dataclass(frozen=True)
class Certificate:
    path: Path
    leaf: x509.Certificate
    contexts: TlsContexts

    def warnings(self, name: str, now: datetime) -> Iterator[str]:
        """What clients that check it will object to."""
        subject = f"the certificate {self.path}"
        start, end = self.leaf.not_valid_before_utc, self.leaf.not_valid_after_utc
        if now < start:
            yield f"{subject} is not valid until {start:%Y-%m-%d}"
        elif now > end - EXPIRY_NOTICE:
            yield f"{subject} {'expired' if now > end else 'expires'} on {end:%Y-%m-%d}"
        if end - start > APPLE_LIMIT:
            yield (
                f"{subject} lasts over {APPLE_LIMIT.days} days, which iPhones may refuse; to "
                "replace it, delete it, restart and send a new invitation"
            )
        is_address = isinstance(_alternative_name(name), x509.IPAddress)
        verify = verify_certificate_ip_address if is_address else verify_certificate_hostname
        try:
            verify(self.leaf, name)
        except (CertificateError, VerificationError, ValueError):
            yield f"{subject} does not match server.name ({name})"


def fingerprint(leaf: x509.Certificate) -> bytes:
    return leaf.fingerprint(hashes.SHA256())


def is_self_signed(leaf: x509.Certificate) -> bool:
    return leaf.issuer == leaf.subject


def names(leaf: x509.Certificate) -> Iterator[str]:
    for extension in leaf.extensions:
        if isinstance(extension.value, x509.SubjectAlternativeName):
            yield from (str(name.value) for name in extension.value)


def as_pem(leaf: x509.Certificate) -> bytes:
    return leaf.public_bytes(serialization.Encoding.PEM)


def files(config: Config) -> tuple[Path, Path]:
    """The certificate's, and its key's."""
    if config.certificate and config.private_key:
        return config.certificate, config.private_key
    return config.data_dir / "certificate.pem", config.data_dir / "private-key.pem"


def obtain(config: Config, now: datetime) -> Certificate:
    """Raises `Mistake`."""
    path, key_path = files(config)
    if not config.certificate and not path.exists():
        try:
            make(path, key_path, config.server.name, now)
        except OSError as error:
            raise Mistake(
                f"cannot keep a certificate in {path.parent}: {error.strerror}"
            ) from error
    return read(path, key_path)


def make(path: Path, key_path: Path, name: str, now: datetime) -> None:
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, name)])
    names = map(_alternative_name, dict.fromkeys([name, "localhost", "127.0.0.1", "::1"]))
    certificate = (
        x509.CertificateBuilder()
        .subject_name(subject)
        .issuer_name(subject)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(now - CLOCK_SKEW)
        .not_valid_after(now - CLOCK_SKEW + LIFETIME)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    # The key goes first: once the certificate exists, the pair is taken to be whole.
    _keep(
        key_path,
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()),
        mode=0o600,
    )
    _keep(path, as_pem(certificate), mode=0o644)


def read(path: Path, key_path: Path) -> Certificate:
    """`path` holds the certificate, then any chain. Raises `Mistake`."""
    try:
        leaf = x509.load_pem_x509_certificates(_contents("certificate", path))[0]
    except ValueError as error:
        raise Mistake(f"{path}: expected a certificate in PEM format") from error
    try:
        key = serialization.load_pem_private_key(_contents("private key", key_path), None)
    except (ValueError, TypeError, UnsupportedAlgorithm) as error:
        raise Mistake(f"{key_path}: expected a PEM private key with no passphrase") from error
    if key.public_key() != leaf.public_key():
        raise Mistake(f"the private key {key_path} does not belong to the certificate {path}")

    contexts = TlsContexts(_context(path, key_path), _context(path, key_path))
    contexts.usual.set_ecdh_curve(KEY_EXCHANGE)
    return Certificate(path, leaf, contexts)


def _context(path: Path, key_path: Path) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_2
    context.options |= ssl.OP_NO_RENEGOTIATION
    context.set_ciphers(TLS_1_2_CIPHERS)
    context.num_tickets = 0
    try:
        context.load_cert_chain(path, key_path, password="")
    except OSError as error:
        raise Mistake(f"OpenSSL refuses the certificate {path}: {error.strerror}") from error
    return context


def _alternative_name(name: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ip_address(name))
    except ValueError:
        return x509.DNSName(name)


def _contents(what: str, path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise Mistake(f"cannot read the {what} {path}: {error.strerror}") from error


def _keep(path: Path, contents: bytes, mode: int) -> None:
    """All or nothing, and never more readable than `mode`."""
    draft = path.with_suffix(".new")
    draft.unlink(missing_ok=True)
    with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as file:
        file.write(contents)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
