console:
  section: {now: 当前, tasks: 任务, decisions: 决策, spend: 花费, policy: 权限}
  skip: 跳到正文
  sign_out: 退出登录
  footer: "只读：权限在配置文件中修改，审批在 Telegram 中进行。时区：{zone}。"
  group: 群组
  all_groups: 全部群组
  private_chat: "私聊 {id}"
  relay: 任务
  show: 查看
  no_match: 没有符合条件的内容。
  newest: ← 最新
  older: 更早 →
  with: "{agent} 处理中"
  for: "已 {span}"
  span: {seconds: "{count} 秒", minutes: "{count} 分钟", hours: "{count} 小时", days: "{count} 天"}
  status:
    running: 进行中
    waiting: 等待中
    parked: 已搁置
    finished: 已完成
    failed: 已失败
    cancelled: 已取消
    lapsed: 已过期
  awaits: {members: 等待答复, deciders: 等待决定, operators: 等待审批}
  problem:
    back: 返回控制台
    in_the_demo: 如果是演示，请改点聊天页上的“控制台”。
    signed_out: {title: 登录 PassTo, text: 在运行 PassTo 的机器上执行下面的命令，再打开它给出的链接：}
    stale_link:
      title: 链接已失效
      text: 链接只能使用一次，且只在几分钟内有效。执行下面的命令获取新链接：
    missing: {title: 未找到, text: 这个地址没有内容。}
    no_file: {title: 这个文件已不再保存, text: 发到群里的那一份仍在 Telegram 中。}
    no_task:
      title: 没有这个任务
      text: 已结束的任务过一段时间会被删除。决策、会议纪要和文档版本仍保留在“决策”页。
    bad_query: {title: 地址有误, text: 其中一个筛选条件的值不被此页面接受。}
    outage: {title: Redis 没有响应, text: Redis 恢复后控制台即可使用，届时请刷新页面。}
  now:
    live: 实时更新
    stale: 更新已中断：PassTo 或其 Redis 没有响应。
    waiting: 等人处理
    running: 进行中
    parked: 已搁置（Router 无法发言）
    inbox: 待处理事件
    spent: 今日花费
    exhausted: "{group} 今天的预算已用完。"
    all: "全部 {count:,} 个 →"
    none: {waiting: 没有等人处理的任务。, running: 没有进行中的任务。}
    bots: 机器人
    up: 正常
    down: 离线
    unheard: 收不到消息
    silent: "已 {span}无响应"
    never: 尚未上线
    queued: "排队：发言 {posts}，思考 {turns}"
  tasks:
    title: 任务与会议
    hint: 关键词、发起人或编号
    search: 搜索
    status: 状态
    any_status: 全部状态
    kind: 类型
    any_kind: 全部类型
    meetings: 全部会议
    clear: 清除筛选
    none: 还没有任务。在群里 @ Router 即可发起。
    none_so_far: "查到 {task} 为止没有符合条件的任务。点“更早”继续查找。"
  task:
    topic: "话题 {number}"
    decision: "决策 {id}"
    request: 请求
    timeline: 时间线
    everyone: 全部
    people: 成员
    seen: 群内可见
    unseen: 模型与工具
    pending: "{agent} 正在处理……"
    earlier: ← 更早
    later: 之后 →
    cost: 花费
    approvals: 审批
    approval: {open: 等待中, given: 已批准, rejected: 已拒绝, expired: 已过期, cancelled: 已取消}
    files: 文件
  event:
    sent: 发言
    approval: 请求审批
    answer: 写出回答
    called: "请求使用 {tools}"
    tool: "执行了 {tool}"
    check: 验收命令
    tool_failed: "执行 {tool} 失败"
    received: 读取了附件
    failure: 无法继续
    reply: 回复
    choice: "选择了“{choice}”"
    cancel: 取消了任务
    retry: 重试了任务
    received_some: 未能读全附件
    received_none: 无法读取附件
    through: "（{agent}）"
    arguments: 参数
    rest: 卡片的其余部分
    details: 参数与结果
  records:
    minutes: 会议纪要
    version: "文档第 {number} 版"
    changes: 文档的修改
  decisions:
    hint: 议题、行动、教训或编号
    ledger: 决策台账
    none: 还没有决策。每场会议的决策都会记在这里。
    unanimous: 全票一致，疑似趋同
    due_since: "{day} 起待复盘"
    due: "待复盘：{count:,}"
    due_in: "{group} 有 {count:,} 项待复盘"
    how: 在群里用 /outcome 记录结果
    seats: 席位战绩
    record: "{count} 次中对 {right} 次"
    no_seats: 第一次 /outcome 之后才有战绩。
    rules: "记忆中的规则：{count:,}"
    first_rules: ← 回到开头
    more_rules: 更多规则 →
  decision:
    action: 行动
    industry: "行业：{name}"
    dissent: 异议
    positions: 各席位的意见
    right: 判断正确
    wrong: 判断错误
    outcome: 结果
    meeting: 会议
    timeline: "{task} 的时间线"
    expired: "{task} 的时间线已过期。"
  spend:
    period: 时间范围
    days: "近 {count} 天"
    today: 今天
    average: 日均
    budget: 每群每日预算
    tokens: Token 用量（价格未知的模型）
    by_day: 按天
    as_table: 具体数字
    by_group: 按群组
    against: 今日及预算占比
    peak: 单日最高
    by_agent: 按智能体
    none: 这段时间没有花费。
    limits: "预算：每个群每天 {daily}，每个任务 {task}，每场会议 {meeting}。"
  policy:
    operators: "管理员的用户 ID：{ids}"
    accounts: 谁可以在哪里发言
    other: 其他任何群
    allow_from: "仅这些用户 ID 可以发起：{ids}"
    state: {speaks: 可以发言, silent: 由 Router 代发, refused: 不允许, removed: 不在群里, muted: 已被禁言}
    mend: {removed: 请解除封禁，再把机器人加回群里。, muted: 请在群权限中允许机器人发消息。}
    sender: "用户 {id}"
    fix: 如需允许：
    no_refusals: 没有被拒绝的记录。
