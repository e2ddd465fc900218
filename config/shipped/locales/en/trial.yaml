meeting:
  name: {trial: Moot court}
  field:
    alleged: Alleged
    citations: Cited
  outcome:
    judged: Moot judgment, for practice
  trial:
    opens: "The moot court is in session. This is practice, not legal advice. Reply “role: defendant” to take a role, or “reroute: criminal” to change the procedure."
    practice: This is practice, not legal advice.
    finished: I have finished.
    type: {civil: civil, criminal: criminal, administrative: administrative}
    title:
      opening: The case
      phase: "{title}"
      issue: "Issue {number}"
      round: "Issue {number}, round {round}"
    i_preside: "I am the {role}, and I preside · {title}"
    i_am: "I am the {role}, speaking for {party} · {title}"
    played: "{title} · played by {name}"
    sorted: "The case is heard under {type} procedure."
    standard: "Standard of proof: {standard}"
    party: "{role} is {party}."
    call: "The court hears, in turn: {roles}."
    called_back: "{role} is called back to the issue, and answers first."
    issue: "Issue {number}: {question}"
    graded:
      core: A core issue, with 2 or 3 rounds.
      important: An important issue, with 1 or 2 rounds.
      general: A general issue, with 1 round.
    closed: "Argument on issue {number} is closed."
    holding: "{number}. {question} — {finding}"
    judged: "Judgment: {order}"
    unchecked: "Unchecked, not found in the case files: {citations}"
    in_evidence: "Put in evidence: {files}"
    private: "Only {role} reads these, until they are put in evidence: {files}"
    open: "Every role reads these: {files}"
    rerouted: "To every role: {name} re-routes the case to {type} procedure. The trial starts again, and nothing argued so far counts."
    already: "The case is already under {type} procedure."
    plays: "{name} plays the {role}. The court waits at each of its turns. Reply “role: none” to give it back."
    role_taken: "{name} already plays the {role}."
    no_such_role: "This case has no {role}."
    given_back: "A model speaks again for: {role}."
    no_role: "{name} plays no role."
    your_turn: "{name}, the court waits for you as the {role}: {title}. Reply to this in one message."
    so_far: The trial so far is in the minutes.
    one_voice: "“{words}” speaks for another role. Say it again as the {role} alone."
    no_facts: "{name}, the case has no facts yet. Reply with who did what, and what is asked of the court."
    no_case: "A trial needs facts: who did what, and what is asked of the court. For example: /trial Acme paid Bolt 5,000 for parts that never came, and wants it back"
    unclear:
      role: "Write “role:” and plaintiff, prosecutor, defendant, defendant 2, defendant 3, third party or none. A member cannot play the judge."
      procedure: "Write “reroute:” and civil, criminal or administrative."
menu:
  trial: Hold a moot court, for practice
