schedule:
  effect: propose
  description: >-
    Propose a reminder, or work for later or on repeat, only when a member asks for that. Give one of after,
    at and cron, in the group's time zone.
  parameters:
    type: object
    properties:
      kind: {type: string, enum: [reminder, task], description: A reminder only posts the text. A task has the team do it.}
      text: {type: string, description: "In the member's language, standing alone, without the time."}
      after: {type: string, description: "Such as 90m or 3d."}
      at: {type: string, description: "Such as 2027-01-04 15:00."}
      cron: {type: string, description: "Five fields, such as 0 9 * * 1."}
    required: [kind, text]
