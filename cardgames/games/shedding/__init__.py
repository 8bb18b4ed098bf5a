"""What 101 and its relatives share. Start with rules.py."""

from cardgames.games.shedding.rules import P, Pile
from cardgames.games.shedding.tables import Effect
from cardgames.games.shedding.tactics import Tactics
from cardgames.games.shedding.telling import Telling

__all__ = ["Effect", "Pile", "Shedding"]


class Shedding(Telling[P], Tactics[P]):
    """A game of matching the top card until one hand is empty."""
