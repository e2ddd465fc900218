"""The console's views. Each reads the store, and names the template that shows what it found."""
