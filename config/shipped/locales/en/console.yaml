console:
  section: {now: Now, tasks: Tasks, decisions: Decisions, spend: Spend, policy: Policy}
  skip: Skip to the content
  sign_out: Sign out
  footer: "Read-only: policy is in the config, and approvals are in Telegram. Times are in {zone}."
  group: Group
  all_groups: All groups
  private_chat: "Private chat {id}"
  relay: Task
  show: Show
  no_match: Nothing matches.
  newest: ← Newest
  older: Older →
  with: "with {agent}"
  for: "for {span}"
  span: {seconds: "{count} s", minutes: "{count} min", hours: "{count} h", days: "{count} d"}
  status:
    running: Running
    waiting: Waiting
    parked: Parked
    finished: Finished
    failed: Failed
    cancelled: Cancelled
    lapsed: Lapsed
  awaits: {members: Needs an answer, deciders: Needs a decision, operators: Needs approval}
  problem:
    back: Back to the console
    in_the_demo: In the demo, follow the Console link on the chat page instead.
    signed_out: {title: Sign in to PassTo, text: "Run this where PassTo runs, and open the link that it prints:"}
    stale_link:
      title: This link no longer works
      text: "A link works once, for a few minutes. Run this for a new one:"
    missing: {title: Not found, text: There is nothing at this address.}
    no_file: {title: This file is no longer stored, text: The group’s own copy is still in Telegram.}
    no_task:
      title: No such task
      text: Ended tasks are deleted after a while. Their decisions, minutes and versions stay, under Decisions.
    bad_query: {title: This address is wrong, text: One of its filters has a value that the page does not take.}
    outage: {title: Redis does not answer, text: The console is back as soon as Redis is. Reload the page then.}
  now:
    live: Live
    stale: Not updating. PassTo or its Redis does not answer.
    waiting: Waiting for a person
    running: Running
    parked: Parked, as the Router could not post
    inbox: Events in the inbox
    spent: Spent today
    exhausted: "{group} has spent its budget for today."
    all: "All {count:,} →"
    none: {waiting: Nothing waits for anyone., running: Nothing is running.}
    bots: Bots
    up: Up
    down: Down
    unheard: Not heard
    silent: "Silent for {span}"
    never: No sign of it yet
    queued: "Queued: posts {posts}, turns {turns}"
  tasks:
    title: Tasks and meetings
    hint: Words, a name or an id
    search: Search
    status: Status
    any_status: Any status
    kind: Kind
    any_kind: Any kind
    meetings: Any meeting
    clear: Clear the filters
    none: No task yet. Mention the Router in a group to start one.
    none_so_far: "Nothing matches back to {task}. Older goes on from there."
  task:
    topic: "Topic {number}"
    decision: "Decision {id}"
    request: Request
    timeline: Timeline
    everyone: All
    people: People
    seen: In the chat
    unseen: Model and tools
    pending: "{agent} is at work…"
    earlier: ← Earlier
    later: Later →
    cost: Cost
    approvals: Approvals
    approval: {open: Waiting, given: Approved, rejected: Rejected, expired: Expired, cancelled: Cancelled}
    files: Files
  event:
    sent: posted
    approval: asked for approval
    answer: wrote an answer
    called: "asked to use {tools}"
    tool: "ran {tool}"
    check: a check
    tool_failed: "ran {tool}, which failed"
    received: read the attachments
    failure: could not go on
    reply: replied
    choice: "chose {choice}"
    cancel: cancelled the task
    retry: took the task up again
    received_some: could not read all of the attachments
    received_none: could not read the attachments
    through: "({agent})"
    arguments: Arguments
    rest: The rest of the card
    details: Arguments and result
  records:
    minutes: Minutes
    version: "Document, version {number}"
    changes: Changes to the document
  decisions:
    hint: Question, action, lesson or id
    ledger: Ledger
    none: No decision yet. Each meeting enters its own here.
    unanimous: "Unanimous: a suspected collapse"
    due_since: "Due since {day}"
    due: "Reviews due: {count:,}"
    due_in: "{count:,} due in {group}"
    how: Record one with /outcome in the group
    seats: Seats’ records
    record: "Right in {right} of {count}"
    no_seats: A record begins with the first /outcome.
    rules: "Rules in memory: {count:,}"
    first_rules: ← First rules
    more_rules: More rules →
  decision:
    action: Action
    industry: "Industry: {name}"
    dissent: Dissent
    positions: What the seats said
    right: Was right
    wrong: Was wrong
    outcome: Outcome
    meeting: The meeting
    timeline: "Timeline of {task}"
    expired: "The timeline of {task} has expired."
  spend:
    period: Period
    days: "Last {count} days"
    today: Today
    average: Average day
    budget: Daily budget per group
    tokens: Tokens, on models with no known price
    by_day: By day
    as_table: The figures
    by_group: By group
    against: Today, of its budget
    peak: Highest day
    by_agent: By agent
    none: Nothing was spent in this period.
    limits: "A group may spend {daily} a day, a task {task} and a meeting {meeting}."
  policy:
    operators: "The operators’ user ids: {ids}"
    accounts: Who may speak where
    other: Any other group
    allow_from: "Only these user ids may ask: {ids}"
    state: {speaks: May speak, silent: Through the Router, refused: Refused, removed: Not in the group, muted: Muted}
    mend: {removed: "Lift any ban, and add the bot again.", muted: "Let the bot send messages, in the group’s Permissions."}
    sender: "User {id}"
    fix: To admit it,
    no_refusals: Nothing has been refused.
