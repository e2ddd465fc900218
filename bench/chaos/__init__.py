"""Work under random faults, judged by what the groups saw."""
