ack:
  line: "{doing}“{subject}”，截止 {due}"
  doing: {brain: 正在规划, builder: 正在制作, renderer: 正在渲染, specialist: 正在处理}
  detour: "{meant_for} 需要一份就绪的方案，所以先由 {agent} 处理。"
  progress: "仍在处理，已用 {minutes} 分钟。"
assumption: 假设：
heading:
  conclusion: 结论
  evidence: 依据
  next: 下一步
  cause: 原因
  stopped: 停止原因
  question: 问题
  deliverable: 交付物
  changes: "只改了这几行（完整版见 /files {task}）"
  cannot: 未完成
  ran: "实际运行（{count}）"
  not_run: "未执行（{count}）"
  work_of: "{agent} 的交付物"
done:
  invite: {ask: 请回复作答。, offer: 请选择“是”或“否”。}
  offer_dispute: "我与 {other} 意见不同。要请 Router 听取双方意见并裁决吗？"
  missing: "报告提到但任务中不存在的文件：{names}"
  offer: "要交给 {to} 继续吗？"
checks:
  set: "验收项（{count}）"
  run: "程序实测：{count} 项中 {good} 项通过"
  claimed: "{agent} 自述：{count} 项中 {good} 项满足"
  not_run: "{agent} 没有可用的沙箱，这些验收项的命令未运行：{numbers}"
  disputed: " · {agent} 认为此项有误：{why}"
  unsaid: " · 未作答"
  stale: " · 曾通过，但文件此后有改动"
  before:
    passed: " · 改动前通过"
    failed: " · 改动前未通过"
    same: " · 原有问题：改动前就以同样方式失败"
  mark: {old: ✗, passed: ✓, met: ✓, failed: ✗, unmet: ✗, disputed: ✗, unsaid: "?", stale: "?", not_run: "?"}
  blocking: 验收项未通过
  in_dispute: 验收项有异议
  short: "{agent} 的成果未通过验收。"
field:
  conclusion: 见上方结论
  none: 无
  inline: "“{title}”，见 DONE"
  changed: "“{title}”，改动的几行见 DONE"
blocking:
  ask: 等待回答
  gate: "{to} 需要就绪的方案"
  offer: 等待确认
budget:
  dollars: "{spent} / {cap}"
  tokens: "{spent:,} / {cap:,} tokens"
  unpriced: "{tokens:,} tokens"
usage:
  today: 今日：
  month: 本月：
  agent: "• {agent}：{spend}"
  warning: "本群今日预算已用 80%：{budget}。"
summary:
  done: "{agent} 已完成。"
  done_with: "{agent} 已完成："
  disputed: "{agent} 已完成，但对验收项有异议。"
  disputed_with: "{agent} 已完成，但对验收项有异议。结果："
  asked: "{agent} 在等待答复。"
  asked_with: "{agent} 在等待答复。目前："
  incomplete: "{agent} 未能完成。"
  incomplete_with: "{agent} 未能完成："
  failed: "{agent} 未能完成：{cause}。"
  cancelled: "{agent} 已停止：{cause}。"
  no_done: "{agent} 的 DONE 未能发出：{cause}。"
  artifacts: "产出：{artifacts}。"
  files: "/files {task} 可列出全部文件。"
  question: "{agent} 问："
  next: 下一步：
next:
  advance: "{to} 开始。"
  dispute: "就与 {to} 的分歧进行裁决。"
  reply: 处理刚收到的回复。
  ask: 请回复作答。
  offer: 请选择“是”或“否”。
  gate: "方案就绪前 {to} 不能开始。回复即可继续。"
  finish: 无，任务已完成。回复即可继续。
  incomplete: 如无回复，不再继续。
  disputed: "请判断有异议的验收项。{brain} 给出新方案前，该项一直保留。回复即可继续。"
  fail: "发送 /retry {task} 重试。"
  fall_short: "回复说明要改什么，或发送 /retry {task} 再试一次。"
  over_budget: "发送 /retry {task} --budget {budget} 追加预算后继续。"
  cancel: "无，任务已取消。发送 /retry {task} 可恢复。"
