meeting:
  name: {council: Council}
  outcome: {decided: Decided}
  title:
    framing: Framing
    blind: Blind statement
    clash: "Clash {number}"
    order: After the clash
    verdict: Verdict
    wording: Final wording
  field:
    decision_type: Type
    success: Success
    constraints: Constraints
    cost_of_not_deciding: Cost of not deciding
    worth_deciding: Worth deciding
    reversibility: Reversibility
    option: Option
    facts: Facts
    guesses: Guesses
    confidence: Confidence (0 to 100)
    would_change: Would change my mind
    terms: Proposed terms
    flaw: Flaw
    found_none: Found no flaw
    challenged: Challenged statements
    response: Response
    missing: Missing
    struck: Words to strike
    too_small: The council is too small
    rests_on: Rests on
    rejected: Rejected options
    answers: Answers to objections
    go_back_if: Go back if
    wording: Wording
    lesson: Lesson
    violations: Violations
  item:
    facts: "{claim} (source: “{source}”)"
    struck: "{statement}: “{words}”"
    rejected: "{option}: {why}"
    answers: "To {statement}: {answer}"
    violations: "“{words}” → “{replacement}” ({rule})"
  council:
    ask_roles: "No seats are on file for {industry}, so the general ones sit. Which key roles should join them at a large council? Reply with 1 to {most}, separated by commas, or with “skip”."
    ask_roles_again: "Reply with 1 to {most} short roles for {industry}, separated by commas, or with “skip”."
    expert: "Expert: {role}"
    due: "First, due for review ({count}): {decisions}. /outcome records how they went."
    option: "{number}. {option}"
    sits: "The council sits with {size}."
    size: {three: three seats, five: five seats, guests: five seats and guests}
    reopened: "This council is too small for the choice. It reopens with {size}."
    not_worth_it: not deciding costs nothing, so the council is adjourned
    all_doubted: every seat that spoke is down-weighted, so none can ground a verdict. /score shows their records
    tally: "Blind tally: {counts}"
    unsourced: "Unsourced, and no ground for the verdict: {claim}"
    challenges: "Challenges {seats}: {flaw}"
    waived: Found no flaw, and gives up its objection.
    response:
      accept: Accepts the flaw.
      refute: Refutes it, with a source.
      shelve: "Shelves it. Missing: {missing}"
      vague: That names neither a source in the record nor what is missing, so it counts as accepting.
    struck: "Struck, as outside the remit of {seat}: {words}"
    violation: "Compliance: “{words}” breaks this rule: {rule}. Use “{replacement}”."
    dissent: The dissent, word for word
    decided: "Decided: {action}"
    collapse: "Suspected collapse: the result is unanimous."
    untested: The Red Team was not heard, so nobody has tested this.
    not_chosen: "Not “{option}”: {why}"
    answer: "To an objection: {answer}"
    assumes: "Assumes: {assumption}"
    wording: "Wording: {wording}"
    go_back: "Go back if: {condition}"
  reform:
    why: "{seat} was right in {right} of {outcomes} outcomes, and is down-weighted for the second time running."
    rewrite: "An operator decides: rewrite {label} as follows?"
    replace: "An operator decides: replace it with {label}, as follows?"
    done: "{name} approved. {label} sits in this group’s next council, with a clean record."
    kept: "{seat} stays as it is."
    failed: "{seat} is down-weighted for the second time running, but no new seat could be drafted: {cause}. /retry {task} tries again."
menu:
  council: Make a decision, and record it for review
