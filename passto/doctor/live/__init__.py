"""`passto doctor --live`: has the real services do what the hardest task would ask of them."""
