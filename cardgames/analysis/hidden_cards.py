"""What the moves of a followed deal show about its hidden cards.

The functions ask the game's own rules about a move, by trying it with every card of the pack.
`HiddenCards` adds up the answers.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from copy import copy
from typing import Any, NoReturn, Self, cast

import numpy as np
from numpy.typing import NDArray

from cardgames.cards import Card, Move
from cardgames.engine import Batch, Bits, Bools, CardSets, Deal, Ints, Layout
from cardgames.engine.bits import Counts

TABLE = -1  # the "seat" of the cards that are turned up at the deal


class HiddenCards:
    """Where each hidden card can be, and one arrangement of them all that fits the moves.

    Each place in a stock is a slot, which goes to a seat when it is dealt or drawn. The moves
    narrow down the slots that each card could fill. They can be true as long as every card can
    have a slot of its own, which is a perfect matching. A method returns False if that fails.
    """

    def __init__(self, pack: Iterable[Card], players: int) -> None:
        # A card gets a new number each time that it goes into a stock. Sets of slots are bits.
        self._hidden: dict[int, Card] = {}
        self._could_fill: list[int] = []
        self._card_in: dict[int, int] = {}  # by slot
        self._slot_of: list[int] = []
        self._slots_of = [0] * (players + 1)  # by seat, and last the table's
        self._slots_given = 0
        self.new_stock(pack)

    def copy(self) -> Self:
        """A copy that can be narrowed down separately."""
        twin = copy(self)
        vars(twin).update({name: copy(part) for name, part in vars(self).items()})
        return twin

    @property
    def hidden(self) -> Collection[Card]:
        """The cards in the hands and the stock."""
        return self._hidden.values()

    def hand(self, seat: int) -> Iterator[Card]:
        """The hand of `seat` in the present arrangement."""
        slots = self._slots_of[seat]
        return (card for n, card in self._hidden.items() if slots >> self._slot_of[n] & 1)

    def new_stock(self, cards: Iterable[Card]) -> None:
        """Note that `cards` are shuffled into a new stock."""
        added = dict(enumerate(cards, len(self._slot_of)))
        slots = sum(1 << number for number in added)
        self._could_fill += [slots] * len(added)
        self._slot_of += added
        self._card_in |= {number: number for number in added}
        self._hidden |= added
        # Nobody can tell a card from its copy in a hand, so each may stand in for the other.
        for number, card in added.items():
            for other in self._copies(card):
                self._could_fill[other] |= self._could_fill[number]
                self._could_fill[number] |= self._could_fill[other]

    def draws(self, seat: int, not_among: Collection[Card] = ()) -> bool:
        """Note that `seat` gets the next card of the stock, which is `not_among` some cards."""
        slot = 1 << self._slots_given
        self._slots_given += 1
        self._slots_of[seat] |= slot
        return self._keep_out(not_among, slot)

    def lacks(self, seat: int, cards: Collection[Card]) -> bool:
        """Note that `seat` holds none of `cards`."""
        return self._keep_out(cards, self._slots_of[seat])

    def shows(self, seat: int, card: Card) -> bool:
        """Note that `seat` has shown `card`, which is then no longer hidden."""
        for number in self._copies(card)[:1]:
            del self._hidden[number]
            self._could_fill[number] &= self._slots_of[seat]
            return self._mend([number])
        return False

    def _copies(self, card: Card) -> list[int]:
        return [number for number, other in self._hidden.items() if other == card]

    def _keep_out(self, cards: Collection[Card], slots: int) -> bool:
        numbers = [number for number, card in self._hidden.items() if card in cards]
        for number in numbers:
            self._could_fill[number] &= ~slots
        return self._mend(numbers)

    def _mend(self, numbers: list[int]) -> bool:
        misplaced = [n for n in numbers if not self._could_fill[n] >> self._slot_of[n] & 1]
        for number in misplaced:
            del self._card_in[self._slot_of[number]]
        return all(map(self._place, misplaced))

    def _place(self, homeless: int) -> bool:
        """Give a card a slot, by moving other cards along a chain that ends in an empty slot."""
        wanted_by: dict[int, int] = {}
        queue, tried = [homeless], 0
        for number in queue:
            slots = self._could_fill[number] & ~tried
            tried |= slots
            while slots:
                slot = slots.bit_length() - 1
                slots ^= 1 << slot
                wanted_by[slot] = number
                if slot in self._card_in:
                    queue.append(self._card_in[slot])
                    continue
                while True:
                    self._card_in[slot] = mover = wanted_by[slot]
                    self._slot_of[mover], slot = slot, self._slot_of[mover]
                    if mover == homeless:
                        return True
        return False


class TrialLayout(Layout):
    """The cards of a followed deal. A trial decides what is drawn, and the draws are counted."""

    true_sizes: Counts | None = None  # of the hands, when only a part of one is filled in
    next_card: Ints  # what each deal gets at every draw
    given: Ints  # how many cards were drawn: by deal, by old or new stock, and by seat
    old_stock_size = 0
    can_renew = False

    def __init__(self, dealt: Layout, players: int) -> None:
        super().__init__(dealt.numbering, players, dealt.order, dealt.key)
        self.hands, self.face_up, self.top = dealt.hands, dealt.face_up, dealt.top
        self.could_be_last = dealt.numbering.any_card[None]  # the last card dealt (H1)

    def hand_size(self, seat: Ints) -> Counts:
        sizes = self.hands.sizes() if self.true_sizes is None else self.true_sizes
        return sizes[np.arange(len(seat)), seat]

    def last_dealt(self) -> Bits:
        return self.could_be_last

    def turn_up(self) -> NoReturn:
        raise ValueError("This game turns up cards during play, which no list of moves can tell.")

    def draw_and_renew(self, seat: Ints, count: NDArray[Any], keep: Ints) -> Bools:
        self.can_renew = True
        return super().draw_and_renew(seat, count, keep)

    def _give(self, seat: Ints, rows: Ints) -> None:
        self.order[rows, self.top[rows]] = self.next_card[rows]
        is_new = self.given[rows].sum(axis=(1, 2)) >= self.old_stock_size
        self.given[rows, is_new.astype(np.intp), seat[rows]] += 1
        super()._give(seat, rows)


def holding(batch: Batch, hands: Iterable[Iterable[Card]]) -> Batch:
    """A copy of one deal, with these `hands`."""
    batch, numbering = batch.copy(), batch.game.numbering
    batch.cards.hands = CardSets(numbering, 1, batch.game.players)
    for seat, hand in enumerate(hands):
        for number in numbering.numbers(hand):
            batch.cards.hands.add(number, slice(seat, seat + 1))
    return batch


def ruled_out(batch: Batch, move: Move) -> frozenset[Card] | None:
    """The cards with which the player on turn may not make `move`, or None if it is never legal."""
    game, numbering = batch.game, batch.game.numbering
    size = batch.cards.hand_size(batch.state.turn).item()
    if move.card and move not in game.choices(move.card, size == 1):
        return None
    others = list(numbering.of_card) if size > bool(move.card) else []
    trial = _with_hands(batch, move, [None, *others])
    wanted = numbering.own_bit[numbering.of_move[move]] if move.card else game.action(move)
    alone, *allowed = (game.legal(trial.state, trial.cards) & wanted != 0).tolist()
    if not alone:  # It may need some other card in the hand, which rules out none.
        return frozenset() if any(allowed) else None
    return frozenset(card for card, is_legal in zip(others, allowed, strict=True) if not is_legal)


def objection(batch: Batch, move: Move, held: Iterable[Card] = ()) -> str:
    """The game's own words against `move`, for a player who has its card and those `held`."""
    trial = _with_hands(batch, move, [None, *batch.game.numbering.of_card])
    for number in batch.game.numbering.numbers(held):
        trial.cards.hands.add(number, np.array(trial.state.turn[:1], dtype=np.intp))
    row = (batch.game.legal(trial.state, trial.cards) != 0).argmax(keepdims=True)
    return Deal(trial.branched(row)).why_not(move) or ""


