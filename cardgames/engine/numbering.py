"""The numbers and bits that stand for a game's cards and moves inside arrays."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from cardgames.cards import Card, Cards, Move
from cardgames.engine import bits, rules
from cardgames.engine.arrays import Bits, Bools, Ints
from cardgames.engine.rules import RuleError

if TYPE_CHECKING:
    from cardgames.engine.game import Game

MOST_MOVES = 255  # so that a move or a card fits in a byte
Lists = tuple[tuple[Any, ...], list[int]]  # list n is `items[bounds[n] : bounds[n + 1]]`


class Moves(np.ndarray[Any, np.dtype[np.intp]]):
    """The move made in each deal, as its number. Ask `move == "draw"`, or read `table[move]`."""

    __array_priority__ = -1.0  # so that arithmetic on it gives a plain array
    __slots__ = ("numbering", "plain")
    numbering: Numbering
    plain: Ints  # the same numbers, with which NumPy is quicker

    @property
    def plays_card(self) -> Bools:
        """Whether the move plays a card."""
        return self.plain < self.numbering.first_action

    def ask(self, rule: Callable[[Card], object]) -> NDArray[Any]:
        """What a plain function says of the move's card, or 0 for a move without one."""
        return self.numbering.answers(rule)[self]

    def __eq__(self, other: object) -> Any:
        code: Any = self.numbering.as_array[other] if isinstance(other, str) else other
        return self.plain == code

    def __ne__(self, other: object) -> Any:
        return ~(self == other)


