search_history:
  effect: look_up
  description: Search this group's earlier tasks, results, decisions and minutes. Give a few key words.
  parameters:
    type: object
    properties:
      query: {type: string}
    required: [query]

read_history:
  effect: look_up
  description: Read an earlier task, meeting or decision of this group by its id, such as T12 or D0003.
  parameters:
    type: object
    properties:
      id: {type: string}
      offset: {type: integer, description: The character to start at.}
    required: [id]

remember:
  effect: propose
  description: Put a lasting rule to the operators, only when a member asks you to remember it. One sentence that stands alone.
  parameters:
    type: object
    properties:
      rule: {type: string}
    required: [rule]
