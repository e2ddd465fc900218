fetch:
  effect: read
  description: Read a public web page or PDF as text. A long one comes in parts.
  parameters:
    type: object
    properties:
      url: {type: string}
      offset: {type: integer}
      save_as: {type: string, description: Keep the file at this path instead. For data to compute on.}
    required: [url]
