trial:
  title: 模拟法庭
  teaser: 逐个发言，最后宣判
  shows: 法官点名发言，案卷里没有的法条会被代码标出。判决必须回应争议焦点。
  say: "/trial 宏达建筑在我们的应用里丢了一周的施工笔记，索赔 8000 元。用户协议把赔偿限定在已付的 96 元以内，但我们的广告写过“笔记永不丢失”"
  cues:
    - by: judge
      answer:
        position: 本案是服务合同的违约赔偿纠纷。
        alleged: [应用丢失了一周的笔记。]
        claimant: 宏达建筑
        defendants: [应用开发商]
        case_type: civil
    - by: plaintiff
      when: &opening {prompt: 'now is "诉辩陈述'}
      answer:
        position: 对方靠承诺卖出产品，却没有兑现。请求赔偿 8000 元。
        citations: [《软件承诺法》第十二条]
    - by: defendant
      when: *opening
      answer: {position: 我方承认笔记丢失，但协议约定赔偿以 96 元为限。}
    - by: plaintiff
      when: &evidence {prompt: 'now is "举证质证'}
      answer: {position: 我方的依据是对方自己的广告：“笔记永不丢失”。}
    - by: defendant
      when: *evidence
      answer: {position: 我方的依据是用户协议。至于 8000 元，对方没有拿出任何证据。}
    - by: judge
      answer:
        position: 笔记丢失一事双方没有争议，只剩一个问题。
        issues: [限额条款能否对抗广告承诺？若不能，应赔多少？]
        case_type: civil
    - by: judge
      answer: {position: 辩论一轮即可。, reasons: [双方对两份文本都没有异议。], importance: general}
    - by: plaintiff
      when: &argument {prompt: 'now is "法庭辩论'}
      answer: {position: 促成交易的那句承诺，不能靠一行小字收回。}
    - by: defendant
      when: *argument
      answer: {position: 即使没有限额，损失也要举证，而对方只给了一个数字。}
    - by: judge
      answer: {position: 双方观点都已清楚。, direction: sum_up}
    - by: plaintiff
      answer: {position: 请求支持全部诉讼请求。}
    - by: defendant
      answer: {position: 愿意退还已付费用，其余不同意。}
    - by: judge
      answer:
        position: 开发商退还 96 元，驳回其余诉讼请求。
        holdings: [{issue: 1, finding: 限额条款不能对抗广告承诺，但得到证明的损失只有已付费用。}]
        reasons: [原告赢在承诺，输在举证。]
