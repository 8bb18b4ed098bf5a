"""Eleven and a Half: rules of thumb, the odds worth knowing, and the coach's reasons."""

from collections.abc import Iterator

import numpy as np

from cardgames.cards import Card, Move
from cardgames.engine import bits
from cardgames.engine.batch import Batch
from cardgames.engine.game import Question
from cardgames.engine.rows import Bits, Ints
from cardgames.engine.view import View
from cardgames.games.eleven import words
from cardgames.games.eleven.rules import Rules, Tricks
from cardgames.games.eleven.tables import FULL, LIMIT, TOTALS
from cardgames.language import SUIT_NAMES, Text


class Tactics(Rules):
    """How to play well. The higher a liking, the sooner a bot makes that move."""

    @property
    def moves_ahead(self) -> int:
        return 8 * self.players

    def greedy(self, total: float, move: Move) -> float:
        """Make the highest total short of 12, and pass in the last round."""
        if move.card is None:
            return 100
        after = self.total_after(move.card, total)
        return after if after < LIMIT else -1

    def careful(self, total: float, move: Move) -> float:
        """Like greedy, but save kings to the last. With three or more, make halves and lead low."""
        if move.card is None:
            return 100
        after = self.total_after(move.card, total)
        if after == total:
            return -2  # a king always fits, so it is worth a trick
        if self.players == 2 or after >= LIMIT:
            return self.greedy(total, move)
        if after % 1 and not total % 1:
            return 20 + after  # from a half, only a queen can make 12
        return LIMIT - abs(after - 2.1) if total == 0 else after  # the best lead is a two

    @property
    def situations(self) -> list[float]:
        return list(TOTALS)

    def situation(self, state: Tricks, hand: Bits) -> Ints:
        return state.halves

    def questions(self, before: Tricks, move: Move, after: Batch) -> Iterator[Question]:
        yield words.WORTH, self._worth(before, move)
        state = after.state
        if not state.over[0] and state.turn[0] != before.turn[0] and not state.naming[0]:
            legal = after.legal()
            made = self.tables.after.reshape(-1, bits.WIDTH)[state.halves[0]]
            twelves = self.numbering.where(lambda m: made[self.numbering.of_move[m]] == FULL)
            yield words.NEXT_STUCK, legal & self.numbering.plays == 0
            yield words.NEXT_FORCED, legal & ~twelves == 0

    def merit(self, view: View, move: Move) -> Text:
        if move.named:
            return words.NAMING_MERIT(suit=SUIT_NAMES[move.named])
        if move.card is None:
            return words.PASSING_IS_SAFE
        card, total = move.card, self.total_after(move.card, view.total)
        if total == LIMIT:
            return words.TAKES_NOW(card=card, n=self._worth(view.state, move))
        others = [other.card for other in view.legal_moves if other.card and other.card != card]
        for other in others:
            if self.total_after(other, view.total) == LIMIT:
                return words.STAYS_UNDER(card=card, other=other)
        kept = max(others, key=self._room, default=card)
        if self._room(kept) > self._room(card) and total < 10:
            return words.KEEPS(card=card, total=total, kept=kept)
        fitting = sum(not self.refusal(unseen, total) for unseen in view.unseen)
        return words.LEAVES(card=card, total=total, fitting=fitting, unseen=len(view.unseen))

    def _worth(self, state: Tricks, move: Move) -> int:
        """What the trick costs with `move` in it, as far as trumps are known."""
        trick = state.trick + self.tables.cost[self.numbering.of_move[move]]
        return int(self.penalties(trick, self.known_trumps(state))[0])

    def _room(self, card: Card) -> int:
        """On how many totals `card` fits."""
        return int(
            np.count_nonzero(self.tables.fits >> np.uint64(self.numbering.of_card[card]) & 1)
        )
