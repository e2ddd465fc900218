search_history:
  effect: look_up
  description: Search this group's past tasks, decisions and minutes by key words.
  parameters:
    type: object
    properties:
      query: {type: string}
      since: {type: string, description: "Lists all from this day, such as 2027-01-04."}

read_history:
  effect: look_up
  description: Read a past task, meeting or decision, such as T12 or D0003.
  parameters:
    type: object
    properties:
      id: {type: string}
      offset: {type: integer}
    required: [id]

remember:
  effect: propose
  description: When a member asks you to remember a rule, propose it to the operators, as one sentence.
  parameters:
    type: object
    properties:
      rule: {type: string}
    required: [rule]
