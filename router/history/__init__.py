"""What a group has done: how it is read, found, and put before an agent."""
