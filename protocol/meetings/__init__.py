"""Meetings: procedures with seats, an end and a result."""
