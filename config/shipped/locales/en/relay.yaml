ack:
  line: "{doing} “{subject}”, due {due}"
  doing: {brain: planning, builder: building, renderer: rendering, specialist: working on}
  detour: "{meant_for} needs a ready plan, so {agent} goes first."
  progress: "Still working, {minutes} min so far."
assumption: "Assumption: "
heading:
  conclusion: Conclusion
  evidence: Evidence
  next: Next
  cause: What went wrong
  stopped: Why it stopped
  question: Question
  deliverable: Deliverable
  changes: "Only these lines changed (/files {task} has the whole)"
  cannot: Not done
  ran: "Ran ({count})"
  not_run: "Not run ({count})"
  work_of: "{agent}’s deliverable"
done:
  invite: {ask: Reply with the answer., offer: Press Yes or No.}
  offer_dispute: "I disagree with {other}. Shall the Router hear us both and rule?"
  missing: "Named, but not among the task’s files: {names}"
  offer: "Shall I hand this to {to}?"
checks:
  set: "Checks ({count})"
  run: "Checks that code ran: {good} of {count} pass"
  claimed: "Checks by {agent}’s own word: {good} of {count} met"
  not_run: "{agent} has no sandbox to use, so these checks’ commands were not run: {numbers}"
  disputed: " · {agent} disputes this check: {why}"
  unsaid: " · not answered"
  stale: " · it passed, but the files have changed since"
  before:
    passed: " · passed before the change"
    failed: " · failed before the change"
    same: " · an old failure: it failed in the same way before the change"
  mark: {old: ✗, passed: ✓, met: ✓, failed: ✗, unmet: ✗, disputed: ✗, unsaid: "?", stale: "?", not_run: "?"}
  blocking: checks that do not hold
  in_dispute: a disputed check
  short: "{agent}’s work does not pass its checks."
field:
  conclusion: the conclusion above
  none: none
  inline: "“{title}”, in the DONE"
  changed: "“{title}”, whose changed lines are in the DONE"
blocking:
  ask: an answer to the question
  gate: "{to} needs a ready plan"
  offer: a yes or a no
budget:
  dollars: "{spent} of {cap}"
  tokens: "{spent:,} of {cap:,} tokens"
  unpriced: "{tokens:,} tokens"
usage:
  today: "Today: "
  month: "This month: "
  agent: "• {agent}: {spend}"
  warning: "This group has used 80% of today’s budget: {budget}."
summary:
  done: "{agent} is done."
  done_with: "{agent} is done: "
  disputed: "{agent} is done, and disputes a check."
  disputed_with: "{agent} is done, and disputes a check. Its result: "
  asked: "{agent} is waiting."
  asked_with: "{agent} is waiting. So far: "
  incomplete: "{agent} could not finish."
  incomplete_with: "{agent} could not finish: "
  failed: "{agent} could not finish: {cause}."
  cancelled: "{agent} stopped: {cause}."
  no_done: "{agent}’s DONE could not be posted: {cause}."
  artifacts: "Artifacts: {artifacts}."
  files: "/files {task} lists all its files."
  question: "{agent} asks: "
  next: "Next: "
next:
  advance: "{to} starts."
  dispute: "a dispute with {to}, on which I will rule."
  reply: the reply that came meanwhile.
  ask: reply with the answer.
  offer: press yes or no.
  gate: "{to} cannot start until the plan is ready. Reply to go on."
  finish: nothing, this is finished. Reply to take it further.
  incomplete: nothing more is done unless you reply.
  disputed: "judge the disputed check. It stays until {brain} is asked for a new plan. Reply to go on."
  fail: "/retry {task} tries again."
  fall_short: "reply with what to change, or /retry {task} tries again."
  over_budget: "/retry {task} --budget {budget} goes on with more."
  cancel: "nothing, this is cancelled. /retry {task} takes it up again."
cause:
  detailed: "{cause} ({detail})"
  cancelled: the task was cancelled
  deadline: the deadline passed
  budget: the task’s budget is spent
  daily_budget: the group’s budget for today is spent
  not_admitted: its bot is not admitted to this group, which an operator can change
  offline: its worker is offline
  removed: its agent was renamed or removed in the config
  telegram: Telegram did not take the message
  model_key: the model’s provider refused the key or the account
  model_region: the model’s provider does not serve this region, so an operator must set a proxy for it
  model_unavailable: the model did not answer
  model_rejected: the model’s provider rejected the request
  model_refused: the model declined to answer
  context_too_long: the task is too long for the model
  cut_off: the model’s answer was cut off at its max_tokens
  bad_answer: the model gave no usable report in three tries
  repository: git could not work with the repository
  repository_closed: this group may not use that repository
  repository_token: the repository refused the token, so an operator must set one that may push and open pull requests
  no_branch: the repository has no such base branch
  setup: the repository’s setup failed, which an operator can mend
  no_changes: no file of the repository was changed
  conflict: the base branch has moved and conflicts with the change; a reply or /retry has that resolved
  branch_moved: someone has changed the branch meanwhile, and PassTo never forces; a reply or /retry builds on it as it is
  diff_too_large: the diff has more than 10 MB, which nobody could review
  altered: the files are no longer those that were approved
  forge: the forge’s API failed
  too_many_turns: the agent still wanted tools after its last turn with them
  internal: PassTo met an error of its own, which is in its log
