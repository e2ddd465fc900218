launch:
  title: 规划一次发布
  teaser: Brain 出方案，Builder 来落实
  shows: 每个智能体先发 ACK、再发 DONE，然后由 Router 汇总。Brain 确认就绪后，Builder 才能开工。
  say: "@router_bot 规划离线模式的发布：1200 名内测用户，两个人，没有广告预算，两周上线"
  cues:
    - by: brain
      when: &first_turn {first_request: "^$"}
      answer:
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
    - by: builder
      when: &handed_on {request: "^$"}
      answer:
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

question:
  title: 回答一个问题
  teaser: 任务会等你回复
  shows: Brain 不猜，而是提问，请回复它的消息。之后再要转交时，Router 会先征求你的同意。
  say: "@router_bot 给离线模式写一则更新说明"
  cues:
    - by: brain
      when: *first_turn
      answer:
        conclusions: [这则说明怎么写，取决于一件只有你知道的事。]
        question: 可以写明上线日期吗，还是日期仍可能推迟？
        ready_for_build: false
    - by: brain
      when: *handed_on
      answer:
        conclusions: [说明可以发布：没有承诺日期，也没有未经实测的说法。]
        ready_for_build: false
    - by: brain
      when: {request: "(?P<reply>.{1,80})"}
      answer:
        conclusions: ["你的回答是“${reply}”。无论怎么答，脚本都不写日期。"]
        next_steps: [Builder 写三句话。]
        ready_for_build: true
    - by: builder
      when: *handed_on
      answer:
        conclusions: [说明已写好。它会发给所有用户，建议 Brain 核对其中的说法。]
        deliverable: |
          # 离线模式来了
          没有信号也能继续写。恢复联网后，笔记会自动同步。已为所有人开启，无需设置。
        pass_to: brain

approval:
  title: 批准一个操作
  teaser: 你不点头，什么都不会发出
  shows: Builder 调用一个真实的 MCP 工具，这次调用要等你批准。邮件只会写进一个临时文件。
  say: "@router_bot 发邮件告诉内测用户，离线模式已开通"
  cues:
    - by: brain
      when: *first_turn
      answer:
        conclusions: [发一封短邮件，只提一个请求：断网试用，然后回信。]
        next_steps: [Builder 撰写邮件并申请发送。]
        ready_for_build: true
    - by: builder
      tool: mail_send
      reason: 邮件会发给全部内测用户，发出后无法撤回。
      arguments:
        to: beta-users@example.com
        subject: 打开飞行模式试一试
        body: 离线模式已开通。请断网，改一条笔记，再联网，然后告诉我们结果。
    - by: builder
      when: {results: "Written to"}
      answer:
        conclusions: [邮件已写入演示的发件箱，内容与你批准的完全一致。]
        evidence: [邮件工具确认：没有邮件离开本机。]
    - by: builder
      when: {results: "Not run"}
      answer:
        conclusions: [邮件未获批准，因此没有发送。]

reminder:
  title: 设一个提醒
  teaser: 三秒后就到，不调用模型
  shows: 代码算出时间并确认，到点原样发出你的话。/schedule 以同样的方式启动任务。
  say: "@router_bot /remind --in 3秒 问问内测用户离线模式用得怎么样"
  cues: []

chart:
  title: 把表格画成图
  teaser: 首次使用会下载沙箱所需的程序（850 MB）
  shows: 命令是预先写好的，但它真的在沙箱里运行，数字来自它的输出。首次运行要在沙箱里安装 Python，需要等一会儿。
  say: "@router_bot 哪个渠道的注册转化率最高？"
  attach: signups.csv
  cues:
    - by: brain
      when: *first_turn
      answer:
        conclusions: [要比较每次访问带来的注册数，总量只能说明哪个渠道更大。]
        evidence: [signups.csv 按周和渠道记录了访问量与注册量。]
        next_steps: [Builder 计算转化率并作图。]
        ready_for_build: true
    - by: builder
      tool: shell
      arguments:
        command: |
          python - <<'END'
          import pandas
          totals = pandas.read_csv("signups.csv").groupby("渠道").sum()
          rates = (100 * totals["注册"] / totals["访问"]).sort_values()
          axes = rates.plot.barh(title="每 100 次访问的注册数", ylabel="", figsize=(6, 2.6))
          axes.bar_label(axes.containers[0], fmt="%.1f", padding=3)
          axes.spines[["top", "right"]].set_visible(False)
          axes.figure.savefig("channels.png", bbox_inches="tight")
          print(f"best {rates.idxmax()} {rates.max():.1f} worst {rates.idxmin()} {rates.min():.1f}")
          END
    - by: builder
      when: {results: 'best (?P<best>\S+) (?P<most>[\d.]+) worst (?P<worst>\S+) (?P<least>[\d.]+)'}
      answer:
        conclusions: ["${best}最高：${most}% 的访问变成了注册，而${worst}只有 ${least}%。"]
        evidence: [由 signups.csv 在沙箱中算出。]
    - by: builder
      when: {results: Traceback}
      answer:
        conclusions: [没有数字：脚本预先写好的命令只适用于示例文件，处理不了你的文件。]
        next_steps: ["${use_a_model}"]
    - by: builder
      when: *handed_on
      answer:
        conclusions: [没有数字：沙箱未能在这台机器上运行，而 Builder 不会凭空估计。]
        next_steps: [沙箱需要什么条件，见 docs/tools.md。]

fix:
  title: 修复一个缺陷
  teaser: 先跑测试，再审批差异。同样需要沙箱程序
  shows: 修改是预先写好的，但测试真的会在修改前后各跑一遍。你批准后，分支会推送到一个临时仓库。
  say: "@router_bot 修复 notes 仓库里的缺陷：离线时新建的笔记，同步后就丢了"
  cues:
    - by: brain
      when: *first_turn
      tool: open_repository
      arguments: {name: notes}
    - by: brain
      when: {results: repository notes}
      answer:
        conclusions: ["sync.py 的 merge() 只在服务器也有同一条笔记时，才采用设备上的版本。"]
        evidence: ["test_sync.py 里已经有针对这种情况的测试。"]
        next_steps: ["Builder 修正这个条件。"]
        ready_for_build: true
    - by: brain
      when: *first_turn
      answer:
        conclusions: ["没能打开仓库。这个场景需要 git 2.38 或更新的版本，Brain 也要有文件工具。"]
        ready_for_build: false
    - by: builder
      when: *handed_on
      tool: edit_file
      arguments: {path: sync.py, old: title in server and, new: title not in server or}
    - by: builder
      when: {results: Saved sync.py}
      answer:
        conclusions: ["只存在于设备上的笔记现在会保留下来。"]
        deliverable: |
          # 保留离线时新建的笔记
          merge() 漏掉了服务器上还没有的所有笔记。
