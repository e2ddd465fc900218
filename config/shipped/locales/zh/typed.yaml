typed:
  introductions: 请, 請, 让, 讓, 叫, 找, 问, 请问, 麻烦, 帮我, 帮忙, 交给, 转给, 由
  agreement: 好, 好的, 好滴, 行, 可以, 嗯, 没问题, 沒問題
  courtesies: 谢谢, 謝謝, 谢谢你, 谢谢您, 多谢, 感谢, 非常感谢, 谢, 请, 了, 啦, 吧, 啊, 呀, 哈, 哦, 噢, 嘞
  receipts: 收到, 明白, 了解, 知道, 懂, 辛苦, 不错, 很好, 太好, 棒, 太棒, 很棒, 赞, 厉害, 完美, 666
  "yes": 是, 是的, 对, 对的, 對, 要, 同意, 确认, 继续, 繼續, 当然, 开始, 批准
  "no": 不, 否, 不是, 不对, 不要, 不用, 不必, 不行, 不好, 不可以, 不需要, 不同意, 不继续, 先不, 先不要, 先不用, 别, 算了, 停, 停止, 取消
  requests: >-
    帮, 请帮, 请写, 请问, 麻烦, 给我, 写, 做一, 做个, 起草, 制定, 策划, 规划, 设计, 生成, 制作, 画, 翻译, 总结, 整理, 分析,
    比较, 计算, 算一下, 查, 搜, 找, 列出, 解释, 提醒, 记住, 为什么, 怎么, 如何, 什么, 新任务
  skip: 跳过, 跳過, 无, 没有, 通用
  choice:
    approve: 批准, 通过, 采纳, 应用
    reject: 否决, 驳回, 拒绝
    bold: 激进, 激进方案, 批准激进方案
    cautious: 稳健, 稳健方案, 保守, 保守方案, 采用稳健方案
    always: 始终, 始终适用, 总是
    industry: 本行业, 仅限本行业
    confirm: 确认
    decline: 不, 否, 不采纳
    new: 新, 新规则, 以新规则为准
    old: 旧, 旧规则, 以旧规则为准
    both: 不冲突, 并不冲突
    forget: 遗忘, 确认遗忘, 确认
    wipe: 清空, 备份并清空
    keep: 保留, 不
    more: 补充, 再议, 继续讨论, 要求补充
  verb:
    dispute: 争议, 爭議, 仲裁
    meeting: 会议, 會議, 开会, 開會
    explore: 探索, 探讨, 探討
    review: 评审, 評審, 会审
    hearing: 听证, 聽證, 听证会, 聽證會
    debate: 辩论, 辯論
    council: 议会, 議會, 决策会, 決策會
    trial: 开始审理, 開始審理, 审理, 審理
  lesson:
    low: 低
    mid: 中
    high: 高
    correction: 纠正
    preference: 偏好
    project: 项目
    industry: 行业
    general: 通用
    seat: 席位
  result:
    win: 成功, 赢, 贏, 胜
    lose: 失败, 失敗, 输, 輸, 败
    partial: 部分, 部分成功
  mark:
    right: 对, 對, 正确, 判断正确
    wrong: 错, 錯, 错误, 判断错误
    lesson: 教训, 教訓, 经验
  export: 导出
  reset: 重置
  schedule:
    list@2: 列表, 查看
    pause@2: 暂停, 暫停
    resume@2: 恢复, 恢復, 继续
    run@2: 运行, 運行, 执行
    delete@2: 删除, 刪除, 取消
