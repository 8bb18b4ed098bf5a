"""Exact odds, simulation, bots and the coach. No display code."""
