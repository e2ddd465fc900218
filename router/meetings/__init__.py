"""The engine's side of meetings: how each is called, and its errands."""
