"""/learn and /memory, and the way of any lesson into memory."""
