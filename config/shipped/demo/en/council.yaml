council:
  title: Council
  teaser: Blind votes, then the Red Team
  shows: Seats choose without seeing each other, and code marks a number that has no source. Afterwards, try /ledger.
  say: "/council end the free plan? It costs 2,700 a month, and 60 of our 100 paying customers started on it"
  cues:
    - by: decider
      answer:
        position: Do we end the free plan, or only limit it?
        decision_type: pricing
        success: The bill falls, and new customers keep coming.
        constraints: []
        cost_of_not_deciding: 2,700 a month.
        worth_deciding: true
        options: [End it, Limit it]
        reversibility: COSTLY
        stake: 2700
    - by: fact_officer
      answer:
        position: Limit it, since it is the only source of customers that the record shows.
        option: 2
        facts: [{claim: 60 of 100 customers came from it., source: 60 of our 100 paying customers started on it}]
        guesses: []
        confidence: 65
        would_change: Proof that they would have paid anyway.
    - by: strategist
      answer:
        position: End it now, and the keenest free users will pay.
        option: 1
        facts: [{claim: Rivals converted 25% when they ended theirs., source: common knowledge}]
        guesses: []
        confidence: 80
        would_change: A sign that free users bring in customers.
    - by: delivery
      answer:
        position: End it, because that takes a day, while limits take weeks and need support for ever.
        option: 1
        facts: [{claim: "It costs 2,700 a month.", source: "It costs 2,700 a month"}]
        guesses: []
        confidence: 60
        would_change: A limit that needs no new code.
    - by: red_team
      answer:
        position: Limit it. A plan that is closed cannot quietly be opened again.
        option: 2
        facts: []
        guesses: [Those who are shut out will say so in public.]
        confidence: 70
        would_change: A second source of customers.
    - by: red_team
      when: {prompt: '(?s)\A(?=.*letter="(?P<one>\w)">\nposition: End it now)(?=.*letter="(?P<two>\w)">\nposition: End it,)'}
      answer:
        position: The free plan is our sales team, booked as a cost.
        flaw: Ending it saves 2,700 and shuts the door that 60 of 100 customers came through.
        found_none: false
        challenged: ["${one}", "${two}"]
    - by: strategist
      answer: {position: "I accept. My figure had no source, and that one has.", response: ACCEPT, option: 2}
    - by: delivery
      answer:
        position: A trial might bring the same people in, for far less work.
        response: SHELVE
        missing: How long those 60 stayed free before they paid.
        option: 1
    - by: decider
      answer: {position: Every seat kept to its remit., struck: [], too_small: false}
    - by: decider
      when: {prompt: 'letter="(?P<sourced>\w)">\nposition: Limit it, since'}
      answer:
        position: Keep the free plan, and limit it to one device from next month.
        option: 2
        reasons: [60 of 100 paying customers started on it.]
        rests_on: ["${sourced}"]
        rejected: [{option: 1, why: Its only promise of revenue had no source.}]
        dissenting: []
        assumptions: [Syncing between devices is most of the cost.]
        go_back_if: the bill has not fallen by a third after two months
