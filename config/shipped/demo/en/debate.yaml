dispute:
  title: Dispute
  teaser: Two agents argue, the Router rules
  shows: Neither side sees the other’s case, and the Router rules on both without their names. The losing case is kept.
  say: "/dispute ship offline mode on Friday, although 3 of 200 test syncs lost an edit"
  cues:
    - by: proponent
      answer:
        position: Ship on Friday, behind a switch that turns it off in a minute.
        points: [Real users will find the cause faster than our tests.]
        evidence: [197 of 200 test syncs were clean (the request).]
    - by: objector
      answer:
        position: Hold it until we know why those three edits were lost.
        points: [A switch stops new losses. It brings no lost note back.]
        evidence: ["3 in 200 is one sync in 67, and people sync every day (the request)."]
    - by: arbiter
      when: {prompt: 'letter="(?P<winner>\w)">\nposition: Hold it'}
      answer:
        position: Friday is off, until 200 syncs in a row lose nothing.
        upholds: ${winner}
        reasons: ["Both cite the same test. A delay can be made up, and a lost note cannot."]
        next_step: Replay the three failed syncs today.

debate:
  title: Debate
  teaser: You approve each diff
  shows: Two seats argue over the text, and a third scores it. Nothing changes until you approve the diff.
  say: |-
    /debate make this refund policy fair and exact
    You may ask for a refund within 30 days.
    Refunds are paid soon.
    We may refuse any refund.
  cues:
    - by: affirmative
      when: &first_draft {target_material: "(?s)Refunds are paid soon.*We may refuse any refund"}
      answer:
        position: It is short, and “within 30 days” is a promise that anyone can check.
    - by: negative
      when: *first_draft
      answer:
        position: The last line takes back what the first one gives.
        points: [“Refuse any refund” makes the 30 days worthless., “Soon” is not a date.]
    - by: adjudicator
      when: *first_draft
      answer:
        position: A customer cannot tell whether the money will come, or when.
        score: 45
        verdict: revise
        changes: [Replace “soon” with a number of days., Name the one case in which we refuse.]
    - by: surgeon
      when: *first_draft
      answer:
        position: Two edits give a deadline and narrow the refusal.
        edits:
          - {find: paid soon, replace: paid within 5 working days}
          - {find: may refuse any refund, replace: refuse only a second refund to the same account}
    - by: affirmative
      answer: {position: Each line is now a promise that a customer can hold us to.}
    - by: negative
      answer:
        position: It still does not say where to ask.
        changes: [Add an address for requests.]
    - by: adjudicator
      answer:
        position: It is fair and exact. The address belongs on the page around it.
        score: 92
        verdict: approved
