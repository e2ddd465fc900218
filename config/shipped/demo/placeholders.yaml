# What the scripted model answers outside its scenes, so that any request and any seat can be rehearsed.
# The first cue whose fields are all asked for is played. ${name} is one of the words, or a group of `when`.

# The relay
- by: brain
  when: {request: 'approved this as D\d+'}
  answer: {conclusions: ["${handed_over}"], next_steps: ["${use_a_model}"], ready_for_build: false}
- by: brain
  answer: {conclusions: ["${unscripted}"], next_steps: ["${use_a_model}"], ready_for_build: true}
- answer: {conclusions: ["${unscripted}"], next_steps: ["${use_a_model}"]}

# A dispute and a debate
- answer: {position: &said "${unscripted}", upholds: NEITHER, reasons: &lines ["${use_a_model}"], next_step: "${use_a_model}"}
- answer: {position: *said, score: 0, verdict: revise}

# The board
- answer: {position: *said, intent_category: PRODUCT_LAUNCH}
- answer: {position: *said, converged: true}
- answer: {position: *said, plan: "${use_a_model}", recommends: REJECT, why: *said}
- answer: {position: *said, plan: "${use_a_model}"}
- answer: {position: *said, verdict: VETO, risk_score: 3}
- answer: {position: *said, verdict: VETO, tech_ready: false}
- answer: {position: *said, verdict: VETO}
- when: {policy: '^\[(?P<clause>[^\]]+)\]'}
  answer: {position: *said, points: *lines, clauses: ["${clause}"]}
- answer: {position: *said, points: *lines, clauses: []}

# A council
- answer:
    position: *said
    decision_type: &blank "…"
    success: *blank
    constraints: []
    cost_of_not_deciding: *blank
    worth_deciding: true
    options: [A, B]
    reversibility: IRREVERSIBLE  # so that guests sit
    stake: null
- answer: {position: *said, option: 1, facts: [], guesses: [], confidence: 0, would_change: *blank}
- answer: {position: *said, flaw: null, found_none: true, challenged: []}
- answer: {position: *said, struck: [], too_small: false}
- answer:
    position: *said
    option: 1
    reasons: *lines
    rests_on: [A, B]
    rejected: [{option: 2, why: *blank}]
    dissenting: []
    assumptions: [*blank]
    go_back_if: *blank
- answer: {position: *said, option: 1}
- answer: {position: *said, violations: []}

# A trial
- answer: {position: *said, alleged: [*blank], claimant: A, defendants: [B], case_type: civil}
- answer: {position: *said, alleged: [*blank], claimant: A, defendants: [B]}
- answer: {position: *said, issues: [*blank], case_type: civil}
- answer: {position: *said, issues: [*blank]}
- answer: {position: *said, reasons: *lines, importance: general}
- answer: {position: *said, direction: sum_up}
- answer: {position: *said, reasons: *lines, holdings: [{issue: 1, finding: *blank}]}

# A suggested rule, and a seat that is written anew
- answer: {same_as: [], contradicts: []}
- when: {prompt: '<seat label="(?P<label>.+)" right='}
  answer: {diagnosis: *said, label: "${label}", remit: *said, questions: *lines}

# Any other turn
- answer: {position: *said, evidence: *lines}
- answer: {position: *said}
