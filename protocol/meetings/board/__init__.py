"""/meeting, /explore, /review and /hearing."""
