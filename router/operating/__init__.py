"""What operators are shown and asked."""
