"""One model, put through what a task and a meeting would ask of it. It never spends more than one task."""

import asyncio
from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing
from math import inf

from config.runtime.prompting import prompt_for
from config.runtime.settings import Config, chain_of
from config.shipped import shipped
from passto.doctor.findings import Check, Finding, Level, within
from passto.doctor.live import specimens
from passto.doctor.live.specimens import AT_END, AT_START, IN_FILE, IN_PICTURE, said
from passto.doctor.models import NO_TOOLS, cause_in, fix_for
from protocol.core.asking import Asked, ask
from protocol.core.steps import Think, Use
from protocol.failure import Cause, Failure
from protocol.meetings.forms import Speech
from protocol.record import Free, Record
from protocol.relay.checks import Plan
from protocol.relay.procedure import Briefing
from protocol.spend import Spend
from protocol.tools import Effect, Tool, ToolCall, ToolResult
from protocol.turn import Answer, Image, Prompt
from protocol.wording import money
from workers.models import Models
from workers.reasons import asking_for_reason
from workers.tools import Toolbox

AT_ONCE = 6  # forms
_PATH = "code.txt"
_ROWS = 400  # of the long prompt: 32,000 characters, as many as a task shows of its attachments
_HOPELESS = (Cause.MODEL_KEY, Cause.MODEL_REGION, Cause.MODEL_UNAVAILABLE, Cause.MODEL_REJECTED)


class _Code(Record):
    code: Free