cause:
  detailed: "{cause}（{detail}）"
  cancelled: 任务已被取消
  deadline: 已过截止时间
  budget: 任务预算已用完
  daily_budget: 本群今日预算已用完
  not_admitted: 它的机器人未获准进入本群，请管理员调整配置
  offline: 它的工作进程已离线
  removed: 该成员已在配置中改名或被移除
  telegram: Telegram 未接收消息
  model_key: 模型服务商拒绝了密钥或账户
  model_region: 模型服务商不向当前地区提供服务，请管理员为它设置代理（proxy）
  model_unavailable: 模型没有响应
  model_rejected: 模型服务商拒绝了请求
  model_refused: 模型拒绝作答
  context_too_long: 任务内容超出模型的上下文长度
  cut_off: 模型的回答达到 max_tokens 被截断
  bad_answer: 模型三次都未给出可用的报告
  repository: git 无法操作该仓库
  repository_closed: 本群无权使用该仓库
  repository_token: 仓库拒绝了令牌，需要管理员换一个可推送并可发起合并请求的令牌
  no_branch: 仓库中没有这个基础分支
  setup: 仓库的 setup 失败，需要管理员修复
  no_changes: 仓库中没有文件被改动
  conflict: 基础分支已更新并与改动冲突，回复或 /retry 即可着手解决
  branch_moved: 分支期间被他人改动，PassTo 从不强制推送，回复或 /retry 即可在其现状上继续
  diff_too_large: diff 超过 10 MB，无法审阅
  altered: 文件已不是获批时的内容
  forge: 代码托管平台的 API 出错
  too_many_turns: 工具调用轮数已用完，仍未给出报告
  internal: PassTo 内部出错，详见日志
task:
  reminder: "，“{subject}”仍在等你答复。回复即可继续，或发送 /cancel {task} 取消。"
  lapsed: 7 天无人答复，任务已关闭。回复即可重新开启。
  cancelled: "已取消。发送 /retry {task} 可恢复。"
  offline: "{agent} 已离线。若在截止前恢复，任务将继续。"
  broken: PassTo 无法再读取此任务的记录，任务无法继续。请重新发起。
  passed_over: "这条已作为新任务受理。{task}（“{title}”）仍在等你答复：请回复它的问题，或发送 /cancel {task} 取消。"
  edited: 任务已在进行，你的编辑未生效。如需补充，请回复该任务的任一消息。
button: {"yes": 是, "no": 否, approve: 批准, reject: 拒绝}
stamp:
  approve: "{name} 已批准。"
  reject: "{name} 已拒绝。"
  chosen: "{name} 选择了“{choice}”。"
  declined: "{name} 选择了“否”，任务到此结束。"
  answered: "{name} 已答复。"
  cancelled: "{name} 已取消。"
  lapsed: 期限内无人答复。
pop_up:
  taken: "你选择了“{choice}”。"
  stale: 此按钮已失效：卡片已处理、已被替换或已关闭。
  expired: 此卡片已过期。
  only_deciders: 只有发起人或管理员可以决定。
  only_operators: 只有管理员可以决定。
  refused: 你无权在此使用这个按钮。
file_refused: "Telegram 未接收文件 {name}（{reason}）。"
resent: （重发）
mistake:
  unknown_agent: "没有 {word} 这个成员。是想找 {hint} 吗？"
  missing_agent: "PASS_TO 后面需要写明成员，例如 {hint}。"
  unknown_parameter: "没有 {word} 这个参数。是想写 {hint} 吗？"
  unknown_command: "没有 {word} 这个命令。是想写 {hint} 吗？"
  bad_deadline: "“{word}”不是有效的时限。请写成 90s、30m、2h 或 1d，最长 7d。"
  bad_budget: "“{word}”不是有效的预算。请写美元金额，例如 0.50。"
  bad_task: "“{word}”不是任务编号。请写成 T12 的形式。"
  missing_value: "{word} 缺少取值。"
  repeated_parameter: "{word} 写了两次，请只保留一个。"