class Numbering:
    """Numbers a game's moves from 0, and gives a card the number of its first move.

    A set of cards is a 64-bit word. Usually a card has one bit for each of its moves, so the same
    word is also the set of moves. If the game has more than 64 moves, each card has a single bit,
    and `moves_for` looks up the moves.
    """

    def __init__(self, game: Game[Any], pack: Cards) -> None:
        self._game, choices = game, game.choices
        copies, actions = Counter(pack), [*map(Move, game.actions)]
        ways = {card: [*choices(card, True), *choices(card, False)] for card in copies}
        self.moves = tuple(dict.fromkeys([*(m for card in ways for m in ways[card]), *actions]))
        *others, last = copies
        if len(self.moves) > MOST_MOVES:
            raise RuleError(
                f"These rules make {len(self.moves)} different moves, and a game may have "
                f"{MOST_MOVES}. Give fewer cards a choice of suit or value."
            )
        if any(copies[card] > 2 for card in others) or copies[last] > 8:
            raise RuleError("A pack may hold each card twice at most, and up to eight jokers.")
        self.of_move: dict[str, int] = {move: number for number, move in enumerate(self.moves)}
        self.as_array = {code: np.array(n, np.intp) for code, n in self.of_move.items()}
        self.of_card = {card: self.of_move[ways[card][0]] for card in copies}
        self.pack, self.has_copies = self.numbers(pack).astype(np.uint8), len(copies) < len(pack)
        self.pack_size = np.array(len(pack), np.intp)
        self.plays_card = self.by_card(lambda card: True, np.bool_)
        self.first_action = np.array(self.plays_card.sum(), np.intp)
        self.move_objects = np.fromiter(self.moves, object)

        has_room = len(self.moves) + copies[last] - 1 <= bits.WIDTH
        owners = [move if has_room else move.card or move for move in self.moves]
        with_bits = list(dict.fromkeys(owners))
        self._bit = [*map(with_bits.index, owners)]  # by move
        self.move_at = np.unique(self._bit, return_index=True)[1]  # by bit
        self.card_at = np.fromiter((self.moves[n].card for n in self.move_at), object)
        self.bit_of = {card: self._bit[number] for card, number in self.of_card.items()}
        self.first_bits = np.array(sum(1 << bit for bit in self.bit_of.values()), np.uint64)
        self.last_bit, self.any_card = self.bit_of[last], self.cards_where(lambda card: True)
        self.actions = {move: np.array(1 << with_bits.index(move), np.uint64) for move in actions}

        # For the card that each move plays: all its bits, its first bit, and its copies' bits.
        own = {card: 1 << bit for card, bit in self.bit_of.items()}
        room = own | {last: own[last] * (2 ** max(copies[last] - 1, 1) - 1)}
        self.all_bits = self.by_card(lambda card: self.cards_where(card.__eq__), np.uint64)
        self.own_bit = self.by_card(own.__getitem__, np.uint64)
        self.copy_bits = self.by_card(room.__getitem__, np.uint64)

        # For each card of the pack: whether it is a further copy, and the bit that holds it.
        earlier = np.array([pack[:place].count(card) for place, card in enumerate(pack)])
        self.is_copy = earlier > 0
        self.place = np.take(self._bit, self.pack) + np.maximum(earlier - 1, 0)

        self.as_last, self.as_earlier = (
            self.moves_where(lambda m: not m.card or m in choices(m.card, is_last))  # noqa: B023
            for is_last in (True, False)
        )
        self.unlike_last = self.cards_where(lambda c: {*choices(c, True)} != {*choices(c, False)})
        self._tables: dict[object, NDArray[Any]] = {}

    def cards_where(self, test: Callable[[Card], object]) -> Bits:
        """The set of the cards that pass `test`."""
        passed = set(filter(test, self.of_card))
        found = {
            bit for bit, move in zip(self._bit, self.moves, strict=True) if move.card in passed
        }
        return np.array(sum(1 << bit for bit in found), dtype=np.uint64)

    def moves_where(self, test: Callable[[Move], object]) -> Bits:
        """The set of the moves that pass `test`, as one column."""
        return bits.from_members(np.array([[bool(test(move)) for move in self.moves]]))

    def moves_for(self, sets: Bits) -> Bits:
        """Every way to play each set of cards and actions."""
        if len(self.move_at) == len(self.moves):
            return sets[None]
        quarters = np.ascontiguousarray(sets, bits.WORD).view("<u2")
        moves = np.zeros((len(self.as_last), len(sets)), dtype=np.uint64)
        for word, quarter, table in self._moves_by_quarter:
            moves[word] |= table.take(quarters[quarter::4])
        return moves

    def made(self, move: Ints) -> Moves:
        """Wrap move numbers as the `Moves` that a game's `step` takes."""
        moves = move.view(Moves)
        moves.numbering, moves.plain = self, move
        return moves

    def by_card(self, value: Callable[[Card], object], dtype: Any = np.intp) -> NDArray[Any]:
        """A table of `value` for each move's card, with 0 for the moves that play none."""
        return np.array([value(move.card) if move.card else 0 for move in self.moves], dtype=dtype)

    def numbers(self, cards: Iterable[Card]) -> Ints:
        """The numbers of `cards`."""
        return np.array([self.of_card[card] for card in cards], dtype=np.intp)

    def moves_of(self, column: Bits) -> tuple[Move, ...]:
        """The moves of one set. For many sets, `moves_in` is quicker."""
        left, moves = int.from_bytes(column.astype(bits.WORD).tobytes(), "little"), []
        while left:
            moves.append(self.moves[highest := left.bit_length() - 1])
            left ^= 1 << highest
        return tuple(moves[::-1])

    def moves_in(self, sets: Bits) -> Lists:
        """The moves of each set."""
        return as_lists(self.move_objects.take(bits.listed(sets)), bits.count(sets))

    def answers(self, rule: Callable[[Card], object]) -> NDArray[Any]:
        """A table of what a plain function says about each move's card.

        A method of the game is asked once. Any other function is asked at every call, because
        its variables may have changed, and only the checking of its answers is spared.
        """
        is_method = getattr(rule, "__self__", None) is self._game
        key = rule if is_method else repr([*map(rule, self.of_card)])
        if key not in self._tables:
            is_test = all(isinstance(rules.answer(rule, card), bool) for card in self.of_card)
            kind = np.bool_ if is_test else np.int32
            self._tables[key] = self.by_card(partial(rules.points, rule), kind)
        return self._tables[key]

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_tables": {}}

    @cached_property
    def _moves_by_quarter(self) -> list[tuple[int, int, Bits]]:
        """Tables that turn each 16 bits of a set of cards into one word of the set of moves."""
        by_bit = bits.from_members(np.arange(bits.WIDTH)[:, None] == self._bit)
        tables = [np.zeros_like(by_bit[:, :1])] * 4
        for bit in range(len(self.move_at)):
            tables[bit // 16] = np.hstack([tables[bit // 16], tables[bit // 16] | by_bit[:, [bit]]])
        return [
            (word, quarter, table)
            for quarter in range(4)
            for word, table in enumerate(tables[quarter])
            if table.any()
        ]


def as_lists(items: NDArray[np.object_], sizes: bits.Counts) -> Lists:
    """`items` as lists of these `sizes`."""
    return tuple(items.tolist()), [0, *np.add.accumulate(sizes, dtype=np.intp).tolist()]
