"""What each kind of object sends to a notebook: a PNG beside stable text.

Untrusted notebooks keep a PNG, and nbval compares the text alone, so a new look breaks no lesson.
"""

from base64 import b64encode
from functools import singledispatch
from importlib import import_module

from cardgames.analysis.advice import Advice
from cardgames.analysis.comparison import Comparison
from cardgames.analysis.distribution import Distribution
from cardgames.analysis.simulation import Results
from cardgames.cards import Card, Cards, Move
from cardgames.engine.deal import Deal
from cardgames.engine.game import Game
from cardgames.engine.match import Match
from cardgames.engine.view import View

Bundle = dict[str, object]


@singledispatch
def bundle(shown: object) -> Bundle:
    """The notebook output for `shown`: its text, and its picture if its class has one below."""
    return pictured(shown, None)


def pictured(shown: object, png: bytes | None) -> Bundle:
    """The repr of `shown`, beside `png` if there is one."""
    picture = {"image/png": b64encode(png).decode("ascii")} if png else {}
    return {"text/plain": repr(shown), **picture}


def _drawn_by(kind: type, module: str, function: str) -> None:
    """Take the PNG of a `kind` from a function of a display module, imported on first use."""

    def drawn(shown: object) -> Bundle:
        draw = getattr(import_module(f"cardgames.display.{module}"), function)
        return pictured(shown, draw(shown))

    bundle.register(kind, drawn)


_drawn_by(Distribution, "charts.summaries", "distribution_picture")
_drawn_by(Results, "charts.summaries", "results_picture")
_drawn_by(Advice, "charts.summaries", "advice_picture")
_drawn_by(Comparison, "charts.summaries", "comparison_picture")
_drawn_by(Card, "pictures", "card_picture")
_drawn_by(Move, "pictures", "move_picture")
_drawn_by(Cards, "pictures", "cards_picture")
_drawn_by(Deal, "pictures", "deal_picture")
_drawn_by(View, "pictures", "view_picture")
_drawn_by(Match, "pictures", "match_picture")
_drawn_by(Game, "pictures", "game_picture")
