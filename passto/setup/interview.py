"""`passto init`, from top to bottom."""

import os
import shlex
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from aiogram.exceptions import TelegramAPIError

from config.loading.load import locate
from config.runtime import values
from config.runtime.proxy import proxy_for
from config.runtime.settings import Model, Speech, Telegram
from config.runtime.wording import languages
from config.shipped import shipped
from passto.bots import PRIVACY_OFF, TOKEN_REFUSED, call, cause_of
from passto.deep_links import private_link
from passto.obstacle import Obstacle
from passto.setup import writing
from passto.setup.dialogue import Dialogue, Wrong, as_value, choice, optional
from passto.setup.group import Lookout
from passto.setup.listening import Listener
from passto.setup.managed import Manager
from passto.setup.plan import AGENTS, Account, Plan, token_variable
from workers.speech import local


@dataclass(frozen=True, repr=False)
class Flags:
    """As they were typed. None leaves a question open."""

    config: Path | None
    bots: str | None
    router_token: str | None
    brain_token: str | None
    builder_token: str | None
    provider: str | None
    model: str | None
    base_url: str | None
    api_key: str | None
    proxy: str | None
    api_root: str | None
    timezone: str | None
    language: str | None
    speech: str | None
    speech_key: str | None
    group: str | None
    operator: str | None
    wait: str
    force: bool
    no_input: bool