class Exam:
    """`level` is how bad it is if this model cannot work a task."""

    def __init__(self, config: Config, name: str, level: Level) -> None:
        self._config, self._name, self._level = config, name, level
        self._where, self._model = f"models.{name}", config.models[name]
        self._users = [
            agent for agent, its in config.agents.items() if name in chain_of(config.models, its.model)
        ]
        self._models = Models(quoting=True)
        self._without: dict[str, str] = {}
        self._cap = Spend(dollars=config.limits.task_budget, tokens=config.limits.task_tokens)
        self._spent = Spend()

    @property
    def most(self) -> str:
        return money(self._cap.dollars) if self._model.price else f"{self._cap.tokens:,} tokens"

    async def take(self, seconds: float) -> list[Finding]:
        fix = "Check the network and the provider's status, or give a longer --timeout."
        late = self._found(Level.WARN, "Not all was tried: the check came to no end", fix)
        try:
            first, *others = await within(seconds, self._trials(), late)
            if first.fix == fix:  # not even a report came
                first = first._replace(level=self._level)
            return [first, *others, *self._notes()]
        finally:
            await self._models.close()

    async def _trials(self) -> Check:
        asked = await self._work()
        yield self._judge_work(asked)
        if why := self._without.get("search"):
            fix = "Set search in the config, which serves every model, or take it out of its agents' tools."
            yield self._found(Level.WARN, f"It works without search ({why}).", fix)
        if (
            isinstance(asked.outcome, Failure)
            and asked.outcome.cause in _HOPELESS
            and not asked.effort.exchanges
        ):
            return
        yield await self._picture()
        yield await self._long_prompt()
        async with aclosing(self._meetings()) as findings:
            async for finding in findings:
                yield finding

    async def _work(self) -> Asked[Plan]:
        """A real dispatch, with its repairs and with its agents' real tools on offer. No tool is run."""
        config, tools = self._config, await self._tools()
        case = specimens.case(config, said("tool", _PATH))
        search = any(map(config.has_providers_search, self._users))
        briefing = Briefing(case=case, dispatch=case.dispatch)
        think = Think(
            "test",
            case.dispatch.agent.name,
            "dispatch",
            briefing,
            form=Plan,
            deadline=inf,
            budget=self._cap,
            tools=Effect.ACT,
            turns=2,
        )
        procedure = ask(think, Plan, case.terms.team)
        step = next(procedure)
        while True:
            result: Answer | Failure | ToolResult
            if isinstance(step, Think):
                result = await self._ask(prompt_for(config, step).but(tools=tools, search=search))
            else:
                assert isinstance(step, Use)
                result = _result_of(step.call)
            if isinstance(result, Answer):
                result = result.but(calls=tuple(call.but(effect=Effect.READ) for call in result.calls))
            try:
                step = procedure.send(result)
            except StopIteration as end:
                asked: Asked[Plan] = end.value
                return asked

    async def _tools(self) -> tuple[Tool, ...]:
        tools, toolbox = list[Tool](), Toolbox()
        try:
            for agent in self._users:
                tools += await toolbox.offer(self._config, agent, Effect.ACT)
        finally:
            await toolbox.close()
        tools.append(Tool(name="read_file", **shipped("tools/files.yaml")["read_file"]))
        return tuple({tool.name: asking_for_reason(tool) for tool in tools}.values())

    def _judge_work(self, asked: Asked[Plan]) -> Finding:
        has_tools = any(self._config.agents[agent].tools for agent in self._users)
        level, fix = self._level if has_tools else Level.WARN, NO_TOOLS.format(where=self._where)
        if isinstance(asked.outcome, Failure):
            what = "The report after a tool call" if asked.effort.exchanges else "A report"
            return self._failed(self._level, what, asked.outcome)
        if why := self._without.get("tools"):
            return self._found(level, f"It reports, but refuses tools ({why}).", fix)
        if not asked.effort.exchanges:
            return self._found(level, "It reports, but did not call the tool that it was told to.", fix)
        if IN_FILE not in asked.outcome.model_dump_json():
            return self._found(level, "It calls a tool, but its report lacks what the tool said.", fix)
        return self._found(Level.OK, f"{self._model.model} calls a tool, and reports what it said.")

    async def _picture(self) -> Finding:
        image = Image(name="test.png", media_type="image/png", content=specimens.picture())
        result = await self._ask(specimens.prompt(_Code, "picture").but(images=(image,)))
        fix = "If members send pictures, give its agents a model that sees them."
        if isinstance(result, Failure):
            return self._failed(Level.WARN, "A picture", result)
        if why := result.without.get("images"):
            return self._found(Level.WARN, f"It refuses pictures ({why}).", fix)
        if not _holds(result, IN_PICTURE):
            return self._found(Level.WARN, "It takes a picture, but did not read the number in it.", fix)
        return self._found(Level.OK, "It reads a picture.")

    async def _long_prompt(self) -> Finding:
        prompt = specimens.prompt(_Code, "long", AT_START, AT_END, _ROWS)
        result, size = await self._ask(prompt), f"prompt of {len(prompt.user):,} characters"
        if isinstance(result, Failure):
            return self._failed(self._level, f"A {size}", result)
        if not _holds(result, AT_START, AT_END):
            fix = fix_for(Failure(cause=Cause.CONTEXT_TOO_LONG), self._where)
            return self._found(Level.WARN, f"It did not give back both ends of a {size}.", fix)
        return self._found(Level.OK, f"It reads both ends of a {size}.")

    async def _meetings(self) -> AsyncGenerator[Finding]:
        """Each call under way holds one purse, so that together they cannot overspend."""
        left, purses = self._cap - self._spent, asyncio.Queue[Spend]()
        for _ in range(AT_ONCE):
            purses.put_nowait(Spend(dollars=left.dollars / AT_ONCE, tokens=left.tokens // AT_ONCE))
        meetings = {
            meeting: [asyncio.create_task(self._form(form, purses)) for form in forms]
            for meeting, forms in specimens.forms().items()
        }
        calls = [call for each in meetings.values() for call in each]
        try:
            for meeting, own in meetings.items():
                yield self._judge_forms(meeting, dict(await asyncio.gather(*own)))
        finally:
            for call in calls:
                call.cancel()
            await asyncio.wait(calls)

    async def _form(self, form: type[Speech], purses: asyncio.Queue[Spend]) -> tuple[str, Failure | None]:
        """Only its shape is judged. What the fields may say depends on a meeting's course."""
        purse, fields = await purses.get(), list(form.model_fields)
        result = await self._ask(specimens.prompt(form, "form", fields), purse)
        purses.put_nowait(purse - result.spend)
        if isinstance(result, Failure):
            return form.__name__, result
        if missing := [field for field in fields if field not in (result.fields or ())]:
            cause = Cause.CUT_OFF if result.cut_off else Cause.BAD_ANSWER
            return form.__name__, Failure(cause=cause, detail=f"no {', '.join(missing)}")
        return form.__name__, None

    def _judge_forms(self, meeting: str, results: dict[str, Failure | None]) -> Finding:
        failures = {form: failure for form, failure in results.items() if failure}
        if not failures:
            return self._found(Level.OK, f"It fills in the {len(results)} forms of the {meeting}.")
        return self._failed(
            Level.WARN, f"The {meeting}'s {', '.join(failures)}", next(iter(failures.values()))
        )

    def _notes(self) -> Iterator[Finding]:
        """What PassTo works around, which a bug report needs."""
        for feature, why in self._models.worked_around(self._name).items():
            yield self._found(Level.OK, f"PassTo does without {feature.replace('_', ' ')} there ({why}).")
        spent = money(self._spent.dollars) if self._model.price else f"{self._spent.tokens:,} tokens"
        yield self._found(Level.OK, f"This cost {spent}.")

    async def _ask(self, prompt: Prompt, purse: Spend | None = None) -> Answer | Failure:
        alone = {self._name: self._model}  # a fallback's answer would hide the fault
        result = await self._models.ask(
            alone, self._name, prompt, purse or self._cap - self._spent, self._pay
        )
        if isinstance(result, Answer):
            self._without |= result.without
        return result

    def _pay(self, spend: Spend) -> None:
        self._spent += spend

    def _failed(self, level: Level, what: str, failure: Failure) -> Finding:
        return self._found(level, f"{what} failed ({cause_in(failure)}).", fix_for(failure, self._where))

    def _found(self, level: Level, text: str, fix: str = "") -> Finding:
        return Finding(level, self._where, text, fix)


def _result_of(call: ToolCall) -> ToolResult:
    if call.name == "read_file":
        return ToolResult(text=said("file", IN_FILE))
    return ToolResult(text=said("no_other_tool", _PATH), failed=True)


def _holds(answer: Answer, *codes: str) -> bool:
    return all(code in f"{answer.fields}{answer.excerpt}" for code in codes)
