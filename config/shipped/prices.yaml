# Dollars per million tokens, as listed in December 2026. A model's own `price` replaces its entry here.
claude-fable-5-2: {input: 8, output: 40}  # its cache rate is not confirmed, so the usual one counts
claude-opus-5-6: {input: 4, output: 20, cache_read: 0.20}
claude-sonnet-5-6: {input: 2, output: 10, cache_read: 0.10}
claude-haiku-5-5:
  input: 0.10
  output: 0.50
  above:
    100000: {input: 0.50, output: 2.50}
