scope:
  en: A person or firm challenges what a public authority did or failed to do, such as a fine, a licence or a seizure.
  zh: 公民或组织不服行政机关的处罚、许可、强制等行政行为或不作为。
standard:
  en: The authority must prove that its act was lawful, on the evidence that it had when it acted.
  zh: 被告对行政行为的合法性负举证责任，以作出行为时的证据为准。
roles:
  plaintiff:
    en: Name the act that you challenge, how it harms you and what is unlawful in it. Prove any loss that you claim.
    zh: 明确被诉行政行为、所受影响及其违法之处。请求赔偿的，证明损失。
  defendant:
    en: You are the authority. Show your power to act, the facts that you found, the rule that you applied and the procedure that you followed.
    zh: 你是行政机关，须证明职权依据、认定的事实、适用的规范和履行的程序。
  third_party:
    en: Say how the act, or its undoing, touches your own rights.
    zh: 说明被诉行为或其被撤销对你的权益有何影响。
phases:
  - kind: statements
    title: {en: The challenge and the answer, zh: 诉辩陈述}
    speakers: [plaintiff, defendant, third_party]
    text:
      en: The plaintiff names the act and the grounds of challenge. The authority states what it decided and why.
      zh: 原告陈述被诉行为和起诉理由，被告说明行政行为的内容和依据。
  - kind: statements
    title: {en: Evidence, zh: 举证质证}
    speakers: [defendant, plaintiff, third_party]
    text:
      en: The authority goes first, with the record on which it acted. What it gathered afterwards cannot justify the act.
      zh: 被告先行出示作出行政行为的证据和依据。事后收集的证据不能证明行为合法。
  - kind: issues
    title: {en: The issues, zh: 归纳争议焦点}
    text:
      en: Look at the authority's power, its facts, its law, its procedure, and whether the measure was in proportion.
      zh: 围绕职权、事实、法律适用、程序以及是否明显不当归纳焦点。
  - kind: argument
    title: {en: Argument, zh: 法庭辩论}
    speakers: [plaintiff, defendant, third_party]
    text:
      en: One issue at a time. The question is whether the act was lawful, not whether it was the best policy.
      zh: 逐个焦点辩论。审查的是行政行为是否合法，而非政策是否最优。
  - kind: statements
    title: {en: Closing statements, zh: 最后陈述}
    speakers: [plaintiff, defendant, third_party]
    text:
      en: Say whether the act should stand, and which order you ask for. Bring nothing new.
      zh: 表明被诉行为应否维持及最终请求。不得提出新的主张。
  - kind: judgment
    title: {en: Judgment, zh: 宣判}
    text:
      en: Dismiss the challenge, or quash the act, vary it, declare it unlawful or order the authority to act. Do not make the plaintiff worse off.
      zh: 判决驳回诉讼请求，或撤销、变更、确认违法、责令履行。不得加重原告的负担。
