"""OpenClaw's admission of one message, gate by gate, on the raw file. It shares no code with the importer."""


def first(*values):
    return next((value for value in values if value is not None), None)


def matches(senders, user):
    return any(str(entry) in ("*", str(user), f"tg:{user}", f"telegram:{user}") for entry in senders)


def settings(config, name):
    root = config["channels"]["telegram"]
    own = root["accounts"][name]
    merged = root | own
    if own.get("groups") == {} and len(root["accounts"]) == 1:
        merged["groups"] = root.get("groups", {})
    if "*" in own.get("allowFrom", []) and set(root.get("allowFrom", [])) - {"*"}:
        merged["allowFrom"] = [entry for entry in own["allowFrom"] if entry != "*"] or root["allowFrom"]
    return merged


def in_group(config, name, chat, thread, user):
    account = settings(config, name)
    groups = account.get("groups", {})
    group = first(groups.get(str(chat)), groups.get("*"), {})
    topics = group.get("topics", {})
    topic = {} if thread is None else topics.get("*", {}) | topics.get(str(thread), {})
    if False in (group.get("enabled"), topic.get("enabled")):
        return False
    override = first(topic.get("allowFrom"), group.get("allowFrom"))
    if override is not None and not matches(override, user):
        return False
    scopes = (account, config["channels"]["defaults"], {"groupPolicy": "allowlist"})
    shared = first(*(scope.get("groupPolicy") for scope in scopes))
    policy = first(topic.get("groupPolicy"), group.get("groupPolicy"), shared)
    if "disabled" in (policy, account.get("groupPolicy")):
        return False
    if not (str(chat) in groups or "*" in groups if groups else policy == "open"):
        return False
    if policy == "open":
        return True
    senders = first(override, account.get("groupAllowFrom"), account.get("allowFrom"), [])
    return matches(senders, user) if senders else str(chat) in groups


def in_private(config, name, user):
    account = settings(config, name)
    return account.get("dmPolicy") != "disabled" and matches(account.get("allowFrom", []), user)


def agent_in(config, name, chat):
    """The agent that answers there, or None."""
    for peer in ({"kind": "group", "id": str(chat)}, None):
        for account in (name, "*"):
            for binding in config["bindings"]:
                if (binding["match"]["accountId"], binding["match"].get("peer")) == (account, peer):
                    return binding["agentId"]
    return None if config["agents"].get("ownership") == "explicit" else "main"
