"""What a group has learned, and how it forgets."""
