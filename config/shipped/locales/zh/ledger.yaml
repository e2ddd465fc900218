ledger:
  heading: 决策台账
  empty: 台账还是空的。/council 和其他会议的决定都会记入其中。
  no_match: "没有与“{text}”匹配的决策。用 /ledger 查看最近的决策。"
  no_page: "没有第 {page} 页。用 {command} 查看第一页。"
  practice: 演练
  how: "/ledger {id} 查看详情，/ledger 加关键词可搜索。"
  next_page: "更多：{command} 第{page}页"
  review_on: "{day} 复盘"
  result: {win: 成功, lose: 失败, partial: 部分成功}
  due: "待复盘：{count} 项"
  none_due: 没有到期待复盘的决策。
  how_outcome: "结果如何？请发送 /outcome {id} 成功、失败或部分成功。"
  records: 席位战绩
  no_records: 还没有席位战绩。用 /outcome 记录结果后才会有。
  score: "{seat}：{outcomes} 次中正确 {right} 次（{percent}%）"
  weight: {trusted: 优先发言, plain: 正常, doubted: 已降权}
  weights: 满 3 次复盘后，正确率达到 70% 的席位优先发言，低于 40% 的不能作为裁决的唯一依据。
  reset: "{seat}的战绩已清零，本群对该席位的改动已撤销。"
  worth:
    heading: 决策会比直接问一次更好吗？
    changed: "{councils} 次决策会中，有 {changed} 次交锋改变了盲陈多数的选择。"
    tied: "另有 {count} 次盲陈平票，由交锋分出结果。"
    when_changed: "改变选择的：成功 {win}，失败 {lose}，部分成功 {partial}。"
    when_kept: "维持原选的：成功 {win}，失败 {lose}，部分成功 {partial}。"
    right: "改变选择时谁判断正确：{seats}"
    seat: "{seat} {right}/{of}"
    cost: "每个决定平均花费 {cost}（按 {count} 次计）。"
    too_few: "样本太少，还无法判断：需要 {enough} 次改变了选择且已分成败的决定，目前 {count} 次。"
    unclear: "尚无定论：{count} 次改变选择的成败可能只是偶然。"
    better: "目前看是的：{count} 次改变选择中，成功多于偶然所能解释的。"
    worse: "目前看不是：{count} 次改变选择中，失败多于偶然所能解释的。"
  health:
    overdue: "逾期未复盘：{count}"
    collapses: "疑似趋同且未复盘：{count}"
    waiting: "待管理员确认的规则：{count}"
    weak: "已降权的席位：{count}"
  part:
    question: 议题
    decided_by: 决定人
    standing: 结果
    collapse: 标记
    unsourced: 无来源的数字
    dissent: 异议
    success: 成功标准
    grounds: 依据
    options: 备选方案
    rejected: 被否决的选项
    assumptions: 假设
    go_back_if: 回退条件
    tally: 盲陈票数
    cost: 会议花费
meeting:
  name: {outcome: 复盘, reform: 席位调整}
  ledger:
    recorded: "{id} 已记为{result}。"
    right: "判断正确：{seats}。"
    wrong: "判断错误：{seats}。"
    lesson: "教训：{lesson}"
    questions: |-
      1. 假设成立吗？（{assumptions}）
      2. 异议中谁是对的？
      3. 哪个环节本该换个做法？
      请回复这次的教训。如需自己评定席位，以“对：{one}；错：{other}；”开头。
    stands: "{id} 的结果按已记录的保留。"
    no_decision: "本群没有决策 {id}。用 /ledger 查看列表。"
    which_outcome: "请写 /outcome {id} 成功、失败或部分成功。用 /due 查看待复盘的决策。"
    twice: "{id} 已有结果：{result}，由 {name} 记录。用 /ledger {id} 查看；管理员可用 /outcome 更正。"
    no_seat: "“{seat}”不在这些席位中：{seats}。未作任何改动。"
    both: "{seat}不能既对又错。未作任何改动。"
    private: 这条教训似乎含有密钥或隐私信息。请去掉后重新发送。未作任何改动。
    only_operators: 只有管理员可以重置席位。
menu:
  ledger: 列出、搜索或查看决策
  due: 列出待复盘的决策
  outcome: 记录决策的结果
  score: 查看席位战绩
  health: 查看逾期复盘、疑似趋同和降权席位
