import string

import pytest

from passto.rehearsal.models_api import Call
from passto.rehearsal.script import answer, script_in
from protocol.asking import schema_of
from protocol.relay.report import Report
from protocol.team import Language


def asked(agent, schema=None, **sections):
    prompt = "\n\n".join(f"<{tag}>\n{text}\n</{tag}>" for tag, text in sections.items())
    output = {"format": {"schema": schema or schema_of(Report)}}
    request = {"model": agent, "messages": [{"content": prompt}], "output_config": output}
    return answer(Call("anthropic", request, {}))


@pytest.mark.parametrize(("language", "label"), [(Language.EN, "script"), (Language.ZH, "脚本")])
def test_the_sample_and_the_hinted_scenes_play_and_all_else_is_called_scripted(language, label):
    words = script_in(language).words
    sample = words["sample"].removeprefix("@router_bot ")
    question, review = (line.partition("@router_bot ")[2] for line in words["hint_scripted"].splitlines()[1:])

    assert label not in str(asked("brain", request=sample)) + str(asked("builder", first_request=sample))
    assert asked("brain", request=question)["question"]
    assert asked("brain", first_request=question, request="OK")["ready_for_build"]
    assert asked("builder", first_request=review)["pass_to"] == "brain"
    assert not asked("brain", first_request=review)["ready_for_build"]
    for agent in ("brain", "builder"):
        assert label in asked(agent, first_request=sample, request=f"{sample}?")["conclusions"][0]


def test_a_call_that_no_cue_fits_fails_visibly():
    assert asked("brain", {"properties": {"vote": {}}}, request="decide").status == 400


def test_both_languages_have_the_same_words():
    def shape(language):
        words = script_in(language).words
        return {
            key: {field for _, field, _, _ in string.Formatter().parse(words[key]) if field} for key in words
        }

    assert shape(Language.ZH) == shape(Language.EN)
