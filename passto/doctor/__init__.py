"""`passto doctor`: checks all that a team needs, and changes nothing. Only `live` posts."""
