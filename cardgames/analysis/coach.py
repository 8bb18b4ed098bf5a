"""The coach as a player: the advice, made cheap enough to play hundreds of deals."""

import numpy as np
from numpy.typing import NDArray

from cardgames.analysis.imagine import Imagination
from cardgames.analysis.playouts import play_out, sign
from cardgames.analysis.thumbs import careful, on_turn
from cardgames.cards import Move
from cardgames.engine import bits, chance
from cardgames.engine.rows import Ints
from cardgames.engine.view import Sight, View

HEATS = 3  # each with twice the imagined deals of the one before
OUT_OF_THE_RACE = 1.2  # standard errors behind, after a heat
VIEWS_AT_ONCE = 150


class Coach:
    """Races the legal moves on the same imagined deals, and makes the one that scores best."""

    __name__ = "coach"

    def choose(self, sight: Sight) -> Ints:
        """The best move in each of the sight's views."""
        views = np.arange(len(sight.rows), dtype=np.intp)
        groups = np.array_split(views, -(-len(views) // VIEWS_AT_ONCE))
        return np.concatenate([_race(sight, group) for group in groups])

    def __call__(self, view: View) -> Move:
        sight, index = on_turn(view).source
        return view.game.numbering.moves[int(_race(sight, np.array([index], dtype=np.intp))[0])]

    def __reduce__(self) -> str:
        return self.__name__

    def __repr__(self) -> str:
        return "bots.coach"


coach = Coach()


def _race(sight: Sight, views: Ints) -> Ints:
    game, running = sight.game, sight.legal[views]
    # The careful bot decides between equals, and where no imagined deal fits the clues.
    liked = careful.favourites(game, sight.state.take(views), sight.hand.held[views], running)
    cost = np.where(bits.members(running), ~bits.members(liked) * 1e-6, np.inf)
    imagination, counted = Imagination(sight, views), np.zeros(len(views))
    for heat in range(HEATS):
        undecided = (bits.count(running) > 1).nonzero()[0]
        if not len(undecided):
            break
        keys = chance.mix(sight.dice[views[undecided]], heat + 1)
        imagined = imagination.deals(undecided, keys, game.coach_deals * 2**heat)
        if not len(imagined.weight):
            continue
        deal, move, scores = play_out(imagined, running[undecided], game.moves_ahead)
        owner = undecided[imagined.view]
        share = imagined.weight / np.bincount(owner, imagined.weight)[owner]
        worth = 1 / np.bincount(owner, share**2)[owner]  # the effective size of each deal's sample
        counted += np.bincount(owner, share * worth, minlength=len(views))
        view, share = owner[deal], share[deal]
        cell = view * bits.WIDTH + move
        cost += sign(game) * _sums(cell, share * worth[deal] * scores, len(views))

        leading = move == cost.argmin(axis=1)[view]
        leader_scores = np.zeros(len(imagined.weight))
        leader_scores[deal[leading]] = scores[leading]
        squares = _sums(cell, share * (scores - leader_scores[deal]) ** 2, len(views))
        error = np.sqrt(squares * counted[:, None])
        cost[cost - cost.min(axis=1, keepdims=True) > OUT_OF_THE_RACE * error] = np.inf
        running = bits.from_members(np.isfinite(cost))
    return np.asarray(cost.argmin(axis=1))


def _sums(cell: Ints, values: NDArray[np.float64], views: int) -> NDArray[np.float64]:
    """The sum of `values` for each view and move."""
    sums = np.bincount(cell, values, minlength=views * bits.WIDTH)
    return np.asarray(sums, dtype=np.float64).reshape(views, bits.WIDTH)
