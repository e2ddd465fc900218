meeting:
  name: {council: 决策会}
  outcome: {decided: 已决定}
  title:
    framing: 定题
    blind: 盲陈
    clash: "第 {number} 轮交锋"
    order: 交锋小结
    verdict: 裁决
    wording: 最终措辞
  field:
    decision_type: 类型
    success: 成功标准
    constraints: 约束
    cost_of_not_deciding: 不决定的代价
    worth_deciding: 值得决定
    reversibility: 可逆性
    option: 选项
    facts: 事实
    guesses: 推测
    confidence: 信心（0 至 100）
    would_change: 什么会让我改变看法
    terms: 提议的条件
    flaw: 致命缺陷
    found_none: 未发现缺陷
    challenged: 被质疑的陈述
    response: 回应
    missing: 缺少的信息
    struck: 要划掉的话
    too_small: 会议规模太小
    rests_on: 依据的陈述
    rejected: 被否决的选项
    answers: 对异议的答复
    go_back_if: 回退条件
    wording: 措辞
    lesson: 教训
    violations: 违规之处
  item:
    facts: "{claim}（来源：“{source}”）"
    struck: "{statement}：“{words}”"
    rejected: "{option}：{why}"
    answers: "答{statement}：{answer}"
    violations: "“{words}” → “{replacement}”（{rule}）"
  council:
    ask_roles: "还没有“{industry}”行业的席位，先用通用席位。大型决策会还应加入哪些关键角色？请回复 1 至 {most} 个，用逗号分隔，或回复“跳过”。"
    ask_roles_again: "请回复“{industry}”行业的 1 至 {most} 个角色，名称要短，用逗号分隔，或回复“跳过”。"
    expert: "专家：{role}"
    due: "先看待复盘的决策（{count} 项）：{decisions}。用 /outcome 记录结果。"
    option: "{number}. {option}"
    sits: "本次会议规模：{size}。"
    size: {three: 三席, five: 五席, guests: 五席加嘉宾}
    reopened: "会议规模不足以做这个决定，改为{size}重开。"
    not_worth_it: 不决定没有代价，就此休会
    all_doubted: 发言的席位都已降权，无法作为裁决的依据。用 /score 查看战绩
    tally: "盲陈票数：{counts}"
    unsourced: "无来源，不能作为裁决依据：{claim}"
    challenges: "质疑{seats}：{flaw}"
    waived: 未发现致命缺陷，放弃异议。
    response:
      accept: 接受质疑。
      refute: 有据反驳。
      shelve: "搁置。缺少：{missing}"
      vague: 既没有记录中的来源，也没说缺少什么，视为接受。
    struck: "超出{seat}的职责，已划掉：{words}"
    violation: "合规：“{words}”违反了{rule}。请改用“{replacement}”。"
    dissent: 异议原文
    decided: "已决定：{action}"
    collapse: 疑似趋同：结果全票一致。
    untested: 红队未能发言，这个决定未经质疑。
    not_chosen: "不选“{option}”：{why}"
    answer: "答异议：{answer}"
    assumes: "前提：{assumption}"
    wording: "对外措辞：{wording}"
    go_back: "回退条件：{condition}"
  reform:
    why: "{seat}在 {outcomes} 次复盘中判断正确 {right} 次，已连续两次被降权。"
    rewrite: "请管理员决定：是否按以下内容改写{label}？"
    replace: "请管理员决定：是否按以下内容换成{label}？"
    done: "{name} 已批准。{label}将出席本群下一次决策会，战绩从零开始。"
    kept: "{seat}保持不变。"
    failed: "{seat}已连续两次被降权，但未能起草新席位：{cause}。用 /retry {task} 重试。"
menu:
  council: 召开决策会，并记入台账待复盘
