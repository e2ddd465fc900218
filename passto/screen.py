"""Anyone can name a group or write a request, so such text must not steer the operator's terminal."""

from passto.logs import scrubbed


def harmless(line: str) -> str:
    """Without secrets, and with a space for each control character."""
    return "".join(character if character.isprintable() else " " for character in scrubbed(line))
