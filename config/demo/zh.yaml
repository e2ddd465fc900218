# The same keys and cues as en.yaml.
words:
  title: PassTo 演示
  banner: 守护进程是真的，Telegram 由本机的替身代替。退出后不留任何数据。
  scripted: 模型是脚本：无论你问什么，都只播放预先写好的回答。用 --model 可换成真实模型。
  real: 模型是真实的：{model}。你写的内容会发给它。
  starting: 正在启动 Redis、Router、Brain 和 Builder…
  sample: "@router_bot 规划离线模式的发布：1200 名内测用户，两个人，没有广告预算，两周上线"
  hint: |-

    轮到你了。按 Ctrl-D 退出。
      @router_bot …   向团队提需求，/help 有更多说明
      #3 …            回复第 3 条消息
      #3              展开它
      #3:1            按它的第一个按钮
  hint_scripted: |
    脚本里还有两个场景：
      @router_bot 问我一个问题
      @router_bot 先做方案，再请人复核
  you: 你
  edited: 已编辑
  folded: "…还有 {count} 行，输入 #{number} 展开"
  file: "输入 #{number} 查看"
  reacted: "{emoji} {name} 回应了 #{number}"
  pressed: 你按了“{label}”。
  pop_up: 弹窗：{text}
  nothing: 这条消息没有触发任务：机器人把它当作普通聊天。提到 @router_bot 才会交给团队。
  only_notice: 这条消息没有触发任务：Router 直接回复了。
  no_message: "没有消息 #{number}。"
  no_button: "消息 #{number} 没有按钮 {button}。"

cues:
  - agent: brain
    when: {request: &sample "^规划离线模式的发布：1200 名内测用户，两个人，没有广告预算，两周上线$"}
    answer: &plan
      conclusions:
        - 第 8 天向内测用户开放；若没有丢失任何修改，第 14 天全量上线。
        - 没有广告预算，内测用户就是传播渠道。
      evidence:
        - 1200 名内测用户、两个人、两周时间（来自示例需求）。
        - 假设：离线模式可以用功能开关关闭。
      next_steps: [Builder 撰写内测邮件和上线清单。]
      deliverable: |
        # 离线模式发布方案
        **承诺**：没有信号也能继续工作，内容不会丢。

        1. **第 1–7 天**：测试同步冲突，演练回滚。
        2. **第 8 天**：向内测用户开放，发一封邮件。
        3. **第 9–12 天**：修复反馈的问题，收集三条用户评价。
        4. **第 13 天**：满 100 人完成同步且没有丢失修改，才继续。
        5. **第 14 天**：全量开放，发布用户评价。

        **交给 Builder**：一封 150 字以内、只提一个请求的邮件；一份按研发和客服分工的清单。
      ready_for_build: true

  - agent: brain
    when: {request: 问我}
    answer:
      conclusions: [这是脚本里的示例提问。回复这条消息之前，任务会一直等待。]
      question: 第 14 天是对外承诺的日期，还是内测发现修改丢失时可以推迟？
      ready_for_build: false

  - agent: brain
    when: {request: "^$"}
    answer:
      conclusions: [脚本里的示例复核：物料覆盖了方案的全部五个步骤。]
      evidence: [邮件只提一个请求，清单每一项都有负责人。]
      ready_for_build: false

  - agent: brain
    answer:
      <<: *plan
      conclusions:
        - 这是脚本里的示例方案，不是对你所写内容的回答。
        - 离线模式第 8 天向内测用户开放；若没有丢失任何修改，第 14 天全量上线。

  - agent: builder
    when: {first_request: *sample, request: "^$"}
    answer: &kit
      conclusions: [内测邮件和上线清单已写好，可直接使用。]
      evidence: [日期和上线门槛来自 Brain 的方案。]
      next_steps: [客服在第 8 天发出邮件。]
      deliverable: |
        # 离线模式发布物料
        **主题：打开飞行模式试一试**

        你的账号已开通离线模式，比其他人早一周。在隧道里、飞机上都能继续工作，恢复联网后修改会自动同步。

        想请你帮个忙：断网，改点内容，再联网，然后回信告诉我们结果。每封回信我们都会读。

        **研发**
        - 第 7 天：在两台离线设备上修改同一条内容，并演练回滚
        - 第 8 天：为内测用户打开开关
        - 第 13 天：确认满 100 人完成同步，且没有丢失修改
        - 第 14 天：为所有人打开开关

        **客服**
        - 第 8 天：发出邮件
        - 第 12 天：取得三条用户评价的授权
        - 第 14 天：发布公告

  - agent: builder
    when: {first_request: 复核, request: "^$"}
    answer:
      <<: *kit
      conclusions: [这是脚本里的示例物料，Builder 想请 Brain 复核。]
      next_steps: [Brain 对照方案检查物料。]
      pass_to: brain

  - agent: builder
    answer:
      <<: *kit
      conclusions: [这是脚本里的示例物料：一封内测邮件和一份上线清单。]
