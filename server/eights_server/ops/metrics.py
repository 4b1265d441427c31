"""Prometheus metrics, on a port of their own so that players never reach them."""

from collections.abc import Iterator
from itertools import accumulate
from wsgiref.simple_server import WSGIServer

from prometheus_client import CollectorRegistry, ProcessCollector, start_http_server
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)
from prometheus_client.registry import Collector

from eights_server.net.pool import ConnectionPool
from eights_server.runtime.stats import BOUNDS, Durations


def serve_metrics(pool: ConnectionPool, host: str, port: int) -> WSGIServer:
    registry = CollectorRegistry()
    registry.register(_ServerMetrics(pool))
    ProcessCollector(registry=registry)
    return start_http_server(port, host, registry)[0]


class _ServerMetrics(Collector):
    def __init__(self, pool: ConnectionPool) -> None:
        self._pool = pool

    def collect(self) -> Iterator[Metric]:
        registry = self._pool.registry
        stats = registry.stats
        yield GaugeMetricFamily("eights_connections", "Connections", len(self._pool.connections))
        yield GaugeMetricFamily("eights_rooms", "Rooms with someone in them", len(registry.rooms))
        yield GaugeMetricFamily("eights_saving", "Whether the store works", int(registry.healthy))
        yield CounterMetricFamily("eights_moves", "Moves saved", sum(stats.move_latency.counts))
        refusals = CounterMetricFamily("eights_refusals", "Refusals", labels=["code"])
        for code, count in dict(stats.refusals).items():
            refusals.add_metric([code], count)
        yield refusals
        yield _histogram("move_latency", "From a move to sending its update", stats.move_latency)
        yield _histogram("event_loop_lag", "How late a timer ran, each second", stats.loop_lag)


def _histogram(name: str, about: str, durations: Durations) -> Metric:
    buckets = list(zip([*map(str, BOUNDS), "+Inf"], accumulate(durations.counts), strict=True))
    return HistogramMetricFamily(f"eights_{name}_seconds", about, buckets, durations.total)
