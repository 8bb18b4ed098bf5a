"""Eleven and a Half's card rules as look-up tables."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from cardgames.cards import SUITS
from cardgames.engine import bits, tabulate
from cardgames.engine.bits import Tally

if TYPE_CHECKING:
    from cardgames.games.eleven.rules import Rules

LIMIT = 12
FULL = 2 * LIMIT  # in halves
NO_SUIT = len(SUITS)


class Tables:
    """Tables by move, and by total in halves. Names in capitals are sets of moves."""

    def __init__(self, game: Rules) -> None:
        numbering = game.numbering
        self.draw, self.take, self.passes = (numbering.of_move[m] for m in ("draw", "take", "pass"))
        self.DRAW, self.TAKE, self.PASS = map(numbering.only, ("draw", "take", "pass"))
        self.NAME = numbering.where(lambda move: move.named)
        self.last_round = np.int8(game.players - 1)

        suits = [move.card.suit if move.card else move.named for move in numbering.moves]
        self.suit = np.array([SUITS.index(s) if s else NO_SUIT for s in suits], dtype=np.intp)
        self.penalty = numbering.by_card(lambda c: tabulate.points(game.penalty, c))
        if (
            max(np.bincount(self.suit[numbering.pack], abs(self.penalty[numbering.pack])))
            > Tally.MOST
        ):
            raise tabulate.RuleError(f"penalty() may come to at most {Tally.MOST:,} for one suit.")
        costs = map(Tally.of, self.suit.tolist(), self.penalty.tolist())
        self.cost = np.array(list(costs), dtype=np.int64)

        fits = [0] * FULL
        after = np.arange(FULL, dtype=np.intp)[:, None].repeat(bits.WIDTH, axis=1)
        for card, number in numbering.of_card.items():
            tabulate.whole(game.value, card, low=0, high=999, per_unit=2)
            for halves in range(FULL):
                question = card, self.total(halves)
                if not tabulate.refusal(game.refusal, *question):
                    fits[halves] |= 1 << number
                    made = tabulate.whole(
                        game.total_after, *question, low=0, high=LIMIT, per_unit=2
                    )
                    after[halves, number] = made
            if game.trumps == "first" and (after[0, number] == FULL or not fits[0] >> number & 1):
                raise tabulate.RuleError(
                    f"{card!r} could not start a trick if it were turned up for trumps (E13). "
                    'Give it a value under 12, or play with trumps="last".'
                )
        self.fits = np.array(fits, dtype=np.uint64)
        self.after = after.ravel()

    @staticmethod
    def total(halves: int) -> float:
        """A count of halves as a total: 11.5, or 11 and not 11.0."""
        return halves / 2 if halves % 2 else halves // 2


TOTALS = tuple(map(Tables.total, range(FULL)))  # that a player can face, by halves
