fetch:
  effect: read
  description: Read a public web page or PDF as text. A long one comes in parts.
  parameters:
    type: object
    properties:
      url: {type: string}
      offset: {type: integer, description: The character to start at.}
    required: [url]
