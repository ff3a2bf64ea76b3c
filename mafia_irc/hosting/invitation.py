"""The text that a host pastes to friends."""

import shlex
from collections.abc import Iterator, Sequence
from ipaddress import IPv4Address, IPv6Address, ip_address

import ifaddr

from mafia_irc.bot.words import Text, _, join, lines, listing
from mafia_irc.config import machine_name
from mafia_irc.hosting.certificate import Certificate
from mafia_irc.hosting.door import Door
from mafia_irc.ircd.settings import ServerSettings

Address = IPv4Address | IPv6Address


def machine_addresses() -> list[Address]:
    """Those that another machine could use, read from the interfaces: nothing is sent."""
    found = [
        ip_address(entry.ip if isinstance(entry.ip, str) else entry.ip[0])
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
    ]
    usable = [address for address in found if not (address.is_loopback or address.is_link_local)]
    return sorted(usable, key=lambda address: (address.version, not address.is_global))


def invitation(
    settings: ServerSettings,
    doors: Sequence[Door],
    certificate: Certificate,
    addresses: Sequence[Address],
) -> str:
    # Other machines seldom know this one's own name, so an address stands in for it.
    is_named = settings.name != machine_name() or not certificate.is_self_signed
    public = {door.listener.name: door for door in doors if door.is_direct}

    def host(door: Door) -> str:
        bound = door.addresses[0]
        if bound.is_loopback:
            return "localhost" if str(bound) == "127.0.0.1" else str(bound)
        if is_named:
            return settings.name
        versions = {address.version for address in door.addresses}
        served = [address for address in addresses if address.version in versions]
        return str(next(iter(served), "localhost") if bound.is_unspecified else bound)

    parts: list[object] = [_("Come and play Mafia on {name}!", name=settings.name)]
    for name in ("https", "tls", "plain", "http"):
        if door := public.get(name):
            for label, command in _ways_in(door, host(door), certificate, settings.password):
                parts += ["", _heading(label, door), f"    {command}"]
    parts += ["", *_notes(settings, public, certificate, addresses)]
    return lines(*parts).render(settings.language).strip()


def _heading(label: object, door: Door) -> Text:
    if door.listener.is_encrypted and door.is_local:
        return _("{client} (this machine only):", client=label)
    if door.is_local:
        flag = f"--{door.listener.name} tcp:{door.port}"
        return _(
            "{client} (this machine only; {flag} opens it, unencrypted):", client=label, flag=flag
        )
    if not door.listener.is_encrypted:
        return _("{client} (unencrypted):", client=label)
    return join("", [label, ":"])


def _ways_in(
    door: Door, host: str, certificate: Certificate, password: str
) -> Iterator[tuple[object, str]]:
    name, port, pin = door.listener.name, door.port, certificate.fingerprint
    if name in ("https", "http"):
        yield _("Browser"), f"{name}://{f'[{host}]' if ':' in host else host}:{port}"
    elif name == "plain":
        yield "nc", f"nc {host} {port}"
    else:
        # An authority's certificate is verified, not pinned: it is replaced every few months.
        pinned = certificate.is_self_signed
        check = (
            f"-notls_verify -tls_pinned_cert {pin.hex(':').upper()}" if pinned else "-tls_verify"
        )
        yield "irssi", f"/connect -tls {check} {host} {port}{' PASSWORD' if password else ''}"
        for version, tls in (("WeeChat 4", "-tls"), ("WeeChat 3", "-ssl")):
            options = f"{tls} {tls}_fingerprint={pin.hex()}" if pinned else tls
            options += " -password=PASSWORD" if password else ""
            commands = f"/server add mafia {host}/{port} {options}; /connect mafia"
            yield version, f"weechat -r {shlex.quote(commands)}"
        yield "ncat", f"ncat --ssl {'' if pinned else '--ssl-verify '}{host} {port}"


def _notes(
    settings: ServerSettings,
    doors: dict[str, Door],
    certificate: Certificate,
    addresses: Sequence[Address],
) -> Iterator[object]:
    if settings.password:
        yield _("You need the server's password: ask the host. It goes in place of PASSWORD.")
    if addresses and any(door.addresses[0].is_unspecified for door in doors.values()):
        yield _("Addresses: {addresses}", addresses=listing(addresses))
    if "https" in doors and certificate.is_self_signed:
        yield _(
            "Your browser will warn that the certificate is self-signed. "
            "If its fingerprint is the one below, choose Advanced and go on."
        )
    if "https" in doors or "tls" in doors:
        yield _("The certificate's SHA-256 fingerprint:")
        yield f"    {certificate.fingerprint.hex(':').upper()}"
