"""The demo's group in a terminal."""
