import pytest
import stamina

from passto.rehearsal.loopback import free_port
from passto.rehearsal.models_api import Calls
from passto.rehearsal.search_api import Result, SearchApi
from tests.work.test_money import spent
from workers.tools.parts import LONGEST

TEA = Result("绿茶 prices", "https://example.com/tea", "Tea & Co's\n costs 49", "2026-03-01T08:00:00")


@pytest.fixture
def api(builder, no_proxies):
    def use(provider, **more):
        settings = {"provider": provider, "url": api.url, "api_key": api.key, "price": 0}
        builder.configure(["search"], search=settings | more)

    with SearchApi(TEA) as api, stamina.set_testing(True, attempts=100, cap=True):
        api.use = use
        yield api


@pytest.mark.parametrize("provider", ["searxng", "brave"])
def test_results_are_plain_text_and_fit_one_answer(builder, api, provider):
    api.use(provider)
    assert list(builder.offered()) == ["web_search"]
    found = builder.text("web_search", query=" 绿茶 &\nprice ")
    assert found.endswith("]\n\n绿茶 prices\nhttps://example.com/tea (2026-03-01)\nTea & Co's costs 49")
    assert api.queries == ["绿茶 & price"]

    api.results = [
        Result("t" * 900, f"https://example.com/{n}".ljust(600, "u"), "e" * 9000) for n in range(30)
    ]
    found = builder.text("web_search", query="tea")
    assert (found.count("https://"), len(found) < LONGEST, "left out" in found) == (8, True, False)
    api.results = []
    assert "Nothing was found" in builder.text("web_search", query="tea")
    assert "Give a query" in builder.refusal("web_search", query=" ")


def test_a_busy_service_is_tried_again_and_silent_engines_are_no_empty_web(builder, api):
    api.use("searxng")
    api.refusals = [429, 503]
    assert "costs 49" in builder.text("web_search", query="tea")
    api.refusals = [503] * 5
    assert "answered 503" in builder.refusal("web_search", query="tea")
    api.results, api.silent_engines = [], ["google"]
    assert "google: CAPTCHA" in builder.refusal("web_search", query="tea")
    assert not builder.toolbox.problems["search"]


@pytest.mark.parametrize(
    ("provider", "changes", "fix"),
    [
        ("searxng", dict, "Add json to search.formats"),
        ("searxng", lambda: {"url": f"http://127.0.0.1:{free_port()}"}, "Check that SearXNG runs"),
        ("brave", lambda: {"api_key": "wrong"}, "Check search.api_key"),
    ],
)
def test_what_only_an_operator_can_mend_stands_until_a_search_works(builder, api, provider, changes, fix):
    api.formats = ["html"]
    api.use(provider, **changes())
    assert fix in builder.refusal("web_search", query="tea")
    assert fix in builder.toolbox.problems["search"]
    api.use("brave")
    builder.text("web_search", query="tea")
    assert not builder.toolbox.problems["search"]


def test_what_a_service_said_is_for_the_model_and_not_in_the_standing_problem(builder, api):
    api.use("brave", api_key="wrong")
    assert "SUBSCRIPTION_TOKEN_INVALID" in builder.refusal("web_search", query="tea")
    assert builder.toolbox.problems == {"search": "The search service answered 422. Check search.api_key."}


def test_brave_takes_the_place_of_the_providers_search_and_is_charged(team, api):
    settings = {"provider": "brave", "url": api.url, "api_key": api.key}
    team.configure(
        search=settings,
        agents={"brain": {"tools": ["search"]}},
        models={"brain": {"price": {"input": 0, "output": 0}}},
    )
    team.answers("brain", Calls(*[("web_search", {"query": "tea"})] * 2), {"ready_for_build": False})
    team.say("@router_bot what does tea cost?")
    team.posts()
    assert ["input_schema" in tool for tool in team.calls("brain")[0].request["tools"]] == [True]
    assert spent(team) == pytest.approx(0.01)
