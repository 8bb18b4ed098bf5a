"""All that is particular to a game."""
