"""One bot's jobs: posts and model turns."""
