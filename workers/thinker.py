"""One model turn, within the budgets."""

from dataclasses import dataclass

from config.runtime.prompting import with_skills
from config.runtime.settings import Config
from protocol.failure import Cause, Failure
from protocol.orders import Call
from protocol.spend import Spend
from protocol.turn import Answer, Prompt
from store.files import TaskFiles
from workers.losses import LossReporter
from workers.models import Models, fallback_of, first_spend
from workers.outcome import PutBack
from workers.pictures import with_pictures
from workers.purse import WAITS_ITS_TURN, Purse
from workers.reasons import asking_for_reason, with_reason_apart
from workers.tools import Toolbox


@dataclass(frozen=True)
class Thinker:
    models: Models
    toolbox: Toolbox
    losses: LossReporter

    async def think(
        self, config: Config, agent: str, call: Call, files: TaskFiles, purse: Purse
    ) -> Answer | Failure | PutBack:
        if Spend().reaches(purse.budget):
            return Failure(cause=Cause.BUDGET)
        model = call.model or config.agents[agent].model
        model = fallback_of(config.models, model) if call.fallback else model
        prompt = await self._completed(config, agent, call, files)
        await self.losses.of_tools(config, self.toolbox.problems)

        if not await purse.set_aside(first_spend(config.models, model, prompt).within(purse.budget)):
            return WAITS_ITS_TURN
        result = await self.models.ask(config.models, model, prompt, purse.budget, purse.add, purse.cover)

        if isinstance(result, Answer):
            await self.losses.of_model(config, prompt, result)
            effects = {tool.name: tool.effect for tool in prompt.tools}
            calls = (with_reason_apart(each).but(effect=effects.get(each.name)) for each in result.calls)
            return result.but(calls=tuple(calls))
        return (
            result.but(cause=Cause.DAILY_BUDGET)
            if result.cause is Cause.BUDGET and purse.fell_short
            else result
        )

    async def _completed(self, config: Config, agent: str, call: Call, files: TaskFiles) -> Prompt:
        prompt = await with_pictures(call, files)
        tools = await self.toolbox.offer(config, agent, call.tools) if call.tools else ()
        taken = {tool.name for tool in tools}  # a server's tool keeps its name
        tools = (*map(asking_for_reason, tools), *(tool for tool in prompt.tools if tool.name not in taken))
        return with_skills(config, agent, prompt.but(tools=tools))
