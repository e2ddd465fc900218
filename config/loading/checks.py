"""What must hold between the config's sections, and what is allowed but probably not meant."""

from collections.abc import Iterator

from config.loading.mistakes import Mistake, dotted
from config.runtime.settings import OWN_TOOLS, YIELDING, Config, GroupPolicy
from config.runtime.values import either
from protocol.team import Role, Voice

_OWN_ENDPOINTS = (None, "https://api.anthropic.com", "https://api.openai.com/v1")


def mistakes(config: Config) -> list[Mistake]:
    return [
        *_roles(config),
        *_names(config),
        *_tokens(config),
        *_models(config),
        *_tools(config),
        *_servers(config),
        *_speech(config),
        *_services(config),
        *_repositories(config),
    ]


def warnings(config: Config) -> list[str]:
    return [
        *_agent_warnings(config),
        *_group_warnings(config),
        *_model_warnings(config),
        *_tool_warnings(config),
        *config.library.left_out,
    ]


def _roles(config: Config) -> Iterator[Mistake]:
    for role in (Role.ROUTER, Role.BRAIN):
        if all(agent.role is not role for agent in config.agents.values()):
            yield Mistake(
                ("agents",), f"Add an agent named {role}, or give one role: {role}.", f"has no {role}"
            )
    for name, agent in config.agents.items():
        if agent.role is Role.ROUTER and name != config.router:
            fix = f"{dotted(('agents', config.router))} is the team's one Router. Give this another role."
            yield Mistake(("agents", name, "role"), fix, "makes a second router")
        if agent.role is Role.SPECIALIST and not agent.instructions:
            shipped = either(role for role in Role if role is not Role.SPECIALIST)
            fix = f"Give it instructions, an instructions_file, or the role {shipped}."
            yield Mistake(("agents", name), fix, "is a specialist with no instructions")


def _names(config: Config) -> Iterator[Mistake]:
    owners = {name: name for name in config.agents}
    for name, agent in config.agents.items():
        for index, alias in enumerate(agent.aliases):
            if (owner := owners.setdefault(alias.lower(), name)) != name:
                fix = f"{dotted(('agents', owner))} answers to that already. Choose another."
                yield Mistake(("agents", name, "aliases", index), fix)


def _tokens(config: Config) -> Iterator[Mistake]:
    owners: dict[int, str] = {}
    for name, agent in config.agents.items():
        keys = ("agents", name, "token")
        if (bot := agent.bot_id) is not None:
            if (owner := owners.setdefault(bot, name)) != name:
                cause = f"is for the same bot as {dotted(('agents', owner, 'token'))}"
                yield Mistake(
                    keys, "Make a bot for each agent with @BotFather, or leave a worker's out.", cause
                )
        elif agent.role is Role.ROUTER:
            yield Mistake(keys, "The Router needs a bot: get a token from @BotFather.", "is missing")


def _models(config: Config) -> Iterator[Mistake]:
    if not config.models:
        yield Mistake(("models",), "Name at least one, as in main: {model: claude-sonnet-5-6}.", "is empty")
        return
    defined = f"Use a name from models: {either(dotted((name,)) for name in config.models)}."
    for name, agent in config.agents.items():
        if agent.model not in config.models:
            cause = None if "model" in agent.model_fields_set else "is missing"
            yield Mistake(("agents", name, "model"), defined, cause)
    for name, model in config.models.items():
        if model.fallback == name:
            yield Mistake(
                ("models", name, "fallback"), "Name another model, or remove it.", "is the model itself"
            )
        elif model.fallback and model.fallback not in config.models:
            yield Mistake(("models", name, "fallback"), defined)
        if not model.api_key and model.base_url in _OWN_ENDPOINTS:
            fix = f"Add api_key: ${{{model.provider.upper()}_API_KEY}}, or a base_url that needs no key."
            yield Mistake(("models", name, "api_key"), fix, "is missing")


def _tools(config: Config) -> Iterator[Mistake]:
    known = (*OWN_TOOLS, *config.mcp_servers)
    for name, agent in config.agents.items():
        for index, tool in enumerate(agent.tools):
            if tool not in known:
                fix = f"Use {either(dotted((name,)) for name in known)}, or add it to mcp_servers."
                yield Mistake(("agents", name, "tools", index), fix)


def _servers(config: Config) -> Iterator[Mistake]:
    for name, server in config.mcp_servers.items():
        keys = ("mcp_servers", name)
        may_have_had_it_first = name in YIELDING or (name == "images" and not config.images)
        if name in OWN_TOOLS and not may_have_had_it_first:
            yield Mistake(keys, "Choose another name.", "has the name of one of PassTo's own tools")
        if server.command and server.url:
            yield Mistake(keys, "Keep one of the two.", "has both a command and a url")
        elif not server.command and not server.url:
            yield Mistake(keys, "Add one, such as command: [python, server.py].", "has no command or url")
        elif server.url and server.env:
            yield Mistake((*keys, "env"), "A server at a url takes headers.", "is only for a command")
        elif server.command and server.headers:
            yield Mistake((*keys, "headers"), "A command takes env.", "is only for a url")


