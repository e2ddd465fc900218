"""One tiny call to each model that the team would use."""

from config.runtime.settings import Config, chain_of
from config.runtime.trust import network_fix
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
NO_TOOLS = "Choose a model that calls tools. If the refusal names /v1/responses, set {where}.api: responses."
_UNAVAILABLE = "Check the network, the provider's status, and base_url and proxy under {where}."
_FIXES = {
    Cause.MODEL_KEY: "Check {where}.api_key, and that its account has credit.",
    Cause.MODEL_REGION: "Its provider blocks this region. Set {where}.proxy, or HTTPS_PROXY.",
    Cause.MODEL_UNAVAILABLE: _UNAVAILABLE,
    Cause.BUDGET: "Raise limits.task_budget or limits.task_tokens, or correct {where}.price.",
    Cause.CONTEXT_TOO_LONG: (
        "Give it a context of 32,768 tokens or more: OLLAMA_CONTEXT_LENGTH, or llama-server's --ctx-size."
    ),
    Cause.CUT_OFF: "Raise {where}.max_tokens.",
    Cause.BAD_ANSWER: "Choose a stronger model, or an endpoint that enforces a JSON schema.",
    Cause.TOO_MANY_TURNS: "Choose a stronger model: this one does not stop calling tools.",
}
_OTHERWISE = "Check model, provider, base_url and extra_body under {where}."


def models_in_use(config: Config) -> dict[str, Level]:
    """With how bad it is if each fails: a relay needs no fallback, and no model of the Router or a seat."""
    levels = {agent.model: Level.FAIL for name, agent in config.agents.items() if name != config.router}
    levels.setdefault(config.agents[config.router].model, Level.WARN)
    for seat in config.library.seats.values():
        if seat.model:
            levels.setdefault(seat.model, Level.WARN)
    fallbacks = [each for name in levels for each in chain_of(config.models, name) if each not in levels]
    return levels | dict.fromkeys(fallbacks, Level.WARN)


def cause_in(failure: Failure) -> str:
    cause = failure.cause.replace("_", " ")
    is_ours = failure.cause in (Cause.BAD_ANSWER, Cause.CUT_OFF)  # whose detail only names fields
    return f"{cause}: {failure.detail}" if is_ours and failure.detail else failure.detail or cause


def fix_for(failure: Failure, where: str) -> str:
    return network_fix(failure.detail, _FIXES.get(failure.cause, _OTHERWISE).format(where=where))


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
    models = Models(quoting=True)
    try:
        result = await models.ask(alone, name, prompt, budget)
    finally:
        await models.close()
    if isinstance(result, Failure):
        text = f"The call to {model.model} failed ({cause_in(result)})."
        yield Finding(level, where, text, fix_for(result, where))
    elif refusal := result.without.get("tools"):
        text = f"{model.model} answers, but refuses tools ({refusal})."
        yield Finding(Level.WARN, where, text, NO_TOOLS.format(where=where))
    elif result.fields is None and not result.calls:
        fix = f"Raise {where}.max_tokens." if result.cut_off else "Choose a model that can answer in JSON."
        yield Finding(Level.WARN, where, f"{model.model} answers, but not with the JSON asked for.", fix)
    else:
        yield Finding(Level.OK, where, f"{model.model} answers.")
