"""The numbers that stand for a game's cards and moves inside arrays."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardgames.cards import Card, Cards, Move
from cardgames.engine import bits
from cardgames.engine.rows import Bits, Ints
from cardgames.engine.tabulate import RuleError


class Numbering:
    """Numbers a game's moves from 0, and gives a card the number of its first move.

    A hand is held as the set of all the moves of its cards, so the legal ones are one `&` away.
    """

    def __init__(
        self, pack: Cards, choices: Callable[[Card], Sequence[Move]], actions: Sequence[str]
    ) -> None:
        copies = Counter(pack)
        self.moves = (*(move for card in copies for move in choices(card)), *map(Move, actions))
        if len(self.moves) > bits.WIDTH:
            raise RuleError(
                f"These rules make {len(self.moves)} different moves, and a game may have "
                f"{bits.WIDTH}. Give fewer cards a choice of suit or value."
            )
        *others, last = copies
        self.of_move: dict[str, int] = {move: number for number, move in enumerate(self.moves)}
        self.of_card = {card: self.of_move[choices(card)[0]] for card in copies}
        self.last_card = self.of_card[last]
        if any(copies[card] > 2 for card in others) or self.last_card + copies[last] > bits.WIDTH:
            raise RuleError("A pack may hold each card twice at most, and up to eight jokers.")
        self.has_copies = len(copies) < len(pack)
        self.pack = np.array([self.of_card[card] for card in pack], dtype=np.uint8)
        self.cards = np.uint64(sum(1 << number for number in self.of_card.values()))
        self.plays = self.where(lambda move: move.card is not None)

        # For the card that each move plays: all its moves, its own bit, and its copies' bits.
        own = {card: 1 << number for card, number in self.of_card.items()}
        room = own | {last: own[last] * (2 ** max(copies[last] - 1, 1) - 1)}
        self.all_bits = self.by_card(lambda c: own[c] * (2 ** len(choices(c)) - 1), np.uint64)
        self.own_bit = self.by_card(own.__getitem__, np.uint64)
        self.copy_bits = self.by_card(room.__getitem__, np.uint64)

        # For each card of the pack: whether it is a further copy, and the bit that holds it.
        earlier = [pack[:place].count(card) for place, card in enumerate(pack)]
        self.is_copy = np.array(earlier) > 0
        self.place = self.pack + np.maximum(np.array(earlier, dtype=np.intp) - 1, 0)

        self.move_objects, self._card_objects = np.empty((2, len(self.moves)), dtype=object)
        self.move_objects[:] = self.moves
        self._card_objects[:] = [move.card for move in self.moves]

    def where(self, test: Callable[[Move], object]) -> np.uint64:
        """The set of moves that pass `test`."""
        return np.uint64(sum(1 << number for number, move in enumerate(self.moves) if test(move)))

    def only(self, *codes: str) -> np.uint64:
        """The set of just these moves."""
        return self.where(codes.__contains__)

    def by_card(self, value: Callable[[Card], object], dtype: Any = np.intp) -> NDArray[Any]:
        """A table of `value` for each move's card, with 0 for the moves that play none."""
        return np.array([value(move.card) if move.card else 0 for move in self.moves], dtype=dtype)

    def numbers(self, cards: Iterable[Card]) -> Ints:
        """The numbers of `cards`."""
        return np.array([self.of_card[card] for card in cards], dtype=np.intp)

    def moves_of(self, one_set: int) -> tuple[Move, ...]:
        """One set as a tuple of moves; `moves_in` pays only for many."""
        moves = []
        while one_set:
            moves.append(self.moves[(one_set & -one_set).bit_length() - 1])
            one_set &= one_set - 1
        return tuple(moves)

    def moves_in(self, sets: Bits) -> tuple[tuple[Move, ...], list[int]]:
        """The moves of all the sets in one tuple, and where each set ends in it."""
        found = np.flatnonzero(bits.members(sets)) & bits.WIDTH - 1
        return tuple(self.move_objects.take(found).tolist()), bits.count(sets).cumsum().tolist()

    def cards_in(self, held: Bits, spare: Bits | None) -> list[Cards]:
        """Each set, with its further copies, as a tuple of cards in the pack's order."""
        copies = bits.members(held & self.cards).view(np.uint8)
        if spare is not None:
            further = bits.members(spare).view(np.uint8)
            copies[:, : self.last_card] += further[:, : self.last_card]
            copies[:, self.last_card] += further[:, self.last_card :].sum(axis=1, dtype=np.uint8)
        found = np.flatnonzero(copies.astype(np.bool_))
        found = found.repeat(copies.ravel()[found]) & bits.WIDTH - 1
        cards = self._card_objects.take(found).tolist()
        ends = copies.sum(axis=1, dtype=np.intp).cumsum().tolist()
        return [Cards(cards[start:end]) for start, end in pairwise([0, *ends])]
