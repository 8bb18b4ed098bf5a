"""What Obstacle Race and Fifty-One share: any card may be played, and it moves a total."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Any, ClassVar, TypeVar, final

import numpy as np
from numpy.typing import NDArray

from cardgames import checks
from cardgames.cards import Card, Cards, Move, pack
from cardgames.engine import tabulate
from cardgames.engine.batch import State
from cardgames.engine.game import Game
from cardgames.engine.packs import Packs
from cardgames.engine.position import Position
from cardgames.engine.rows import Bits, Ints, Points

LONGEST_STEP = 50


class Count(State):
    """The public side of a deal: the total, and the points scored so far."""

    def __init__(self, dealer: Ints, totals: Points) -> None:
        super().__init__(dealer, totals)
        self.total = np.zeros_like(dealer)
        self.points = np.zeros_like(totals)


C = TypeVar("C", bound=Count)


class Counting(Game[C]):
    """A game with 32 cards whose deal ends when the total reaches `finish`."""

    finish: ClassVar[int]

    @abstractmethod
    def value(self, card: Card) -> int | tuple[int, ...]:
        """What `card` adds to the total, or the amounts that its player chooses from."""

    @property
    def pack(self) -> Cards:
        return pack(32)

    @final
    def amounts(self, card: Card) -> tuple[int, ...]:
        """`value`, checked, and always as a tuple."""
        value = tabulate.answer(self.value, card)
        given = value if isinstance(value, tuple | list) else [value]
        amounts = [tabulate.steps(amount, -LONGEST_STEP, LONGEST_STEP) for amount in given]
        if not amounts or None in amounts:
            wanted = f"a whole number from -{LONGEST_STEP} to {LONGEST_STEP}, or a tuple of them"
            tabulate.reject(self.value, (card,), value, wanted)
        return tuple(dict.fromkeys(amount or 0 for amount in amounts))

    def choices(self, card: Card) -> Sequence[Move]:
        amounts = self.amounts(card)
        return [Move(f"{card}{amount:+d}") for amount in amounts] if amounts[1:] else [Move(card)]

    @final
    def amount(self, move: Move) -> int:
        """What `move` adds to the total."""
        return int(self.adds[self.numbering.of_move[move]])

    @cached_property
    def adds(self) -> Ints:
        """`amount` for every move."""
        plain = self.numbering.by_card(lambda card: self.amounts(card)[0])
        chosen = [move.amount for move in self.numbering.moves]
        return np.array(
            [p if c is None else c for p, c in zip(plain, chosen, strict=True)], np.intp
        )

    @cached_property
    def lowest(self) -> int:
        """The lowest total that the cards can make."""
        return sum(min(0, *self.amounts(card)) for card in self.pack)

    @cached_property
    def totals_in_play(self) -> range:
        """Every total that a player can face. A typed total may start as low as `lowest`."""
        return range(2 * self.lowest, checks.whole("finish", self.finish, 1, 1000))

    @cached_property
    def _turned_up(self) -> Ints:
        return self.numbering.by_card(lambda card: max(self.amounts(card)))

    def turn_up(self, state: C, cards: Packs) -> None:
        """Start the total with a card from the stock, which counts as much as it can."""
        state.total += self._turned_up[cards.turn_up()]

    def scores_so_far(self, state: C) -> Points:
        return state.points

    def facts(self, state: C) -> dict[str, list[Any]]:
        return {"total": state.total.tolist()}

    def counts(self, before: C, move: Ints, after: C) -> dict[str, NDArray[Any]]:
        return {"before": before.total.astype(np.int32), "total": after.total.astype(np.int32)}

    @property
    def situations(self) -> range:
        return self.totals_in_play

    def situation(self, state: C, hand: Bits) -> Ints:
        return state.total - self.totals_in_play.start

    def arrange(self, state: C, cards: Packs, typed: Position) -> None:
        """Add up the cards on the table, unless the total is given."""
        if typed.named:
            raise ValueError(f"{self.title} has no named suit. Leave named= out.")
        total = typed.total
        if total is None:
            if typed.gone:
                raise ValueError("With gone=, give the total as well, as in total=52.")
            for move in typed.table:
                if move.card and move not in self.numbering.of_move:
                    ways = " or ".join(self.choices(move.card))
                    raise ValueError(f"Say how {move!r} was played, {ways}, or give total=.")
            total = sum(map(self.amount, typed.table))
        checked = tabulate.steps(total, self.lowest, self.finish - 1)
        if checked is None:
            raise ValueError(
                f"In a deal that is still on, the total is a whole number from {self.lowest} to "
                f"{self.finish - 1}, not {total!r}."
            )
        state.total[0] = checked
