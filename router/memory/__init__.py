"""The engine's side of memory: its commands and errands."""
