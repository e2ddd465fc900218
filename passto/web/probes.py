"""/healthz and /metrics. Labels come from the config and from fixed lists, never from a chat."""

from collections.abc import Callable, Iterator, Mapping

from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from config.runtime.settings import Config
from config.shipped import shipped
from protocol.spend import Spend
from router.operating.overview import agents_of, overview
from store.errors import Outage
from store.store import Store


class Probes(Collector):
    def __init__(self, store: Store, config: Callable[[], Config]) -> None:
        self._store, self._config = store, config
        self._described = shipped("metrics.yaml")

    def problems(self) -> list[str]:
        try:
            agents = agents_of(self._store, self._config())
        except Outage:
            return ["Redis does not answer"]
        return [
            f"the poll of {agent.name} is stalled" for agent in agents if agent.has_token and not agent.heard
        ]

    def collect(self) -> Iterator[Metric]:
        try:
            values = self._values()
        except Outage:
            values = {"redis_up": False}
        for name, value in values.items():
            about = self._described[name]
            kind = CounterMetricFamily if about["type"] == "counter" else GaugeMetricFamily
            if isinstance(value, Mapping):
                family = kind(f"passto_{name}", about["help"], labels=[about["label"]])
                for label, number in value.items():
                    family.add_metric([label], number)
                yield family
            else:
                yield kind(f"passto_{name}", about["help"], value)

    def _values(self) -> dict[str, float | Mapping[str, float]]:
        view, counts = overview(self._store, self._config(), most=1), self._store.watch.counts
        agents, spent = view.agents, sum(view.spend_today.values(), Spend())
        return {
            "redis_up": True,
            "worker_up": {agent.name: agent.alive for agent in agents},
            "poll_age_seconds": {each.name: view.at - each.last_poll for each in agents if each.last_poll},
            "jobs_queued": {agent.name: sum(agent.queued.values()) for agent in agents},
            "tasks_open": {str(status): count for status, count in view.open_tasks.items()},
            "inbox_events": view.inbox,
            "storage_bytes": view.storage.used,
            "storage_full": view.storage.is_full,
            "slow_events": counts("slow"),
            "spend_today_dollars": spent.dollars,
            "spend_today_tokens": spent.tokens,
            "task_changes": counts("tasks"),
            "step_failures": counts("failures"),
            "refusals": sum(counts("refusals").values()),
        }
