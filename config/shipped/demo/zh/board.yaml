hearing:
  title: 听证
  teaser: 激进方案，还是稳健方案？
  shows: CRO 引用的条款必须真实存在，账由代码来算，最后由你拍板。
  say: "/hearing 以 99 元出售终身会员。每份托管成本 60 元，预计每月售出 100 份，每月固定成本 1500 元，前期投入 6000 元"
  cues:
    - by: cgo
      answer:
        position: 以 99 元出售终身会员，不靠融资也能撑过明年。
        points:
          - 内测用户已经离不开这款应用，他们会最先购买。
          - 假设：厌倦订阅的人愿意一次付清。
        plan: 以“一次付费，永久使用”为卖点，定价 99 元，先卖给内测用户，再上官网。
        assumptions: [每月能售出 100 份。]
    - by: cro
      when: {policy: '\[宣传规范 2\]'}
      answer:
        position: “永久”是一笔算不清的债，我们自己的规范也禁用这个词。
        points: [最离不开应用的人最会买，而他们的托管成本也最高。]
        clauses: [宣传规范 2]
        changes: [改卖五年期，并在页面上写明。]
    - by: coo
      answer:
        position: 钱只收一次，托管账单却月月都来。
        points: [最不可信的是每月 100 份：内测名单总会卖完。]
        unit_price: 99
        unit_cost: 60
        figures_source: 来自需求。
        monthly_units: 100
        monthly_fixed_costs: 1500
        upfront_cost: 6000
        stock_units: 0
        changes: [限量 300 份，并实测它们的托管成本。]
    - by: cto
      answer:
        position: 两个方案都能在六个工作日内开售。
        days: 6
        risks: [存储没有上限，一个重度用户就能吃掉十个人的利润。]
    - by: gm
      answer:
        position: 以 99 元限量出售 300 份五年期会员，并实测托管成本。
        plan: 以“一次付费，使用五年”为卖点，定价 99 元，先卖给内测用户。售满 300 份即停，并实测托管成本。
        unit_price: 99
        unit_cost: 50
        figures_source: 五年的成本和每月 80 份是我的估计。
        monthly_units: 80
        monthly_fixed_costs: 1500
        upfront_cost: 6000
        stock_units: 0
        go_back_if: 首月售出不足 40 份。
        recommends: CAUTIOUS
        why: 利润相差无几，而这笔债有还清的一天。代价是放弃更响亮的卖点。

review:
  title: 评审
  teaser: 一票否决，打回重写
  shows: 三个席位同时评审。一票否决就打回提案；第二稿由代码判定通过，而不是模型。
  say: "/review 推出每月 8 元的专业版，成本 5 元，宣传语是“笔记永不丢失”"
  cues:
    - by: gm
      answer: {position: 是否用这句宣传语，以每月 8 元推出专业版。, intent_category: PRODUCT_LAUNCH}
    - by: cgo
      when: {your_last_turn: "^$"}
      answer:
        position: 以每月 8 元推出专业版，主打“笔记永不丢失”。
        plan: 专业版提供 30 天历史版本，先向内测用户开放。
    - by: cgo
      answer:
        position: 以每月 8 元推出专业版，主打“任何笔记都能回到 30 天前”。
        points: [我放弃了原来的宣传语。新的这句说的是功能，买家可以自己验证。]
        plan: 专业版提供 30 天历史版本，先向内测用户开放。只承诺这一点。
    - by: coo
      answer:
        position: 只要 5 元里包含历史版本的存储费，利润就站得住。
        verdict: APPROVE
        unit_price: 8
        unit_cost: 5
        figures_source: 来自需求。
    - by: cro
      when: {your_last_turn: "^$"}
      answer:
        position: “永不”是一种保证，丢一条笔记就成了虚假宣传。
        verdict: VETO
        risk_score: 5
        changes: [只承诺功能，不承诺效果。]
    - by: cro
      answer: {position: 新的说法属实，也可以验证。, verdict: APPROVE, risk_score: 1}
    - by: cto
      answer: {position: 历史版本和收费功能都是现成的。, verdict: APPROVE, tech_ready: true}

explore:
  title: 探索
  teaser: 异议会留在卡片上
  shows: 四个席位意见不一，主席必须选定一条路。代码把异议一字不改地抄到卡片上。
  say: "/explore 要不要做建筑公司的生意？1200 名内测用户里有 31 人在工地上班"
  cues:
    - by: cgo
      answer:
        position: 趁大对手还没发现这个空当，现在就做工地版。
        evidence: [没做任何推广，就有 31 名工地用户找上门（来自需求）。]
    - by: cro
      answer:
        position: 暂时别进：施工日志是打官司的证据，而我们的笔记改了也不留痕迹。
        evidence: [假设：建筑公司会在工期纠纷中使用这些笔记。]
    - by: coo
      answer:
        position: 动手开发之前，先弄清有没有公司肯付钱。
        points: [31 个用户不等于 31 个买家：写笔记的是工长，付钱的是公司。]
    - by: cto
      answer:
        position: 就卖现有的应用，因为团队账号和修改留痕要做一个季度。
        points: [工地最需要的离线模式已经有了。]
    - by: gm
      when: {prompt: 'letter="(?P<dissent>\w)">\nposition: 暂时别进'}
      answer:
        position: 用现有应用向三家公司卖付费试点，有两家续费之前不做任何开发。
        points: [只花几通电话，就能验证那件谁都不知道的事。]
        plan: 联系这 31 名用户，向他们的公司提供 60 天试点。付费的不足三家就停止。
        assumptions: [工地用户能把我们引荐给付钱的人。]
        options: [现在就做工地版：凭猜测投入一个季度。, 不进入：安全，但什么也学不到。]
        dissenting: ["${dissent}"]
    - by: gm
      answer: {position: 分歧只在一点：31 个用户是否意味着会付钱的公司。, converged: true}

meeting:
  title: 董事会
  teaser: 由主席选择开哪种会
  shows: 主席给需求分类，代码决定走哪条路。技术修复进入评审，不考核利润。
  say: "/meeting 同步服务器的磁盘这周满了两次，要在发布前修好"
  cues:
    - by: gm
      answer: {position: 如何让同步服务器平稳度过发布期。, intent_category: TECH_FIX}
    - by: cgo
      answer:
        position: 今天就把磁盘扩容一倍，并在用到 70% 时告警。
        points: [发布周一旦宕机，这就是新用户的第一印象。]
        plan: 磁盘扩容一倍，设置 70% 告警，并在发布前查明是什么占满了磁盘。
    - by: coo
      answer: {position: 换块大磁盘，比再熬一夜抢修便宜。, verdict: APPROVE}
    - by: cro
      answer: {position: 方案不删除任何内容，用户数据没有风险。, verdict: APPROVE, risk_score: 1}
    - by: cto
      answer:
        position: 今天就能做完，但在查明原因之前，这只是争取时间。
        verdict: APPROVE
        tech_ready: true
