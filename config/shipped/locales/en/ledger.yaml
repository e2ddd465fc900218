ledger:
  heading: Ledger
  empty: The ledger is empty. /council and the other meetings write their decisions into it.
  no_match: "No decision matches “{text}”. /ledger lists the latest."
  no_page: "There is no page {page}. {command} gives the first."
  practice: practice
  how: "/ledger {id} shows one, and /ledger with some words searches."
  next_page: "More: {command} page {page}"
  review_on: "review on {day}"
  result: {win: win, lose: loss, partial: partial win}
  due: "Due for review: {count}"
  none_due: No decision is due for review.
  how_outcome: "How did it go? Send /outcome {id} win, lose or partial."
  records: The seats’ records
  no_records: No seat has a record yet. /outcome starts them.
  score: "{seat}: right in {right} of {outcomes} ({percent}%)"
  weight: {trusted: speaks first, plain: normal, doubted: down-weighted}
  weights: From 3 outcomes on, a seat at 70% or more speaks first, and one below 40% cannot be a verdict’s only ground.
  reset: "The record of {seat} is cleared, and this group’s changes to that seat are dropped."
  worth:
    heading: Does a council beat one answer?
    changed: "The clash changed the blind tally’s choice in {changed} of {councils} councils."
    tied: "It settled a tied tally in {count}."
    when_changed: "Where it changed the choice: won {win}, lost {lose}, partly won {partial}."
    when_kept: "Where it kept the choice: won {win}, lost {lose}, partly won {partial}."
    right: "Right where it changed: {seats}"
    seat: "{seat} {right} of {of}"
    cost: "A decision cost {cost} on average, over {count}."
    too_few: "Too few to tell: that takes {enough} changed choices that won or lost, and you have {count}."
    unclear: "No clear answer: the wins and losses of {count} changed choices could be chance."
    better: "So far, yes: of {count} changed choices, more won than chance would explain."
    worse: "So far, no: of {count} changed choices, more lost than chance would explain."
  health:
    overdue: "Overdue reviews: {count}"
    collapses: "Suspected collapses, not yet reviewed: {count}"
    waiting: "Rules that wait for an operator: {count}"
    weak: "Weak seats: {count}"
  part:
    question: Question
    decided_by: Decided by
    standing: Outcome
    collapse: Flag
    unsourced: Unsourced numbers
    dissent: Dissent
    success: Success
    grounds: Grounds
    options: Options
    rejected: Rejected options
    assumptions: Assumptions
    go_back_if: Go back if
    tally: Blind tally
    cost: Cost of the meeting
meeting:
  name: {outcome: Outcome, reform: New seat}
  ledger:
    recorded: "{id} is recorded as a {result}."
    right: "Right: {seats}."
    wrong: "Wrong: {seats}."
    lesson: "Lesson: {lesson}"
    questions: |-
      1. Did the assumptions hold? ({assumptions})
      2. Who was right in the dissent?
      3. Which act should have gone otherwise?
      Reply with the lesson. To mark the seats yourself, start with “right: {one}; wrong: {other};”.
    stands: "The outcome of {id} stands as it was recorded."
    no_decision: "There is no decision {id} in this chat. /ledger lists them."
    which_outcome: "Write /outcome {id} win, lose or partial. /due lists what is due."
    twice: "{id} already has its outcome: a {result}, recorded by {name}. /ledger {id} shows it, and an operator’s /outcome corrects it."
    no_seat: "“{seat}” is none of these seats: {seats}. Nothing has changed."
    both: "{seat} cannot be both right and wrong. Nothing has changed."
    private: That lesson seems to hold a secret or a private detail. Leave it out, and send the rest again. Nothing has changed.
    only_operators: Only an operator can reset a seat.
menu:
  ledger: List, search or show decisions
  due: List the decisions due for review
  outcome: Record how a decision turned out
  score: Show the seats’ records
  health: Show overdue reviews, collapses and weak seats
