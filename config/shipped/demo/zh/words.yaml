title: PassTo 演示
banner: 守护进程是真的，Telegram 由本机的替身代替。退出后不留任何数据。
scripted: 模型是脚本：推荐消息有预先写好的台词，其他内容只会得到占位回答。用 --model 可换成真实模型。
real: 模型是真实的：{model}。你写的内容会发给它。
starting: 正在启动 Redis、Router 和各个智能体…
scene: 脚本场景。{shows}
you: 你
member: 访客
edited: 已编辑
nothing: 这条消息没有触发任务：机器人把它当作普通聊天。提到 @{router} 才会交给团队。
reply_for: 机器人把这句话当作普通聊天，{task} 还在等你回答。请回复提问的那条消息。
press_for: 机器人把这句话当作普通聊天，{task} 还在等你。请点它卡片上的按钮。
rejected: "你的修改没有生效，仍沿用上一份正确的文件：\n{mistake}"
file_missing: "{name} 不是文件，请检查路径。"
file_unread: 无法读取 {name}：{cause}。
file_empty: "{name} 是空的，Telegram 不能发送空文件。"
file_large: "{name} 超过了机器人可下载的 {most} MB，请只发其中一部分。"

# In the terminal
hint: |

  轮到你了。按 Ctrl-D 退出。
    @{router} …   向团队提需求，/help 有更多说明
    #3 …            回复第 3 条消息
    #3              展开它
    #3:1            按它的第一个按钮
    #attach 路径    随下一条消息发送文件
    #               查看推荐消息的说明，输入以下名称即可发送：
  #{scenes}
mended: 文件已恢复正常。
folded: "…还有 {count} 行，输入 #{number} 展开"
file: "输入 #{number} 查看"
reacted: "{emoji} {name} 回应了 #{number}"
pressed: 你按了“{label}”。
pop_up: 弹窗：{text}
held: "{name} 会随你的下一条消息发送。"
only_notice: 这条消息没有触发任务：Router 直接回复了。
no_message: "没有消息 #{number}。"
no_button: "消息 #{number} 没有按钮 {button}。"
open: "\n请在本机的浏览器中打开这个链接。按 Ctrl-C 结束演示。"

# On the page
welcome: 流程由代码掌管，模型只负责说话。
how: 这是团队的群，你是管理员“{name}”。选一条推荐消息，或者直接写给 @{router}。
scripted_tag: 脚本模型
real_tag: 真实模型
console: 控制台
suggestions: 推荐消息
tasks: 布置任务
meetings: 召开会议
chat: 群聊
message: 消息
prompt: "@{router} … 或 /help"
send: 发送
reply: 回复
attach: 添加文件
drop_reply: 取消回复
drop_file: 移除文件
working: 团队正在工作…
ready: 轮到你了。
ended: 演示已结束。运行 passto demo --web 可重新开始。
no_script: 此页面需要 JavaScript。不加 --web 即可在终端里演示。

# Of the scripted model, outside its scenes
unscripted: 这是脚本的占位内容，不是对你所写内容的回答。
use_a_model: 加上 --model 运行演示，即可得到真实回答。
handed_over: 脚本到此结束。换成真实模型后，这里会规划获批的工作，再由 Builder 执行。
