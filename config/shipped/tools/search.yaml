web_search:
  effect: read
  description: Search the web. Each result has a title, a URL and an excerpt. Name the URL of whatever you use.
  parameters:
    type: object
    properties:
      query: {type: string, description: A few keywords in the language of the pages that you want.}
    required: [query]
