"""Whether a message is for us, whom it asks, and for what."""

import re
from collections.abc import Iterable
from dataclasses import replace

from protocol.grammar.meaning import ASK, Command, Mistake, MistakeKind, Request, Takes, Verb
from protocol.grammar.mentions import Mention, mentions_in, nearest_worker
from protocol.grammar.parameters import FLAG, RULES, TASK, take_parameters, task_id
from protocol.grammar.passage import OPAQUE, Passage, skip
from protocol.grammar.text import EDGE, LETTER, TYPO, any_of, likeness
from protocol.grammar.vocabulary import Vocabulary
from protocol.team import Agent, Role, Team

# A message starts after any emoji and punctuation.
_LEAD = re.compile(rf"(?:[^\w@{OPAQUE}]|\d\u20e3|ℹ)*+")
_PAUSE = r"(?:[\s,，、:;!]|[-–—]\s)*+"
_NEXT_TO = re.compile(_PAUSE)
_PASS_TO = re.compile(rf"{_PAUSE}(?P<word>pass_to){EDGE}{_PAUSE}")
_NOT_A_PATH = r"(?![/@]|[-.][a-z0-9])"
_SLASH = re.compile(rf"{_PAUSE}(?P<word>/(?P<verb>[a-z][a-z0-9_]*+))(?:@(?P<bot>{LETTER}++))?{_NOT_A_PATH}")
# After the mention, these few are commands even with no slash, where nothing else follows.
_UNSLASHED = re.compile(
    rf"{_PAUSE}(?P<verb>(?:status|help|usage)(?=[\s.!?]*+\Z)|(?:status|cancel|retry)(?= t\d++[\s.!?]*+\Z))"
)
_TASK_ARGUMENT = re.compile(rf"\W*?(?:task |任务 ?)?(?P<task>{TASK.pattern})")
_NAMED_TASK = re.compile(rf"\s*+(?P<task>(?=#?t){TASK.pattern})")


class Grammar:
    def __init__(self, verbs: Iterable[Verb], known: Vocabulary) -> None:
        self.takes = {verb.name: verb.takes for verb in verbs}
        self.spoken = {word: verb for word, verb in known.meanings("verb").items() if verb in self.takes}
        self.spoken_verb = re.compile(rf"{_PAUSE}(?P<word>{any_of(self.spoken)})[ \t]*+:")
        self.across = re.compile(rf"{_PAUSE}(?:{any_of(known['introductions'])}{EDGE}{_PAUSE}){{0,4}}")

    def parse(self, text: str, team: Team, *, addressed: bool = False) -> Request | Command | Mistake | None:
        """`addressed`: it replies to a task's message, or is in a private chat, so needs no mention."""
        return _Reading(self, Passage(text), team).meaning(addressed=addressed)


