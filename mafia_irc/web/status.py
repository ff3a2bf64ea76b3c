"""What a monitoring program asks for: `/health`, and Prometheus's `/metrics`."""

# mypy: allow-untyped-calls

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from prometheus_client.core import CollectorRegistry, CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.exposition import choose_encoder
from prometheus_client.registry import Collector
from twisted.web import http
from twisted.web.resource import Resource
from twisted.web.server import Request

from mafia_irc import __version__
from mafia_irc.ircd.server import Server
from mafia_irc.limits.health import Health
from mafia_irc.store.errors import StorageError
from mafia_irc.store.journal import Journal


class HealthPage(Resource):
    def __init__(self, health: Health) -> None:
        super().__init__()
        self._health = health

    def render(self, request: Request) -> bytes:
        request.setHeader("Cache-Control", "no-store")
        if self._health.is_storage_up:
            return b"ok\n"
        request.setResponseCode(http.SERVICE_UNAVAILABLE)
        return b"Storage is failing. The server's log says why.\n"


class Metrics(Collector):
    """But for the lag, each changes only at a public event or a probe.

    So there is no count of connections, lines or bytes, and none of the library's own on the
    process: those would move when someone acts at night.
    """

    def __init__(self, server: Server) -> None:
        self._server = server

    def collect(self) -> Iterator[Metric]:
        server, health = self._server, self._server.health
        gauges = {
            "people": ("People on the server, with those who are being waited for.", server.people),
            "games_running": ("Games that are running.", len(health.games)),
            "lag_seconds": ("How late a timer has usually been, of late.", health.lag),
            "storage_up": ("1 if the last probe of the storage worked.", health.is_storage_up),
            "disk_nearly_full": ("1 if the disk is nearly full.", health.is_disk_nearly_full),
            "start_time_seconds": ("When the server started, in Unix time.", server.started),
        }
        for name, (meaning, value) in gauges.items():
            yield GaugeMetricFamily(f"mafia_{name}", meaning, value)
        meaning = "Requests to begin a game that were refused, as the server was too busy."
        yield CounterMetricFamily("mafia_games_turned_away", meaning, health.games_turned_away)
        with suppress(StorageError):
            begun = Journal(server.database).next_game() - 1
            yield CounterMetricFamily("mafia_games_begun", "Games that have ever begun.", begun)
        build = GaugeMetricFamily(
            "mafia_build_info", "The version, as a label.", labels=["version"]
        )
        build.add_metric([__version__], 1)
        yield build


class MetricsPage(Resource):
    def __init__(self, metrics: Metrics) -> None:
        super().__init__()
        self._registry = CollectorRegistry()
        self._registry.register(metrics)

    def render(self, request: Any) -> bytes:
        encode, content_type = choose_encoder(request.getHeader("Accept") or "")
        request.setHeader("Content-Type", content_type)
        return encode(self._registry)
