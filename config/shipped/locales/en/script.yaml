script:
  request: "A request from a script on {source}"
  files: "With: {names}"
  not_admitted: "That group is not admitted: {why}. To admit it, {fix}"
  only_starts: A script can only start a new task. Take out the command or the --task.
  too_large: It is over 20 MB. Attach it in smaller parts.
