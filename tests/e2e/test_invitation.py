"""Each line that the invitation offers, tried as printed."""

import json
import re
import ssl
import subprocess
import time
from datetime import UTC, datetime
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import HTTPSHandler, ProxyHandler, build_opener

import pytest

from mafia_irc.hosting import certificate
from tests.e2e.harness import LOOPBACK, Client, need, secure
from tests.e2e.terminal import Irssi, Terminal, offered
from tests.hosting.certificates import issue

ACCOUNTS = Path(__file__).parents[2] / "docs/accounts.md"
PASSWORD = "sesame"
WITH_PASSWORD = f'server.password = "{PASSWORD}"'


def come_in(client, server, run, *, password=None, **environment):
    heading = client
    if client == "weechat":
        version = subprocess.check_output([need("weechat"), "--version"], text=True)
        heading = f"WeeChat {min(4, int(version.partition('.')[0]))}"
    line = offered(server, heading).replace("PASSWORD", PASSWORD)
    if client == "irssi":
        run(Irssi, "guest", **environment).type(line)
        return None
    terminal = run(Terminal, line, **environment)
    if client != "weechat":
        terminal.see("Type your name")
        terminal.type("guest")
        if password:
            terminal.see("password")
            terminal.type(password)
    return terminal


@pytest.mark.parametrize("password", [None, PASSWORD])
@pytest.mark.parametrize("client", ["irssi", "weechat", "ncat", "nc "])
def test_a_client_comes_in(host, run, client, password):
    server = host(WITH_PASSWORD if password else "")
    witness = server.connect("Ann", password=password)
    come_in(client, server, run, password=password)
    witness.expect(r"^:(?!Ann!)\S+ JOIN :?#lobby")
    assert ("ask the host" in server.output) == bool(password)
    assert PASSWORD not in server.output


@pytest.mark.parametrize("client", ["irssi", "ncat"])
def test_a_client_verifies_an_authoritys_certificate_by_its_chain(host, run, tmp_path, client):
    root, chain, key = issue(tmp_path)
    server = host("", "--certificate", chain, "--private-key", key)
    witness = server.connect("Ann", trust=root)
    come_in(client, server, run, SSL_CERT_FILE=root)
    witness.expect("^:guest!.* JOIN ")
    assert "verify " in offered(server, client)
    assert "Warning" not in server.output
    assert not server.certificate.exists()


def test_a_second_invitation_leads_weechat_to_the_new_port_and_certificate(host, run, tmp_path):
    for server in (host(WITH_PASSWORD), host()):
        witness = server.connect("Ann", password=PASSWORD)
        weechat = come_in("weechat", server, run, WEECHAT_HOME=tmp_path / "weechat")
        witness.expect(r"^:(?!Ann!)\S+ JOIN :?#lobby")
        weechat.type("/quit")
        witness.expect(" QUIT ")
        weechat.wait()


@pytest.mark.parametrize("client", ["irssi", "weechat"])
def test_the_manuals_lines_log_in_by_sasl(host, run, client):
    server = host()
    owner, witness = server.connect("Ann"), server.connect("Bo")
    owner.ask("!register open sesame", "account")
    owner.send("QUIT")
    witness.expect("^:Ann!.* QUIT ")
    for_weechat, for_irssi = re.findall(r"```\n(.*?)\n```", ACCOUNTS.read_text("utf-8"), re.S)
    if client == "irssi":
        terminal = run(Irssi, "guest")
        connect = offered(server, client).replace("/connect", "/connect -network mafia")
        lines = [for_irssi, connect]
    else:
        terminal = come_in(client, server, run)
        witness.expect(" JOIN ")
        lines = for_weechat.splitlines()
    for line in lines:
        terminal.type(line)
        time.sleep(0.2)  # or WeeChat would take them for one paste
    witness.expect("^:Ann!.* JOIN ")


def test_an_endpoint_with_tls_of_its_own_is_offered_as_such(host, run, tmp_path):
    files = tmp_path / "certificate.pem", tmp_path / "key.pem"
    certificate.make(*files, "localhost", datetime.now(UTC))
    endpoint = f"ssl:0:interface={LOOPBACK}:certKey={files[0]}:privateKey={files[1]}"
    server = host("", "--tls=off", f"--plain={endpoint}", f"--https={endpoint}", "--http=off")
    witness = server.adopt(Client(secure(server.open("plain").link, files[0]))).register("Ann")
    come_in("irssi", server, run)
    witness.expect("^:guest!.* JOIN ")
    browser = server.open("https", trust=files[0])
    browser.send("GET / HTTP/1.0", "")
    browser.expect(" 200 ")
    assert re.findall(r"^ +(nc |https?:)", server.output, re.M) == ["https:"]
    assert server.check().returncode == 0


def test_the_page_is_told_its_public_address_and_can_draw_it(host):
    server = host()
    fetch = build_opener(ProxyHandler({})).open
    assert json.load(fetch(server.url() + "site.json")) == {"url": None, "reachable": None}
    server.reload('server.url = "https://example.org"')
    assert json.load(fetch(server.url() + "site.json"))["url"] == "https://example.org/"
    first, second = (fetch(f"{server.url()}qr.svg?url=https://{x}.org/").read() for x in "ab")
    assert b"<svg" in first
    assert first != second
    with pytest.raises(HTTPError, match="400"):
        fetch(server.url() + "qr.svg?url=javascript:")


def test_each_link_leads_to_the_game(host):
    server = host()
    links = re.findall(r"^ +(https?://\S+)$", server.output, re.M)
    assert [link.partition(":")[0] for link in links] == ["https", "http"]
    trusting = HTTPSHandler(context=ssl.create_default_context(cafile=server.certificate))
    for link in links:
        with build_opener(ProxyHandler({}), trusting).open(link) as page:
            assert b"<title>Mafia" in page.read()
