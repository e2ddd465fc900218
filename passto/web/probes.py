"""/healthz and /metrics. Labels come from the config and from fixed lists, never from a chat."""

from collections.abc import Callable, Iterator, Mapping

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from config.runtime.settings import Config
from protocol.spend import Spend
from router.operating.overview import agents_of, overview
from store.errors import Outage
from store.store import Store


class Probes(Collector):
    METRICS_TYPE = CONTENT_TYPE_LATEST

    def __init__(self, store: Store, config: Callable[[], Config]) -> None:
        self._store, self._config = store, config

    def problems(self) -> list[str]:
        try:
            agents = agents_of(self._store, self._config())
        except Outage:
            return ["Redis does not answer"]
        return [
            f"the poll of {agent.name} is stalled" for agent in agents if agent.has_token and not agent.heard
        ]

    def metrics(self) -> bytes:
        return generate_latest(self)

    def collect(self) -> Iterator[Metric]:
        try:
            stored = list(self._stored())
        except Outage:
            stored = []
        yield GaugeMetricFamily("passto_redis_up", "Whether Redis answers.", bool(stored))
        yield from stored

    def _stored(self) -> Iterator[Metric]:
        view, counts = overview(self._store, self._config(), most=1), self._store.watch.counts
        agents, spent = view.agents, sum(view.spend_today.values(), Spend())
        polled = {agent.name: view.at - agent.last_poll for agent in agents if agent.last_poll}
        yield _gauge(
            "worker_up", "Whether an agent has a live process.", "agent", {a.name: a.alive for a in agents}
        )
        yield _gauge("poll_age_seconds", "Since a bot's poll was last answered.", "agent", polled)
        yield _gauge(
            "jobs_queued",
            "Jobs that wait for a worker.",
            "agent",
            {a.name: sum(a.queued.values()) for a in agents},
        )
        yield _gauge(
            "tasks_open", "Open tasks.", "status", {str(status): n for status, n in view.open_tasks.items()}
        )
        yield GaugeMetricFamily("passto_inbox_events", "Events that wait for the engine.", view.inbox)
        yield GaugeMetricFamily("passto_storage_bytes", "Files and large results kept.", view.storage.used)
        yield GaugeMetricFamily("passto_storage_full", "Whether files are refused.", view.storage.is_full)
        yield GaugeMetricFamily("passto_spend_today_dollars", "Today's spend in all groups.", spent.dollars)
        yield GaugeMetricFamily(
            "passto_spend_today_tokens", "The same, on models with no price.", spent.tokens
        )
        yield _counter("task_changes", "Times that a task took a status.", "status", counts("tasks"))
        yield _counter(
            "step_failures", "Posts, model calls and tools that failed.", "cause", counts("failures")
        )
        yield CounterMetricFamily(
            "passto_refusals", "Messages and steps refused.", sum(counts("refusals").values())
        )


def _gauge(name: str, about: str, label: str, values: Mapping[str, float]) -> Metric:
    return _filled(GaugeMetricFamily(f"passto_{name}", about, labels=[label]), values)


def _counter(name: str, about: str, label: str, values: Mapping[str, float]) -> Metric:
    return _filled(CounterMetricFamily(f"passto_{name}", about, labels=[label]), values)


def _filled(family: GaugeMetricFamily | CounterMetricFamily, values: Mapping[str, float]) -> Metric:
    for label, value in values.items():
        family.add_metric([label], value)
    return family
