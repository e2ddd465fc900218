"""Why a command or a process cannot go on, where the fault is neither the config's nor the store's."""


class Obstacle(Exception):
    """The message names the cause and the fix."""
