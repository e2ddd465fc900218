"""One tiny call to each model that the team would use."""

from config.runtime.settings import Config, chain_of
from passto.doctor.findings import Check, Finding, Level, within
from protocol.failure import Cause, Failure
from protocol.spend import Spend
from protocol.tools import Tool
from protocol.turn import Prompt
from workers.models import Models

SECONDS = 90
_PROMPT = Prompt(
    system="This is a connection test.",
    user='Answer with the JSON object {"ok": true}.',
    answer_schema={
        "type": "object",
        "properties": {"ok": {"type": "boolean"}},
        "required": ["ok"],
        "additionalProperties": False,
    },
)
_TOOL = Tool(name="wait", description="Not needed here.", parameters={"type": "object", "properties": {}})
_NO_TOOLS = "Choose a model that calls tools. If the refusal names /v1/responses, set {where}.api: responses."
_UNAVAILABLE = "Check the network, the provider's status, and base_url and proxy under {where}."
_FIXES = {
    Cause.MODEL_KEY: "Check {where}.api_key, and that its account has credit.",
    Cause.MODEL_REGION: "Its provider blocks this region. Set {where}.proxy, or HTTPS_PROXY.",
    Cause.MODEL_UNAVAILABLE: _UNAVAILABLE,
    Cause.BUDGET: "Raise limits.task_budget or limits.task_tokens, or correct {where}.price.",
}
_OTHERWISE = "Check model, provider, base_url and extra_body under {where}."


def models_in_use(config: Config) -> dict[str, Level]:
    """With how bad it is if each fails: a relay works without a fallback, and without the Router's model."""
    levels = {agent.model: Level.FAIL for name, agent in config.agents.items() if name != config.router}
    levels.setdefault(config.agents[config.router].model, Level.WARN)
    fallbacks = [each for name in levels for each in chain_of(config.models, name) if each not in levels]
    return levels | dict.fromkeys(fallbacks, Level.WARN)


async def check_model(config: Config, name: str, level: Level) -> list[Finding]:
    where = f"models.{name}"
    late = Finding(level, where, "The model gave no answer", _UNAVAILABLE.format(where=where))
    return await within(SECONDS, _call(config, name, level), late)


async def _call(config: Config, name: str, level: Level) -> Check:
    where, model = f"models.{name}", config.models[name]
    alone = {name: model}  # a fallback's answer would hide the fault
    budget = Spend(dollars=config.limits.task_budget, tokens=config.limits.task_tokens)
    users = (agent for agent in config.agents.values() if name in chain_of(config.models, agent.model))
    prompt = _PROMPT.but(tools=(_TOOL,)) if any(agent.tools for agent in users) else _PROMPT
    models = Models()
    try:
        result = await models.ask(alone, name, prompt, budget)
    finally:
        await models.close()
    if isinstance(result, Failure):
        cause = result.detail or result.cause.replace("_", " ")
        fix = _FIXES.get(result.cause, _OTHERWISE).format(where=where)
        yield Finding(level, where, f"The call to {model.model} failed ({cause}).", fix)
    elif refusal := result.without.get("tools"):
        text = f"{model.model} answers, but refuses tools ({refusal})."
        yield Finding(Level.WARN, where, text, _NO_TOOLS.format(where=where))
    elif result.fields is None and not result.calls:
        fix = f"Raise {where}.max_tokens." if result.cut_off else "Choose a model that can answer in JSON."
        yield Finding(Level.WARN, where, f"{model.model} answers, but not with the JSON asked for.", fix)
    else:
        yield Finding(Level.OK, where, f"{model.model} answers.")
