"""The command: wiring, the supervisor and the rehearsal."""
