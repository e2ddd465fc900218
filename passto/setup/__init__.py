"""Makes a new team's config."""
