"""Batches of deals, and the Deal, View and Match built on them. Names no game."""
