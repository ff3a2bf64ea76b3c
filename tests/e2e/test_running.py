"""A running server: signals, proxies, old TLS, and running out of descriptors."""

import os
import re
import resource
import shutil
import signal
import socket
import ssl
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from mafia_irc.people.hashing import NICENESS
from mafia_irc.people.passwords import hash_password
from tests.e2e.harness import LOOPBACK, NAMED, Client, eventually, need, on_loopback, secure
from tests.hosting.certificates import issue


def test_sighup_changes_the_live_settings_and_drops_nobody(prepare):
    server = prepare().start(background=True)
    ann = server.connect("Ann")
    logged = server.reload(f"""
        server.password = "sesame"
        operators.ann = "{hash_password("secret")}"
        rules.quick.day = 5
        rooms.lobby = "#hall"
    """)
    assert "wait for a restart" in logged
    ann.send("OPER ann secret")
    ann.expect(" 381 ")
    assert ann.ask("!rules quick", "rules")["day"] == 5
    stranger = server.open()
    stranger.send("NICK Bo", "USER u 0 * :u")
    stranger.expect(" 464 ")
    assert server.connect("Cy", password="sesame").event("room")["room"] == "#lobby"


def test_sighup_swaps_the_certificate_and_a_bad_file_changes_nothing(host, tmp_path):
    root, chain, key = issue(tmp_path)
    server = host("", "--certificate", chain, "--private-key", key)
    ann = server.connect("Ann", trust=root)
    old_root = shutil.copy(root, tmp_path / "old.pem")

    issue(tmp_path, days=2)
    assert "server.pasword: unknown key" in server.reload("server.pasword = 'x'")
    server.connect("Bo", trust=old_root)

    assert "fullchain.pem expires on" in server.reload("")
    server.connect("Cy", trust=root)

    key.unlink()
    assert "cannot read the private key" in server.reload("server.password = 'x'")
    server.connect("Di", trust=root)
    ann.expect("^:Di!.* JOIN ")


def test_signals_that_come_while_it_stops_change_nothing(prepare):
    heed_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    server = prepare().start(preexec_fn=heed_ctrl_c)
    ann = server.connect("Ann")
    for how in (signal.SIGSTOP, signal.SIGINT, signal.SIGTERM):  # so that both find it running
        os.kill(server.pid, how)
    server.stop(signal.SIGCONT)
    assert ann.read_to_end()[-1] == "ERROR :The server is shutting down."
    assert server.output.count("shutting down") == 2
    assert "Traceback" not in server.output


@pytest.mark.parametrize(
    ("how", "background"),
    [(signal.SIGTERM, False), (signal.SIGTERM, True), (signal.SIGINT, False)],
)
def test_stopping_says_goodbye_and_leaves_things_tidy(prepare, how, background):
    heed_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # `pytest &` ignores it
    server = prepare().start(background=background, preexec_fn=heed_ctrl_c)
    clients = [server.connect("Ann"), server.connect("Bo", "plain")]
    server.stop(how)
    for client in clients:
        assert client.read_to_end()[-1] == "ERROR :The server is shutting down."
    assert not (server.directory / "twistd.pid").exists()
    assert not (server.data_dir / "mafia.sqlite3-wal").exists()


def test_with_nothing_hosted_it_is_a_plain_irc_server(host):
    server = host('rooms.hosted = ""')
    ann, bo = server.connect("Ann"), server.connect("Bo")
    ann.send("PRIVMSG #lobby :!ready")
    bo.expect(":Ann!.* PRIVMSG #lobby :!ready")
    assert bo.events == []


@pytest.mark.filterwarnings("ignore:ssl.TLSVersion.TLSv1_1")
def test_tls_1_2_is_the_oldest(host):
    server = host()

    def shake_hands(version):
        context = ssl.create_default_context(cafile=server.certificate)
        context.set_ciphers("DEFAULT:@SECLEVEL=0")
        context.minimum_version = context.maximum_version = version
        link = socket.create_connection((LOOPBACK, server.ports["tls"]))
        with context.wrap_socket(link, server_hostname="localhost") as secured:
            return secured.version()

    assert shake_hands(ssl.TLSVersion.TLSv1_2) == "TLSv1.2"
    with pytest.raises(ssl.SSLError, match="ALERT_PROTOCOL_VERSION"):
        shake_hands(ssl.TLSVersion.TLSv1_1)


