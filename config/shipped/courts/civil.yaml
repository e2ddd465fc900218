scope:
  en: A dispute between private parties over a contract, property, employment, family or a wrong done.
  zh: 平等主体之间的合同、财产、劳动、家事或侵权纠纷。
standard:
  en: The balance of probabilities. Whoever asserts a fact must prove it.
  zh: 高度盖然性。谁主张，谁举证。
roles:
  plaintiff:
    en: State the remedy that you seek, and prove each element of the claim and the amount of the loss.
    zh: 明确诉讼请求，证明请求权的每个构成要件和损失数额。
  defendant:
    en: Admit or deny each allegation, and prove any defence that you raise, such as payment, limitation or the other side's own fault.
    zh: 对每项主张明确承认或否认；提出清偿、时效、对方过错等抗辩的，负责证明。
  third_party:
    en: Say how the result touches your own rights, and whether you make a claim of your own or support a side.
    zh: 说明裁判结果与你的利害关系，以及你是提出独立请求还是辅助一方。
phases:
  - kind: statements
    title: {en: Opening statements, zh: 诉辩陈述}
    speakers: [plaintiff, defendant, third_party]
    text:
      en: The plaintiff states the claim, its facts and its legal ground. Each defendant answers it. Evidence comes later.
      zh: 原告陈述诉讼请求、事实和理由，被告逐项答辩。证据留待下一阶段。
  - kind: statements
    title: {en: Evidence, zh: 举证质证}
    speakers: [plaintiff, defendant, third_party]
    text:
      en: Put in the files that you rely on and say what each proves. Challenge the other side's as not genuine, not lawfully obtained or not relevant.
      zh: 出示所依据的证据并说明证明目的，就对方证据的真实性、合法性、关联性发表质证意见。
  - kind: issues
    title: {en: The issues, zh: 归纳争议焦点}
    text:
      en: Set aside what is admitted. What remains usually concerns the obligation, its breach, the cause of the loss and the remedy.
      zh: 无争议的事实不再审理。争议通常在于法律关系、违约或侵权、因果关系和责任承担。
  - kind: argument
    title: {en: Argument, zh: 法庭辩论}
    speakers: [plaintiff, defendant, third_party]
    text:
      en: One issue at a time. Apply the law to the evidence, and meet the other side's best point.
      zh: 逐个焦点辩论。结合证据适用法律，正面回应对方最有力的观点。
  - kind: statements
    title: {en: Closing statements, zh: 最后陈述}
    speakers: [plaintiff, defendant, third_party]
    text:
      en: Say what was proved and which order you ask for, and whether you would settle. Bring nothing new.
      zh: 概括已证明的事实和最终请求，并表明是否愿意调解。不得提出新的主张。
  - kind: judgment
    title: {en: Judgment, zh: 宣判}
    text:
      en: Allow or dismiss each claim, and award no more than was asked. A fact that stays in doubt counts against whoever had to prove it.
      zh: 对每项诉讼请求予以支持或驳回，不得超出请求范围。事实真伪不明的，由负举证责任的一方承担不利后果。
