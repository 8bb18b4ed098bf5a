"""Many deals of one game, advanced together by one move each."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from cardgames.cards import Move
from cardgames.engine import bits, rng
from cardgames.engine.arrays import FEW, Bits, Bools, Ints, PerDeal, Points, constant, in_any_deal
from cardgames.engine.layout import Layout
from cardgames.engine.rules import RuleError

if TYPE_CHECKING:
    from cardgames.engine.game import Game

LONGEST_DEAL = 5000


class Batch(PerDeal):
    """Deals in play: their public `state` and their hidden `cards`.

    Rows move as deals finish, so `ids` says which deal each row is.
    """

    def __init__(self, game: Game[Any], state: Any, cards: Layout) -> None:
        self.game = game
        self.state = state
        self.cards = cards
        self.ids = np.arange(len(cards.key), dtype=np.intp)
        self.bot_key = rng.mix(cards.key, rng.BOTS)
        self.moves_made = 0

    @classmethod
    def dealt(
        cls, game: Game[Any], keys: Bits, dealer: Ints, totals: Points, order: Any = None
    ) -> Batch:
        """A fresh deal for each key, shuffled unless the packs' `order` is given."""
        if order is None:
            order = rng.shuffled(keys, game.numbering.pack)
        cards = Layout(game.numbering, game.players, order, keys.copy())
        cards.deal_out(game.hand_size, dealer)
        state = game.state_type(dealer, totals)
        game.start(state, cards)
        return cls(game, state, cards)

    def __len__(self) -> int:
        return len(self.ids)

    def legal(self) -> Bits:
        """The moves that the player on turn may make: every way to play the legal cards."""
        numbering, sets = self.game.numbering, self.game.legal(self.state, self.cards)
        if np.count_nonzero(sets) < len(sets) and not self.state.over[sets == 0].all():
            raise RuleError(
                f"In a deal of {self.game!r}, the player on turn has no legal move. Allow one in "
                "legal(), or set state.over in step()."
            )
        moves = numbering.moves_for(sets)
        if not (numbering.unlike_last and np.count_nonzero(sets & numbering.unlike_last)):
            return moves
        is_last = self.cards.hand_size(self.state.turn) == constant(1, np.uint8)
        return moves & np.where(is_last, numbering.as_last, numbering.as_earlier)

    def can_make(self, test: Callable[[Move], object]) -> Bools:
        """Whether the player on turn has a legal move that passes `test`."""
        return bits.count(self.legal() & self.game.numbering.moves_where(test)) > 0

    def random_bits(self, rows: Ints | slice = slice(None)) -> Bits:
        """The random bits with which a bot chooses this move in each deal."""
        return rng.mix(self.bot_key[rows], self.moves_made)

    def pick(self, moves: Bits) -> Ints:
        """One of each deal's `moves` at random."""
        has_choice = bits.count(moves) > constant(1, np.uint8)
        if not in_any_deal(has_choice):
            return bits.only_member(moves)
        if len(has_choice) < 10 * FEW or np.count_nonzero(has_choice) > 0.6 * len(has_choice):
            return bits.pick(moves, self.random_bits())
        move, rows = bits.only_member(moves), has_choice.nonzero()[0]
        move[rows] = bits.pick(moves.take(rows, 1), self.random_bits(rows))
        return move

    def play(self, move: Ints | str) -> None:
        """Make one legal move in every deal. Give a number for each deal, or one code for all."""
        if self.moves_made >= LONGEST_DEAL:
            raise RuleError(
                f"A deal of {self.game!r} has not ended after {LONGEST_DEAL:,} moves. "
                "Its rules need a way for every deal to end."
            )
        numbering = self.game.numbering
        if isinstance(move, str):
            move = numbering.as_array[move].repeat(len(self.ids))
        self.game.step(self.state, self.cards, numbering.made(move))
        self.moves_made += 1

    def scores(self) -> Points:
        """Each seat's score, if the deals end here."""
        parts = self.game.final_points(self.state, self.cards).values()
        return np.asarray(sum(parts, self.state.points), dtype=np.int32)

    def branched(self, rows: Ints) -> Batch:
        """A new batch of the deals in `rows`, which may repeat, numbered afresh."""
        batch = self.take(rows)
        batch.ids = np.arange(len(rows), dtype=np.intp)
        return batch

    def play_out(self, advance: Callable[[Batch], None]) -> tuple[Batch, Points]:
        """Call `advance` until all deals are over. Return them, in no order, and their lengths."""
        batch, parts, unsorted, lengths, counts = self, [], [], [], []
        left = len(batch)
        while left:
            if len(over := batch.state.over.nonzero()[0]):
                lengths.append(batch.moves_made)
                counts.append(len(over))
                if left > FEW:
                    parts.append(batch._set_aside(over))
                else:  # Going on with a copy takes a third of the NumPy calls.
                    unsorted.append(batch)
                    batch = batch.take((~batch.state.over).nonzero()[0])
            if left := left - len(over):
                advance(batch)
        if unsorted:
            last = unsorted[0].followed_by(unsorted[1:])
            parts.append(last.take(last.state.over.nonzero()[0]))
        return parts[0].followed_by(parts[1:]), np.array(lengths, np.int32).repeat(counts)

    def _set_aside(self, rows: Ints) -> Batch:
        taken = self.take(rows)
        size = len(self) - len(rows)
        holes = rows[: rows.searchsorted(size)]
        self.shrink(size, holes, (~self.state.over[size:]).nonzero()[0] + size)
        return taken
