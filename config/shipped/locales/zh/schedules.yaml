schedule:
  weekday: {1: 周一, 2: 周二, 3: 周三, 4: 周四, 5: 周五, 6: 周六, 7: 周日}
  moment: "{weekday} {time}"
  task: 任务
  once: 仅一次
  cron: "cron {cron}"
  what: "{kind}，{rhythm}：“{text}”"
  named: "{id} · {what}"
  propose: "{name}，要这样设定吗？"
  not_set: 没有设定任何安排。
  next: "接下来：{times}（{zone}）"
  is_paused: 已暂停
  last_run: "上次运行：{task}"
  heading: "定时安排（{zone} 时间）"
  none: 这里还没有定时安排。
  how: "/schedule 后接 暂停、恢复、运行 或 删除，再加编号即可。/schedule S1 查看详情。"
  how_to_delete: "/schedule delete {id} 可以撤销。"
  how_to_resume: "已暂停。/schedule resume {id} 可以恢复。"
  deleted: "{id} 已删除。"
  edited: "你的编辑没有改动 {id}。请用 /schedule delete {id} 撤销后重新设定。"
  reminds: "提醒 "
  runs: "{id} 按 {name} 的安排开始：“{title}”"
  and: "{first}{second}"
  late: "本次有延迟：原定 {due}。"
  missed: "本次有延迟：原定 {due}。此前自 {since} 起的几次已错过。"
  not_made: "{due} 的这一次没有运行。{why}"
  at_work: "上一次的 {task} 还在进行。"
  struck_out: "已连续失败 {count} 次。"
  broken: PassTo 处理它时自身出错，详情见日志。
  mistimed:
    missing: "什么时候？请加上 --in 2h、--at \"2027-01-04 15:00\" 或 --cron \"0 9 * * 1\"。也可以 @我，直接用大白话说。"
    twice: --in、--at 和 --cron 只能用一个。
    in: "“{word}”不是时长。请写成 --in 30分钟、2小时 或 3天。"
    at: "“{word}”不是时间。请按 24 小时制写成 --at \"2027-01-04 15:00\" 或 --at 15:00。"
    cron: "“{word}”不是 cron 表达式。请依次写分、时、日、月、星期，如每周一 9 点是 --cron \"0 9 * * 1\"。"
    past: "按 {zone} 时间，{word} 已经过去。请给一个更晚的时间。"
    never: "“{word}”永远不会到来。请检查日和月。"
    skipped: "{zone} 没有 {word}：那时时钟正好拨快。请换一个时间。"
    far: "这已在 {most} 年之后。请给一个更早的时间。"
    often: "两次运行至少要相隔 {most} 分钟。请放宽间隔。"
  refusal:
    no_words: "要提醒你什么？例如：/remind --in 2小时 给供应商打电话"
    no_work: "要团队做什么？例如：/schedule --cron \"0 9 * * 1\" 总结上周"
    too_long: "这有 {length:,} 个字符，提醒最多 {most:,} 个。请缩短。"
    only_words: 提醒只发出文字，不接受其他参数。要启动任务请用 /schedule。
    no_files: 定时安排不保存文件。请只用文字重发。
    no_such_work: "{command} 不能定时。请求和会议可以。"
    new_tasks_only: 每次运行都是新任务，请去掉任务编号。
    too_many: "本群已有 {count} 个定时安排，达到上限。/schedule 可以列出，请先删除一个。"
    which: "哪一个？请写 {command} S1，一次一个编号。/schedule 可以列出。"
    unknown: "本聊天里没有 {id}。/schedule 可以列出全部。"
    not_yours: "只有设定 {id} 的成员或管理员可以这样做。"
    closed: Router 已不再获准进入该聊天。
    not_allowed: 设定它的成员已无权在这里向团队提请求。
    daily_budget: 本群今天的预算已用完。
alert:
  schedule: "聊天 {chat} 的 {id}：{what}"
meeting:
  name: {schedule: 定时安排, reminder: 提醒}
help:
  schedules: |-
    /remind --in 2小时 给供应商打电话
    /schedule --cron "0 9 * * 1" 总结上周
menu:
  remind: 到时提醒我
  schedule: 定时启动任务或会议，或列出安排
console:
  section: {schedules: 定时}
  schedules:
    none: 还没有定时安排。在聊天里用 /remind 或 /schedule 设定。
    more: 还有更多。选择一个群即可查看它的全部安排。
    paused: 已暂停
    active: 生效中
    failures: "连续失败：{count} 次"
