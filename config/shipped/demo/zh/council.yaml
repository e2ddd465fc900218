council:
  title: 决策会
  teaser: 先盲投，再由红队发难
  shows: 各席位互不通气地做出选择，没有出处的数字会被代码标出。结束后可以试试 /ledger。
  say: "/council 要不要取消免费版？它每月花掉 2700 元，而 100 个付费客户里有 60 个是从免费版来的"
  cues:
    - by: decider
      answer:
        position: 免费版是取消，还是只加限制？
        decision_type: 定价
        success: 账单下降，新客户不减少。
        constraints: []
        cost_of_not_deciding: 每月 2700 元。
        worth_deciding: true
        options: [取消, 加限制]
        reversibility: COSTLY
        stake: 2700
    - by: fact_officer
      answer:
        position: 加限制，因为它是记录里唯一的客户来源。
        option: 2
        facts: [{claim: 100 个客户里有 60 个来自免费版。, source: 100 个付费客户里有 60 个是从免费版来的}]
        guesses: []
        confidence: 65
        would_change: 能证明这些人本来就会付费。
    - by: strategist
      answer:
        position: 立刻取消，最活跃的免费用户自然会付费。
        option: 1
        facts: [{claim: 同行取消免费版后转化了 25%。, source: 业内共识}]
        guesses: []
        confidence: 80
        would_change: 有迹象表明免费用户能带来客户。
    - by: delivery
      answer:
        position: 取消只要一天；加限制要做几周，还得一直维护。
        option: 1
        facts: [{claim: 每月成本 2700 元。, source: 它每月花掉 2700 元}]
        guesses: []
        confidence: 60
        would_change: 有一种不用写新代码的限制。
    - by: red_team
      answer:
        position: 加限制。关掉的免费版，没法悄悄再打开。
        option: 2
        facts: []
        guesses: [被挡在门外的用户会公开抱怨。]
        confidence: 70
        would_change: 出现第二个客户来源。
    - by: red_team
      when: {prompt: '(?s)\A(?=.*letter="(?P<one>\w)">\nposition: 立刻取消)(?=.*letter="(?P<two>\w)">\nposition: 取消只要)'}
      answer:
        position: 免费版其实是我们的销售团队，只是记在了成本里。
        flaw: 取消它能省 2700 元，却关上了 100 个客户里 60 个走进来的那扇门。
        found_none: false
        challenged: ["${one}", "${two}"]
    - by: strategist
      answer: {position: 我接受。我的数字没有出处，这个数字有。, response: ACCEPT, option: 2}
    - by: delivery
      answer:
        position: 限时试用也许能带来同一批人，工作量却小得多。
        response: SHELVE
        missing: 这 60 人付费之前免费用了多久。
        option: 1
    - by: decider
      answer: {position: 各席位都没有越界。, struck: [], too_small: false}
    - by: decider
      when: {prompt: 'letter="(?P<sourced>\w)">\nposition: 加限制，因为'}
      answer:
        position: 保留免费版，下个月起限一台设备使用。
        option: 2
        reasons: [100 个付费客户里有 60 个来自免费版。]
        rests_on: ["${sourced}"]
        rejected: [{option: 1, why: 它唯一的增收依据没有出处。}]
        dissenting: []
        assumptions: [成本主要来自多设备同步。]
        go_back_if: 两个月后账单没有下降三分之一
