"""Reminders, and tasks and meetings that start at set times."""
