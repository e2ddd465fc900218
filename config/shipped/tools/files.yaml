list_files:
  effect: read
  description: List the files in this task's workspace, attachments included.
  parameters:
    type: object
    properties:
      folder: {type: string}

read_file:
  effect: read
  description: Read a text file, table or document as text. A long one comes in parts.
  parameters:
    type: object
    properties:
      path: {type: string}
      offset: {type: integer, description: The character to start at.}
    required: [path]

search_files:
  effect: read
  description: Find the lines that hold this text, in any letter case. Not a regex.
  parameters:
    type: object
    properties:
      text: {type: string}
      path: {type: string, description: Only this file or folder.}
    required: [text]

write_file:
  effect: draft
  description: Create or replace a text file in the workspace.
  parameters:
    type: object
    properties:
      path: {type: string}
      content: {type: string}
    required: [path, content]

edit_file:
  effect: draft
  description: Replace old, which must occur exactly once in the file, with new.
  parameters:
    type: object
    properties:
      path: {type: string}
      old: {type: string}
      new: {type: string}
    required: [path, old, new]
