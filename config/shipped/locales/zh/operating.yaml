greeting: "你好。提及我并说明需求即可，例如“{mention} 写一份发布计划”。发送 /help 了解更多。"
operator_start: 你是管理员，PassTo 的通知今后会发到这里。/status 查看所有群的状态，/task T12 查看单个任务。在这里发送的其他内容都会作为任务交给团队。
menu:
  task: 给团队布置任务
  status: 列出未结束的任务
  cancel: 取消任务
  retry: 恢复已停止的任务
  files: 列出或取得任务的文件
  usage: 查看本群的花费
  help: 使用说明
overview:
  agents: 成员
  agent: "{name}：{state}，{poll}，排队 {queued}。"
  up: 在线
  down: 已离线
  polled: "{seconds} 秒前轮询"
  stalled: "已 {seconds} 秒收不到消息"
  never_polled: 尚未收到消息
  no_bot: 没有机器人
  tasks: "任务：进行中 {running}，等待 {waiting}，搁置 {parked}"
  task: "{id}（群 {chat}）自 {since} 起{status}：{title}"
  storage: 存储
  stored: "文件和大型结果占用 {used:,.1f} MB，上限 {limit:,.1f} MB。"
  slow_events: 耗时过长的事件
  slow_event: "{at}：一个事件（{kind}，{source}）让所有群等待了 {seconds} 秒。"
  spend: 今日花费
  losses: 缺失的能力
  refusals: 最近的拒绝
  refusal: "{at}，群 {chat}，发送者 {sender}：{reason}"
  fix: "。如需准入：{fix}"
timeline:
  asked: "{by} 于 {at} 在群 {chat} 发起。花费：{spend}。"
  unsure: 一条无法确认是否送达的消息
  answered: "{model} 已回答（{spend}）"
  called: "{model} 调用了 {tools}（{spend}）"
  tool: "工具结果：{text}"
  tool_failed: "工具出错：{text}"
  received: "已读取 {names}"
  failed: "{step} 失败：{cause}"
  awaiting: "正在处理：{steps}"
restart:
  reason: "以下改动需要重启才能生效：{keys}。在此之前 PassTo 照常运行。"
  affected: 影响：所有机器人暂停。任务不会丢失，进行中的模型调用会重做。
  new_store: 影响：所有机器人暂停，已有任务留在旧的存储中。可用 passto backup 和 passto restore 迁移；若不迁移，重启后请再给我发 /start。
  time: 预计用时：约 10 秒。
  supervised: 回退：若新配置无法启动，PassTo 会回到现在的配置。
  by_hand: "请用你的进程管理器重启 {processes}。回退：撤销改动后再次重启。"
  all: PassTo 的所有进程
button: {restart: 立即重启, not_now: 暂不}
alert:
  not_admitted: "用户 {by} 把我加入了“{title}”（群 {chat}），该群尚未获准。如需准入：{fix}"
  lost:
    tool: "{agent} 目前无法使用 {source}。{why} 详情请运行 passto doctor。"
    tools: "{agent} 目前无法使用工具：{source} 拒绝了工具（{why}）。请修正 passto doctor --live 指出的问题，或为它换一个支持工具调用的模型。"
    images: "{agent} 看不到图片：{source} 拒绝了图片（{why}）。如有需要，请为它换一个支持图片的模型。"
    search: "{agent} 使用 {source} 时无法联网搜索（{why}）。在配置中把 search 设为 SearXNG 或 Brave，任何模型都能搜索；否则需要 Anthropic 官方的 Claude，且 limits.task_budget 足够。"
  storage:
    share: "群 {chat} 的存储空间已满：未结束的任务已用完它在 limits.storage 中的份额，新文件会被拒收。请结束或 /cancel 其中一些任务，或调高 limits.storage。"
    limit: 存储空间已满：未结束的任务占用后，limits.storage 所剩不足，新文件会被拒收。请结束或 /cancel 一些任务，或调高 limits.storage。
    memory: 存储空间已满：Redis 已接近 maxmemory，新文件会被拒收。请调高 maxmemory，或调低 limits.storage，让已结束的任务更早清除。
    disk: 存储空间已满：Redis 所在的磁盘快满了，新文件会被拒收。请腾出磁盘空间，或调低 limits.storage，让已结束的任务更早清除。
  restarted: PassTo 已按新配置重启。
  restart_failed: "新配置启动失败：{reason}。PassTo 已回到上一份正确的配置。请在下次启动前修正配置文件。"
