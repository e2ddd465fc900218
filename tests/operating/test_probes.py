import asyncio
import socket

import pytest
from aiohttp.test_utils import TestClient, TestServer
from prometheus_client.parser import text_string_to_metric_families

from passto.obstacle import Obstacle
from passto.web.server import application, serving
from store.store import Store
from tests.team import GROUP


def get(team, path, store=None):
    async def ask():
        async with TestClient(
            TestServer(application(store or team.store, lambda: team.live.current))
        ) as client:
            response = await client.get(path)
            return response.status, await response.text()

    return asyncio.run(ask())


def samples(text):
    families = text_string_to_metric_families(text)
    return {(each.name, *each.labels.values()): each.value for family in families for each in family.samples}


def test_healthz_and_metrics_follow_the_polls_and_redis(team, tmp_path):
    team.answers("builder", 401)
    team.say("@router_bot a private subject")
    team.posts()
    team.wait(lambda: get(team, "/healthz")[0] == 200)

    text = get(team, "/metrics")[1]
    assert samples(text)["passto_task_changes_total", "failed"] == 1
    assert samples(text)["passto_step_failures_total", "model_key"] == 1
    assert samples(text)["passto_worker_up", "brain"] == 1
    assert "private" not in text
    assert str(GROUP) not in text

    team.stop()
    team.skipped += 31
    status, body = get(team, "/healthz")
    assert (status, "the poll of router is stalled" in body) == (503, True)

    gone = Store(f"unix://{tmp_path}/no.sock")
    assert get(team, "/healthz", gone)[0] == 503
    assert samples(get(team, "/metrics", gone)[1]) == {("passto_redis_up",): 0}


def test_a_port_in_use_is_named(team):
    async def listen(port):
        async with serving(application(team.store, lambda: None), f"127.0.0.1:{port}"):
            pass

    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        pytest.raises(Obstacle, match=r"Change http\.listen"),
    ):
        asyncio.run(listen(taken.getsockname()[1]))
