"""Where every card of each deal is: in a hand, in the stock, or face up."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardgames.cards import Card, Cards
from cardgames.engine import bits, rng
from cardgames.engine.arrays import Bits, Bools, Ints, PerDeal, Points, cells, constant, in_any_deal
from cardgames.engine.bits import NO_CARDS, Counts
from cardgames.engine.numbering import Lists, Moves, Numbering, as_lists

_ONE = constant(1, np.uint8)


class CardSets(PerDeal):
    """Hands or piles of cards, each as a set of bits.

    In a pack with copies, `spare` has a bit for each further copy of a card. The joker is the last
    card, so its further copies can use the bits above its own.
    """

    def __init__(self, numbering: Numbering, *shape: int) -> None:
        self.numbering = numbering
        self.held: Bits = np.zeros(shape, dtype=np.uint64)
        self.spare: Bits | None = self.held.copy() if numbering.has_copies else None

    def add(self, card: NDArray[Any], at: Ints | slice = slice(None)) -> None:
        """Put one card, or the card of one move, in each set."""
        held, new = self.held.ravel(), self.numbering.all_bits[card]
        before = held[at]
        if self.spare is not None:
            spare = self.spare.ravel()
            copies = spare[at]  # A third joker carries over to the next free bit.
            spare[at] = copies | copies + (before & new & self.numbering.first_bits)
        held[at] = before | new

    def remove(self, card: Ints, at: Ints | slice = slice(None)) -> Bits:
        """Take one card from each set, and return what is left."""
        held, gone = self.held.ravel(), self.numbering.all_bits[card]
        if self.spare is not None:
            spare = self.spare.ravel()
            others = spare[at]
            copies = others & self.numbering.copy_bits[card]
            spare[at] = others ^ (copies & ~(copies >> constant(1, np.uint64)))
            gone = np.where(copies, NO_CARDS, gone)
        left: Bits = held[at] ^ gone
        held[at] = left
        return left

    def sizes(self, at: Ints | None = None) -> Counts:
        """The number of cards in each set."""
        held = self.held if at is None else self.held.ravel()[at]
        sizes = np.bitwise_count(held & self.numbering.first_bits)
        if self.spare is not None:
            sizes += np.bitwise_count(self.spare if at is None else self.spare.ravel()[at])
        return sizes  # type: ignore[no-any-return]

    def take_cells(self, at: Ints) -> CardSets:
        """A copy of the sets at these places of the flattened table: see `cells`."""
        return self.remade(lambda part: part.ravel()[at])

    def put(self, seat: Ints, sets: CardSets) -> None:
        """Make `sets` the set of one `seat` in each row."""
        at = cells(self.held, seat)
        self.held.ravel()[at] = sets.held
        if self.spare is not None and sets.spare is not None:
            self.spare.ravel()[at] = sets.spare

    def pick(self, cards: Bits, random_bits: Bits, rows: Ints) -> tuple[Ints, Counts]:
        """One of `cards` at random from each set, and how many there were to choose from."""
        numbering, last = self.numbering, self.numbering.last_bit
        among = self.held[rows] & cards & numbering.first_bits
        choices = distinct = np.bitwise_count(among)
        if self.spare is None:
            n = bits.below(choices, random_bits)
        else:
            jokers = np.where(among >> last, numbering.copy_bits[numbering.move_at[last]], NO_CARDS)
            further = self.spare[rows] & (among | jokers)
            choices = distinct + np.bitwise_count(further)
            n = bits.below(choices, random_bits)
            among, n = np.where(n < distinct, among, further), n - distinct * (n >= distinct)
        return numbering.move_at[: last + 1].take(bits.nth(among, n), mode="clip"), choices

    def marks(self) -> Bools:
        """For each set, which cards of the pack it holds."""
        place = self.numbering.place
        marked: Bools = bits.members(self.held).take(place, axis=1)
        if self.spare is None:
            return marked
        return np.where(self.numbering.is_copy, bits.members(self.spare)[:, place], marked)

    def lists(self) -> Lists:
        """The cards of each set, in the pack's order."""
        held, last = self.held.ravel() & self.numbering.first_bits, self.numbering.last_bit
        found, sizes = bits.listed(held), np.bitwise_count(held)
        if self.spare is not None:
            further = bits.members(spare := self.spare.ravel()).view(np.uint8)
            further[:, last] = further[:, last:].sum(axis=1)
            copies = 1 + further[np.arange(len(held)).repeat(sizes), found]
            found, sizes = found.repeat(copies), sizes + np.bitwise_count(spare)
        return as_lists(self.numbering.card_at.take(found), sizes)

    def cards(self) -> list[Cards]:
        """Each set's cards."""
        cards, bounds = self.lists()
        return [Cards(cards[start:end]) for start, end in pairwise(bounds)]

    def rest(self, *others: CardSets) -> CardSets:
        """The cards of the pack that are in neither these sets nor the `others`."""
        numbering = self.numbering
        rest = CardSets(numbering, len(self.held))
        if self.spare is None:
            rest.held = numbering.any_card ^ sum((other.held for other in others), self.held)
            return rest
        taken = sum((other.marks() for other in others), self.marks().astype(np.int8))
        for card, number in numbering.of_card.items():
            copies = numbering.pack == number
            left = copies.sum() - taken[:, copies].sum(axis=1)
            rest.held |= numbering.all_bits[number] * (left > 0)
            further = (2 ** np.maximum(left - 1, 0) - 1).astype(np.uint64)
            rest.spare |= further << numbering.bit_of[card]
        return rest


