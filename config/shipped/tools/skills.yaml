read_skill:
  effect: read
  description: Read a skill's instructions, or one of its other files. A long text comes in parts.
  parameters:
    type: object
    properties:
      name: {type: string}
      path: {type: string, description: A file in the skill's folder.}
      offset: {type: integer, description: The character to start at.}
    required: [name]
