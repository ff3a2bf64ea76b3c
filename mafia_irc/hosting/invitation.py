"""The text that a host pastes to friends."""

import shlex
from collections.abc import Iterator, Sequence
from ipaddress import IPv4Address, IPv6Address, ip_address

import ifaddr
from cryptography import x509

from mafia_irc.config import machine_name
from mafia_irc.hosting.bound_listener import BoundListener
from mafia_irc.hosting.certificate import fingerprint, is_self_signed
from mafia_irc.ircd.settings import ServerSettings
from mafia_irc.words.catalogue import Text, _, join, lines, listing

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


class Invitation:
    def __init__(
        self,
        settings: ServerSettings,
        listeners: Sequence[BoundListener],
        certificate: x509.Certificate,
        addresses: Sequence[Address],
    ) -> None:
        self._settings = settings
        self._certificate = certificate
        self._addresses = addresses
        by_name = {listener.settings.name: listener for listener in listeners if listener.is_direct}
        # With `url` set, that is the one way in for friends' browsers.
        names = ("tls", "plain") if settings.url else ("https", "tls", "plain")
        self._listeners = [by_name[name] for name in (*names, "http") if name in by_name]

    @property
    def page_url(self) -> str | None:
        """The page's address for another machine, if it has one."""
        public = (
            listener
            for listener in self._listeners
            if listener.settings.is_web and not listener.is_local
        )
        urls = (self._url(listener) for listener in public if self._host(listener) != "localhost")
        return self._settings.url or next(urls, None)

    def text(self) -> str:
        settings = self._settings
        parts: list[object] = [_("Come and play Mafia on {name}!", name=settings.name)]
        if settings.url:
            parts += ["", join("", [_("Browser"), ":"]), f"    {settings.url}"]
        for listener in self._listeners:
            for label, command in self._commands_for(listener):
                parts += ["", _heading(label, listener), f"    {command}"]
        return lines(*parts, "", *self._notes()).render(settings.language).strip()

    def _pin(self, listener: BoundListener) -> bytes | None:
        """An authority's certificate is verified, not pinned: it is replaced every few months."""
        leaf = self._shown_by(listener)
        return fingerprint(leaf) if leaf and is_self_signed(leaf) else None

    def _shown_by(self, listener: BoundListener) -> x509.Certificate | None:
        if listener.settings.has_own_tls:
            return listener.own_certificate
        return self._certificate if listener.settings.is_encrypted else None

    def _host(self, listener: BoundListener) -> str:
        bound = listener.addresses[0]
        if bound.is_loopback:
            return "localhost" if str(bound) == "127.0.0.1" else str(bound)
        # Other machines seldom know this one's own name, so an address stands in for it.
        is_verified = listener.settings.is_encrypted and not self._pin(listener)
        if is_verified or self._settings.name != machine_name():
            return self._settings.name
        versions = {address.version for address in listener.addresses}
        served = [address for address in self._addresses if address.version in versions]
        return str(next(iter(served), "localhost") if bound.is_unspecified else bound)

    def _url(self, listener: BoundListener) -> str:
        scheme, host = "https" if listener.settings.is_encrypted else "http", self._host(listener)
        return f"{scheme}://{f'[{host}]' if ':' in host else host}:{listener.port}"

    def _commands_for(self, listener: BoundListener) -> Iterator[tuple[object, str]]:
        host, port, pin = self._host(listener), listener.port, self._pin(listener)
        if listener.settings.is_web:
            yield _("Browser"), self._url(listener)
        elif not listener.settings.is_encrypted:
            yield "nc", f"nc {host} {port}"
        else:
            password = "PASSWORD" if self._settings.password else ""
            check = f"-notls_verify -tls_pinned_cert {_hex(pin)}" if pin else "-tls_verify"
            yield "irssi", f"/connect -tls {check} {host} {port} {password}".strip()
            for version, tls in (("WeeChat 4", "tls"), ("WeeChat 3", "ssl")):
                options = {tls: "on", f"{tls}_fingerprint": (pin or b"").hex()}
                yield version, _weechat(f"{host}/{port}", **options, password=password)
            yield "ncat", f"ncat --ssl {'' if pin else '--ssl-verify '}{host} {port}"

    def _notes(self) -> Iterator[object]:
        if self._settings.password:
            yield _("You need the server's password: ask the host. It goes in place of PASSWORD.")
        if self._addresses and any(
            listener.addresses[0].is_unspecified for listener in self._listeners
        ):
            yield _("Addresses: {addresses}", addresses=listing(self._addresses))
        if any(listener.settings.is_web and self._pin(listener) for listener in self._listeners):
            yield _(
                "Your browser will warn that the certificate is self-signed. "
                "If its fingerprint is the one below, choose Advanced and go on."
            )
        for leaf in dict.fromkeys(filter(None, map(self._shown_by, self._listeners))):
            yield _("The certificate's SHA-256 fingerprint:")
            yield f"    {_hex(fingerprint(leaf))}"


def _hex(pin: bytes) -> str:
    return pin.hex(":").upper()


def _weechat(address: str, **options: str) -> str:
    """Each option is set apart, since an earlier invitation may have added the server already."""
    settings = (
        f"/set irc.server.mafia.{option} {value or 'null'}"
        for option, value in {"addresses": address, **options}.items()
    )
    commands = (f"/mute /server add mafia {address}", *settings, "/connect mafia")
    return f"weechat -r {shlex.quote('; '.join(commands))}"


def _heading(label: object, listener: BoundListener) -> Text:
    if listener.settings.is_encrypted and listener.is_local:
        return _("{client} (this machine only):", client=label)
    if listener.is_local:
        flag = f"--{listener.settings.name} tcp:{listener.port}"
        return _(
            "{client} (this machine only; {flag} opens it, unencrypted):", client=label, flag=flag
        )
    if not listener.settings.is_encrypted:
        return _("{client} (unencrypted):", client=label)
    return join("", [label, ":"])
