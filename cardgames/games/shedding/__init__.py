"""What 101 and its relatives share. Start with rules.py."""

from cardgames.games.shedding.rules import P, Pile
from cardgames.games.shedding.sheet import Sheet
from cardgames.games.shedding.tables import Effect
from cardgames.games.shedding.tactics import Tactics

__all__ = ["Effect", "Pile", "Shedding"]


class Shedding(Sheet[P], Tactics[P]):
    """A game of matching the top card until one hand is empty."""
