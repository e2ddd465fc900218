# Scenes: a suggested message, and the scripted model's cues for it. The first cue that fits is played.
# `by` is an agent's role or a seat. `when` holds a pattern for each section of the prompt that matters.

launch:
  title: Plan a launch
  teaser: Brain plans, then Builder builds
  shows: Each worker posts an ACK and a DONE, and the Router sums up. Builder starts only once Brain says ready.
  say: "@router_bot plan the launch of offline mode: 1,200 beta users, two people, no ad budget, two weeks"
  cues:
    - by: brain
      when: &first_turn {first_request: "^$"}
      answer:
        conclusions:
          - Release to the beta users on day 8, and to everyone on day 14 if no edit is lost.
          - With no ad budget, the beta users are the channel.
        evidence:
          - 1,200 beta users, two people and two weeks (the sample request).
          - "Assumption: a feature flag can turn offline mode off."
        next_steps: [Builder writes the beta e-mail and the launch checklist.]
        deliverable: |
          # Launch plan: offline mode
          **Promise:** keep working with no signal, and lose nothing.

          1. **Days 1-7.** Test sync conflicts and rehearse the rollback.
          2. **Day 8.** Turn it on for the beta, and send one e-mail.
          3. **Days 9-12.** Fix what they find. Collect three quotes.
          4. **Day 13.** Go only if 100 people have synced and no edit was lost.
          5. **Day 14.** Turn it on for everyone, and publish the quotes.

          **For Builder:** an e-mail under 80 words with one ask, and a checklist split between engineering and support.
        ready_for_build: true
    - by: builder
      when: &handed_on {request: "^$"}
      answer:
        conclusions: [The beta e-mail and the launch checklist are ready to use.]
        evidence: [The dates and the bar for going ahead come from Brain’s plan.]
        next_steps: [Support sends the e-mail on day 8.]
        deliverable: |
          # Launch kit: offline mode
          **Subject: Try this in airplane mode**

          Offline mode is on for your account, a week before everyone else. Keep working in a tunnel or on a plane, and your changes sync when you are back.

          One favour: go offline, edit something, reconnect, and reply with what happened. We read every answer.

          **Engineering**
          - Day 7: edit one item on two offline devices, then rehearse the rollback
          - Day 8: flag on for the beta
          - Day 13: confirm 100 people synced and no edit was lost
          - Day 14: flag on for everyone

          **Support**
          - Day 8: send the e-mail
          - Day 12: get consent for three quotes
          - Day 14: publish the post

question:
  title: Answer a question
  teaser: The task waits for your reply
  shows: Brain asks instead of guessing, so reply to its message. Later the Router asks before a further handoff.
  say: "@router_bot write the release note for offline mode"
  cues:
    - by: brain
      when: *first_turn
      answer:
        conclusions: [The note depends on one thing that only you know.]
        question: May it name the launch day, or could that still slip?
        ready_for_build: false
    - by: brain
      when: *handed_on
      answer:
        conclusions: [The note can go out. It promises no date and nothing unmeasured.]
        ready_for_build: false
    - by: brain
      when: {request: "(?P<reply>.{1,80})"}
      answer:
        conclusions: ["You said “${reply}”. The script leaves the date out, whatever you answer."]
        next_steps: [Builder writes three sentences.]
        ready_for_build: true
    - by: builder
      when: *handed_on
      answer:
        conclusions: ["The note is written. It goes to every user, so Brain should check its claims."]
        deliverable: |
          # Offline mode is here
          Keep writing with no signal. Your notes sync when you are back. It is on for everyone, with nothing to set up.
        pass_to: brain

approval:
  title: Approve an action
  teaser: Nothing is sent without your yes
  shows: Builder calls a real MCP tool, and the call waits for you. Its e-mail only ever reaches a temporary file.
  say: "@router_bot e-mail the beta users that offline mode is on"
  cues:
    - by: brain
      when: *first_turn
      answer:
        conclusions: ["Send one short e-mail with one ask: try it offline, and reply."]
        next_steps: [Builder writes it and asks to send it.]
        ready_for_build: true
    - by: builder
      tool: mail_send
      reason: It goes to every beta user and cannot be called back.
      arguments:
        to: beta-users@example.com
        subject: Try this in airplane mode
        body: Offline mode is on. Go offline, edit a note, reconnect, and tell us what happened.
    - by: builder
      when: {results: "Written to"}
      answer:
        conclusions: ["The e-mail is in the demo’s outbox, exactly as you approved it."]
        evidence: [The mail tool says that no e-mail left this machine.]
    - by: builder
      when: {results: "Not run"}
      answer:
        conclusions: ["Nothing was sent, since the e-mail was not approved."]

