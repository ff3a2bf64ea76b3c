"""A certificate authority for tests, with an intermediate, as public ones have."""

from datetime import UTC, datetime, timedelta

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

PEM = serialization.Encoding.PEM


def issue(directory, name="localhost", days=90):
    """Writes root.pem, fullchain.pem and privkey.pem, and returns their paths."""
    root_key, middle_key, key = (ec.generate_private_key(ec.SECP256R1()) for _ in range(3))
    root = _sign("root", root_key, "root", root_key, 365)
    middle = _sign("middle", middle_key, "root", root_key, 365)
    leaf = _sign(name, key, "middle", middle_key, days)
    files = {
        "root.pem": root.public_bytes(PEM),
        "fullchain.pem": leaf.public_bytes(PEM) + middle.public_bytes(PEM),
        "privkey.pem": key.private_bytes(
            PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
        ),
    }
    for file, contents in files.items():
        (directory / file).write_bytes(contents)
    return [directory / file for file in files]


def _sign(subject, key, issuer, issuer_key, days):
    now = datetime.now(UTC)
    is_authority = subject in ("root", "middle")
    return (
        x509.CertificateBuilder()
        .subject_name(x509.Name.from_rfc4514_string(f"CN={subject}"))
        .issuer_name(x509.Name.from_rfc4514_string(f"CN={issuer}"))
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(now - timedelta(days=30))
        .not_valid_after(now + timedelta(days=days))
        .add_extension(x509.BasicConstraints(is_authority, None), critical=True)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName(subject)]), critical=False)
        .sign(issuer_key, hashes.SHA256())
    )
