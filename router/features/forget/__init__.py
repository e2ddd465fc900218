"""/forget, and the sweep through a group's data."""
