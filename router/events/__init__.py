"""What people send: whether a message or a press is for us, and who takes it."""
