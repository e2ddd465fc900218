"""/council: a decision that answers for its result."""
