button:
  bold: 激进方案
  cautious: 稳健方案
  more: 要求补充
meeting:
  name: {dispute: 争议, meeting: 董事会, explore: 探索会, review: 评审会, hearing: 听证会, debate: 辩论}
  title:
    plea: 陈述
    ruling: 裁决
    sort: 议题
    round: "第 {number} 轮"
    sum_up: 总结
    proposal: "第 {number} 版提案"
    review: "第 {number} 次评审"
    hearing: 听证
    cautious: 稳健方案
    diff: 待批准的修改
    whole_diff: 全部修改
    result: "文档第 {version} 版"
    card: 卡片
  field:
    points: 要点
    evidence: 依据
    upholds: 支持
    reasons: 理由
    next_step: 下一步
    intent_category: 类别
    stake: 涉及金额
    high_risk: 高风险
    converged: 分歧已明确
    plan: 方案
    assumptions: 假设
    options: 备选方案
    dissenting: 持异议的陈述
    verdict: 结论
    changes: 要求的修改
    unit_price: 单价
    unit_cost: 单位成本
    figures_source: 数据来源
    risk_score: 风险（1 至 5）
    tech_ready: 技术就绪
    clauses: 条款
    monthly_units: 月销量
    monthly_fixed_costs: 每月固定成本
    upfront_cost: 前期投入
    stock_units: 备货数量
    days: 工作日
    tools: 工具
    risks: 风险
    recommends: 建议
    why: 建议的理由
    score: 评分
    edits: 修改
  value:
    verdict: {APPROVE: 赞成, REVISE: 需修改, VETO: 否决, approved: 通过, revise: 需修改}
    recommends: {BOLD: 激进方案, CAUTIOUS: 稳健方案, REJECT: 两个方案都不采用}
    upholds: {NEITHER: 双方均不支持}
    option: {"0": 另提方案}
    reversibility: {EASY: 容易撤回, COSTLY: 撤回代价高, IRREVERSIBLE: 不可逆}
    response: {ACCEPT: 接受, REFUTE: 反驳, SHELVE: 搁置}
    intent_category:
      NEW_CATEGORY: 新市场或新品类
      COMPLEX_STRATEGY: 开放的战略问题
      PRODUCT_LAUNCH: 产品上市
      SOURCING: 采购
      TECH_FIX: 技术修复
  item:
    edits: "“{find}” → “{replace}”"
  outcome:
    ruled: 已裁决
    approve: 已批准
    reject: 已否决
    bold: 已批准激进方案
    cautious: 已批准稳健方案
    scored: 文档已达到目标分数
    approved: 文档已通过
    out_of_rounds: 轮数已用完
    rejected: 修改被否决
  heading: "{name}："
  missing: 缺失
  point: "• {text}"
  line: "{seat}：{position}"
  section: "{title}"
  aside: "{line}"
  dropped: "{seat}的回答中有 {count} 项“{field}”无效，已略去。"
  wrong_sum: "算式有误：结果应为 {correct}，不是 {written}。"
  next: "下一步：{step}"
  dissent: "异议（{seat}）：{position}"
  queued: "{other} 正在本话题开会，话题空出后本会议即开始。"
  absent: "{seat} 缺席：{cause}。"
  absentees: "缺席：{seats}。"
  unposted: "这条消息未能发出：{cause}。"
  unfetched: "未能获取附件：{cause}。"
  chose: "{name} 选择了：{choice}。"
  entered: "已记为 {id}，{day} 复盘。"
  practised: "已记为 {id}。这是演练，决策会不会引用。"
  handed_over: 后续工作将作为新任务继续。
  reminder: "{name}，“{subject}”还在等你。请回应卡片，或发送 /cancel {task}。"
  retry: "发送 /retry {task} 可继续。"
  retry_with_more: "发送 /retry {task} --budget {budget} 可追加预算并继续。"
  reopen: "回复本消息可重新提出 {task} 的问题。"
  noted: "已记录。本会议已中止。{again}"
  undecided:
    why: "未作决定：{why}。"
    approve: "已记录。由 {name} 或管理员决定：请按按钮，或回复“批准”或“拒绝”。"
    bold: "已记录。由 {name} 或管理员决定：请按按钮，或回复“激进”“稳健”“拒绝”或“补充”。"
  stop:
    cancelled: 会议已取消
    deadline: 会议已过截止时间
    budget: 会议预算已用完
    daily_budget: 本群今日预算已用完
    lapsed: 7 天无人回应
    without: "{seat} 缺席，会议无法继续"
    no_quorum: "{seats} 个席位中只有 {present} 个作答"
    no_document: 没有能读成文字的附件。请附上文本、Markdown、Word 或 PDF 文件重新发起
    too_long: "文档有 {length} 个字符，辩论上限为 {most}。请取其中一部分重新发起"
  dispute:
    for: "裁定支持 {seat}：{ruling}"
    neither: "裁定双方均不成立：{ruling}"
  board:
    to_explore: 本议题进入探索会。
    to_review: 本议题进入联合评审。
    to_hearing: 因金额大或风险高，本议题直接进入听证。
    proposal: "待批准：{plan}"
    ask_figures: "{name}，评审需要{figures}。请回复你掌握的数字，或说明尚不清楚。"
    lacks_price: 单件售价
    lacks_cost: 单件全部成本
    lacks_both: 单件售价和单件全部成本
    matrix: "利润率 {profit} · 风险 {risk} · 技术{tech} · 赞成 {approvals}/3 · 否决 {vetoes}"
    untested: 不考核
    ready: 已就绪
    not_ready: 未就绪
    cleared: "评审通过：{plan}"
    then_review: "退回修改。{matrix}"
    then_hearing: "转入听证。{matrix}"
    then_unpriced: "缺少售价或成本，评审无法通过，转入听证。{matrix}"
    ask_inputs: "{name}，听证的测算还缺：{inputs}。请回复你掌握的数字，或说明尚不清楚。"
    input:
      unit_price: 单件售价
      unit_cost: 单件全部成本
      monthly_units: 月销量
      monthly_fixed_costs: 每月固定成本
      upfront_cost: 前期投入
      stock_units: 备货数量
    advises_bold: 待决定：主席建议采用激进方案
    advises_cautious: 待决定：主席建议采用稳健方案
    advises_reject: 待决定：主席建议两个方案都不采用
    plain: "{text}"
    both: 测算：激进 ｜ 稳健
    row:
      margin: "利润率：{bold} ｜ {cautious}"
      units: "月销量：{bold} ｜ {cautious}"
      break_even: "保本月销量：{bold} ｜ {cautious}"
      profit: "月利润：{bold} ｜ {cautious}"
      capital: "占用资金：{bold} ｜ {cautious}"
      payback: "回本周期：{bold} ｜ {cautious}"
      sold_out: "备货售罄的利润：{bold} ｜ {cautious}"
      to_recover: "收回资金需售出：{bold} ｜ {cautious}"
    sold_out: "备货售罄的利润（未扣固定成本）：{profit}"
    estimated: "稳健方案的数字：{source}"
    unknown: "尚不清楚：{inputs}。"
    no_figures: 没有可用的数字，因此未作测算。
    your_call: 待决定：采用激进方案，还是稳健方案？
    cautious: "稳健方案的修改：{changes}"
    no_changes: 无人提出修改，两个方案相同。
    clause: "条款 {id}：{text}"
    checked: "所引条款均已核实存在：{clauses}"
    no_policy: 本群没有政策文件，因此未核对任何条款。
    profit: "月利润：{monthly} · 利润率：{margin}"
    break_even: "盈亏平衡：{units}"
    capital: "占用资金：{capital} · 回本周期：{payback}"
    percent: "{number}%"
    units: "每月 {number} 件"
    months: "{number} 个月"
    never: 无法达到
    decided: "{outcome}（{name}）：{plan}"
    amends: 其余部分按原方案执行。
  debate:
    score: "评分：{scores}"
    scores: "评分：{scores}，{trend}"
    converging: 趋于收敛
    stalled: 停滞
    swinging: 摇摆
    apply: "是否采纳这些修改，存为第 {version} 版？"
    apply_why: "文档得分 {score}。拒绝将结束辩论。"
    document: "文档第 {version} 版。"
    diff_in_minutes: 修改对照见会议纪要。
    ended: "{outcome}。结果为第 {version} 版。"
    unscored: 最后一次修改在最后一次评分之后。
    versions: "发送 /version {task} 1 可取回第一版。"
    version: "{task} · 第 {version} 版，共 {count} 版。"
  minutes:
    called_by: "发起人：{name}。"
    here: "{task} · 会议纪要。"
    heading: 本话题的会议纪要
    how: "发送 /minutes {task} 可获取该会议的纪要文件。"
    none: 本话题没有找到会议纪要。
  refusal:
    no_subject: "议题是什么？例如：{command} 不锈钢水杯售价 24，成本 15，是否上架"
    no_dispute: 就哪个任务？请写 /dispute T12、回复该任务的卡片，或直接写明分歧。
    no_document: 辩论需要一份文档。请附上文件、回复一条消息，或在 /debate 和目标的下一行输入文档。
    too_long: "文档有 {length:,} 个字符，辩论上限为 {most:,}。请分段辩论。"
    not_a_task: "{task} 是一场会议。请对智能体处理过的任务使用 /dispute，或直接写出议题。"
    no_minutes: "本群没有 {task} 的会议纪要。发送 /minutes 可查看列表。"
    which_minutes: 请写成 /minutes、/minutes T12 或 /minutes 2026-03-01。
    which_version: 请写成 /version T12 2，即辩论编号加版本号。
    no_versions: "{task} 不是本群已保存文档的辩论。"
    no_version: "{task} 只有第 1 至 {count} 版。"
menu:
  dispute: 让两个智能体陈述分歧并裁决
  meeting: 把议题交给董事会
  explore: 探索一个开放问题
  review: 评审提案的成本、风险和技术
  hearing: 为高风险方案举行听证
  debate: 通过辩论改进文档
  minutes: 列出或取得会议纪要
  version: 取回辩论文档的某个版本
