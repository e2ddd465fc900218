"""Fills the prompt files in. Each has a `system` and a `user` block."""

from functools import cache

import jinja2

from config.settings import Config
from protocol.steps import Think
from protocol.turn import Prompt
from protocol.wording import clock_time


def prompt_for(config: Config, think: Think) -> Prompt:
    template = templates().get_template(f"prompts/{think.template}.j2")
    context = template.new_context(
        {**dict(think.facts), "instructions": config.agents[think.agent].instructions}
    )
    system, user = ("".join(template.blocks[block](context)).strip() for block in ("system", "user"))
    if think.repair:
        user += "\n\n" + templates().get_template("prompts/repair.j2").render(
            repair=think.repair, schema=think.schema
        )
    return Prompt(system=system, user=user, answer_schema=think.schema)


@cache
def templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("config", "."),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals["clock_time"] = clock_time
    return environment