class Interview:
    def __init__(self, flags: Flags) -> None:
        self._flags = flags
        self._dialogue = Dialogue(may_ask=not flags.no_input)
        self._path = locate(flags.config)
        self._env = self._path.parent / ".env"
        self._telegram = Telegram()

    def run(self) -> None:
        # The wait comes last, so that no mistake in a flag is found after it.
        overwrite = self._may_overwrite()
        group = self._flag("--group", values.GroupId, self._flags.group)
        operator = self._flag("--operator", values.UserId, self._flags.operator)
        patience = self._flag("--wait", values.Duration, self._flags.wait)
        accounts = self._bots(patience)
        model, key_variable = self._model()
        timezone, language = self._habits()
        speech = self._speech(model)

        self._dialogue.heading("5. The group")
        lookout = Lookout(self._dialogue, self._telegram, accounts)
        if group and operator:
            self._dialogue.done(f"The group is {group}, and its operator is {operator}.")
        else:
            group, operator = lookout.find(group, operator, patience)
        group = lookout.follow(group)

        plan = Plan(
            self._telegram, accounts, model, key_variable, timezone, language, group, operator, speech
        )
        writing.write(self._path, plan.settings(), plan.secrets(), overwrite=overwrite)
        self._close(plan)

    def _may_overwrite(self) -> bool:
        paths = [self._path, self._env]
        taken = " and ".join(str(path) for path in paths if os.path.lexists(path))
        if self._flags.force or (taken and self._dialogue.agrees(f"Replace all that is in {taken}?")):
            return True
        writing.refuse_existing(paths)
        return False

    def _flag(self, flag: str, kind: object, given: str | None) -> Any:
        """One that is not asked for."""
        return None if given is None else self._dialogue.answer(flag, as_value(kind), flag=flag, given=given)

    def _bots(self, patience: float) -> list[Account]:
        flags, dialogue = self._flags, self._dialogue
        dialogue.heading("1. The bots")
        if api_root := self._flag("--api-root", values.WebUrl, flags.api_root):
            self._telegram = Telegram(api_root=api_root)
        self._ask_proxy(flags.proxy)

        given = {"router": flags.router_token, "brain": flags.brain_token, "builder": flags.builder_token}
        has_workers = any(given[agent] or os.environ.get(token_variable(agent)) for agent in AGENTS[1:])
        count = flags.bots or ("3" if has_workers else None)
        if count is None:
            dialogue.guide("Router, Brain and Builder can have a bot each, or one bot can speak for all.")
        default = "3" if dialogue.asks else "1"
        count = dialogue.answer(
            "Bots (1 or 3)", choice("1", "3"), flag="--bots", given=count, default=default
        )

        dialogue.guide(
            "To make a bot, open https://t.me/BotFather, send /newbot, and give it a name and a username.",
            "BotFather answers with a token. Paste it here: it stays hidden.",
        )
        if count == "3" and not has_workers:
            dialogue.guide(
                "If you let the Router manage bots in BotFather first, the other two need no token."
            )
        accounts = [router := self._ask_token("router", given["router"], [])]
        if not router.reads_all:
            dialogue.warn("Its privacy mode is on, so it would hear commands but no mention.")
            dialogue.say(
                f"  {PRIVACY_OFF.format(username=router.username)}",
                "  If it is in your group already, then remove it and add it again.",
            )
        may_make = router.manages_bots and dialogue.asks
        manager = Manager(dialogue, Listener(self._telegram, router), patience) if may_make else None
        for agent in AGENTS[1 : int(count)]:
            accounts.append(self._ask_token(agent, given[agent], accounts, manager))
        return accounts

    def _ask_token(
        self, agent: str, given: str | None, others: list[Account], manager: Manager | None = None
    ) -> Account:
        def read(typed: str) -> Account:
            token = manager.token_for(agent, others) if manager and not typed else typed
            return self._account(agent, others, token)

        variable = token_variable(agent)
        account = self._dialogue.answer(
            f"{agent.title()}'s token" + (" (Enter makes the bot with one link)" if manager else ""),
            read,
            flag=f"--{agent}-token (or {variable})",
            given=given or os.environ.get(variable) or None,
            default="" if manager else None,
            secret=True,
        )
        self._dialogue.done(f"{agent.title()} is @{account.username}.")
        return account

    def _ask_proxy(self, given: str | None) -> None:
        otherwise = "keeps your environment's" if proxy_for(self._telegram.api_root, None) else "for none"
        proxy = self._dialogue.answer(
            f"Proxy, such as socks5://127.0.0.1:1080 (Enter {otherwise})",
            optional(as_value(values.ProxyUrl)),
            flag="--proxy",
            given=given,
            default="",
        )
        self._telegram = self._telegram.model_copy(update={"proxy": proxy})

    def _account(self, agent: str, others: list[Account], typed: str) -> Account:
        token = as_value(values.Token)(typed)
        while True:
            try:
                me = call(self._telegram, token.get_secret_value(), lambda bot: bot.get_me())
                break
            except TOKEN_REFUSED:
                raise Wrong("Telegram refuses this token. Copy it again from @BotFather: /mybots.") from None
            except TelegramAPIError as error:
                problem = f"{self._telegram.api_root} cannot be reached ({cause_of(error)})."
                if not self._dialogue.asks:
                    raise Obstacle(f"{problem} Check the network, --proxy and --api-root.") from None
                self._dialogue.warn(f"{problem} Check the network or give a proxy, and I will try again.")
                self._ask_proxy(None)
        if twin := next((other for other in others if other.id == me.id), None):
            raise Wrong(f"That is @{me.username}, the {twin.agent.title()}'s bot. Make another with /newbot.")
        if me.can_join_groups is False:
            raise Wrong(
                f"@{me.username} may not join groups. In @BotFather send /setjoingroups, then Enable."
            )
        reads_all, manages_bots = bool(me.can_read_all_group_messages), bool(me.can_manage_bots)
        return Account(agent, token, me.id, me.username or "", reads_all, manages_bots)

    def _model(self) -> tuple[Model, str]:
        flags, dialogue = self._flags, self._dialogue
        dialogue.heading("2. The model")
        offered = shipped("providers/init.yaml")
        name = dialogue.answer(
            f"Provider ({values.either(offered)})",
            choice(*offered),
            flag="--provider",
            given=flags.provider,
            default="anthropic",
        )
        provider, base_url = offered[name], flags.base_url or offered[name].get("base_url")
        if base_url or name == "other":
            question = "Its OpenAI-compatible base URL"
            base_url = dialogue.answer(question, as_value(values.WebUrl), flag="--base-url", given=base_url)
        model = dialogue.answer(
            "Model's id", _model_id, flag="--model", given=flags.model, default=provider.get("model")
        )

        variable = provider.get("key", "MODEL_API_KEY")
        given = flags.api_key or os.environ.get(variable) or None
        needed = "keys_at" in provider and not flags.base_url
        if needed and not given:
            dialogue.guide(f"Get a key at {provider['keys_at']}. It stays hidden too.")
        key = dialogue.answer(
            "API key" if needed else "API key (Enter for none)",
            as_value(values.Key) if needed else optional(as_value(values.Key)),
            flag=f"--api-key (or {variable})",
            given=given,
            default=None if needed else "",
            secret=True,
        )
        source = f", with the key in {variable}" if given and not flags.api_key else ""
        dialogue.done(f"The model is {model}{source}.")
        api = provider.get("api", "openai")
        return Model(provider=api, model=model, base_url=base_url, api_key=key), variable

    def _habits(self) -> tuple[str, str]:
        flags, dialogue = self._flags, self._dialogue
        dialogue.heading("3. Time and language")
        timezone = dialogue.answer(
            "Time zone",
            as_value(values.TimeZone),
            flag="--timezone",
            given=flags.timezone,
            default=_local_zone(),
        )
        language = dialogue.answer(
            f"Language ({values.either([*languages(), 'auto'])}, which follows each request)",
            choice("auto", *languages()),
            flag="--language",
            given=flags.language,
            default="auto",
        )
        dialogue.done(f"The time zone is {timezone}, and the language {language}.")
        return timezone, language

    def _speech(self, model: Model) -> Speech | None:
        flags, dialogue = self._flags, self._dialogue
        dialogue.heading("4. Voice notes")
        # A script that gives each earlier answer, down to the language, must not stop at a question.
        given = flags.speech or ("openai" if flags.speech_key else "off" if flags.language else None)
        if given is None:
            dialogue.guide("OpenAI puts them into words for half a cent a minute, or this machine with 1 GB.")
        provider = dialogue.answer(
            "Listen to voice notes (off, openai or local)",
            choice("off", "openai", "local"),
            flag="--speech",
            given=given,
            default="off",
        )
        if provider == "off":
            dialogue.done("Voice notes are not listened to.")
            return None
        if provider == "local":
            dialogue.done("Voice notes stay on this machine. `passto doctor` downloads the model.")
            if not local.is_installed():
                dialogue.warn(f"faster-whisper is not installed. {local.INSTALL}")
            return Speech(provider="local", model="small")
        at_openai = model.api_key if model.provider == "openai" and not model.base_url else None
        key = dialogue.answer(
            "OpenAI's API key",
            as_value(values.Key),
            flag="--speech-key (or OPENAI_API_KEY)",
            given=flags.speech_key
            or (at_openai.get_secret_value() if at_openai else os.environ.get("OPENAI_API_KEY") or None),
            secret=True,
        )
        dialogue.done("Voice notes that are for the team go to OpenAI.")
        return Speech(model="gpt-transcribe", api_key=key)

    def _close(self, plan: Plan) -> None:
        dialogue, router = self._dialogue, plan.accounts[0]
        dialogue.heading("Ready")
        dialogue.done(f"Wrote {self._path}, and {self._env}, which only you can read.")
        for name, value in plan.secrets().items():
            if os.environ.get(name, "").strip() not in ("", value):
                dialogue.warn(f"Your environment has another {name}, which wins over .env. Run: unset {name}")
        option = "" if self._path == locate(None) else f" --config {shlex.quote(str(self._path))}"
        opener = f"@{router.username}" if router.reads_all else f"/task@{router.username}"
        dialogue.say(
            f"1. Open your private chat with the Router and press Start: {private_link(router.username)}",
            f"2. Run: passto up{option}",
            f"3. Write in the group: {opener} plan a launch page for our app",
        )
        if not router.reads_all:
            dialogue.say(f"   Once its privacy mode is off, a plain @{router.username} does the same.")
        dialogue.say(f"If nothing happens, run: passto doctor{option}")


def _model_id(text: str) -> str:
    if not text or text.startswith("sk-"):  # a key, pasted one question early
        raise Wrong("Give the model's id at its provider, such as claude-sonnet-5-6.")
    return text


def _local_zone() -> str:
    for name in (os.environ.get("TZ", "").lstrip(":"), os.path.realpath("/etc/localtime")):
        with suppress(Wrong):
            return str(as_value(values.TimeZone)(name.rpartition("zoneinfo/")[2].replace("Etc/UTC", "UTC")))
    return "UTC"
