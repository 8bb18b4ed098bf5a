"""The bots that follow a game's rules of thumb, for a whole batch at once."""

from typing import Any

from cardgames import checks
from cardgames.cards import Move
from cardgames.engine import bits
from cardgames.engine.game import Game
from cardgames.engine.rows import Bits
from cardgames.engine.view import View


class Thumb:
    """A bot that makes the move it likes best, with ties decided at random."""

    def __init__(self, name: str, doc: str, *, has_likings: bool = True) -> None:
        self.__name__ = name
        self.__doc__ = doc
        self.has_likings = has_likings

    def favourites(self, game: Game[Any], state: Any, hand: Bits, legal: Bits) -> Bits:
        """The legal moves that it likes best, from the public `state` and its own `hand` alone."""
        if not self.has_likings:
            return legal
        return game.ranking(self.__name__).best(legal, game.situation(state, hand))

    def __call__(self, view: View) -> Move:
        sight, index = on_turn(view).source
        if self not in sight.answers:
            liked = self.favourites(sight.game, sight.state, sight.hand.held, sight.legal)
            sight.answers[self] = bits.pick(liked, sight.dice).tolist()
        return sight.game.numbering.moves[sight.answers[self][index]]

    def __reduce__(self) -> str:
        return self.__name__

    def __repr__(self) -> str:
        return f"bots.{self.__name__}"


def on_turn(view: object) -> View:
    """`view`, if it is the view of a seat that has a move to make."""
    view = checks.instance("view", view, View, "deal.view(deal.turn)")
    if view.legal_moves:
        return view
    if view.turn is None:
        raise ValueError("The deal is over, so there is no move to choose.")
    raise ValueError(f"It is not seat {view.seat}'s turn. Use deal.view({view.turn}).")


random = Thumb("random", "Any legal move, all equally likely.", has_likings=False)
greedy = Thumb("greedy", "The fixed baseline. To read its rule, see help(game.greedy).")
careful = Thumb("careful", "A better rule of thumb. To read it, see help(game.careful).")
