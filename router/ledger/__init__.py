"""The engine's side of the ledger: its commands, reminders and outcomes."""
