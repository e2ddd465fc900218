button:
  always: Always
  industry: Only in this industry
  confirm: Confirm
  decline: "No"
  new: The new rule holds
  old: The old rule holds
  both: No conflict
  forget: Forget it
  wipe: Back up and wipe
  keep: Keep it
meeting:
  name: {learn: Learning, forget: Forgetting}
memory:
  heading: Memory
  how: "/memory WORD searches, and /memory export gives all of it as a file."
  exported: "This group’s memory. Rules: {count}."
  not_in_force: Not in force
  until: "until {day}"
  layer: {constitution: constitution, project: project, industry: industry, general: general, seat: seat}
  source: {correction: correction, debate: debate, outcome: outcome, preference: preference}
  scope: "{layer} ({of})"
  cited: "{id} · {scope} · {text}"
  mention: "{source} +{cost}"
  mention_in: "{source} {origin} +{cost}"
  standing:
    candidate: "candidate, {points} of {needed} points"
    waiting: "waits for an operator in {task}"
    declined: declined
    overruled: overruled
    faded: faded
  proposal: |-
    Operators: shall {id} become a rule? Agents would be given exactly this:
    “{text}”
    It has {points} points: {sources}.
  for_industry: "“Always” puts it in the constitution. The industry that it was learned in is “{industry}”."
  for_scope: "Its layer: {scope}."
  everywhere: It would go with every request.
  unjudged: No model could check it for private details, or against the other rules. Please do.
  conflict: |-
    Operators: these rules contradict each other. The one that you uphold enters the constitution.
    New ({sources}):
    {id} · {text}
    Old:
  press: Only an operator can settle this, with a button on the card.
  gone: That rule was forgotten meanwhile, so nothing was changed.
  result:
    candidate: "{id} is a candidate with {points} of {needed} points: “{text}” At {needed}, the operators are asked. To have them asked now, send: /learn {head}: {text}"
    due: "{id} stays a candidate: “{text}” The operators are asked when it comes up again."
    waiting: "{id} already waits for an operator in {task}: “{text}”"
    confirmed: "{id} is in force ({scope}), confirmed by {name}: “{text}”"
    declined: "{id} was declined by {name}: “{text}” To have it asked again, an operator first sends /forget {id}."
    overruled: "{id} was overruled by {name}: “{text}” The rule that it contradicts is in the constitution."
  unfit:
    too_long: "The lesson is kept with {id}. A rule has up to {most} characters, so /learn can suggest a shorter one."
    full: "The lesson is kept with {id}. This group has no room for another rule, until an operator uses /forget."
  private:
    secret: a password or a key
    bank: a bank account or a card number
    medical: medical details
    address: a home address
    movements: a person’s movements
    personal: a person’s private details
  refusal:
    private: "That seems to hold {kind}, which memory does not keep. Say the rule without it, and delete your message."
    empty: "What is the rule? For example: /learn high: Never discount by more than 20%"
    too_long: "That is {length:,} characters, and a rule may have {most}. Please shorten it."
    full: "This group has {most:,} rules, which is the limit. An operator can /forget some."
    none: This group has no rules yet. /learn suggests one.
    no_rule: No rule matches that. /memory lists them.
    only_operators: Only an operator may use /forget.
    forget_what: "Forget what? Write /forget Acme Ltd, or /forget R0007 for one rule. /forget --all wipes the memory and the ledger."
    too_common: Those words are in nearly everything, so nothing was changed. Give a name or a longer phrase, or wipe the memory and the ledger with /forget --all.
    forget_too_long: "That is {length:,} characters, and /forget takes {most}. Give the name or phrase alone."
    unknown_rule: "There is no rule {id} in this group. /memory lists them."
    nothing_to_wipe: This group has no rules and no decisions, so there is nothing to wipe.
  forget:
    nothing: Nothing that is stored for this group matches that, so nothing was changed.
    nearly_everything: "That matches {found:,} of {seen:,} stored items, which is nearly everything, so nothing was changed. Give a longer phrase, or wipe the memory and the ledger with /forget --all."
    ask: "Forget “{words}” in this group? This cannot be undone. It is in:"
    named: "   {name}"
    effect: "A matching rule or a file that is not plain text goes whole. Elsewhere the words become […]."
    place:
      rules: "• Rules: {count:,} {names}"
      ledger: "• Ledger: {count:,} {names}"
      minutes: "• Minutes: {count:,} {names}"
      versions: "• Debate versions: {count:,} {names}"
      schedules: "• Schedules: {count:,} {names}"
      tasks: "• Tasks: {count:,} {names}"
      files: "• Files: {count:,} {names}"
      talk: "• Recent talk: {count:,} {names}"
      other: "• Notices and other records: {count:,} {names}"
    ask_rule: "Delete the rule {id}? This cannot be undone. “{text}”"
    repealed: "{id} is deleted, as {name} confirmed. Tasks that quoted it keep its words. To erase those too, send /forget with the words."
    ask_wipe: "Wipe this group’s memory and ledger? Rules: {rules:,}. Decisions: {decisions:,}. The seats’ records go too. A backup is posted here first."
    kept: Nothing was changed.
    busy: "These tasks are at work with those words, so I finish once they stop: {tasks}. /cancel stops one now."
    backup: The backup of this group’s memory and ledger.
    no_backup: The backup could not be stored or posted, so nothing was wiped. On the server, `passto backup` makes one of any size.
    done: "Forgotten, as {name} confirmed."
    wiped: "The memory and the ledger are wiped, as {name} confirmed. Minutes and tasks stay."
    stopped: "These tasks cannot go on without those words, and were stopped: {tasks}."
    unfinished: Some tasks were still using those words. Send /forget again once they have stopped.
    rewritten: Redis has rewritten its log.
    not_rewritten: Redis did not rewrite its files, so they may still hold it. Have its administrator run BGREWRITEAOF and BGSAVE.
    out_of_reach: "Out of my reach: Telegram’s history (this exchange too), old backups and exports, what model providers were sent, the config’s names and files, and words inside pictures and scans."
menu:
  learn: Suggest a rule for the team
  memory: List or export the team’s rules
  forget: Erase a name or phrase (operators)
