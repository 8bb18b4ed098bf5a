"""Many deals of one game, advanced together by one move each."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from cardgames.engine import chance
from cardgames.engine.packs import Packs
from cardgames.engine.rows import Bits, Ints, Points, Rows
from cardgames.engine.tabulate import RuleError

if TYPE_CHECKING:
    from cardgames.engine.game import Game

LONGEST_DEAL = 5000


class State(Rows):
    """What everyone at the table knows. Each game adds its own arrays."""

    def __init__(self, dealer: Ints, totals: Points) -> None:
        self.dealer = dealer.copy()
        self.totals = totals.copy()
        self.turn: Ints = (dealer + 1) % totals.shape[1]
        self.over = np.zeros(len(dealer), dtype=np.bool_)


class Batch(Rows):
    """Deals in play: their public `state`, their hidden `cards`, and the bots' `luck`.

    Rows move as deals finish, so `ids` says which deal each row is.
    """

    def __init__(self, game: Game[Any], state: Any, cards: Packs) -> None:
        self.game = game
        self.state = state
        self.cards = cards
        self.ids = np.arange(len(cards.key), dtype=np.intp)
        self.luck = chance.mix(cards.key, chance.BOTS)
        self.moves_made = 0

    @classmethod
    def dealt(
        cls,
        game: Game[Any],
        keys: Bits,
        dealer: Ints,
        totals: Points,
        order: NDArray[np.uint8] | None = None,
    ) -> Batch:
        """A fresh deal for each key, shuffled unless the packs' `order` is given."""
        if order is None:
            order = chance.shuffled(keys, game.numbering.pack)
        cards = Packs(game.numbering, game.players, order, keys.copy())
        cards.deal_out(game.hand_size, dealer)
        state = game.state_type(dealer, totals)
        game.open(state, cards)
        return cls(game, state, cards)

    def __len__(self) -> int:
        return len(self.ids)

    def legal(self) -> Bits:
        """The moves that the player on turn may make."""
        return self.game.legal(self.state, self.cards)

    def dice(self) -> Bits:
        """The random bits for this move's bot."""
        return chance.mix(self.luck, self.moves_made)

    def play(self, move: Ints) -> None:
        """Make one legal move in every deal."""
        if self.moves_made >= LONGEST_DEAL:
            raise RuleError(
                f"A deal of {self.game!r} has not ended after {LONGEST_DEAL:,} moves. "
                "Its rules need a way for every deal to end."
            )
        self.game.step(self.state, self.cards, move)
        self.moves_made += 1

    def branched(self, rows: Ints) -> Batch:
        """A new batch of the deals in `rows`, which may repeat, numbered afresh."""
        batch = self.take(rows)
        batch.ids = np.arange(len(rows), dtype=np.intp)
        return batch

    def set_aside(self, rows: Ints) -> Batch:
        """Take the deals in `rows`, which are in order, out of the batch, and return them."""
        taken = self.take(rows)
        size = len(self) - len(rows)
        holes = rows[: rows.searchsorted(size)]
        stays = np.ones(len(rows), dtype=np.bool_)
        stays[rows[len(holes) :] - size] = False
        self.shrink(size, holes, stays.nonzero()[0] + size)
        return taken

    def play_out(self, advance: Callable[[Batch], None]) -> tuple[Batch, Points]:
        """The deals, in no order, and their lengths, once `advance` has finished them all."""
        finished = []
        while len(self):
            over = self.state.over.nonzero()[0]
            if len(over):
                finished.append(self.set_aside(over))
            if len(self):
                advance(self)
        lengths = np.array([part.moves_made for part in finished], dtype=np.int32)
        return finished[0].followed_by(finished[1:]), lengths.repeat(list(map(len, finished)))
