"""Throwaway servers on loopback: this one, and Debian's InspIRCd and ngircd to compare it with.

    with mafia('rooms.lobby = ""') as server:
        load.measure(server, tls=True, clients=800, rate=1000, seconds=5)

Flood throttling, per-address limits, DNS and ident look-ups are off in all three. Costs are read
from /proc, so this needs Linux.
"""

import os
import resource
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from mafia_irc.hosting import certificate

HOST = "127.0.0.1"
START_SECONDS = 60

MAFIA_CONFIG = """\
server.name = "localhost"
server.data_dir = "data"
listen.plain = "tcp:{plain}:interface={host}:backlog=4096"
listen.tls = "tcp:{tls}:interface={host}:backlog=4096"
listen.https = "off"
listen.http = "{http}"
limits.exempt = ["{host}"]
"""

# In C, so that SQLite's own syncs are slow too.
SLOW_SYNCS = """
#include <sys/syscall.h>
#include <unistd.h>
int fsync(int file) { usleep(MS * 1000); return syscall(SYS_fsync, file); }
int fdatasync(int file) { return fsync(file); }
"""

NGIRCD_CONFIG = """\
[Global]
Name = peer.test
Info = peer
Listen = {host}
Ports = {plain}
MotdPhrase = hello
[Limits]
MaxConnections = 0
MaxConnectionsIP = 0
MaxPenaltyTime = 0
PingTimeout = 600
[Options]
DNS = no
Ident = no
PAM = no
IncludeDir = {folder}/empty
[SSL]
CertFile = {folder}/cert.pem
KeyFile = {folder}/key.pem
DHFile = {folder}/dh.pem
Ports = {tls}
"""

INSPIRCD_CONFIG = """\
<server name="peer.test" description="peer" network="peer">
<path configdir="{folder}" datadir="{folder}" logdir="{folder}" runtimedir="{folder}">
<module name="ssl_gnutls">
<sslprofile name="tls" provider="gnutls" certfile="cert.pem" keyfile="key.pem"
            dhfile="dh.pem" requestclientcert="no">
<bind address="{host}" port="{plain}" type="clients">
<bind address="{host}" port="{tls}" type="clients" sslprofile="tls">
<connect allow="*" resolvehostnames="no" useident="no" fakelag="no"
         threshold="1000000" commandrate="1000000000" pingfreq="600" timeout="120"
         localmax="100000" globalmax="100000" limit="100000" maxconnwarn="no"
         recvq="1M" softsendq="1M" hardsendq="1M">
<dns server="{host}">
<performance softlimit="100000" somaxconn="4096" clonesonconnect="no">
"""


class Running(NamedTuple):
    plain_port: int
    tls_port: int
    pid: int
    start_seconds: float
    """From launch to the first answer."""

    def cpu_seconds(self) -> float:
        """User and kernel time."""
        stats = Path(f"/proc/{self.pid}/task").glob("*/schedstat")
        return sum(int(stat.read_text().split()[0]) for stat in stats) / 1e9

    def memory_kib(self) -> int:
        """Anonymous resident memory; file pages come and go at the kernel's whim."""
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.partition("RssAnon:")[2].split()[0])


def share_one_core() -> None:
    """Pin this process, and the servers that it starts, and let them open many sockets."""
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    # A reader that has been woken waits its turn, which steadies the CPU figures.
    os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))


