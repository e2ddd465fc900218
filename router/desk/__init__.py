"""What every feature gets with a message: its sender admitted, what lies around it, and ways to answer."""
