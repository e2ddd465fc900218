speech:
  heard: 听到的内容：
  "off": 这个团队还不能听录音。请改用文字，或请管理员在配置中设置 speech。
  silence: 这段录音里没有听到说话。请重新录制，或改用文字。
  damaged: 这段录音已损坏，或是无法播放的格式。请重新录制，或改用文字。
  too_long: "这段录音超过了 {most} 的时长上限。请分段发送。"
  too_large: 这段录音太大（上限为 20 MB）。请分段发送。
  too_slow: 未能及时把这段录音转成文字。请重新发送，或改用文字。
  not_fetched: 未能从 Telegram 下载这段录音。请重新发送，或改用文字。
  no_model: "语音模型未能运行，请改用文字。管理员可以这样查找原因：passto doctor"
  failed: "未能把这段录音转成文字：{cause}。请改用文字。"
unreadable:
  recording: 回复一段录音并提及我，我才会听。请回复这段录音，并写明要做什么。
