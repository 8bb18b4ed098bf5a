"""Where every card of each deal is: in a hand, in the stock, or face up."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardgames.cards import Cards
from cardgames.engine import bits, chance
from cardgames.engine.numbering import Numbering
from cardgames.engine.rows import Bits, Bools, Ints, Points, Rows, cells

_EVERY = slice(None)


class Heaps(Rows):
    """Heaps of cards in no order, as sets of their moves.

    In a pack with copies, `spare` has a bit for each further copy. Those of the last card, the
    joker, run on upward from its own bit.
    """

    def __init__(self, numbering: Numbering, *shape: int) -> None:
        self.numbering = numbering
        self.held: Bits = np.zeros(shape, dtype=np.uint64)
        self.spare: Bits | None = self.held.copy() if numbering.has_copies else None

    def add(self, card: NDArray[Any], at: Ints | slice = _EVERY) -> None:
        """Put one card, or the card of one move, on each heap."""
        held = self.held.ravel()
        before = held[at]
        if self.spare is not None:
            spare, own = self.spare.ravel(), self.numbering.own_bit[card]
            copies = spare[at]
            spare[at] = copies | (copies & self.numbering.copy_bits[card]) + (before & own)
        held[at] = before | self.numbering.all_bits[card]

    def remove(self, card: Ints, at: Ints | slice = _EVERY) -> Bits:
        """Take one card from each heap, and return what is left."""
        held, gone = self.held.ravel(), self.numbering.all_bits[card]
        if self.spare is not None:
            spare = self.spare.ravel()
            others = spare[at]
            copies = others & self.numbering.copy_bits[card]
            spare[at] = others ^ (copies & ~(copies >> np.uint64(1) & copies))
            gone = np.where(copies, bits.NONE, gone)
        left: Bits = held[at] ^ gone
        held[at] = left
        return left

    def sizes(self, rows: Ints | slice = _EVERY) -> NDArray[np.uint8]:
        """The number of cards in each heap."""
        distinct = bits.count(self.held[rows] & self.numbering.cards)
        return distinct if self.spare is None else distinct + bits.count(self.spare[rows])

    def sums(self, value: Ints) -> Points:
        """The sum of `value`, a table by move, over the cards of each heap."""
        numbering, total = self.numbering, np.zeros(self.held.shape, dtype=np.int32)
        for points in set(value.tolist()) - {0}:
            worth = np.bitwise_or.reduce(numbering.copy_bits[value == points])
            total += np.int32(points) * bits.count(self.held & (worth & numbering.cards))
            if self.spare is not None:
                total += np.int32(points) * bits.count(self.spare & worth)
        return total

    def of(self, seat: Ints, rows: Ints | None = None) -> Heaps:
        """A copy of the heap of one `seat` in each row, or in each of `rows`."""
        at, chosen = cells(self.held, seat, rows), Heaps(self.numbering, 0)
        chosen.held = self.held.ravel()[at]
        chosen.spare = None if self.spare is None else self.spare.ravel()[at]
        return chosen

    def put(self, seat: Ints, heaps: Heaps) -> None:
        """Make `heaps` the heap of one `seat` in each row."""
        at = cells(self.held, seat)
        self.held.ravel()[at] = heaps.held
        if self.spare is not None and heaps.spare is not None:
            self.spare.ravel()[at] = heaps.spare

    def pick(self, cards: Bits, dice: Bits, rows: Ints) -> tuple[Ints, NDArray[np.uint8]]:
        """One of `cards` at random from each heap, and how many there were to choose from."""
        last = self.numbering.last_card
        first = self.held[rows] & cards & self.numbering.cards
        distinct = bits.count(first)
        if self.spare is None:
            return bits.nth(first, bits.below(distinct, dice)), distinct
        jokers = np.where(first >> np.uint64(last), self.numbering.copy_bits[last], bits.NONE)
        further = self.spare[rows] & (first | jokers)
        choices = distinct + bits.count(further)
        n = bits.below(choices, dice)
        is_copy = n >= distinct
        card = bits.nth(np.where(is_copy, further, first), n - distinct * is_copy)
        return np.minimum(card, last), choices

    def marks(self) -> Bools:
        """For each heap, which cards of the pack it holds."""
        place = self.numbering.place
        marked = bits.members(self.held)[:, place]
        if self.spare is None:
            return marked
        return np.where(self.numbering.is_copy, bits.members(self.spare)[:, place], marked)

    def cards(self) -> list[Cards]:
        """Each heap's cards."""
        spare = None if self.spare is None else self.spare.ravel()
        return self.numbering.cards_in(self.held.ravel(), spare)

    def rest(self, other: Heaps) -> Heaps:
        """The cards of the pack that are in neither these heaps nor the `other`."""
        numbering = self.numbering
        rest = Heaps(numbering, len(self.held))
        if self.spare is None:
            rest.held = numbering.plays & ~(self.held | other.held)
            return rest
        taken = self.marks().astype(np.int8) + other.marks()
        for card in numbering.of_card.values():
            copies = numbering.pack == card
            left = copies.sum() - taken[:, copies].sum(axis=1)
            rest.held |= numbering.all_bits[card] * (left > 0)
            rest.spare |= (2 ** np.maximum(left - 1, 0) - 1).astype(np.uint64) << np.uint64(card)
        return rest


