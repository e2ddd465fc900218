"""The relay: Router, Brain and Builder."""
