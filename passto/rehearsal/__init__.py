"""The real daemon against local stand-ins: for the demo, the tests and the benchmarks."""
