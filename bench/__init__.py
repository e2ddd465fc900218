"""The benchmark and the chaos run: real PassTo processes against the stand-ins. Linux only."""
