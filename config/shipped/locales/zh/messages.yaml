forwarded: 已收下你转发的内容。请写明需要团队做什么。
overflow: "{task} 最多接收 {most:,} 个字符的转发，这一条及其后的未被加入。请改用文件发送。"
in_part: "其余内容已交给团队，但我无法读取{kind}。"
waits:
  for_summary: "{agent} 正在工作，你的回复将在下一次汇总之后处理。"
  for_approval: "管理员处理完审批卡片后，{agent} 就会收到你的回复；卡片上的内容不会因此改变。"
refusal:
  unreadable: "我无法读取{kind}。请改用文字，或以文档、图片发送。"
kind:
  voice: 语音消息
  audio: 音频文件
  video: 视频
  video_note: 视频消息
  live_photo: 实况照片
  animation: 动图
  story: 动态
  paid_media: 付费媒体
  passport_data: Telegram Passport 数据
  photo: 消息内的其他图片
  document: 消息内的其他文件
  unknown: 这种内容
