"""The words that the grammar knows, in English and Chinese."""


def _words(listing: str) -> frozenset[str]:
    return frozenset(word.strip() for word in listing.split(","))


# May stand between the Router's mention and a worker's.
INTRODUCTIONS = _words("""
    please, pls, plz, kindly, ask, tell, have, let, get, can, could, can you, could you,
    请, 請, 让, 讓, 叫, 找, 问, 请问, 麻烦, 帮我, 帮忙, 交给, 转给, 由
""")

_AGREEMENT = _words("""
    ok, okay, okey, k, kk, alright, all right, fine, sure, sounds good, looks good, lgtm, +1,
    好, 好的, 好滴, 行, 可以, 嗯, 没问题, 沒問題, 👍, 👌, ✅, ✔, 🆗
""")
# Say nothing by themselves: `yes please` is yes, and `不用了，谢谢` is no.
COURTESIES = _words("""
    thanks, thank you, thank u, thx, thanx, ty, tks, many thanks, cheers, so much, very much, a lot,
    please, pls,
    谢谢, 謝謝, 谢谢你, 谢谢您, 多谢, 感谢, 非常感谢, 谢, 请, 了, 啦, 吧, 啊, 呀, 哈, 哦, 噢, 嘞
""")
_RECEIPTS = _words("""
    got it, noted, understood, received, roger, ack, i see, will do, makes sense, np, no problem, appreciated,
    much appreciated, good, very good, great, nice, cool, perfect, awesome, excellent, well done, good job,
    great job, nice work, good work, great work, wow, oh, ah, lol, haha, hahaha,
    收到, 明白, 了解, 知道, 懂, 辛苦, 不错, 很好, 太好, 棒, 太棒, 很棒, 赞, 厉害, 完美, 666
""")
ACKNOWLEDGEMENTS = _AGREEMENT | _RECEIPTS | COURTESIES
YES = _AGREEMENT | _words("""
    yes, y, yeah, yep, yup, of course, go, go ahead, go on, go for it, do it, please do, proceed, continue,
    agreed, approve, approved, confirm, confirmed,
    是, 是的, 对, 对的, 對, 要, 同意, 确认, 继续, 繼續, 当然, 开始, 批准
""")
NO = _words("""
    no, n, nope, nah, not now, not yet, no need, don't, don’t, dont, do not, stop, cancel, enough, -1,
    不, 否, 不是, 不对, 不要, 不用, 不必, 不行, 不好, 不可以, 不需要, 不同意, 不继续, 先不, 先不要, 先不用,
    别, 算了, 停, 停止, 取消, 👎, ❌, 🚫
""")

# With a colon after the Router's mention, each of these starts its meeting.
MEETINGS = {
    "dispute": _words("dispute, 争议, 爭議, 仲裁"),
    "meeting": _words("meeting, 会议, 會議, 开会, 開會"),
    "explore": _words("explore, 探索, 探讨, 探討"),
    "review": _words("review, 评审, 評審, 会审"),
    "hearing": _words("hearing, 听证, 聽證, 听证会, 聽證會"),
    "debate": _words("debate, 辩论, 辯論"),
    "council": _words("council, 议会, 議會, 决策会, 決策會"),
    "trial": _words("trial, 开始审理, 開始審理, 审理, 審理"),
}
# May stand before the colon in `/learn high project: …`.
LESSON_WORDS = {
    "low": _words("low, 低"),
    "mid": _words("mid, medium, 中"),
    "high": _words("high, 高"),
    "correction": _words("correction, 纠正"),
    "preference": _words("preference, 偏好"),
    "project": _words("project, 项目"),
    "industry": _words("industry, 行业"),
    "general": _words("general, 通用"),
    "seat": _words("seat, 席位"),
}
# Typed in place of a button.
CHOICES = {
    "approve": _words("approve, approved, accept, apply, 批准, 通过, 采纳, 应用"),
    "reject": _words("reject, rejected, 否决, 驳回, 拒绝"),
    "bold": _words("""
        bold, bold plan, the bold plan, approve bold, approve the bold plan, 激进, 激进方案, 批准激进方案
    """),
    "cautious": _words("""
        cautious, cautious plan, the cautious plan, the cautious one, take the cautious one,
        稳健, 稳健方案, 保守, 保守方案, 采用稳健方案
    """),
    "always": _words("always, 始终, 始终适用, 总是"),
    "industry": _words("industry, this industry, only in this industry, 本行业, 仅限本行业"),
    "confirm": _words("confirm, confirmed, 确认"),
    "decline": _words("no, decline, 不, 否, 不采纳"),
    "new": _words("new, the new rule, the new rule holds, 新, 新规则, 以新规则为准"),
    "old": _words("old, the old rule, the old rule holds, 旧, 旧规则, 以旧规则为准"),
    "both": _words("both, no conflict, 不冲突, 并不冲突"),
    "forget": _words("forget, confirm, 遗忘, 确认遗忘, 确认"),
    "wipe": _words("wipe, back up and wipe, 清空, 备份并清空"),
    "keep": _words("keep, keep it, no, 保留, 不"),
    "more": _words("more, ask for more, 补充, 再议, 继续讨论, 要求补充"),
}
SKIP = _words("skip, none, general, 跳过, 跳過, 无, 没有, 通用")
# After /outcome and a decision's id.
RESULTS = {
    "win": _words("win, won, success, 成功, 赢, 贏, 胜"),
    "lose": _words("lose, loss, lost, 失败, 失敗, 输, 輸, 败"),
    "partial": _words("partial, partial win, 部分, 部分成功"),
}
MARKS = {
    "right": _words("right, 对, 對, 正确, 判断正确"),
    "wrong": _words("wrong, 错, 錯, 错误, 判断错误"),
    "lesson": _words("lesson, 教训, 教訓, 经验"),
}
