dispute:
  title: 争议
  teaser: 两个智能体各执一词，Router 裁决
  shows: 双方都看不到对方的陈述，Router 裁决时也看不到署名。落败一方的意见会被保留。
  say: "/dispute 周五上线离线模式，尽管 200 次同步测试里有 3 次丢了修改"
  cues:
    - by: proponent
      answer:
        position: 周五上线，配一个一分钟就能关掉的开关。
        points: [真实用户会比我们的测试更快找出原因。]
        evidence: [200 次测试里有 197 次正常（来自需求）。]
    - by: objector
      answer:
        position: 先别上线，查清那三次修改为什么会丢。
        points: [开关能止损，却找不回已经丢掉的笔记。]
        evidence: [200 次丢 3 次，就是每 67 次丢一次，而用户天天都在同步（来自需求）。]
    - by: arbiter
      when: {prompt: 'letter="(?P<winner>\w)">\nposition: 先别上线'}
      answer:
        position: 周五不上线，直到连续 200 次同步都不丢内容。
        upholds: ${winner}
        reasons: [双方引用的是同一组测试。延期可以追回，丢掉的笔记追不回。]
        next_step: 今天就重放那三次失败的同步。

debate:
  title: 辩论
  teaser: 每处修改都由你批准
  shows: 两个席位就文稿展开辩论，第三个席位打分。你批准修改之前，文稿不会变。
  say: |-
    /debate 把这份退款规则改得公平、明确
    购买后 30 天内可以申请退款。
    退款会尽快到账。
    我们有权拒绝任何退款。
  cues:
    - by: affirmative
      when: &first_draft {target_material: "(?s)退款会尽快到账.*我们有权拒绝任何退款"}
      answer:
        position: 规则简短，“30 天内”是谁都能核对的承诺。
    - by: negative
      when: *first_draft
      answer:
        position: 第一句给出的权利，最后一句又收了回去。
        points: [“拒绝任何退款”让 30 天形同虚设。, “尽快”不是期限。]
    - by: adjudicator
      when: *first_draft
      answer:
        position: 顾客看不出钱会不会退，也看不出什么时候退。
        score: 45
        verdict: revise
        changes: [把“尽快”改成具体天数。, 写明唯一会拒绝的情形。]
    - by: surgeon
      when: *first_draft
      answer:
        position: 两处修改：给出期限，收窄拒绝的范围。
        edits:
          - {find: 尽快到账, replace: 在 5 个工作日内到账}
          - {find: 有权拒绝任何退款, replace: 只拒绝同一账号的第二次退款}
    - by: affirmative
      answer: {position: 现在每一句都是顾客可以要求兑现的承诺。}
    - by: negative
      answer:
        position: 仍然没有说去哪里申请。
        changes: [补上申请退款的地址。]
    - by: adjudicator
      answer:
        position: 规则已经公平、明确。申请地址放在所在页面上即可。
        score: 92
        verdict: approved
