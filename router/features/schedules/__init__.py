"""/remind and /schedule: setting them, steering them, and their runs."""