@contextmanager
def mafia(
    settings: str = "",
    folder: Path | None = None,
    http_port: int = 0,
    *,
    commit: str | None = None,
    fsync_ms: int = 0,
) -> Iterator[Running]:
    """The real `twistd mafia`, killed at the end. Give the same `folder` again to restart it.

    `settings` is TOML with dotted keys, such as `rooms.lobby = ""`. With a `commit` it is the
    server as it was then, on today's libraries. `fsync_ms` makes every sync that much slower.
    """
    with tempfile.TemporaryDirectory() as scratch, patch.dict(os.environ):
        if commit:
            export = ["git", "-C", str(Path(__file__).parents[1]), "archive", commit]
            subprocess.run(
                ["tar", "-xC", scratch], input=subprocess.check_output(export), check=True
            )
            os.environ["PYTHONPATH"] = scratch
        if fsync_ms:
            os.environ["LD_PRELOAD"] = library = f"{scratch}/slow.so"
            build = ["cc", "-shared", "-fPIC", f"-DMS={fsync_ms}", "-xc", "-o", library, "-"]
            subprocess.run(build, input=SLOW_SYNCS, text=True, check=True, env={"PATH": os.defpath})
        config = (folder or Path(scratch)) / "mafia.toml"
        plain, tls = free_ports(2)
        http = f"tcp:{http_port}:interface={HOST}" if http_port else "off"
        listeners = MAFIA_CONFIG.format(host=HOST, plain=plain, tls=tls, http=http)
        config.write_text(listeners + settings)
        twistd = Path(sys.executable).with_name("twistd")
        with _serve(
            [twistd, "-n", "--pidfile=", "mafia", "--config", config], plain, tls
        ) as server:
            yield server


@contextmanager
def relay() -> Iterator[Running]:
    """Plain only."""
    [port] = free_ports(1)
    with _serve([sys.executable, "-m", "bench.relay", str(port)], port, 0) as server:
        yield server


@contextmanager
def ngircd() -> Iterator[Running]:
    with _peer(["ngircd", "--nodaemon"], NGIRCD_CONFIG) as server:
        yield server


@contextmanager
def inspircd() -> Iterator[Running]:
    command = ["inspircd", "--nofork", "--nopid", "--nolog", "--runasroot"]
    with _peer(command, INSPIRCD_CONFIG) as server:
        yield server


def find_program(name: str) -> str | None:
    """On PATH, or in the sbin beside one of its folders."""
    folders = os.get_exec_path()
    folders += [str(Path(folder).parent / "sbin") for folder in folders]
    return shutil.which(name, path=os.pathsep.join(folders))


@contextmanager
def _peer(command: list[str], template: str) -> Iterator[Running]:
    program, *flags = command
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "empty").mkdir()
        certificate.make(folder / "cert.pem", folder / "key.pem", "localhost", datetime.now(UTC))
        group = "openssl genpkey -genparam -algorithm DH -pkeyopt group:ffdhe2048 -out dh.pem"
        subprocess.run(group.split(), cwd=folder, check=True, capture_output=True)
        plain, tls = free_ports(2)
        config = folder / "peer.conf"
        config.write_text(template.format(host=HOST, plain=plain, tls=tls, folder=folder))
        launch = [find_program(program) or program, *flags, "--config", str(config)]
        with _serve(launch, plain, tls) as server:
            yield server


def free_ports(number: int) -> list[int]:
    with ExitStack() as held:
        sockets = [held.enter_context(socket.create_server((HOST, 0))) for _ in range(number)]
        return [bound.getsockname()[1] for bound in sockets]


@contextmanager
def _serve(command: Sequence[str | Path], plain: int, tls: int) -> Iterator[Running]:
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        launched = time.monotonic()
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        try:
            while not _answers(plain):
                if process.poll() is not None or time.monotonic() > launched + START_SECONDS:
                    log.seek(0)
                    raise RuntimeError(f"{command[0]} did not start:\n{log.read()}")
                time.sleep(0.05)
            yield Running(plain, tls, process.pid, time.monotonic() - launched)
        finally:
            process.kill()
            process.wait()
        log.seek(0)
        if "Traceback" in (output := log.read()):
            raise RuntimeError(f"{command[0]} logged an error:\n{output}")


def _answers(port: int) -> bool:
    try:
        with socket.create_connection((HOST, port), START_SECONDS) as probe:
            probe.sendall(b"PING :up\r\nQUIT\r\n")
            return bool(probe.recv(1))
    except OSError:
        return False
