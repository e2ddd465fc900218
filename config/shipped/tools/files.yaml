list_files:
  effect: read
  description: List the workspace, attachments included.
  parameters:
    type: object
    properties:
      folder: {type: string}
      pattern: &pattern {type: string, description: A glob of paths.}

read_file:
  effect: read
  description: Read a text, table or document, in parts if long, or look at a picture.
  parameters:
    type: object
    properties:
      path: {type: string}
      offset: {type: integer}
      start_line: {type: integer, description: Gives numbered lines.}
      end_line: {type: integer}
      page: {type: integer, description: Look at this page of a PDF.}
    required: [path]

search_files:
  effect: read
  description: Find the lines that hold this text, in any letter case.
  parameters:
    type: object
    properties:
      text: {type: string}
      path: {type: string, description: Only this file or folder.}
      pattern: *pattern
      regex: {type: boolean, description: "The text is an RE2 regex, in which case counts."}
    required: [text]

write_file:
  effect: draft
  description: Create or replace a text file.
  parameters:
    type: object
    properties:
      path: {type: string}
      content: {type: string}
    required: [path, content]

edit_file:
  effect: draft
  description: Replace old, which must occur once unless everywhere, with new.
  parameters:
    type: object
    properties:
      path: {type: string}
      old: {type: string}
      new: {type: string}
      everywhere: {type: boolean}
    required: [path, old, new]
