read_skill:
  effect: read
  description: Read a skill's instructions, in parts if long.
  parameters:
    type: object
    properties:
      name: {type: string}
      path: {type: string, description: Another file of the skill.}
      offset: {type: integer}
    required: [name]
