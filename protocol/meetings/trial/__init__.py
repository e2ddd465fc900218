"""/trial: a moot court."""
