shipment:
  doing:
    open: 正在：获取仓库
    check: 正在：准备仓库并运行检查
    propose: 正在：请管理员审阅 diff
    publish: 正在：发布改动
  asks:
    pull: "{agent} 请求在 {repository} 发起合并请求。"
    commit: "{agent} 请求向 {repository} 的合并请求追加一个提交。"
    branch: "{agent} 请求推送到 {repository} 中它自己的分支。"
  files: "改动文件：{count} 个（+{added} −{removed}）"
  binary: 二进制
  more: "……另有 {count} 个，见 diff。"
  ci: "⚠ 改动了 {count} 个 CI 文件，推送后可能带着仓库的密钥运行："
  unchecked: 未运行任何检查。
  moved: "{trunk} 已有 {count} 个新提交。改动可以直接合并，但检查时不含这些提交。"
  conflicts: "{trunk} 已有 {count} 个新提交，与本分支在 {files} 冲突。请在分支上解决。"
  pull: "合并请求："
  branch: "已推送分支："
  empty: "无需发布：仓库中没有文件被改动。"
  held_up: "未发布："
  kept: "{why}。成果已保留。"
  short: "{agent} 的改动未发布。"
  blocking: 改动尚未发布
  why:
    checks: 验收项未通过
    rejected: "{name} 拒绝了这份改动"
    expired: 改动未在期限内获批
    cancelled: 任务已取消
    not_asked: 带 diff 的卡片未能发出
