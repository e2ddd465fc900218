doing: "Now: {tool} {detail}"
deeds:
  script: " (a script)"
  more: "…and {count} more"
ending:
  by: " (operator: {name})"
  exited: " ended with {exit}"
  stopped: " was stopped at a limit"
  done: " was approved and done"
  failed: " was approved, and failed"
  unknown: " was approved, and may or may not have happened. Please check"
  rejected: " was rejected"
  expired: " was not approved in time"
  cancelled: " was stopped before it began"
  not_asked: " was not run, as no approval could be asked for"
approval:
  asks: "{agent} asks to run {tool}."
  reason: "Reason: {reason}"
  no_reason: none given
  in_file: The exact arguments are in the file.
  how: "An operator may approve this once, until {until}, or reject it with a reason by replying here."
  press: To approve, press the button on the card.
  press_yours: The member who asked, or an operator, can settle this with a button on the card.
