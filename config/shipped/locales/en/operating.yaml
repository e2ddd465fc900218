greeting: "Hello. Mention me with what you need, such as “{mention} write the launch plan”. /help has more."
operator_start: "You are an operator, and PassTo’s notices will now reach you here. /status shows all groups, and /task T12 one task. Anything else that you write here is a request to the team."
menu:
  task: Give the team a task
  status: List the open tasks
  cancel: Stop a task
  retry: Take a stopped task up again
  files: List a task’s files, or get one
  usage: Show what this group has spent
  help: How to ask
overview:
  agents: Agents
  agent: "{name}: {state}, {poll}, {queued} queued."
  up: up
  down: DOWN
  polled: "polled {seconds} s ago"
  stalled: "NOT HEARD for {seconds} s"
  never_polled: NOT HEARD yet
  no_bot: no bot
  tasks: "Tasks: {running} running, {waiting} waiting, {parked} parked"
  task: "{id} in {chat}, {status} since {since}: {title}"
  storage: Storage
  stored: "Files and large results take {used:,.1f} of {limit:,.1f} MB."
  slow_events: Slow events
  slow_event: "{at}: an event ({kind}, {source}) held up all groups for {seconds} s."
  spend: Spend today
  losses: Doing without
  refusals: Recent refusals
  refusal: "{at}, chat {chat}, sender {sender}: {reason}"
  fix: ". To admit it, {fix}"
timeline:
  asked: "Asked by {by} in chat {chat}, {at}. Cost: {spend}."
  unsure: a post that may not have arrived
  answered: "{model} answered ({spend})"
  called: "{model} called {tools} ({spend})"
  tool: "tool result: {text}"
  tool_failed: "tool error: {text}"
  received: "read {names}"
  failed: "{step} failed: {cause}"
  awaiting: "Now with a worker: {steps}"
restart:
  reason: "A restart is needed for these changes: {keys}. Until then PassTo runs as before."
  affected: "Affected: every bot pauses. No task is lost, and model calls under way are made again."
  new_store: "Affected: every bot pauses, and the stored tasks stay in the old store. Move them with passto backup and passto restore. If you do not, send me /start afterwards."
  time: "Expected time: about 10 seconds."
  supervised: "Way back: if the new config fails to start, PassTo returns to the one that it has now."
  by_hand: "Restart {processes} with your supervisor. Way back: undo the edit, and restart them again."
  all: every PassTo process
button: {restart: Restart now, not_now: Not now}
alert:
  not_admitted: "User {by} added me to “{title}” (chat {chat}), which is not admitted. To admit it, {fix}"
  lost:
    tool: "{agent} works without {source}. {why} passto doctor tells more."
    tools: "{agent} works without its tools, because {source} refused them ({why}). Mend what passto doctor --live names, or give the agent a model that calls tools."
    images: "{agent} cannot see pictures, because {source} refused them ({why}). If it needs them, give it a model that takes pictures."
    search: "{agent} works without web search on {source} ({why}). Set search in the config to SearXNG or Brave, which serve every model. Without that, it needs Claude at Anthropic, and a limits.task_budget that covers it."
  storage:
    share: "Storage full in chat {chat}: its open tasks have their share of limits.storage, so its new files are refused. Finish or /cancel some of them, or raise limits.storage."
    limit: "Storage full: open tasks leave too little of limits.storage, so new files are refused. Finish or /cancel some, or raise limits.storage."
    memory: "Storage full: Redis is near its maxmemory, so new files are refused. Raise maxmemory, or lower limits.storage so that finished tasks go sooner."
    disk: "Storage full: the disk that Redis writes to is nearly full, so new files are refused. Free some space there, or lower limits.storage so that finished tasks go sooner."
  restarted: PassTo has restarted with the new config.
  restart_failed: "The new config failed to start: {reason}. PassTo is back on the last good one. Mend the file before it next starts."
