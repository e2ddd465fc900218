# What members type, as lists with commas. A stored round is replayed with the words that it began with,
# so a later word goes under a key with its revision, as "yes@2": docs/procedures.md.
typed:
  # May stand between the Router's mention and a worker's.
  introductions: please, pls, plz, kindly, ask, tell, have, let, get, can, could, can you, could you
  # Both an acknowledgement and a yes.
  agreement: >-
    ok, okay, okey, k, kk, alright, all right, fine, sure, sounds good, looks good, lgtm, +1, 👍, 👌, ✅, ✔, 🆗
  # Say nothing by themselves: `yes please` is yes.
  courtesies: >-
    thanks, thank you, thank u, thx, thanx, ty, tks, many thanks, cheers, so much, very much, a lot, please,
    pls
  receipts: >-
    got it, noted, understood, received, roger, ack, i see, will do, makes sense, np, no problem,
    appreciated, much appreciated, good, very good, great, nice, cool, perfect, awesome, excellent, well
    done, good job, great job, nice work, good work, great work, wow, oh, ah, lol, haha, hahaha
  "yes": >-
    yes, y, yeah, yep, yup, of course, go, go ahead, go on, go for it, do it, please do, proceed, continue,
    agreed, approve, approved, confirm, confirmed
  "no": >-
    no, n, nope, nah, not now, not yet, no need, don't, don’t, dont, do not, stop, cancel, enough, -1, 👎, ❌,
    🚫
  # Opens a request, so a mention that starts with one is no answer to an open question.
  requests: >-
    write, draft, plan, make, create, build, design, draw, prepare, translate, summarise, summarize, analyse,
    analyze, review, check, compare, calculate, compute, convert, find, search, research, look, read, list,
    explain, fix, send, remind, remember, schedule, give, show, tell, help, can you, could you, i need,
    we need, what, which, who, when, where, why, how, please write, please make, please draft, new task
  # Declines to name a council's experts.
  skip: skip, none, general
  # In place of a button.
  choice:
    approve: approve, approved, accept, apply
    reject: reject, rejected
    bold: bold, bold plan, the bold plan, approve bold, approve the bold plan
    cautious: cautious, cautious plan, the cautious plan, the cautious one, take the cautious one
    always: always
    industry: industry, this industry, only in this industry
    confirm: confirm, confirmed
    decline: no, decline
    new: new, the new rule, the new rule holds
    old: old, the old rule, the old rule holds
    both: both, no conflict
    forget: forget, confirm
    wipe: wipe, back up and wipe
    keep: keep, keep it, no
    more: more, ask for more
  # With a colon after the Router's mention, each starts its meeting.
  verb:
    dispute: dispute
    meeting: meeting
    explore: explore
    review: review
    hearing: hearing
    debate: debate
    council: council
    trial: trial
  # Before the colon in `/learn high project: …`.
  lesson:
    low: low
    mid: mid, medium
    high: high
    correction: correction
    preference: preference
    project: project
    industry: industry
    general: general
    seat: seat
  # After /outcome and a decision's id.
  result:
    win: win, won, success
    lose: lose, loss, lost
    partial: partial, partial win
  mark:
    right: right
    wrong: wrong
    lesson: lesson
  # After /memory.
  export: export
  # After /score.
  reset: reset
  # After /schedule, and before its id.
  schedule:
    list@2: list, show
    pause@2: pause
    resume@2: resume
    run@2: run
    delete@2: delete, remove, cancel
