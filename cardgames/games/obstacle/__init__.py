"""Obstacle Race. Start with rules.py."""

from cardgames.games.obstacle.sheet import Sheet
from cardgames.games.obstacle.tactics import Tactics
from cardgames.games.obstacle.telling import Telling


class ObstacleRace(Sheet, Telling, Tactics):
    """Race a shared total to 120, landing on the obstacles and not jumping them (O1-O6)."""