def test_keys_are_agreed_on_p256_or_else_on_any_curve_but_never_at_great_cost(host):
    server = host()

    def group_agreed(offered, listener="tls"):
        place = f"{LOOPBACK}:{server.ports[listener]}"
        command = [need("openssl"), "s_client", "-connect", place, "-groups", offered]
        said = subprocess.run(command, input="", capture_output=True, text=True, timeout=30).stdout
        return re.findall(r"Temp Key: (?:ECDH, )?(\w+)", said)

    assert group_agreed("X25519") == group_agreed("X25519:X448", "https") == ["X25519"]
    assert group_agreed("ffdhe8192:P-521:P-256") == ["prime256v1"]
    assert group_agreed("ffdhe8192") == group_agreed("ffdhe8192:X25519") == []


@pytest.mark.parametrize("listener", ["tls", "plain"])
def test_behind_a_proxy_the_limits_count_the_players_own_addresses(host, listener):
    proxied = f"--{listener}=haproxy:{on_loopback()}"
    server = host("limits.connections_per_address = 1", proxied, base=NAMED)

    def from_address(address):
        link = socket.create_connection((LOOPBACK, server.ports[listener]))
        link.sendall(f"PROXY TCP4 {address} {LOOPBACK} 1 1\r\n".encode())
        return server.adopt(Client(secure(link, server.certificate) if listener == "tls" else link))

    from_address("203.0.113.1").register("Ann")
    from_address("203.0.113.2").expect("Type your name")
    from_address("203.0.113.1").expect("too many connections from your address")


def test_out_of_descriptors_newcomers_are_refused_and_nobody_is_harmed(prepare):
    few = partial(resource.setrlimit, resource.RLIMIT_NOFILE, (40, 100))
    server = prepare().start(preexec_fn=few)
    players = [server.connect(nick) for nick in ("Ann", "Bo", "Cy", "Di", "Ed")]
    crowd = [server.open("plain") for _ in range(150)]
    let_in = [client for client in crowd if client.read()]
    assert 40 < len(let_in) < 100

    assert "Reloaded" in server.reload()
    for player in players:
        player.command("!ready")
    assert players[0].event("phase")["phase"] == "day"
    assert server.output.count("Out of file descriptors") == 1

    for client in let_in:
        client.close()
    eventually(lambda: server.open("plain").read(), "room for a newcomer")


def test_a_household_that_takes_more_than_its_share_of_the_time_is_still_served(prepare):
    server = prepare(base=NAMED).start()
    friends = [server.connect(f"friend{number}") for number in range(16)]
    for friend in friends:
        friend.send(*(f"PING {number}" for number in range(10)))
    for friend in friends:
        for number in range(10):
            friend.expect(f" PONG localhost :{number}")


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a priority is the whole process's")
def test_passwords_are_hashed_at_a_lower_priority_than_the_tables(host):
    server = host()
    for nick in ("Ann", "Bob"):
        server.connect(nick).ask("!register a-long-password", "account")
    threads = {int(path.name) for path in Path(f"/proc/{server.pid}/task").iterdir()}
    niceness = partial(os.getpriority, os.PRIO_PROCESS)
    assert niceness(server.pid) == niceness(0)
    assert max(map(niceness, threads)) == min(19, niceness(0) + NICENESS)


@pytest.mark.parametrize(("listener", "flags"), [("plain", []), ("tls", ["--ssl"])])
def test_lines_from_a_pipe_are_obeyed_and_answered_before_the_end(host, listener, flags):
    need("ncat")
    server = host(f'operators.ann = "{hash_password("secret")}"')
    bo = server.connect("Bo")
    typed = "Ann\n/oper ann secret\n!announce Last orders\n!register open sesame\n"
    dial = ["ncat", *flags, LOOPBACK, str(server.ports[listener])]
    shown = subprocess.check_output(dial, input=typed, text=True, timeout=30)
    assert "is yours" in shown
    bo.expect("Last orders")
