button:
  bold: Bold plan
  cautious: Cautious plan
  more: Ask for more
meeting:
  name: {dispute: Dispute, meeting: Board meeting, explore: Exploration, review: Review, hearing: Hearing, debate: Debate}
  title:
    plea: Case
    ruling: Ruling
    sort: The question
    round: "Round {number}"
    sum_up: Summing up
    proposal: "Proposal {number}"
    review: "Review {number}"
    hearing: Hearing
    cautious: Cautious plan
    diff: Edits put to a person
    whole_diff: All changes
    result: "The document, version {version}"
    card: Card
  field:
    points: Points
    evidence: Evidence
    upholds: Upholds
    reasons: Reasons
    next_step: Next
    intent_category: Category
    stake: Stake
    high_risk: High risk
    converged: Disagreement is clear
    plan: Plan
    assumptions: Assumptions
    options: Options
    dissenting: Dissenting statements
    verdict: Verdict
    changes: Changes wanted
    unit_price: Unit price
    unit_cost: Unit cost
    figures_source: Source of the figures
    risk_score: Risk (1 to 5)
    tech_ready: Technology is ready
    clauses: Clauses
    monthly_units: Units a month
    monthly_fixed_costs: Fixed costs a month
    upfront_cost: Upfront cost
    stock_units: Units in stock
    days: Working days
    tools: Tools
    risks: Risks
    recommends: Recommendation
    why: Why
    score: Score
    edits: Edits
  value:
    verdict: {APPROVE: APPROVE, REVISE: REVISE, VETO: VETO, approved: approved, revise: revise}
    recommends: {BOLD: the bold plan, CAUTIOUS: the cautious plan, REJECT: neither plan}
    upholds: {NEITHER: neither side}
    option: {"0": a way of its own}
    reversibility: {EASY: easy to undo, COSTLY: costly to undo, IRREVERSIBLE: irreversible}
    response: {ACCEPT: accept, REFUTE: refute, SHELVE: shelve}
    intent_category:
      NEW_CATEGORY: a new market or line
      COMPLEX_STRATEGY: an open question of strategy
      PRODUCT_LAUNCH: a product launch
      SOURCING: sourcing
      TECH_FIX: a technical fix
  item:
    edits: "“{find}” → “{replace}”"
  outcome:
    ruled: Ruled
    approve: Approved
    reject: Rejected
    bold: Bold plan approved
    cautious: Cautious plan approved
    scored: The document reached the score
    approved: The document is approved
    out_of_rounds: The rounds are used up
    rejected: The edits were rejected
  heading: "{name}:"
  missing: missing
  point: "• {text}"
  line: "{seat}: {position}"
  section: "{title}"
  aside: "{line}"
  dropped: "Left out of the answer of {seat}, as invalid: {field} ({count})."
  wrong_sum: "A sum is wrong: it comes to {correct}, not {written}."
  next: "Next: {step}"
  dissent: "Dissent, {seat}: {position}"
  queued: "{other} is meeting in this topic. This one starts as soon as the topic is free."
  absent: "{seat} is absent: {cause}."
  absentees: "Absent: {seats}."
  unposted: "That could not be posted: {cause}."
  unfetched: "The attachments could not be fetched: {cause}."
  chose: "{name} chose: {choice}."
  entered: "Recorded as {id}, for review on {day}."
  practised: "Recorded as {id}. It is practice, so no council draws on it."
  handed_over: The work goes on as a new task.
  reminder: "{name}, “{subject}” still waits for you. Answer its card, or send /cancel {task}."
  retry: "/retry {task} takes it up again."
  retry_with_more: "/retry {task} --budget {budget} goes on with more."
  reopen: "A reply to this puts the question of {task} again."
  noted: "Noted. This meeting has stopped. {again}"
  undecided:
    why: "Nothing is decided: {why}."
    approve: "Noted. {name} or an operator decides: press a button, or reply approve or reject."
    bold: "Noted. {name} or an operator decides: press a button, or reply bold, cautious, reject or more."
  stop:
    cancelled: the meeting was cancelled
    deadline: the meeting’s deadline passed
    budget: the meeting’s budget is spent
    daily_budget: the group’s budget for today is spent
    lapsed: nobody answered for 7 days
    without: "the meeting cannot go on without {seat}"
    no_quorum: "only {present} of {seats} seats answered"
    no_document: no attachment could be read as text. Start again with a text, Markdown, Word or PDF file
    too_long: "the document has {length} characters, and a debate takes {most}. Start again with a part of it"
  dispute:
    for: "Ruled for {seat}: {ruling}"
    neither: "Ruled for neither side: {ruling}"
  board:
    to_explore: This goes to exploration.
    to_review: This goes to the joint review.
    to_hearing: This goes straight to a hearing, for its stake or its risk.
    proposal: "To approve: {plan}"
    ask_figures: "{name}, the review needs {figures}. Reply with what you have, or say that it is not known."
    lacks_price: the price of one unit
    lacks_cost: the full cost of one unit
    lacks_both: the price and the full cost of one unit
    matrix: "Profit {profit} · risk {risk} · technology {tech} · approvals {approvals} of 3 · vetoes {vetoes}"
    untested: not tested
    ready: ready
    not_ready: not ready
    cleared: "Approved by the review: {plan}"
    then_review: "Back for revision. {matrix}"
    then_hearing: "This goes to a hearing. {matrix}"
    then_unpriced: "No review can pass without the price and the cost, so this goes to a hearing. {matrix}"
    ask_inputs: "{name}, the hearing’s sums need {inputs}. Reply with what you have, or say that it is not known."
    input:
      unit_price: the price of one unit
      unit_cost: the full cost of one unit
      monthly_units: the units sold a month
      monthly_fixed_costs: the fixed costs a month
      upfront_cost: the upfront cost
      stock_units: the units bought ahead
    advises_bold: "To decide. The chair recommends the bold plan."
    advises_cautious: "To decide. The chair recommends the cautious plan."
    advises_reject: "To decide. The chair recommends rejecting both plans."
    plain: "{text}"
    both: Bold | cautious
    row:
      margin: "Margin: {bold} | {cautious}"
      units: "Units a month: {bold} | {cautious}"
      break_even: "Break-even units: {bold} | {cautious}"
      profit: "Profit a month: {bold} | {cautious}"
      capital: "Capital tied up: {bold} | {cautious}"
      payback: "Payback: {bold} | {cautious}"
      sold_out: "Profit if the stock sells out: {bold} | {cautious}"
      to_recover: "Units to get the capital back: {bold} | {cautious}"
    sold_out: "Profit if the stock sells out, before fixed costs: {profit}"
    estimated: "The cautious figures: {source}"
    unknown: "Not known: {inputs}."
    no_figures: No figures are known, so no sums were done.
    your_call: "To decide: the bold plan, or the cautious one?"
    cautious: "The cautious plan’s changes: {changes}"
    no_changes: Nobody asked for a change, so the two plans are the same.
    clause: "Clause {id}: {text}"
    checked: "Clauses cited, and found on file: {clauses}"
    no_policy: This group has no policy on file, so no clause was checked.
    profit: "Profit a month: {monthly} · margin: {margin}"
    break_even: "Break-even: {units}"
    capital: "Capital tied up: {capital} · payback: {payback}"
    percent: "{number}%"
    units: "{number} units a month"
    months: "{number} months"
    never: never
    decided: "{outcome} by {name}: {plan}"
    amends: The rest of the bold plan stands.
  debate:
    score: "Score: {scores}"
    scores: "Scores: {scores}, {trend}"
    converging: converging
    stalled: stalled
    swinging: swinging
    apply: "Apply these edits as version {version}?"
    apply_why: "The document scored {score}. Rejecting them ends the debate."
    document: "The document, version {version}."
    diff_in_minutes: The diff is in the minutes.
    ended: "{outcome}. The result is version {version}."
    unscored: The last edits came after the last score.
    versions: "/version {task} 1 gives the first version back."
    version: "{task} · Version {version} of {count}."
  minutes:
    called_by: "Called by {name}."
    here: "{task} · The minutes."
    heading: Minutes in this topic
    how: "/minutes {task} gives that meeting’s file."
    none: No minutes were found in this topic.
  refusal:
    no_subject: "What is it about? For example: {command} sell the steel bottle at 24, at a cost of 15"
    no_dispute: "Which task? Write /dispute T12, reply to one of its cards, or state the disagreement."
    no_document: "A debate needs a document. Attach one, reply to one, or type it on the lines below /debate and your aim."
    too_long: "The document has {length:,} characters, and a debate takes {most:,}. Debate one part at a time."
    not_a_task: "{task} is a meeting. Call /dispute on a task that agents worked on, or give it a subject."
    no_minutes: "There are no minutes of {task} in this chat. /minutes lists them."
    which_minutes: Write /minutes, /minutes T12 or /minutes 2026-03-01.
    which_version: Write /version T12 2, with the debate’s id and the version’s number.
    no_versions: "{task} is no debate with a saved document in this chat."
    no_version: "{task} has versions 1 to {count}."
menu:
  dispute: Have two agents argue, and get a ruling
  meeting: Put a question to the board
  explore: Explore an open question
  review: Review a proposal for cost, risk and technology
  hearing: Hold a hearing on a risky plan
  debate: Improve a document by debate
  minutes: List the minutes, or get a meeting’s
  version: Get a version of a debated document
