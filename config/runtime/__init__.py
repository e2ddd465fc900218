"""What a running process looks up: the settings, what follows from them, and the shipped texts."""
