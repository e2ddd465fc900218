scope:
  en: The state accuses someone of an offence and asks for a punishment.
  zh: 国家指控被告人犯罪并请求判处刑罚。
standard:
  en: Beyond reasonable doubt. The prosecution bears the burden, and the accused is presumed innocent.
  zh: 证据确实、充分，排除合理怀疑。公诉方负举证责任，疑罪从无。
roles:
  prosecutor:
    en: Name the offence, and prove the act, the state of mind and that the accused did it. Do not hide what speaks for the accused.
    zh: 明确指控的罪名，证明犯罪行为、主观方面及系被告人所为。不得隐瞒对被告人有利的情节。
  defendant:
    en: You need prove nothing. Show the doubt, challenge evidence that was unlawfully obtained, and raise any justification or mitigation.
    zh: 无需自证无罪。指出合理怀疑，申请排除非法证据，提出正当事由或从轻、减轻情节。
  third_party:
    en: You speak for the victim. State the harm done and any compensation that is sought.
    zh: 你代表被害人，陈述所受损害和赔偿请求。
phases:
  - kind: statements
    title: {en: Charge and plea, zh: 起诉与答辩}
    speakers: [prosecutor, defendant, third_party]
    text:
      en: The prosecutor reads the charge and its facts. Each accused pleads to it, and may stay silent on the facts.
      zh: 公诉人宣读指控的罪名和事实，各被告人表明是否认罪。不得强迫任何人自证其罪。
  - kind: statements
    title: {en: Evidence, zh: 举证质证}
    speakers: [prosecutor, third_party, defendant]
    text:
      en: The prosecution puts in its evidence for each element. The defence tests its source and its gaps, and may put in its own.
      zh: 公诉方就各构成要件举证。辩方就证据来源和证据链的缺口质证，也可以举证。
  - kind: issues
    title: {en: The issues, zh: 归纳争议焦点}
    text:
      en: Keep guilt apart from sentence. Whether evidence may be used comes before what it proves.
      zh: 定罪与量刑分开。先审查证据能否采用，再审查其证明力。
  - kind: argument
    title: {en: Argument, zh: 法庭辩论}
    speakers: [prosecutor, third_party, defendant]
    text:
      en: One issue at a time. The question is whether any reasonable account other than guilt fits the evidence.
      zh: 逐个焦点辩论。关键在于全案证据能否得出唯一结论。
  - kind: statements
    title: {en: Closing statements, zh: 最后陈述}
    speakers: [prosecutor, third_party, defendant]
    text:
      en: The prosecutor asks for a verdict and a sentence. The accused has the last word.
      zh: 公诉人发表定罪和量刑意见，被告人作最后陈述。
  - kind: judgment
    title: {en: Judgment, zh: 宣判}
    text:
      en: Convict or acquit each accused on each charge. A reasonable doubt acquits, and a confession alone does not convict. Sentence only after a conviction.
      zh: 对每名被告人的每项指控作出有罪或无罪认定。证据不足的宣告无罪，仅有供述不能定罪。认定有罪后方可量刑。
