"""The operator's files, the code that loads them, and the data that comes with PassTo."""
