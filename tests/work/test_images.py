"""Pictures, from a renderer's gate to the budgets."""

import asyncio
from io import BytesIO

import pytest
from PIL import Image

from passto.rehearsal.images_api import ImagesApi
from passto.rehearsal.models_api import Calls
from tests.team import OPERATOR
from tests.work.test_money import spent


@pytest.fixture
def images(team):
    with ImagesApi() as api:
        settings = {"model": "painter", "base_url": api.url, "api_key": api.key, "price": 0.2}
        team.configure(images=settings | {"extra_body": {"quality": "low"}})
        yield api


def draw(save_as, **more):
    return "generate_image", {"prompt": "一杯绿茶", "save_as": save_as, **more}


def results(team, *calls):
    team.answers("builder", Calls(*calls))
    team.say("@router_bot plan it")
    team.posts()
    return team.calls("builder")[-1].results


def test_a_renderer_draws_only_behind_its_gate_and_in_the_format_that_it_names(team, images):
    team.add_agent("renderer")
    team.answers("brain", {"ready_for_render": False, "pass_to": "renderer"}, {"ready_for_render": True})
    team.answers("renderer", Calls(draw("shot.jpg", size="1024x1536")))
    team.say("@Renderer make the clip")
    question = team.posts()[2]
    assert not images.requests
    team.say("PASS_TO @Renderer one shot will do", reply_to=question)

    [sent] = [Image.open(BytesIO(post.file.content)) for post in team.posts() if post.file]
    assert (sent.format, sent.size) == ("JPEG", (1024, 1536))
    assert images.requests == [
        {"model": "painter", "prompt": "一杯绿茶", "quality": "low", "size": "1024x1536"}
    ]
    assert "make the frames with generate_image" in team.calls("renderer")[0].prompt
    assert "generate_image" not in team.calls("brain")[0].tools
    assert 0.2 < spent(team) < 0.3


def test_a_bad_call_costs_nothing_and_a_link_is_followed(team, images):
    images.links_to = images.url
    outside, gif, size, good = results(
        team, draw("../a.png"), draw("a.gif"), draw("a.png", size="9x9"), draw("a.png")
    )
    assert "outside the workspace" in outside
    assert "ends in .png" in gif
    assert "Supported values are" in size
    assert "1024x1024 pixels. It cost $0.2" in good
    assert len(images.requests) == 1
    assert 0.2 < spent(team) < 0.3


def test_a_link_to_another_private_address_is_refused(team, images):
    team.configure(images={"base_url": images.url.replace("127.0.0.1", "localhost")})
    images.links_to = images.url
    assert "not a public address" in results(team, draw("a.png"))[0]


def test_a_picture_that_comes_too_late_is_paid_for(team, images):
    team.configure(images={"timeout": "1s"})
    images.meanwhile = lambda: asyncio.Event().wait()
    assert "did not come within" in results(team, draw("a.png"))[0]
    assert 0.2 < spent(team) < 0.3


def test_the_budget_stops_the_task_and_a_retry_has_the_pictures_so_far(team, images):
    team.configure(images={"price": 0.4})
    team.answers("builder", Calls(draw("1.png"), draw("2.png"), draw("3.png")), Calls(("list_files", {})))
    team.say("@router_bot plan it")
    assert any("budget is spent" in post.text for post in team.posts())
    assert len(images.requests) == 2
    team.say("/retry T1")
    team.posts()
    assert "2.png" in team.calls("builder")[-1].results[-1]


def test_the_operators_hear_of_a_refused_key(team, images):
    images.key = "another"
    team.say("/start", OPERATOR, user=OPERATOR)
    assert "Do without this tool" in results(team, draw("a.png"))[0]
    assert "Check images.api_key" in team.posts(OPERATOR)[-1].text
    assert spent(team) < 0.1
