"""Exercises, class codes, pooling, the tournament and hand-outs."""
