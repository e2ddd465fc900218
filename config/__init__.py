"""Settings and their loading, and the shipped roles, prompts and wording."""
