"""Turns an openclaw.json into a PassTo config. It reads files, and runs nothing."""
