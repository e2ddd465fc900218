# What /metrics serves, each as passto_NAME.
redis_up: {type: gauge, help: Whether Redis answers.}
worker_up: {type: gauge, label: agent, help: Whether an agent has a live process.}
poll_age_seconds: {type: gauge, label: agent, help: Since a bot's poll was last answered.}
jobs_queued: {type: gauge, label: agent, help: Jobs that wait for a worker.}
tasks_open: {type: gauge, label: status, help: Open tasks.}
inbox_events: {type: gauge, help: Events that wait for the engine.}
storage_bytes: {type: gauge, help: Files and large results kept.}
storage_full: {type: gauge, help: Whether files are refused.}
slow_events: {type: counter, label: kind, help: Events that held the engine for a second or more.}
spend_today_dollars: {type: gauge, help: Today's spend in all groups.}
spend_today_tokens: {type: gauge, help: "The same, on models with no price."}
task_changes: {type: counter, label: status, help: Times that a task took a status.}
step_failures: {type: counter, label: cause, help: "Posts, model calls and tools that failed."}
refusals: {type: counter, help: Messages and steps refused.}
