"""Learn card games, and probability through them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from cardgames.analysis import BotError, Estimate, advise, bots, odds, review
from cardgames.analysis.following import follow
from cardgames.analysis.outlook import outlook
from cardgames.analysis.simulation import Results, compare, simulate
from cardgames.cards import Card, Cards, Move, pack
from cardgames.engine import Deal, Game, IllegalMove, Match, RuleError, View
from cardgames.games import (
    GAMES,
    Bridge125,
    ElevenAndAHalf,
    FiftyOne,
    HundredAndOne,
    ObstacleRace,
    Pentagon,
)
from cardgames.games.shedding import Effect
from cardgames.reading import class_code, read_card, read_cards, read_move

if TYPE_CHECKING:
    from cardgames.classroom import explore as explore
    from cardgames.display import charts as charts

# Following a real game is inference, of which the engine knows nothing, so it is added here.
Game.follow = follow

# These need widgets or matplotlib, so they load on first use: name -> (module, attribute).
_ON_FIRST_USE = {
    "charts": ("cardgames.display.charts", None),
    "explore": ("cardgames.classroom.explore", None),
    "play": ("cardgames.display.table", "play"),
    "real_game": ("cardgames.classroom.real_game", "real_game"),
}

__all__ = [
    "GAMES",
    "BotError",
    "Bridge125",
    "Card",
    "Cards",
    "Deal",
    "Effect",
    "ElevenAndAHalf",
    "Estimate",
    "FiftyOne",
    "HundredAndOne",
    "IllegalMove",
    "Match",
    "Move",
    "ObstacleRace",
    "Pentagon",
    "Results",
    "RuleError",
    "View",
    "advise",
    "bots",
    "charts",
    "class_code",
    "compare",
    "explore",
    "odds",
    "outlook",
    "pack",
    "play",
    "read_card",
    "read_cards",
    "read_move",
    "real_game",
    "review",
    "simulate",
]


def __getattr__(name: str) -> Any:
    if name not in _ON_FIRST_USE:
        raise AttributeError(f"module 'cardgames' has no attribute {name!r}")
    module, attribute = _ON_FIRST_USE[name]
    return getattr(import_module(module), attribute) if attribute else import_module(module)


def __dir__() -> list[str]:
    return __all__
