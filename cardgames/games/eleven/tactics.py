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
from cardgames.games.eleven.tables import FULL, LIMIT
from cardgames.language import SUIT_NAMES, Text


class Tactics(Rules):
    """How to play well. The higher a liking, the sooner a bot makes that move."""

    def greedy(self, total: float, move: Move) -> float:
        """Make the highest total short of 12, and pass in the last round."""
        if move.card is None:
            return 100
        after = self.total_after(move.card, total)
        return after if after < LIMIT else -1

    def careful(self, total: float, move: Move) -> float:
        """Like greedy, but lead your lowest card from two up, saving kings, queens and aces."""
        if move.card is None or total > 0:
            return self.greedy(total, move)
        after = self.total_after(move.card, total)
        if after >= LIMIT:
            return -100
        return -after if after >= 2 else after - 20

    @property
    def situations(self) -> list[float]:
        return [self.tables.total(halves) for halves in range(FULL)]

    def situation(self, state: Tricks, hand: Bits) -> Ints:
        return state.halves

    def questions(self, before: Tricks, move: Move, after: Batch) -> Iterator[Question]:
        t, number = self.tables, self.numbering.of_move[move]
        worth = self.penalties(before.trick + t.cost[number], self.known_trumps(before))
        yield words.WORTH, worth.item()
        state = after.state
        if not state.over[0] and state.turn[0] != before.turn[0] and not state.naming[0]:
            legal = after.legal()
            made = t.after.reshape(-1, bits.WIDTH)[state.halves[0]]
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
            trick = [*view.table, card]
            cost = sum(self.penalty(c) * (1 + (c.suit == view.named != None)) for c in trick)  # noqa: E711
            return (words.TAKES_LAST if "pass" in view.legal_moves else words.TAKES_NOW)(
                card=card, n=cost
            )
        others = [other.card for other in view.legal_moves if other.card and other.card != card]
        for other in others:
            if self.total_after(other, view.total) == LIMIT:
                return words.STAYS_UNDER(card=card, other=other)
        kept = max(others, key=self._room, default=card)
        if self._room(kept) > self._room(card) and total < 10:
            return words.KEEPS(card=card, total=total, kept=kept)
        fitting = sum(not self.refusal(unseen, total) for unseen in view.unseen)
        return words.LEAVES(card=card, total=total, fitting=fitting, unseen=len(view.unseen))

    def _room(self, card: Card) -> int:
        """On how many totals `card` fits."""
        return int(
            np.count_nonzero(self.tables.fits >> np.uint64(self.numbering.of_card[card]) & 1)
        )
