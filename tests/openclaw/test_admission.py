import random
from itertools import product

from config.loading.load import load
from config.runtime import policy
from passto.openclaw.convert import convert
from passto.openclaw.shape import OpenClaw
from passto.openclaw.source import Source
from passto.setup.writing import write
from protocol.chat import Chat, Person
from tests.openclaw import oracle

ACCOUNTS = ("router", "brain", "builder", "growth")
CHATS, THREADS, USERS = (-1, -2, -3), (None, 7, 8), (41, 42, 43, -1)


def invented(seed):
    dice = random.Random(seed)
    density = dice.choice([0.15, 0.3, 0.5])

    def some(chance=density, **makers):
        return {key: make() for key, make in makers.items() if dice.random() < chance}

    def senders():
        return dice.sample(
            [41, "tg:41", "telegram:42", "42", "*", "*", "@carol", -2, "043"], dice.randrange(4)
        )

    def mode():
        return dice.choice(["open"] * 4 + ["allowlist"] * 3 + ["disabled"])

    def topic():
        return some(enabled=lambda: dice.random() < 0.6, groupPolicy=mode, allowFrom=senders)

    def group():
        return topic() | some(topics=lambda: some(0.6, **{"7": topic, "*": topic}))

    def groups():
        return some(0.6, **dict.fromkeys(["-1", "-2", "*"], group))

    def account(chance):
        return some(chance, groupPolicy=mode, groups=groups, allowFrom=senders) | some(
            groupAllowFrom=senders, dmPolicy=lambda: dice.choice(["pairing", "allowlist", "disabled"])
        )

    def binding():
        peer = some(0.5, peer=lambda: {"kind": "group", "id": dice.choice(["-1", "-2"])})
        match = {"channel": "telegram", "accountId": dice.choice([*ACCOUNTS, "*"]), **peer}
        return {"agentId": dice.choice(["main", "other"]), "match": match}

    names = ACCOUNTS[: dice.randint(1, 4)]
    accounts = {name: account(density) | {"botToken": f"{n}:token"} for n, name in enumerate(names)}
    entries = {name: {"model": f"ollama/{name}"} for name in ("main", "other")}
    return {
        "agents": {"entries": entries} | some(0.15, ownership=lambda: "explicit"),
        "bindings": [binding() for _ in range(dice.randrange(3))],
        "channels": {"defaults": some(groupPolicy=mode), "telegram": account(0.7) | {"accounts": accounts}},
    }


def imported(original, folder):
    draft = convert(Source(folder, {}, OpenClaw.model_validate(original)), {})
    write(folder / "passto.yaml", draft.settings, draft.secrets, overwrite=True)
    return load(folder / "passto.yaml")


def admits(config, agent, chat, user):
    refusal = policy.refusal(config, agent, Chat(id=chat), posting=False)
    return not refusal and policy.allows(config, Chat(id=chat), Person(id=user, name="Ann"))


def test_nobody_is_admitted_whom_openclaw_refused(tmp_path):
    in_groups = in_private = 0
    for seed in range(200):
        original = invented(seed)
        config = imported(original, tmp_path)
        for name, user in product(config.agents, USERS):
            agent = config.agents[name]
            account = name if agent.token else "router"
            for chat in (chat for chat in CHATS if admits(config, name, chat, user)):
                in_groups += 1
                assert all(oracle.in_group(original, account, chat, each, user) for each in THREADS), seed
                expected = ("main", "other") if name == "router" else (agent.model,)
                assert oracle.agent_in(original, account, chat) in expected, seed
            if user > 0 and admits(config, name, user, user):
                in_private += 1
                assert oracle.in_private(original, account, user), seed
    # Refusing everyone would pass too.
    assert in_groups > 600
    assert in_private > 30


def test_a_group_that_passto_can_state_keeps_exactly_its_members(tmp_path):
    compared = 0
    for seed in range(100):
        original = invented(seed) | {"bindings": [], "agents": {"defaults": {"model": "ollama/main"}}}
        root = original["channels"]["telegram"]
        root["accounts"] = {"router": {"botToken": "1:token"}, "brain": {"botToken": "2:token"}}
        if root.get("groupAllowFrom") == [] or root.get("groupPolicy") in (None, "disabled"):
            continue
        config = imported(original, tmp_path)
        for chat, user in product(CHATS, USERS):
            if str(chat) in root.get("groups", {}):
                compared += 1
                expected = all(oracle.in_group(original, "brain", chat, each, user) for each in THREADS)
                assert admits(config, "brain", chat, user) == expected, seed
    assert compared > 100
