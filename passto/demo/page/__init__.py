"""The demo's group as a chat page."""
