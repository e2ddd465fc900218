"""A group's decisions, and how they turned out."""
