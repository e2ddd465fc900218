hearing:
  title: Hearing
  teaser: The bold plan or the cautious one?
  shows: CRO must cite a clause that is really on file, and code does the sums. Then you decide.
  say: "/hearing sell lifetime licences at 99. Each costs us 60 to host. We expect 100 a month, with 1,500 a month in fixed costs and 6,000 to set up"
  cues:
    - by: cgo
      answer:
        position: Sell lifetime licences at 99, and fund next year without an investor.
        points:
          - Our beta users already rely on the app, so they buy first.
          - "Assumption: people who are tired of subscriptions will pay once."
        plan: Offer “Pay once, keep it forever” at 99 to the beta list, then on the site.
        assumptions: [100 licences sell each month.]
    - by: cro
      when: {policy: '\[claims 2\]'}
      answer:
        position: “Forever” is a debt that we cannot size, and our own policy forbids the word.
        points: ["Those who rely on the app most will buy it, and they cost the most to host."]
        clauses: [claims 2]
        changes: ["Sell five years, and say so in the offer."]
    - by: coo
      answer:
        position: The money comes once, and the hosting bill comes every month.
        points: [I trust the 100 a month least. The beta list runs out.]
        unit_price: 99
        unit_cost: 60
        figures_source: The request.
        monthly_units: 100
        monthly_fixed_costs: 1500
        upfront_cost: 6000
        stock_units: 0
        changes: ["Stop at 300 licences, and measure their hosting cost."]
    - by: cto
      answer:
        position: Either plan can be on sale in six working days.
        days: 6
        risks: ["Storage has no cap, so one heavy user can eat the margin of ten."]
    - by: gm
      answer:
        position: Sell 300 five-year licences at 99, and measure what they cost to host.
        plan: Offer “Pay once, use it for five years” at 99 to the beta list. Stop at 300, and measure their hosting cost.
        unit_price: 99
        unit_cost: 50
        figures_source: The cost of five years and the 80 a month are my estimates.
        monthly_units: 80
        monthly_fixed_costs: 1500
        upfront_cost: 6000
        stock_units: 0
        go_back_if: Fewer than 40 sell in the first month.
        recommends: CAUTIOUS
        why: It earns about as much, and its debt has an end. We give up the stronger slogan.

review:
  title: Review
  teaser: One veto sends it back
  shows: Three seats review at once. One veto sends the proposal back, and code, not a model, approves the second.
  say: "/review sell a Pro plan at 8 a month, at a cost of 5, with the slogan “never lose a note”"
  cues:
    - by: gm
      answer: {position: "Whether to launch Pro at 8 a month, under that slogan.", intent_category: PRODUCT_LAUNCH}
    - by: cgo
      when: {your_last_turn: "^$"}
      answer:
        position: Launch Pro at 8 a month, and lead with “never lose a note”.
        plan: Offer Pro, with 30 days of note history, to the beta users first.
    - by: cgo
      answer:
        position: Launch Pro at 8 a month, and lead with “go back 30 days in any note”.
        points: [I gave up the slogan. The new one names a feature that a buyer can check.]
        plan: Offer Pro, with 30 days of note history, to the beta users first. Promise only that.
    - by: coo
      answer:
        position: The margin holds, as long as the 5 includes storage for the history.
        verdict: APPROVE
        unit_price: 8
        unit_cost: 5
        figures_source: The request.
    - by: cro
      when: {your_last_turn: "^$"}
      answer:
        position: “Never” is a guarantee, and one lost note makes it false advertising.
        verdict: VETO
        risk_score: 5
        changes: ["Promise a feature, and no result."]
    - by: cro
      answer: {position: The new claim is true and can be checked., verdict: APPROVE, risk_score: 1}
    - by: cto
      answer: {position: Note history and billing both exist already., verdict: APPROVE, tech_ready: true}

explore:
  title: Exploration
  teaser: The dissent stays on the card
  shows: Four seats differ, and the chair must choose one course. Code copies the dissent onto the card, word for word.
  say: "/explore should we sell to building firms? 31 of our 1,200 beta users work on building sites"
  cues:
    - by: cgo
      answer:
        position: Build a site edition now, before a larger rival sees the gap.
        evidence: [31 builders found us with no marketing (the request).]
    - by: cro
      answer:
        position: Stay out for now, because a site diary is evidence in court, and ours can be edited without a trace.
        evidence: ["Assumption: firms will use our notes in disputes over delays."]
    - by: coo
      answer:
        position: Find out whether a firm will pay before we build anything.
        points: ["31 users are not 31 buyers. The foreman writes, but the office pays."]
    - by: cto
      answer:
        position: Offer today’s app as it is, since team accounts and an audit trail would take a quarter.
        points: [Offline mode already covers what a site needs most.]
    - by: gm
      when: {prompt: 'letter="(?P<dissent>\w)">\nposition: Stay out'}
      answer:
        position: Sell a paid pilot of today’s app to three firms, and build nothing until two renew.
        points: ["It tests the one thing that nobody knows, at the cost of some phone calls."]
        plan: Call the 31 builders. Offer their firms a 60-day pilot. Stop if fewer than three pay.
        assumptions: [A builder can introduce us to whoever pays.]
        options: ["A site edition now: a quarter’s work on a guess.", "Staying out: safe, but we learn nothing."]
        dissenting: ["${dissent}"]
    - by: gm
      answer: {position: "They differ on one bet: whether 31 users mean paying firms.", converged: true}

meeting:
  title: Board meeting
  teaser: The chair picks the kind of meeting
  shows: The chair sorts the request, and code picks the way. A technical fix goes to review, with no profit test.
  say: "/meeting the sync server ran out of disk twice this week. Fix it before the launch"
  cues:
    - by: gm
      answer: {position: How to keep the sync server up through the launch., intent_category: TECH_FIX}
    - by: cgo
      answer:
        position: Double the disk today, and alert at 70% full.
        points: [An outage in launch week would be the first thing that new users see.]
        plan: Double the disk, add an alert at 70%, and find what fills it before the launch.
    - by: coo
      answer: {position: A larger disk costs less than one more night of repairs., verdict: APPROVE}
    - by: cro
      answer: {position: "It deletes nothing, so no user’s data is at risk.", verdict: APPROVE, risk_score: 1}
    - by: cto
      answer:
        position: It can be done today, but it only buys time until we find what fills the disk.
        verdict: APPROVE
        tech_ready: true
