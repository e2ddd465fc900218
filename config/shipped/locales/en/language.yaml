language:
  name: English  # as prompts give it to a model
  own_name: English
  # Whether its typed words count in tasks of other languages too. Stored rounds rely on this, so it stays.
  everywhere: "yes"
  letters: ""  # that only it is written in, as the inside of a character class
  foreign_letters: ""  # that rule it out
