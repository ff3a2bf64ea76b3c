"""Which address the invitation gives. tests/e2e tries its lines."""

from datetime import UTC, datetime
from ipaddress import ip_address
from types import SimpleNamespace

import ifaddr
import pytest

from mafia_irc.config import DEFAULT_PORTS, Listener
from mafia_irc.hosting import certificate
from mafia_irc.hosting.invitation import Invitation, machine_addresses
from mafia_irc.ircd.settings import ServerSettings
from tests.hosting.certificates import issue

MACHINE = "my-laptop"
HOME_NETWORK = ["192.168.0.7", "2001:db8::7"]


def listener(name, *addresses, is_direct=True):
    addresses = [ip_address(address) for address in addresses]
    return SimpleNamespace(
        settings=Listener(name, DEFAULT_PORTS[name]),
        port=DEFAULT_PORTS[name],
        addresses=addresses,
        is_local=addresses[0].is_loopback,
        is_direct=is_direct,
    )


DEFAULT_DOORS = [
    listener("tls", "0.0.0.0", "::"),
    listener("plain", "127.0.0.1", "::1"),
    listener("https", "0.0.0.0", "::"),
    listener("http", "127.0.0.1", "::1"),
]


@pytest.fixture
def invitation(tmp_path, monkeypatch):
    monkeypatch.setattr("socket.gethostname", lambda: MACHINE)
    own = tmp_path / "certificate", tmp_path / "key"
    certificate.make(*own, MACHINE, datetime.now(UTC))

    def build(listeners=DEFAULT_DOORS, addresses=HOME_NETWORK, files=own, name=MACHINE, **settings):
        addresses = [ip_address(address) for address in addresses]
        settings = ServerSettings(name, **settings)
        return Invitation(settings, listeners, certificate.read(*files).leaf, addresses)

    return build


@pytest.fixture
def invite(invitation):
    return lambda *listeners, **options: invitation(*listeners, **options).text()


def test_by_default_friends_get_this_machines_address(invite):
    text = invite()
    for expected in (
        "Browser:\n    https://192.168.0.7:8697\n",
        "ncat:\n    ncat --ssl 192.168.0.7 6697\n",
        "nc (this machine only; --plain tcp:6667 opens it, unencrypted):\n    nc localhost 6667\n",
        "Addresses: 192.168.0.7, 2001:db8::7\n",
        "Your browser will warn",
    ):
        assert expected in text


@pytest.mark.parametrize(
    ("options", "line"),
    [
        ({"name": "mafia.example.org"}, "https://mafia.example.org:8697"),
        ({"addresses": []}, "https://localhost:8697"),
        ({"addresses": ["2001:db8::7"]}, "https://[2001:db8::7]:8697"),
        ({"listeners": [listener("https", "10.0.0.5")]}, "https://10.0.0.5:8697"),
        (
            {"listeners": [listener("plain", "0.0.0.0")]},
            "nc (unencrypted):\n    nc 192.168.0.7 6667",
        ),
        ({"language": "ko"}, "브라우저:\n    https://192.168.0.7:8697"),
    ],
)
def test_the_line_suits_the_machine(invite, options, line):
    assert line in invite(**options)


@pytest.mark.parametrize(
    ("options", "url"),
    [
        ({}, "https://192.168.0.7:8697"),
        ({"url": "https://example.org/mafia/"}, "https://example.org/mafia/"),
        ({"addresses": []}, None),
        ({"listeners": [listener("http", "127.0.0.1")]}, None),
    ],
)
def test_the_page_is_offered_only_at_an_address_that_others_can_use(invitation, options, url):
    assert invitation(**options).page_url == url


def test_the_hosts_own_address_for_the_page_takes_the_place_of_the_https_port(invite):
    text = invite(url="https://example.org/")
    assert "Browser:\n    https://example.org/\n" in text
    assert [word for word in (":8697", "will warn") if word in text] == []


def test_only_what_players_can_connect_to_is_offered(invite):
    text = invite([listener("plain", "127.0.0.1"), listener("tls", "0.0.0.0", is_direct=False)])
    assert "nc localhost 6667" in text
    assert [word for word in ("irssi", "http", "fingerprint", "Addresses") if word in text] == []


def test_an_authoritys_certificate_is_verified_by_name_and_never_pinned(invite, tmp_path):
    text = invite(files=issue(tmp_path, MACHINE)[1:])
    assert "/connect -tls -tls_verify my-laptop 6697" in text
    assert "addresses my-laptop/6697; /set irc.server.mafia.tls on; " in text
    assert "tls_fingerprint null;" in text
    assert "will warn" not in text


def test_the_addresses_that_others_can_use_come_first(monkeypatch):
    found = ["127.0.0.1", ("fe80::1", 0, 2), ("fd00::2", 0, 0), "169.254.0.9", "10.0.0.2"]
    adapter = ifaddr.Adapter("eth0", "eth0", [ifaddr.IP(ip, 8, "eth0") for ip in found])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])
    assert list(map(str, machine_addresses())) == ["10.0.0.2", "fd00::2"]