def outcomes(batch: Batch, move: Move) -> Iterator[tuple[Batch, frozenset[Card], Any, Any]]:
    """Each way in which `move` may turn out for everyone to see, whichever card is drawn.

    Yields the deal after the move, the cards that cannot have been drawn, and the seats that got
    a card from the old stock and from a new one.
    """
    cards = list(batch.game.numbering.of_card)
    trial, stacked = _tried(batch, move, batch.game.numbering.numbers(cards))
    parts = [*vars(trial.state).values(), stacked.given]
    seen = np.hstack([part.reshape(len(cards), -1) for part in parts if np.ndim(part)])
    alike: dict[bytes, list[int]] = {}
    for row, facts in enumerate(seen):
        alike.setdefault(facts.tobytes(), []).append(row)
    for rows in alike.values():
        after = trial.branched(np.array(rows[:1], dtype=np.intp))
        old, new = (np.arange(len(n)).repeat(n).tolist() for n in stacked.given[rows[0]])
        yield after, frozenset(cards) - {cards[row] for row in rows}, old, new


def could_renew(batch: Batch, moves: Sequence[Move]) -> bool:
    """Whether the game renews its stock, and `moves` draw enough cards to use it up."""
    of_move = batch.game.numbering.of_move
    numbers = np.array([of_move[move] for move in moves if move in of_move], dtype=np.intp)
    if batch.state.over.item() or not len(numbers):
        return False
    _, stacked = _tried(batch, numbers, batch.game.numbering.pack[:1].repeat(len(numbers)))
    return stacked.can_renew and bool(stacked.given.sum() >= stacked.old_stock_size)


def _with_hands(batch: Batch, move: Move, others: Sequence[Card | None]) -> Batch:
    """The deal once for each of `others`. The hand on turn is that card and that of `move`."""
    numbering, seat = batch.game.numbering, batch.state.turn.item()
    trial = batch.branched(np.zeros(len(others), dtype=np.intp))
    cast(TrialLayout, trial.cards).true_sizes = trial.cards.hands.sizes()
    hand = CardSets(numbering, len(others))
    hand.add(numbering.numbers(filter(None, others)), slice(1, None))
    if move.card:
        hand.add(numbering.numbers([move.card] * len(others)))
    trial.cards.hands.put(np.full(len(others), seat, dtype=np.intp), hand)
    return trial


def _tried(batch: Batch, move: Ints | str, next_card: NDArray[Any]) -> tuple[Batch, TrialLayout]:
    """The deal after `move`, once for each `next_card` that could be on top of the stock."""
    trial = batch.branched(np.zeros(len(next_card), dtype=np.intp))
    cards = cast(TrialLayout, trial.cards)
    cards.next_card, cards.old_stock_size = next_card, batch.cards.stock_size().item()
    cards.given = np.zeros((len(trial), 2, batch.game.players), dtype=np.intp)
    trial.play(move)
    return trial, cards