def _speech(config: Config) -> Iterator[Mistake]:
    if (speech := config.speech) is None:
        return
    if speech.is_local:
        for key in ("api_key", "base_url"):
            if getattr(speech, key):
                yield Mistake(
                    ("speech", key), "Remove it, or set provider: openai.", "is only for an endpoint"
                )
    elif not speech.api_key and speech.base_url in _OWN_ENDPOINTS:
        fix = "Add api_key: ${OPENAI_API_KEY}, a base_url that needs no key, or provider: local."
        yield Mistake(("speech", "api_key"), fix, "is missing")


def _services(config: Config) -> Iterator[Mistake]:
    search, images = config.search, config.images
    if search and search.provider == "searxng" and not search.url:
        yield Mistake(
            ("search", "url"), "Add SearXNG's address, such as http://127.0.0.1:8888.", "is missing"
        )
    if search and search.provider == "brave" and not search.api_key:
        yield Mistake(("search", "api_key"), "Add api_key: ${BRAVE_API_KEY}.", "is missing")
    if images and not images.api_key and images.base_url in _OWN_ENDPOINTS:
        fix = "Add api_key: ${OPENAI_API_KEY}, or a base_url that needs no key."
        yield Mistake(("images", "api_key"), fix, "is missing")


def _repositories(config: Config) -> Iterator[Mistake]:
    for name, repository in config.repositories.items():
        keys = ("repositories", name)
        if not repository.groups:
            yield Mistake((*keys, "groups"), "List the chat ids of the groups that may use it.", "is empty")
        if repository.forge and (repository.is_local or repository.url.count("/") < 4):
            fix = "Give the url as https://host/owner/name.git, or take forge out."
            yield Mistake((*keys, "forge"), fix, "needs the repository's address there")
        elif repository.forge and not repository.token:
            yield Mistake(
                (*keys, "token"), "A pull request needs one. Add token: ${GIT_TOKEN}.", "is missing"
            )


def _tool_warnings(config: Config) -> Iterator[str]:
    if config.agents[config.router].tools:
        yield f"agents.{config.router} takes no dispatch, so its tools have no effect. Give them to a worker."
    listed = {tool for agent in config.agents.values() for tool in agent.tools}
    services = [(name,) for name in ("search", "images") if getattr(config, name)]
    for keys in (*services, *(("mcp_servers", name) for name in config.mcp_servers)):
        if keys[-1] not in listed:
            yield f"{dotted(keys)} is not used. Add it to an agent's tools."
    if "images" in listed and not config.images and "images" not in config.mcp_servers:
        yield "An agent lists images, which is not set. Add images: {model: …, api_key: …, price: …}."


def _has_one_voice(config: Config) -> bool:
    """In every group that the Router is admitted to."""
    router = config.agents[config.router]
    single = {chat for chat, group in config.groups.items() if group.voice is Voice.SINGLE}
    return (
        router.group_policy is GroupPolicy.ALLOWLIST and bool(router.groups) and single >= set(router.groups)
    )


def _agent_warnings(config: Config) -> Iterator[str]:
    for name, agent in config.agents.items():
        if agent.group_policy is GroupPolicy.DISABLED:
            yield f"agents.{name} is disabled, so it works in no group."
            continue
        if not agent.token and not _has_one_voice(config):
            yield f"agents.{name} has no token, so it works only in private chats and under voice: single."
        if agent.group_policy is GroupPolicy.OPEN and agent.groups:
            yield f"agents.{name} is open, so its groups have no effect. Set group_policy: allowlist."
        if agent.group_policy is GroupPolicy.ALLOWLIST and not agent.groups and not agent.follows_router:
            yield (
                f"agents.{name} has an allowlist with no groups. "
                "Write to the Router in a group, and PassTo prints the line to add."
            )
    if config.agents[config.router].group_policy is GroupPolicy.OPEN:
        yield f"agents.{config.router} is open: anyone who adds the bots to a group can spend on your models."
    if not config.operators:
        yield "operators is empty, so notices reach only the log. Add your Telegram user id."


def _group_warnings(config: Config) -> Iterator[str]:
    router = config.agents[config.router]
    for chat in config.groups:
        if router.group_policy is GroupPolicy.ALLOWLIST and chat not in router.groups:
            yield f"groups.{chat} has settings, but is not admitted. Add it to agents.{config.router}.groups."


def _model_warnings(config: Config) -> Iterator[str]:
    for name, model in config.models.items():
        where = dotted(("models", name))
        if model.price is None:
            yield (
                f"{where} has no known price, so limits.task_tokens and limits.daily_tokens cap it. "
                "Add price: {input: …, output: …} to count it in dollars."
            )
        if model.provider == "anthropic" and model.api != "auto":
            yield f"{where}.api counts only with provider: openai. Set that, or take api out."
        if model.provider == "anthropic" and not model.base_url and not model.model.startswith("claude"):
            yield f"{where} is sent to Anthropic, but names no Claude model. Set its provider and base_url."
