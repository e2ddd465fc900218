"""Git repositories as workspaces: the clone that a worker keeps, `setup`, commits, and the forges."""
