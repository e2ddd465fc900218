"""Stand-ins for Telegram and the model APIs, on loopback: for the demo, the tests and the benchmarks."""