class _Reading:
    def __init__(self, grammar: Grammar, text: Passage, team: Team) -> None:
        self.grammar, self.text, self.team = grammar, text, team
        self.start = skip(_LEAD, text.plain, 0)
        self.mentions = {mention.start: mention for mention in mentions_in(text.plain, team)}
        self.worker: Agent | None = None
        self.calls: list[int] = []  # where each call for the Router ends

        # Any agent is called at the start. Only the Router's username is a call anywhere.
        for mention in self.mentions.values():
            if mention.agent and (mention.start == self.start or _is_routers_username(mention)):
                self.call(mention.agent, mention.start, mention.end)

    def call(self, agent: Agent, start: int, end: int) -> None:
        """The first worker that is called has the task. A second one is part of the request."""
        if agent.role is Role.ROUTER:
            self.calls.append(end)
        elif self.worker in (None, agent):
            self.worker = agent
        else:
            return
        self.text.take(start, end)

    def first(self, pattern: re.Pattern[str], places: Iterable[int]) -> re.Match[str] | None:
        return next(filter(None, (pattern.match(self.text.plain, at) for at in places)), None)

    def meaning(self, *, addressed: bool) -> Request | Command | Mistake | None:
        opener = self.mentions.get(self.start)
        after_mention = [opener.end, *self.calls] if opener and opener.agent else self.calls
        if slash := self.first(_SLASH, [0, *after_mention]):
            bot = self.team.find(slash["bot"]) if slash["bot"] else self.team.router
            if bot is None:
                return None
            if slash["verb"] == ASK:
                self.call(bot, slash.start("word"), slash.end())
                self.calls.insert(0, slash.end())
            elif slash["verb"] in self.grammar.takes:
                return self.command(slash)
            elif mistake := self.unknown_command(slash):
                return mistake
        if unslashed := self.first(_UNSLASHED, self.calls):
            return self.command(unslashed)
        if meeting := self.first(self.grammar.spoken_verb, self.calls):
            return self.command_with_text(self.grammar.spoken[meeting["word"]], meeting)
        return self.request(addressed=addressed)

    def unknown_command(self, slash: re.Match[str]) -> Mistake | None:
        """One that names no bot and follows no mention may be another bot's, unless it is nearly ours."""
        nearest = max((*self.grammar.takes, ASK), key=lambda known: likeness(slash["verb"], known))
        is_near = likeness(slash["verb"], nearest) >= TYPO
        if not (slash["bot"] or ((slash.start() or is_near) and self.ends_like_a_command(slash))):
            return None
        hint = f"/{nearest if is_near else 'help'}"
        return Mistake.at(self.text.typed(*slash.span("word")), MistakeKind.UNKNOWN_COMMAND, hint)

    def ends_like_a_command(self, slash: re.Match[str]) -> bool:
        """After a mention, `/cancle T12` is a typo and `/tmp is full` a request."""
        rest = self.text.plain[slash.end() :].strip()
        return not rest or bool(TASK.fullmatch(rest))

    def command(self, slash: re.Match[str]) -> Command | Mistake:
        takes = self.grammar.takes[verb := slash["verb"]]
        if takes is Takes.NOTHING:
            return Command(verb)
        if takes not in (Takes.TASK, Takes.ANY_TASK):
            return self.command_with_text(verb, slash)
        self.text.take(0, slash.end())
        parameters = take_parameters(self.text)
        if isinstance(parameters, Mistake):
            return parameters
        rest = Passage(self.text.rest())
        if flag := FLAG.search(rest.plain):
            # No agent will read it, so it cannot be left in.
            hint = max(RULES, key=lambda known: likeness(flag["flag"], known))
            return Mistake.at(rest.typed(*flag.span("flag")), MistakeKind.UNKNOWN_PARAMETER, f"--{hint}")
        at = 0
        while argument := _TASK_ARGUMENT.match(rest.plain, at):
            task, at = task_id(argument["task"]), argument.end()
            if parameters.task not in (None, task):
                return Mistake.at(rest.typed(*argument.span("task")), MistakeKind.REPEATED_PARAMETER, "task")
            parameters = replace(parameters, task=task)
        # To pass over a garbled id would be to cancel or retry some other task.
        if takes is Takes.TASK and not parameters.task and re.search(rf"[\w{OPAQUE}]", rest.plain):
            return Mistake.at(rest.typed(0, len(rest.plain)), MistakeKind.BAD_TASK, "task")
        return Command(verb, parameters)

    def command_with_text(self, verb: str, call: re.Match[str]) -> Command | Mistake:
        is_about_a_task = self.grammar.takes[verb] is Takes.TASK_AND_TEXT
        named = _NAMED_TASK.match(self.text.plain, call.end()) if is_about_a_task else None
        end = (named or call).end()
        self.text.take(call.start("word"), end)
        parameters = take_parameters(self.text)
        if isinstance(parameters, Mistake):
            return parameters
        if named:
            parameters = replace(parameters, task=task_id(named["task"]))
        text = self.text.rest()
        below = text and re.match(r"[ \t:]*+[\r\n]", self.text.plain[end:])
        return Command(verb, parameters, "\n" + text if below else text)

    def request(self, *, addressed: bool) -> Request | Mistake | None:
        pass_to = self.first(_PASS_TO, [self.start, *self.calls])
        if mistake := (pass_to and self.take_pass_to(pass_to)) or self.take_neighbours():
            return mistake
        mentioned = bool(self.calls or self.worker)
        only_others = self.mentions and not any(mention.agent for mention in self.mentions.values())
        if not mentioned and (only_others or not addressed):
            return None
        parameters = take_parameters(self.text, passed=bool(pass_to))
        if isinstance(parameters, Mistake):
            return parameters
        agent = self.worker.name if self.worker else None
        return Request(self.text.rest(), agent, parameters, passed=bool(pass_to), mentioned=mentioned)

    def take_pass_to(self, pass_to: re.Match[str]) -> Mistake | None:
        target = self.mentions.get(pass_to.end())
        if target is None:
            meant, _ = nearest_worker(self.text.plain[pass_to.end() :].partition(" ")[0], self.team)
            word = self.text.typed(*pass_to.span("word"))
            return Mistake.at(word, MistakeKind.MISSING_AGENT, f"@{meant.label}")
        if target.agent is None:
            return self.unknown(target)
        self.worker = None
        self.call(target.agent, pass_to.start("word"), target.end)
        return None

    def take_neighbours(self) -> Mistake | None:
        """A worker is called next to the Router's mention, on either side."""
        plain, calls = self.text.plain, set(self.calls)
        mentions = list(self.mentions.values())
        after = [self.mentions.get(skip(self.grammar.across, plain, end)) for end in self.calls]
        before = [
            mention
            for mention in mentions
            if (router := self.mentions.get(skip(self.grammar.across, plain, mention.end)))
            and router.end in calls
        ]
        for mention in filter(None, after + before):
            if mention.agent and mention.agent.role is not Role.ROUTER:
                self.call(mention.agent, mention.start, mention.end)
        if self.worker:
            return None
        directly_after = {skip(_NEXT_TO, plain, end) for end in calls}
        stranger = next((mention for mention in after if mention and not mention.agent), None)
        # Across a word, `ask @alice` is talk and `ask @Brian` a typo.
        if stranger and (
            stranger.start in directly_after or nearest_worker(stranger.name, self.team)[1] >= TYPO
        ):
            return self.unknown(stranger)
        return None

    def unknown(self, mention: Mention) -> Mistake:
        meant, _ = nearest_worker(mention.name, self.team)
        return Mistake.at(
            self.text.typed(mention.start, mention.end), MistakeKind.UNKNOWN_AGENT, f"@{meant.label}"
        )


def _is_routers_username(mention: Mention) -> bool:
    return mention.is_username and mention.agent is not None and mention.agent.role is Role.ROUTER
