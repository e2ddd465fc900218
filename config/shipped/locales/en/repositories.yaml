shipment:
  doing:
    open: "Now: fetching the repository"
    check: "Now: the repository’s setup and check"
    propose: "Now: putting the diff to an operator"
    publish: "Now: publishing the change"
  asks:
    pull: "{agent} asks to open a pull request in {repository}."
    commit: "{agent} asks to add a commit to its pull request in {repository}."
    branch: "{agent} asks to push to a branch of its own in {repository}."
  files: "Files changed: {count} (+{added} −{removed})"
  binary: binary
  more: "…and {count} more, in the diff."
  ci: "⚠ CI files changed ({count}), which may run with the repository’s secrets once pushed: "
  unchecked: No check was run.
  moved: "{trunk} has moved on (new commits: {count}). The change merges cleanly, but was checked without them."
  conflicts: "{trunk} has moved on (new commits: {count}), and conflicts with this branch in {files}. Resolve that on the branch."
  pull: "Pull request: "
  branch: "Pushed the branch: "
  empty: "Nothing to publish: no file of the repository was changed."
  held_up: "Not published: "
  kept: "{why}. The work is kept."
  short: "{agent}’s change is not published."
  blocking: the change is not published
  why:
    checks: the checks do not hold
    rejected: "{name} rejected the diff"
    expired: the diff was not approved in time
    cancelled: the task was cancelled
    not_asked: the card with the diff could not be posted
