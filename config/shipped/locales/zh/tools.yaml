doing: "正在：{tool} {detail}"
deeds:
  script: （脚本）
  more: "……另有 {count} 项"
ending:
  by: "（管理员：{name}）"
  exited: " 退出码 {exit}"
  stopped: " 达到上限被终止"
  done: " 已批准并完成"
  failed: " 已批准，但执行失败"
  unknown: " 已批准，但无法确定是否生效，请核实"
  rejected: " 已被拒绝"
  expired: " 未在期限内获批"
  cancelled: " 在开始前已停止"
  not_asked: " 未执行：无法发起审批"
approval:
  asks: "{agent} 请求执行 {tool}。"
  reason: "理由：{reason}"
  no_reason: 未说明
  in_file: 完整参数见附件。
  how: "管理员可在 {until} 前批准，仅限这一次。管理员回复此卡片即表示拒绝，回复内容作为理由。"
  press: 如需批准，请点击卡片上的按钮。
  press_yours: 请发起人或管理员点击卡片上的按钮来决定。