reminder:
  title: Set a reminder
  teaser: It comes in three seconds, with no model call
  shows: Code computes the time, confirms it, and posts your words when it comes. /schedule starts a task in the same way.
  say: "@router_bot /remind --in 3s ask the beta users how offline mode went"
  cues: []

chart:
  title: Chart a spreadsheet
  teaser: Downloads the sandbox’s programs (850 MB) on first use
  shows: The command is prepared, but it really runs in the sandbox, and the figures are its output. The first run installs Python there, which takes a while.
  say: "@router_bot which channel turns visits into sign-ups best?"
  attach: signups.csv
  cues:
    - by: brain
      when: *first_turn
      answer:
        conclusions: ["Compare sign-ups per visit, since totals only show which channel is largest."]
        evidence: [signups.csv has visits and sign-ups by week and channel.]
        next_steps: [Builder computes the rates and charts them.]
        ready_for_build: true
    - by: builder
      tool: shell
      arguments:
        command: |
          python - <<'END'
          import pandas
          totals = pandas.read_csv("signups.csv").groupby("channel").sum()
          rates = (100 * totals.signups / totals.visits).sort_values()
          axes = rates.plot.barh(title="Sign-ups per 100 visits", ylabel="", figsize=(6, 2.6))
          axes.bar_label(axes.containers[0], fmt="%.1f", padding=3)
          axes.spines[["top", "right"]].set_visible(False)
          axes.figure.savefig("channels.png", bbox_inches="tight")
          print(f"best {rates.idxmax()} {rates.max():.1f} worst {rates.idxmin()} {rates.min():.1f}")
          END
    - by: builder
      when: {results: 'best (?P<best>\S+) (?P<most>[\d.]+) worst (?P<worst>\S+) (?P<least>[\d.]+)'}
      answer:
        conclusions: ["${best} does best: ${most}% of its visits sign up, against ${least}% for ${worst}."]
        evidence: [Computed from signups.csv in the sandbox.]
    - by: builder
      when: {results: Traceback}
      answer:
        conclusions: ["There are no figures: the script’s prepared command fits only the sample file, and failed on yours."]
        next_steps: ["${use_a_model}"]
    - by: builder
      when: *handed_on
      answer:
        conclusions: ["There are no figures: the sandbox did not run on this machine, and Builder does not guess."]
        next_steps: [docs/tools.md says what the sandbox needs.]

fix:
  title: Fix a bug
  teaser: Tests and a diff to approve. Needs the sandbox’s programs too
  shows: The edit is prepared, but the tests really run before and after it. On your yes, a branch is pushed to a temporary repository.
  say: "@router_bot fix the bug in the notes repository: a note that was made offline is lost on sync"
  cues:
    - by: brain
      when: *first_turn
      tool: open_repository
      arguments: {name: notes}
    - by: brain
      when: {results: repository notes}
      answer:
        conclusions: ["merge() in sync.py takes a note from the device only if the server has it too."]
        evidence: ["test_sync.py already has a test for this case."]
        next_steps: ["Builder mends the condition."]
        ready_for_build: true
    - by: brain
      when: *first_turn
      answer:
        conclusions: ["The repository could not be opened. This scene needs git 2.38 or newer, and Brain’s file tools."]
        ready_for_build: false
    - by: builder
      when: *handed_on
      tool: edit_file
      arguments: {path: sync.py, old: title in server and, new: title not in server or}
    - by: builder
      when: {results: Saved sync.py}
      answer:
        conclusions: ["A note that only the device has is now kept."]
        deliverable: |
          # Keep notes that were made offline
          merge() passed over every note that the server did not have yet.
