# What `passto demo` says, and what its scripted model answers.
words:
  title: PassTo demo
  banner: The real daemon, with a stand-in for Telegram on this machine. Nothing is kept when you leave.
  scripted: "The model is scripted: it plays prepared answers, whatever you ask. --model brings in a real one."
  real: "The model is real: {model}. What you write is sent to it."
  starting: Starting Redis, the Router, Brain and Builder…
  sample: "@router_bot plan the launch of offline mode: 1,200 beta users, two people, no ad budget, two weeks"
  hint: |-

    Your turn. Ctrl-D leaves.
      @router_bot …   asks the team; /help says more
      #3 …            replies to message 3
      #3              unfolds it
      #3:1            presses its first button
  hint_scripted: |
    The script has two more scenes:
      @router_bot ask me a question
      @router_bot plan it, then offer a review
  you: You
  edited: edited
  folded: "… {count} more lines: #{number} unfolds them"
  file: "#{number} shows it"
  reacted: "{emoji} {name} reacted to #{number}"
  pressed: "You pressed “{label}”."
  pop_up: "Pop-up: {text}"
  nothing: "That started nothing: the bots take it for ordinary talk. Mention @router_bot to ask the team."
  only_notice: "That started no task: the Router answered it alone."
  no_message: "There is no message #{number}."
  no_button: "Message #{number} has no button {button}."

# The first cue that fits is played. `when` holds a pattern for each tagged section of the prompt that matters.
cues:
  - agent: brain
    when: {request: &sample "^plan the launch of offline mode: 1,200 beta users, two people, no ad budget, two weeks$"}
    answer: &plan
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

  - agent: brain
    when: {request: "(?i)ask me"}
    answer:
      conclusions: [This is the script’s sample question. The task waits until you reply to this message.]
      question: Is day 14 a promised date, or may the launch slip if the beta finds lost edits?
      ready_for_build: false

  - agent: brain
    when: {request: "^$"}
    answer:
      conclusions: ["The script’s sample review: the kit covers all five steps of the plan."]
      evidence: ["The e-mail has one ask, and each checklist item has an owner."]
      ready_for_build: false

  - agent: brain
    answer:
      <<: *plan
      conclusions:
        - This is the script’s sample plan, not an answer to what you wrote.
        - Release offline mode to the beta users on day 8, and to everyone on day 14 if no edit is lost.

  - agent: builder
    when: {first_request: *sample, request: "^$"}
    answer: &kit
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

  - agent: builder
    when: {first_request: "(?i)review", request: "^$"}
    answer:
      <<: *kit
      conclusions: ["This is the script’s sample kit, which Builder wants Brain to review."]
      next_steps: [Brain checks the kit against the plan.]
      pass_to: brain

  - agent: builder
    answer:
      <<: *kit
      conclusions: ["This is the script’s sample kit: a beta e-mail and a launch checklist."]
