read_skill:
  effect: read
  description: Read a skill's instructions, or another of its files, in parts if long.
  parameters:
    type: object
    properties:
      name: {type: string}
      path: {type: string, description: A file in the skill's folder.}
      offset: {type: integer}
    required: [name]
