"""From an operator's files to a Config, or to the mistakes in them."""
