"""What people send: who is admitted, what a message or a press means, and who takes it."""
