trial:
  title: Moot court
  teaser: One speaker at a time, then a judgment
  shows: The judge names each speaker, and code marks a law that is not in the case. The judgment must answer the issue.
  say: "/trial Bolt Builders lost a week of site notes in our app, and claims 8,000. Our terms cap damages at the 96 in fees, but our advert said “never lose a note”"
  cues:
    - by: judge
      answer:
        position: This is a claim for damages under a contract.
        alleged: [The app lost a week of notes.]
        claimant: Bolt Builders
        defendants: [the app’s maker]
        case_type: civil
    - by: plaintiff
      when: &opening {prompt: 'now is "Opening'}
      answer:
        position: They sold us a promise and broke it. We claim 8,000.
        citations: [Section 12 of the Software Promises Act]
    - by: defendant
      when: *opening
      answer: {position: "We admit the loss, but the terms cap what we owe at 96."}
    - by: plaintiff
      when: &evidence {prompt: 'now is "Evidence'}
      answer: {position: "We rely on their own advert: “never lose a note”."}
    - by: defendant
      when: *evidence
      answer: {position: "We rely on the terms. Nothing at all has been shown for the 8,000."}
    - by: judge
      answer:
        position: The loss of the notes is admitted, so one question remains.
        issues: ["Does the cap hold against the advert, and if not, what is owed?"]
        case_type: civil
    - by: judge
      answer: {position: One round will do., reasons: [Both texts are undisputed.], importance: general}
    - by: plaintiff
      when: &argument {prompt: 'now is "Argument'}
      answer: {position: Small print cannot take back the one promise that made the sale.}
    - by: defendant
      when: *argument
      answer: {position: "Even with no cap, a loss must be proved, and theirs is only a number."}
    - by: judge
      answer: {position: Both points are clear., direction: sum_up}
    - by: plaintiff
      answer: {position: We ask for the whole sum.}
    - by: defendant
      answer: {position: "We offer the fees back, and no more."}
    - by: judge
      answer:
        position: The maker repays 96, and the rest of the claim fails.
        holdings: [{issue: 1, finding: "The cap gives way to the advert, but only the fees were proved as a loss."}]
        reasons: [The plaintiff won on the promise and lost on the proof.]
