"""The rules of the six games. Their narrators and their tactics are in the two folders."""

from typing import Any

from cardgames.engine import Game, Match
from cardgames.games.counting import FiftyOne
from cardgames.games.eleven import ElevenAndAHalf
from cardgames.games.obstacle import ObstacleRace
from cardgames.games.relatives import Bridge125, Pentagon
from cardgames.games.shedding import HundredAndOne

GAMES: tuple[type[Game[Any]], ...]
GAMES = (ElevenAndAHalf, ObstacleRace, HundredAndOne, Pentagon, Bridge125, FiftyOne)
Match.games = {kind.__name__: kind for kind in GAMES}