refusal:
  internal: PassTo 内部出错，未能受理。详见日志。
  empty: "需要团队做什么？例如：{mention} 写一份发布计划"
  too_long: "这条请求有 {length:,} 个字符，上限是 {most:,}。请精简后再发。"
  member_busy: "你已有 {count} 个任务在进行，达到上限。请等待完成，或用 /cancel 取消一个。"
  group_busy: "本群已有 {count} 个任务在进行，达到上限。请等待完成，或用 /cancel 取消一个。"
  too_many: "每人每分钟最多发送 {count} 条命令或被拒的请求。这一条已跳过，这一分钟内不再回应更多。/cancel 仍然有效。"
  for_all: "适用于："
  mailbox_full: "{task} 已有 {count} 条回复待处理。请在下一次总结后再发。"
  over_budget: "只有管理员可以设置高于 {most} 的预算。"
  no_task: "本群没有任务 {task}。任务编号只在它所属的群里有效。"
  no_repositories: "本群没有可用的仓库。管理员可以把本群加入某个仓库的 groups。"
  which_repository: "--repo 只能是以下之一：{names}。"
  other_repository: "{task} 正在处理 {name}。要处理其他仓库，请提及我发起新任务。"
  which_task: "哪个任务？请写 {ways}。"
  way: "{command} {task}（“{title}”）"
  nothing_to:
    cancel: 你在这里没有可以取消的任务。
    files: 这里最近没有任务。如需更早任务的文件，请用 /files 回复它的任一消息。
    retry: 你最近在这里没有中止的任务。如需重试更早的任务，请用 /retry 回复它的任一消息。
  ended: "{task} 已结束。提及我即可发起新任务。"
  not_yours: "只有 {task} 的发起人或管理员可以这样做。"
  not_yours_to_restart: "{task} 已取消。只有它的发起人或管理员可以恢复。"
  not_yours_to_extend: "只有 {task} 的发起人或管理员可以修改它的预算或截止时间。请去掉这些参数后重发。"
  not_open: "{task} {status}，无需取消。"
  not_stopped: "{task} {status}，无需重试。请直接回复该任务。"
files:
  heading: 文件
  how: "/files {task} 1 发送第一个。也可以写文件名、文件夹、*.png 或 *。"
  none: "{task} 没有文件。"
  no_such: "{task} 没有文件“{name}”。/files {task} 可列出全部文件。"
  of_meeting: "{task} 是会议，/minutes {task} 可取得纪要。"
status:
  none: 本群没有进行中或等待中的任务。
  heading: 未结束的任务
  line: "{task} · {status} · {title}"
  with_agent: "{status}（{agent}）"
  more: "……另有 {count} 个。"
  running: 进行中
  waiting: 等待答复
  approval: 等待管理员批准
  parked: 已搁置
  finished: 已完成
  failed: 已失败
  cancelled: 已取消
  lapsed: 已过期
help:
  asking: |-
    提及我并说明需求：
    {mention} 写一份发布计划

    以名字开头可指定成员：{agents}
    可加上 --deadline 30m、--budget 0.50 或 --deliverable "一张表格"。
    回复任务的任一消息，即可作答或补充。
    PASS_TO @名字 … (TASK_ID=T12) 可转交任务。
    附上文件或回复某条消息，即可让团队阅读。
  tasks: |-
    /status 列出未结束的任务，/usage 查看花费。
    /cancel T12 取消任务，/retry T12 恢复任务。
    /files T12 列出并发送任务的文件。
  meetings: "会议：{commands}，后接议题。"
  records: "记录：{commands}。"
  memory: "团队记忆：{commands}。"
  comma: "、"
alert:
  parked: "群 {chat} 的 {task} 已搁置，因为总结未能发出：{cause}。修复后请在该群发送 /retry {task}。"
  broken: "群 {chat} 的 {task} 已停止，因为其记录无法重放。错误详见日志。"
  upgraded: "群 {old} 已升级为超级群 {new}，策略和任务均已沿用。请择机在配置中改用新的 id。"
  config_broken: "新配置未生效，仍沿用上一份正确的配置。\n{error}"
  account: "收不到 {account} 的机器人的消息。{problem}"