class Packs(Rows):
    """The hidden side of a batch. The stock is what remains of `order` from `top` on."""

    def __init__(self, numbering: Numbering, players: int, order: NDArray[np.uint8], key: Bits):
        self.hands = Heaps(numbering, len(order), players)
        self.face_up = Heaps(numbering, len(order))
        self.order = order
        self.top = np.zeros(len(order), dtype=np.intp)
        self.key = key

    def deal_out(self, each: int, dealer: Ints) -> None:
        """C2: deal `each` cards to every seat, one at a time from the dealer's left."""
        players = self.hands.held.shape[1]
        first = cells(self.order, self.top)[:, None]
        first = (first + (np.arange(players) - dealer[:, None] - 1) % players).ravel()
        for lap in range(each):
            self.hands.add(self.order.ravel()[first + lap * players].astype(np.intp))
        self.top += each * players

    def hand(self, seat: Ints) -> Bits:
        """The moves of the cards that `seat` holds."""
        return self.hands.held.ravel()[cells(self.hands.held, seat)]

    def stock_size(self, rows: Ints | slice = _EVERY) -> Ints:
        """The number of cards in each stock."""
        size: int = self.order.shape[1]
        return size - self.top[rows]

    def play(self, seat: Ints, move: Ints) -> Bits:
        """Lay the move's card face up, if it has one, and return what is left of the hand."""
        self.face_up.add(move)
        return self.hands.remove(move, cells(self.hands.held, seat))

    def draw(self, seat: Ints, rows: Ints) -> None:
        """In each of `rows`, give `seat` the top card of the stock."""
        if len(rows):
            self.hands.add(self._next(rows), cells(self.hands.held, seat[rows], rows))

    def draw_up_to(self, seat: Ints, rows: Ints, wanted: Ints) -> tuple[Ints, Ints]:
        """Draw `wanted` cards in each of `rows`. Returns the rows left short, and by how many."""
        if not len(rows):
            return rows, wanted
        given = np.minimum(wanted, self.stock_size(rows))
        for lap in range(given.max()):
            self.draw(seat, rows[(given > lap).nonzero()[0]])
        short = (wanted > given).nonzero()[0]
        return rows[short], wanted[short] - given[short]

    def turn_up(self) -> Ints:
        """Lay the top card of each stock face up, and return it."""
        card = self._next(np.arange(len(self.top), dtype=np.intp))
        self.face_up.add(card)
        return card

    def renew(self, rows: Ints, keep: Ints) -> None:
        """In each of `rows`, shuffle the face-up cards but `keep` into a new stock."""
        pile = self.face_up.take(rows)
        pile.remove(keep)
        self.key[rows] = key = chance.mix(self.key[rows], chance.RENEWAL)
        self.order[rows] = chance.shuffled(key, pile.numbering.pack, pile.marks())
        self.top[rows] = self.order.shape[1] - pile.sizes().astype(np.intp)
        self.face_up.held[rows] = pile.numbering.all_bits[keep]
        if self.face_up.spare is not None:
            self.face_up.spare[rows] = 0

    def _next(self, rows: Ints) -> Ints:
        top = self.top[rows]
        self.top[rows] = top + 1
        return self.order.ravel()[cells(self.order, top, rows)].astype(np.intp)
