open_repository:
  effect: draft
  description: >-
    Make one of the group's code repositories this task's workspace, for you and for the agents after you.
    Call it first where the request is about that code. A task has one repository.
  parameters:
    type: object
    required: [name]  # its values are the group's repositories
