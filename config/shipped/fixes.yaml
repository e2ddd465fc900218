# What an operator is told to do about a mistake in a YAML file.

# For a file that is no valid YAML: the first pattern that the faulty line matches gives the fix.
syntax:
  '^ *\t': This line is indented with a tab. Indent with spaces.
  '^[^#]*[\u00a0\u3000]': This line has a no-break or full-width space. Type a plain one.
  '^```': Remove the ``` lines that were copied with the config.
  '^(<{7}|={7}|>{7})': A merge conflict is left here. Resolve it.
  '^\s*[\w-]+：': This line has a full-width colon. Type a plain colon and a space.
  '^\s*[\w-]+[:=]\S|^\s*[\w-]+ =': 'Write key: value, with a colon and a space.'
  '(?<!\$)[\[{](.*[\s,])?\$\{': 'Inside [ ] or { }, put a variable in quotes: "${NAME}".'
  '[\s\[,][@`%]': Put a value that starts with @, ` or % in quotes.
  '[\s\[,]\*': Put a value that starts with * in quotes, or define its &anchor above.
  '".*\\': A backslash in double quotes is an escape. Use single quotes.
  '^[^\[{]*: .*: ': Put a value that has a colon in quotes.
  '[\[{]': Close each [ and {, and put commas between the values.
  '[\"'']': Close the quotes, and put nothing after them.
  '': 'Write key: value, and indent the line like its neighbours.'

# By the type of pydantic's error, whose context fills in the {names}.
invalid:
  int_parsing: Use a whole number.
  int_type: Use a whole number.
  greater_than_equal: 'Use {ge:,} or more.'
  less_than_equal: 'Use {le:,} or less.'
  string_type: Use text. Put it in quotes if it starts with [ or {{, or has a colon.
  tuple_type: Use a list, such as [a, b].
  dict_type: 'Write name: value lines under it, indented and with no dashes.'
  model_type: 'Write key: value lines under it, indented and with a space after each colon.'
  value_error: '{error}'
  other: See docs/config.md for its form.

# By the name of the setting.
missing:  # by the key's whole path, else by its name
  models: 'Name at least one, as in main: {model: claude-sonnet-5-6}.'
  agents: Name a router and a brain at least.
  model: Give the model's id at its provider, such as claude-sonnet-5-6.
  search.provider: Use searxng or brave.
  images.model: Give the image model's id at its provider, such as gpt-image-1.
  images.price: Give dollars for one picture, such as 0.04, so that the budgets hold.
  url: Give its address, as in https://host/owner/name.git, or a path.
  groups: List the chat ids of the groups that may use it.
  input: Give dollars per million input tokens.
  output: Give dollars per million output tokens.
