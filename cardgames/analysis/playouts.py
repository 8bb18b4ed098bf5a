"""Playing imagined deals to the end, once for each move to be judged."""

from functools import partial
from typing import Any

import numpy as np

from cardgames.analysis.imagine import Imagined
from cardgames.analysis.thumbs import careful, greedy
from cardgames.engine import bits
from cardgames.engine.batch import Batch
from cardgames.engine.game import Game
from cardgames.engine.rows import Bits, Ints, Points

AT_ONCE = 60_000


def play_out(
    imagined: Imagined, moves: Bits, look_ahead: int | None = None
) -> tuple[Ints, Ints, Points]:
    """Each of a view's `moves` in each of its deals: the deal, the move, and its player's score.

    After `look_ahead` moves a deal is scored as it stands.
    """
    deal, move = bits.members(moves[imagined.view]).nonzero()
    scores = np.empty(len(deal), dtype=np.int32)
    for part in np.array_split(np.arange(len(deal)), -(-len(deal) // AT_ONCE)):
        batch = imagined.deals.branched(deal[part])
        seat = batch.state.turn.copy()
        batch.play(move[part])
        done, _ = batch.play_out(partial(_advance, seat, look_ahead))
        everyone = done.game.scores(done.state, done.cards)
        scores[part[done.ids]] = everyone[np.arange(len(done)), seat[done.ids]]
    return deal, move, scores


def sign(game: Game[Any]) -> int:
    """What turns a score into a cost."""
    return -1 if game.highest_wins else 1


def _advance(seat: Ints, look_ahead: int | None, batch: Batch) -> None:
    game, state, legal = batch.game, batch.state, batch.legal()
    situation = game.situation(state, batch.cards.hand(state.turn))
    ranking = game.ranking(greedy.__name__, careful.__name__)
    situation = situation + len(game.situations) * (state.turn == seat[batch.ids])
    batch.play(bits.pick(ranking.best(legal, situation), batch.dice()))
    if batch.moves_made == look_ahead:
        state.over[:] = True