task:
  reminder: ", “{subject}” still waits for you. Reply to go on, or send /cancel {task}."
  lapsed: Nobody answered for 7 days, so this is closed. A reply reopens it.
  cancelled: "Cancelled. /retry {task} takes it up again."
  offline: "{agent} is offline. The task goes on if it is back before the deadline."
  broken: This task cannot go on, because PassTo can no longer follow its record. Please ask anew.
  passed_over: "I took this as a new task. {task} (“{title}”) still waits for your answer: reply to its question, or send /cancel {task}."
  edited: "Your edit was not applied, as the task is under way. Reply to one of its messages to add to it."
button: {"yes": "Yes", "no": "No", approve: Approve, reject: Reject}
# What a card says in place of its invitation. With a name of 24 characters, each must fit in 64.
stamp:
  approve: "Approved by {name}."
  reject: "Rejected by {name}."
  chosen: "{name} chose “{choice}”."
  declined: "{name} chose “No”, so this is finished."
  answered: "Answered by {name}."
  cancelled: "Cancelled by {name}."
  lapsed: Nobody answered in time.
pop_up:
  taken: "You chose “{choice}”."
  stale: This button is no longer active. Its card was answered, replaced or closed.
  expired: This card has expired.
  only_deciders: Only the member who asked, or an operator, may decide this.
  only_operators: Only an operator may decide this.
  refused: You may not use this button here.
file_refused: "Telegram did not take the file {name} ({reason})."
resent: (resent)
mistake:
  unknown_agent: "There is no agent {word}. Did you mean {hint}?"
  missing_agent: "PASS_TO needs an agent, such as {hint}."
  unknown_parameter: "There is no parameter {word}. Did you mean {hint}?"
  unknown_command: "There is no command {word}. Did you mean {hint}?"
  bad_deadline: "“{word}” is no deadline. Write one such as 90s, 30m, 2h or 1d, up to 7d."
  bad_budget: "“{word}” is no budget. Write dollars, such as 0.50."
  bad_task: "“{word}” is no task id. Write one such as T12."
  missing_value: "{word} needs a value."
  repeated_parameter: "{word} is given twice. Keep one."
refusal:
  internal: PassTo met an error of its own and could not take this. The log has it.
  empty: "What should the team do? For example: {mention} write the launch plan"
  too_long: "That is {length:,} characters, and a request may have {most:,}. Please shorten it."
  member_busy: "You have {count} tasks running, which is the limit. Wait for one, or /cancel it."
  group_busy: "This group has {count} tasks running, which is the limit. Wait for one, or /cancel it."
  too_many: "You may send {count} commands or refused requests a minute. I skipped this one, and will not answer more until that minute is over. /cancel still works."
  for_all: "This is for: "
  mailbox_full: "{task} already has {count} replies waiting. Send this again after its next summary."
  over_budget: "Only an operator may set a budget above {most}."
  no_task: "There is no task {task} in this chat. An id counts only in the chat that it was given in."
  no_repositories: "No repository is open to this group. An operator can add it to a repository’s groups."
  which_repository: "--repo takes one of these: {names}."
  other_repository: "{task} works on {name}. Mention me to start a task for another repository."
  which_task: "Which task? Write {ways}."
  way: "{command} {task} for “{title}”"
  nothing_to:
    cancel: You have no open task here to cancel.
    files: There has been no task here lately. For an older one, reply /files to one of its messages.
    retry: You have no stopped task here lately. For an older one, reply /retry to one of its messages.
  ended: "{task} is over. Mention me to start something new."
  not_yours: "Only the member who asked for {task}, or an operator, may do that."
  not_yours_to_restart: "{task} was cancelled. Only the member who asked for it, or an operator, may take it up again."
  not_yours_to_extend: "Only the member who asked for {task}, or an operator, may change its budget or deadline. Send this again without them."
  not_open: "There is nothing to cancel: {task} · {status}."
  not_stopped: "There is nothing to retry: {task} · {status}. Reply to it instead."
files:
  heading: Files
  how: "/files {task} 1 sends the first. A name, a folder, *.png or * works too."
  none: "{task} has no files."
  no_such: "{task} has no file “{name}”. /files {task} lists them."
  of_meeting: "{task} is a meeting. /minutes {task} gives its record."
status:
  none: No task is running or waiting here.
  heading: Open tasks
  line: "{task} · {status} · {title}"
  with_agent: "{status} ({agent})"
  more: "…and {count} more."
  running: running
  waiting: waiting for an answer
  approval: waiting for an operator’s approval
  parked: parked
  finished: finished
  failed: failed
  cancelled: cancelled
  lapsed: lapsed
help:
  asking: |-
    Mention me with what you need:
    {mention} write the launch plan

    Start with a name to pick who works: {agents}
    Add --deadline 30m, --budget 0.50 or --deliverable "a table".
    Reply to any message of a task to answer it or add to it.
    PASS_TO @Name … (TASK_ID=T12) hands a task on.
    Attach files, or reply to a message, to have them read.
  # Each command names one of these lines, and {commands} lists those that do.
  tasks: |-
    /status lists the open tasks, and /usage the spend.
    /cancel T12 stops one, and /retry T12 takes it up again.
    /files T12 lists a task’s files, and sends any of them.
  meetings: "Meetings: {commands}, each with its subject."
  records: "Their record: {commands}."
  memory: "What the team remembers: {commands}."
  comma: ", "
alert:
  parked: "{task} in chat {chat} is parked, because its summary could not be posted: {cause}. Once that is mended, send /retry {task} there."
  broken: "{task} in chat {chat} was stopped, because its record cannot be replayed. The log has the error."
  upgraded: "Group {old} became the supergroup {new}. Its policy and tasks carry over. Put the new id in the config when you can."
  config_broken: "The config was not applied, and the last good one stays in force.\n{error}"
  account: "{account}’s bot cannot be heard. {problem}"
