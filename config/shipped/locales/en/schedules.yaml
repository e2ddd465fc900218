schedule:
  weekday: {1: Mon, 2: Tue, 3: Wed, 4: Thu, 5: Fri, 6: Sat, 7: Sun}
  moment: "{weekday} {time}"
  task: Task
  once: once
  cron: "cron {cron}"
  what: "{kind}, {rhythm}: “{text}”"
  named: "{id} · {what}"
  propose: "{name}, shall I set this?"
  not_set: Nothing was scheduled.
  next: "Next: {times} ({zone})"
  is_paused: paused
  last_run: "Last run: {task}"
  heading: "Schedules, in {zone} time"
  none: Nothing is scheduled here.
  how: "/schedule pause, resume, run or delete, with an id, steers one. /schedule S1 shows it."
  how_to_delete: "/schedule delete {id} takes it back."
  how_to_resume: "It is paused. /schedule resume {id} starts it again."
  deleted: "{id} is deleted."
  edited: "Your edit did not change {id}. /schedule delete {id} takes it back, and then you can set it again."
  reminds: "Reminder for "
  runs: "{id} runs, as {name} scheduled it: “{title}”"
  and: "{first} {second}"
  late: "This is late: it was due {due}."
  missed: "This is late: it was due {due}. The runs before it, since {since}, were missed."
  not_made: "The run of {due} was not made. {why}"
  at_work: "The last run, {task}, is still at work."
  struck_out: "It has failed {count} times running."
  broken: PassTo met an error of its own with it, which is in the log.
  mistimed:
    missing: "When? Add --in 2h, --at \"2027-01-04 15:00\" or --cron \"0 9 * * 1\". Or mention me, and say it in plain words."
    twice: Give only one of --in, --at and --cron.
    in: "“{word}” is no span of time. Write one such as --in 30m, 2h or 3d."
    at: "“{word}” is no time. Write one such as --at \"2027-01-04 15:00\" or --at 15:00, by the 24-hour clock."
    cron: "“{word}” is no cron line. Write minute, hour, day, month and weekday, as --cron \"0 9 * * 1\" for Mondays at 9."
    past: "{word} has passed in {zone}. Give a later time."
    never: "“{word}” never comes. Check its day and month."
    skipped: "There is no {word} in {zone}: the clocks go forward then. Give another time."
    far: "That is more than {most} years away. Give an earlier time."
    often: "Runs must be at least {most} minutes apart. Give a wider interval."
  refusal:
    no_words: "What shall I remind you of? For example: /remind --in 2h call the supplier"
    no_work: "What should the team do? For example: /schedule --cron \"0 9 * * 1\" sum up last week"
    too_long: "That is {length:,} characters, and a reminder may have {most:,}. Please shorten it."
    only_words: A reminder only posts its words, so it takes no other parameter. /schedule starts a task.
    no_files: A schedule keeps no files. Send it again with words alone.
    no_such_work: "{command} cannot be scheduled. A request or a meeting can."
    new_tasks_only: Each run is a new task, so leave the task’s id out.
    too_many: "This group has {count} schedules, which is the limit. /schedule lists them: delete one first."
    which: "Which one? Write {command} S1, with one id. /schedule lists them."
    unknown: "There is no schedule {id} in this chat. /schedule lists them."
    not_yours: "Only the member who set {id}, or an operator, may do that."
    closed: The Router is no longer admitted to the chat.
    not_allowed: The member who set it may no longer ask the team here.
    daily_budget: The group’s budget for today is spent.
alert:
  schedule: "{id} in chat {chat}: {what}"
meeting:
  name: {schedule: Scheduling, reminder: Reminder}
help:
  schedules: |-
    /remind --in 2h call the supplier
    /schedule --cron "0 9 * * 1" sum up last week
menu:
  remind: Be reminded at a time
  schedule: Schedule a task or a meeting, or list them
console:
  section: {schedules: Schedules}
  schedules:
    none: Nothing is scheduled. /remind and /schedule set one in the chat.
    more: There are more. Choose a group to see all of its own.
    paused: Paused
    active: Active
    failures: "Failures running: {count}"
