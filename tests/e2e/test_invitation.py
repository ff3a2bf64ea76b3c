"""Each line that the invitation offers, tried as printed."""

import re
import ssl
import subprocess
from urllib.request import HTTPSHandler, ProxyHandler, build_opener

import pytest

from tests.e2e.harness import need
from tests.e2e.terminal import Irssi, Terminal, offered
from tests.hosting.certificates import issue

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
        return
    terminal = run(Terminal, line, **environment)
    if client != "weechat":
        terminal.see("Type your name")
        terminal.type("guest")
        if password:
            terminal.see("password")
            terminal.type(password)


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


def test_each_link_leads_to_the_game(host):
    server = host()
    links = re.findall(r"^ +(https?://\S+)$", server.output, re.M)
    assert [link.partition(":")[0] for link in links] == ["https", "http"]
    trusting = HTTPSHandler(context=ssl.create_default_context(cafile=server.certificate))
    for link in links:
        with build_opener(ProxyHandler({}), trusting).open(link) as page:
            assert b"<title>Mafia" in page.read()
