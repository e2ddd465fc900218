button:
  always: 始终适用
  industry: 仅限本行业
  confirm: 确认
  decline: 不采纳
  new: 以新规则为准
  old: 以旧规则为准
  both: 并不冲突
  forget: 确认遗忘
  wipe: 备份并清空
  keep: 保留
meeting:
  name: {learn: 学习, forget: 遗忘}
memory:
  heading: 记忆
  how: "/memory 关键词 可搜索，/memory 导出 可得到完整文件。"
  exported: "本群的记忆，共 {count} 条规则。"
  not_in_force: 未生效
  until: "有效至 {day}"
  layer: {constitution: 宪法, project: 项目, industry: 行业, general: 近期通用, seat: 席位}
  source: {correction: 纠正, debate: 辩论, outcome: 复盘, preference: 偏好}
  scope: "{layer} ({of})"
  cited: "{id} · {scope} · {text}"
  mention: "{source} +{cost}"
  mention_in: "{source} {origin} +{cost}"
  standing:
    candidate: "候选，{points}/{needed} 分"
    waiting: "在 {task} 等待管理员"
    declined: 未采纳
    overruled: 已被推翻
    faded: 已淡出
  proposal: |-
    请管理员决定：{id} 是否成为规则？智能体看到的将正是这句话：
    “{text}”
    已累计 {points} 分：{sources}。
  for_industry: "选“始终适用”则写入宪法。本行业为“{industry}”。"
  for_scope: "所在层级：{scope}。"
  everywhere: 它将随每个请求一起提供。
  unjudged: 没有模型能检查它是否含隐私、是否与其他规则冲突，请您核对。
  conflict: |-
    请管理员裁决：以下规则相互矛盾。您支持的一方将写入宪法。
    新（{sources}）：
    {id} · {text}
    旧：
  press: 只有管理员可以决定，请按卡片上的按钮。
  gone: 这条规则已被遗忘，因此未作改动。
  result:
    candidate: "{id} 是候选规则，现有 {points}/{needed} 分：“{text}” 满 {needed} 分时将询问管理员。如需现在就询问，请发送：/learn {head}：{text}"
    due: "{id} 仍是候选规则：“{text}” 再次被提出时将询问管理员。"
    waiting: "{id} 已在 {task} 等待管理员：“{text}”"
    confirmed: "{id} 已生效（{scope}），由 {name} 确认：“{text}”"
    declined: "{id} 未被 {name} 采纳：“{text}” 如需重新询问，请管理员先发送 /forget {id}。"
    overruled: "{id} 已被 {name} 推翻：“{text}” 与之矛盾的规则已写入宪法。"
  unfit:
    too_long: "这条教训已随 {id} 保存。规则最多 {most} 个字符，可用 /learn 提交更短的版本。"
    full: "这条教训已随 {id} 保存。本群的规则已满，需要管理员先用 /forget 删除一些。"
  private:
    secret: 密码或密钥
    bank: 银行账号或卡号
    medical: 医疗信息
    address: 家庭住址
    movements: 个人行踪
    personal: 他人隐私
  refusal:
    private: "这段话似乎含有{kind}，记忆不会保存。请去掉后重述规则，并删除您的消息。"
    empty: "规则是什么？例如：/learn 高：折扣不得超过 20%"
    too_long: "这段话有 {length:,} 个字符，而一条规则最多 {most} 个。请缩短。"
    full: "本群已有 {most:,} 条规则，达到上限。管理员可用 /forget 删除一些。"
    none: 本群还没有规则。可用 /learn 提出一条。
    no_rule: 没有匹配的规则。/memory 可列出规则。
    only_operators: 只有管理员可以使用 /forget。
    forget_what: "要遗忘什么？请写 /forget 某某公司，或用 /forget R0007 删除一条规则。/forget --all 会清空记忆和台账。"
    too_common: 这些字几乎无处不在，因此未作改动。请给出名称或更长的短语，或用 /forget --all 清空记忆和台账。
    forget_too_long: "这段话有 {length:,} 个字符，而 /forget 最多接受 {most} 个。请只给出名称或短语。"
    unknown_rule: "本群没有规则 {id}。/memory 可列出规则。"
    nothing_to_wipe: 本群没有规则和决策，无需清空。
  forget:
    nothing: 本群保存的内容中没有匹配项，因此未作改动。
    nearly_everything: "{seen:,} 项内容中有 {found:,} 项匹配，几乎是全部，因此未作改动。请给出更长的短语，或用 /forget --all 清空记忆和台账。"
    ask: "要在本群遗忘“{words}”吗？此操作无法撤销。它出现在："
    named: "   {name}"
    effect: "匹配的规则和非纯文本文件将整个删除，其余位置的这些字将变为 […]。"
    place:
      rules: "• 规则：{count:,} {names}"
      ledger: "• 台账：{count:,} {names}"
      minutes: "• 纪要：{count:,} {names}"
      versions: "• 辩论版本：{count:,} {names}"
      schedules: "• 定时安排：{count:,} {names}"
      tasks: "• 任务：{count:,} {names}"
      files: "• 文件：{count:,} {names}"
      talk: "• 近期聊天：{count:,} {names}"
      other: "• 通知及其他记录：{count:,} {names}"
    ask_rule: "要删除规则 {id} 吗？此操作无法撤销。“{text}”"
    repealed: "经 {name} 确认，{id} 已删除。引用过它的任务仍保留其文字。如需一并抹去，请发送 /forget 加上那些文字。"
    ask_wipe: "要清空本群的记忆和台账吗？规则 {rules:,} 条，决策 {decisions:,} 项，席位战绩也将一并清除。清空前会先在这里发出备份。"
    kept: 未作改动。
    busy: "以下任务正在使用这些字，待其停下后我再完成：{tasks}。可用 /cancel 立即停止。"
    backup: 本群记忆和台账的备份。
    no_backup: 备份未能保存或发出，因此没有清空。在服务器上运行 `passto backup` 可制作任意大小的备份。
    done: "已遗忘，由 {name} 确认。"
    wiped: "记忆和台账已清空，由 {name} 确认。纪要和任务仍然保留。"
    stopped: "以下任务缺少这些字便无法继续，已停止：{tasks}。"
    unfinished: 仍有任务在使用这些字。请在它们停下后再次发送 /forget。
    rewritten: Redis 已重写日志。
    not_rewritten: Redis 未能重写文件，其中可能仍有这些内容。请其管理员运行 BGREWRITEAOF 和 BGSAVE。
    out_of_reach: "我无法触及：Telegram 的聊天记录（包括这次对话）、旧的备份和导出文件、已发给模型服务商的内容，配置中的名称和文件，以及图片和扫描件里的文字。"
menu:
  learn: 为团队提出一条规则
  memory: 列出或导出团队的规则
  forget: 抹去某个名称或短语（管理员）
