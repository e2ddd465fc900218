meeting:
  name: {trial: 模拟法庭}
  field:
    alleged: 所述事实
    citations: 援引
  outcome:
    judged: 模拟判决，仅供练习
  trial:
    opens: 模拟法庭现在开庭。本庭审仅供练习，不构成法律意见。回复“角色：被告”可担任角色，回复“改为刑事”可更换程序。
    practice: 本庭审仅供练习，不构成法律意见。
    finished: 发言完毕。
    type: {civil: 民事, criminal: 刑事, administrative: 行政}
    title:
      opening: 案由
      phase: "{title}"
      issue: "焦点 {number}"
      round: "焦点 {number}，第 {round} 轮"
    i_preside: "我是{role}，主持本次庭审 · {title}"
    i_am: "我是{role}，代表{party} · {title}"
    played: "{title} · 由 {name} 担任"
    sorted: "本案适用{type}程序。"
    standard: "证明标准：{standard}"
    party: "{role}为{party}。"
    call: "请依次发言：{roles}。"
    called_back: "请{role}回到争议焦点，先行回答。"
    issue: "焦点 {number}：{question}"
    graded:
      core: 核心焦点，辩论 2 至 3 轮。
      important: 重要焦点，辩论 1 至 2 轮。
      general: 一般焦点，辩论 1 轮。
    closed: "焦点 {number} 辩论终结。"
    holding: "{number}. {question}——{finding}"
    judged: "判决：{order}"
    unchecked: "未经核实，案卷中未找到：{citations}"
    in_evidence: "当庭举证：{files}"
    private: "举证之前，仅{role}可以查阅：{files}"
    open: "各方均可查阅：{files}"
    rerouted: "告知各方：{name} 将本案改按{type}程序审理。庭审重新开始，此前的发言不再计入。"
    already: "本案已适用{type}程序。"
    plays: "{name} 担任{role}，轮到时法庭会等候。回复“角色：无”可退出。"
    role_taken: "{role}已由 {name} 担任。"
    no_such_role: "本案没有{role}。"
    given_back: "{role}改由模型发言。"
    no_role: "{name} 没有担任角色。"
    your_turn: "{name}，请以{role}身份发言：{title}。请用一条消息回复本条。"
    so_far: 此前的庭审经过见纪要。
    one_voice: "“{words}”是在替其他角色发言。请只以{role}身份重新发言。"
    no_facts: "{name}，本案还没有事实。请回复：谁做了什么，请求法庭如何处理。"
    no_case: 开庭需要案情：谁做了什么，请求法庭如何处理。例如：/trial 甲公司付给乙公司 5000 元货款，乙未交货，甲要求退款
    unclear:
      role: 请写“角色：”加原告、公诉人、被告、被告2、被告3、第三人或无。成员不能担任审判长。
      procedure: 请写“程序：”加民事、刑事或行政。
menu:
  trial: 开一场模拟法庭，仅供练习
