import json

import pytest
import yaml
from click.testing import CliRunner
from jsonschema import Draft7Validator

from passto.cli import main
from tests.servers import ROOT

EXAMPLE = yaml.safe_load((ROOT / "config/passto.example.yaml").read_text())


@pytest.fixture(scope="module")
def schema():
    printed = json.loads(CliRunner().invoke(main, ["schema"]).output)
    Draft7Validator.check_schema(printed)
    return Draft7Validator(printed)


@pytest.mark.parametrize(
    "text",
    [
        "{}",
        "limits: {deadline: 1h30m, task_budget: $2, storage: 1GiB, autoAdvance: '${STEPS:-1}'}",
        "operators: 41",
        "operators: 41, 42",
        "operators: ['${ME}', 42]",
        "redis_url: ${REDIS_URL:-}",
        "agents: {router: {groupPolicy: Open, groups: -100500}, brain: , builder: {role: '${ROLE}'}}",
        "groups: {'-100500': {voice: single, language: zh, allow-from: }}",
        "models: {main: {model: 4, price: {input: 0.3, output: 1}, extra_body: {a: [1, {b: null}]}}}",
    ],
)
def test_it_accepts_the_example_and_what_people_write(schema, text):
    schema.validate(EXAMPLE | yaml.safe_load(text))


@pytest.mark.parametrize(
    "text",
    [
        "operaters: [41]",
        "limits: {deadline: 15}",
        "agents: {router: {group_policy: opne}}",
        "agents: {router: {groupPolicy: opne}}",
        "agents: {brain: {concurrency: 0}}",
        "agents: {brain: {concurrency: many}}",
        "agents: [router]",
        "models: {main: {provider: openai}}",
    ],
)
def test_it_catches_mistakes(schema, text):
    assert not schema.is_valid(EXAMPLE | yaml.safe_load(text))


def test_each_default_that_an_editor_types_in_is_valid(schema):
    limits = schema.schema["definitions"]["Limits"]["properties"]
    defaults = {name: field["default"] for name, field in limits.items() if "default" in field}
    assert defaults["auto_advance"] == 1
    schema.validate(EXAMPLE | {"limits": defaults})
