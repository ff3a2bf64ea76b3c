import codecs
from datetime import UTC, datetime, timedelta

import pytest
from cryptography.hazmat.primitives import serialization

from mafia_irc.config import Config, Mistake
from mafia_irc.hosting import certificate
from mafia_irc.ircd.settings import ServerSettings
from mafia_irc.table.room import RoomSettings
from tests.hosting.certificates import PEM, issue

NOW = datetime(2030, 1, 1, tzinfo=UTC)


def obtain(directory, name="mafia.example.org"):
    return certificate.obtain(Config(ServerSettings(name), RoomSettings(), directory, ()), NOW)


def test_it_is_made_once_and_its_key_is_the_owners_alone(tmp_path):
    first = obtain(tmp_path)
    assert certificate.is_self_signed(first.leaf)
    assert obtain(tmp_path, "renamed.example.org").leaf == first.leaf
    assert (tmp_path / "private-key.pem").stat().st_mode & 0o777 == 0o600


def test_a_new_one_is_short_enough_for_apple_and_an_older_one_is_kept(tmp_path, monkeypatch):
    (old := tmp_path / "old").mkdir()
    leaf = obtain(tmp_path).leaf
    assert leaf.not_valid_after_utc - leaf.not_valid_before_utc < timedelta(days=825)
    with monkeypatch.context() as patch:
        patch.setattr(certificate, "LIFETIME", timedelta(days=3650))
        pinned = obtain(old).leaf
    assert obtain(old).leaf == pinned
    (warning,) = obtain(old).warnings("localhost", NOW)
    assert "iPhones may refuse; to replace it, delete it" in warning


def test_a_crash_while_making_it_leaves_nothing_in_the_way(tmp_path):
    (tmp_path / "private-key.pem").write_text("a key with no certificate")
    (tmp_path / "certificate.new").write_text("half")
    obtain(tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == {"certificate.pem", "private-key.pem"}


def test_one_that_friends_have_pinned_is_not_replaced_when_its_key_is_lost(tmp_path):
    obtain(tmp_path)
    (tmp_path / "private-key.pem").unlink()
    with pytest.raises(Mistake, match="cannot read the private key"):
        obtain(tmp_path)


@pytest.mark.parametrize("name", ["mafia.example.org", "203.0.113.5", "My_PC.local"])
def test_it_matches_the_name_it_was_made_for_and_this_machine(tmp_path, name):
    made = obtain(tmp_path, name)
    for known in (name, "localhost", "127.0.0.1"):
        assert list(made.warnings(known, NOW)) == []


@pytest.mark.parametrize(
    ("name", "days", "warning"),
    [
        ("other.example.org", 0, "does not match server.name (other.example.org)"),
        ("203.0.113.5", 0, "does not match server.name (203.0.113.5)"),
        ("localhost", -2, "is not valid until 2029-12-31"),
        ("localhost", 822, "expires on 2032-04-03"),
        ("localhost", 824, "expired on 2032-04-03"),
    ],
)
def test_warnings(tmp_path, name, days, warning):
    warnings = obtain(tmp_path).warnings(name, NOW + timedelta(days=days))
    assert list(warnings) == [f"the certificate {tmp_path}/certificate.pem {warning}"]


def test_one_file_may_hold_both_even_as_notepad_saves_it(tmp_path):
    _root, chain, key = issue(tmp_path)
    both = tmp_path / "both.pem"
    both.write_bytes(
        codecs.BOM_UTF8 + (key.read_bytes() + chain.read_bytes()).replace(b"\n", b"\r\n")
    )
    found = certificate.read(both, both)
    assert found.leaf == certificate.read(chain, key).leaf
    assert not certificate.is_self_signed(found.leaf)


def test_the_wrong_files_are_named(tmp_path):
    root, chain, key = issue(tmp_path)
    locked = tmp_path / "locked.pem"
    locked.write_bytes(
        serialization.load_pem_private_key(key.read_bytes(), None).private_bytes(
            PEM, serialization.PrivateFormat.PKCS8, serialization.BestAvailableEncryption(b"x")
        )
    )
    for files, message in {
        (key, chain): "privkey.pem: expected a certificate",
        (chain, chain): "fullchain.pem: expected a PEM private key",
        (chain, locked): "locked.pem: expected a PEM private key with no passphrase",
        (root, key): "privkey.pem does not belong to the certificate",
        (tmp_path, key): "cannot read the certificate .*: Is a directory",
    }.items():
        with pytest.raises(Mistake, match=message):
            certificate.read(*files)
