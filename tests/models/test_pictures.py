import json

from passto.rehearsal.models_api import Calls
from tests.models.questions import FIELDS, LS, PICTURE, WITH_TOOLS, after, ask, in_turn


def test_a_picture_that_a_tool_gave_follows_its_result_and_changes_nothing_before_it(api, model):
    api.script = in_turn(Calls(LS), FIELDS)
    prompt = after(WITH_TOOLS, ask(model(), prompt=WITH_TOOLS)).but(images=(PICTURE.but(after=1),))
    assert ask(model(), prompt=prompt).fields == FIELDS
    *earlier, last = api.calls[-1].messages
    assert (api.calls[-1].images, last["role"]) == (1, "user")
    assert last["content"][-1]["type"] in {"image", "image_url", "input_image"}
    assert "image" not in json.dumps(earlier)