class Layout(PerDeal):
    """The `cards` that `legal` and `step` get. The stock is the end of `order`, from `top` on."""

    def __init__(self, numbering: Numbering, players: int, order: NDArray[np.uint8], key: Bits):
        self.numbering = numbering
        self.hands = CardSets(numbering, len(order), players)
        self.face_up = CardSets(numbering, len(order))
        self.order = order
        self.top = np.zeros(len(order), dtype=np.intp)
        self.key = key

    def deal_out(self, each: int, dealer: Ints) -> None:
        """C2: deal `each` cards to every seat, one at a time from the dealer's left."""
        players = self.hands.held.shape[1]
        places = (np.arange(players) - np.arange(players)[:, None] - 1) % players
        first = cells(self.order, self.top).repeat(players) + places.take(dealer, 0).ravel()
        for lap in range(each):
            self.hands.add(self.order.ravel()[lap * players :][first].astype(np.intp))
        self.top += each * players

    def hand(self, seat: Ints, among: Bits | None = None) -> Bits:
        """The set of the cards that `seat` holds, or of those of them that are `among` a set."""
        held = self.hands.held.ravel()[cells(self.hands.held, seat)]
        return held if among is None else held & among

    def hand_size(self, seat: Ints) -> Counts:
        """How many cards `seat` holds."""
        return self.hands.sizes(cells(self.hands.held, seat))

    def hand_sums(self, rule: Callable[[Card], object]) -> Points:
        """For every seat, the sum of a plain function over its cards."""
        numbering, hands, value = self.numbering, self.hands, self.numbering.answers(rule)
        total = np.zeros(hands.held.shape, dtype=np.int32)
        for points in set(value.tolist()) - {0}:
            cards = np.bitwise_or.reduce(numbering.copy_bits[value == points])
            count = np.bitwise_count(hands.held & (cards & numbering.first_bits))
            if hands.spare is not None:
                count += np.bitwise_count(hands.spare & cards)
            total += np.int32(points) * count
        return total

    def stock_size(self) -> Ints:
        """How many cards are left to draw."""
        return self.numbering.pack_size - self.top

    def has_stock(self) -> Bools:
        """Whether any card is left to draw."""
        return self.top < self.numbering.pack_size

    def can_draw_or_renew(self) -> Bools:
        """Whether the stock has a card, or the table has one under its top card."""
        can = self.has_stock()
        return can if np.count_nonzero(can) == len(can) else can | (self.face_up.sizes() > _ONE)

    def last_dealt(self) -> Bits:
        """The set of the one card that came off the pack last."""
        return self.numbering.all_bits[self.order.ravel()[cells(self.order, self.top - 1)]]

    def play(self, seat: Ints, move: Ints) -> Bits:
        """Lay the move's card face up, if it has one, and return what is left of the hand."""
        at = cells(self.hands.held, seat)
        if self.numbering.has_copies:
            self.face_up.add(move)
            return self.hands.remove(move, at)
        held, card = self.hands.held.ravel(), self.numbering.all_bits[move]
        self.face_up.held |= card
        held[at] = left = held[at] ^ card
        return left  # type: ignore[no-any-return]

    def turn_up(self) -> Moves:
        """Lay the top card of the stock face up, and return it as a move."""
        card = self.order.ravel()[cells(self.order, self.top)].astype(np.intp)
        self.top += 1
        self.face_up.add(card)
        return self.numbering.made(card)

    def draw(self, seat: Ints, when: Bools) -> None:
        """Give `seat` the top card of the stock, if there is one."""
        if np.count_nonzero(when):
            self._give(seat, np.logical_and(when, self.has_stock()).nonzero()[0])

    def draw_and_renew(self, seat: Ints, count: NDArray[Any], keep: Ints) -> Bools:
        """Give `seat` `count` cards, and return whether the stock had to be renewed.

        The face-up cards other than `keep` are then shuffled. If there are none, drawing stops.
        """
        renewed, lap = np.zeros(len(seat), np.bool_), 0
        if not len(rows := count.astype(np.bool_).nonzero()[0]):
            return renewed
        wanted, size = count[rows].astype(np.intp), self.numbering.pack_size
        if in_any_deal(is_short := self.top[rows] + wanted > size):
            short = rows[is_short]
            if len(short := short[self.face_up.sizes(short) > _ONE]):
                self._renew(short, keep)
                renewed[short] = True
            wanted = np.minimum(wanted, size - self.top[rows])
            if in_any_deal(gets_none := wanted == constant(0)):
                rows, wanted = rows[~gets_none], wanted[~gets_none]
        self._give(seat, rows)
        while len(more := (wanted > constant(lap := lap + 1)).nonzero()[0]):
            rows, wanted = rows[more], wanted[more]
            self._give(seat, rows)
        return renewed

    def _give(self, seat: Ints, rows: Ints) -> None:
        top = self.top[rows]
        self.top[rows] = top + constant(1)
        card = self.order.take(cells(self.order, top, rows)).astype(np.intp)
        self.hands.add(card, cells(self.hands.held, seat[rows], rows))

    def _renew(self, rows: Ints, keep: Ints) -> None:
        """Put the new stock under what is left of the old one."""
        pile, keep, size = self.face_up.take(rows), keep[rows], self.numbering.pack_size
        pile.remove(keep)
        self.key[rows] = key = rng.mix(self.key[rows], rng.RENEWAL)
        order = rng.shuffled(key, self.numbering.pack, pile.marks())
        under, left = size - pile.sizes(), size - self.top[rows]
        if np.count_nonzero(left):
            row, up = (np.arange(left.max()) < left[:, None]).nonzero()
            order[row, under[row] + ~up] = self.order[rows[row], ~up]  # ~0 is the last card
        self.order[rows], self.top[rows] = order, under - left
        self.face_up.held[rows] = self.numbering.all_bits[keep]
        if self.face_up.spare is not None:
            self.face_up.spare[rows] = 0
