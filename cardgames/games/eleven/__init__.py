"""Eleven and a Half. Start with rules.py."""

from cardgames.games.eleven.sheet import Sheet
from cardgames.games.eleven.tactics import Tactics
from cardgames.games.eleven.telling import Telling


class ElevenAndAHalf(Sheet, Telling, Tactics):
    """Add cards to a total of at most 12, and leave the tricks to others (E1-E14)."""
