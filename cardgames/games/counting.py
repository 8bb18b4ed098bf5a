"""What the adding games with a free choice of card share, and the simplest of them, Fifty-One."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Any, ClassVar, TypeVar, final

import numpy as np

from cardgames import checks
from cardgames.cards import Card, Move, pack
from cardgames.engine import NO_CARDS, Game, Layout, Moves, RuleError, State, cases, per_deal, rules
from cardgames.engine.arrays import Bits, Bools, Ints, Points, in_any_deal
from cardgames.games.narrators.counting import CountingNarrator, FiftyOneNarrator
from cardgames.games.tactics.counting import CountingTactics, FiftyOneTactics
from cardgames.language import Text


class Count(State):
    """What everyone at the table knows."""

    total: Ints = per_deal(0)


C = TypeVar("C", bound=Count)


class Counting(Game[C]):
    """A game with 32 cards whose deal ends when the total reaches `finish`."""

    built_in = True
    finish: ClassVar[int] = 100
    pack = pack(32)
    card_rules: ClassVar[tuple[str, ...]] = ("value",)
    state_type = Count
    narrator_type: ClassVar[type[CountingNarrator[Any]]] = CountingNarrator
    tactics_type: ClassVar[type[CountingTactics[Any]]] = CountingTactics

    @property
    def turned_up(self) -> int:
        """How many cards are turned up after dealing."""
        return 0

    @abstractmethod
    def value(self, card: Card) -> int | tuple[int, ...]:
        """What `card` adds to the total, or the amounts that its player chooses from."""

    @final
    def amounts(self, card: Card) -> tuple[int, ...]:
        """What `value` says of `card`, checked, and always as a tuple."""
        value = rules.answer(self.value, card)
        given = value if isinstance(value, tuple | list) else [value]
        amounts = [rules.in_units(amount, -50, 50) for amount in given]
        if not amounts or None in amounts:
            wanted = "a whole number from -50 to 50, or a tuple of them"
            rules.reject(self.value, (card,), value, wanted)
        return tuple(dict.fromkeys(amount or 0 for amount in amounts))

    def choices(self, card: Card, is_last: bool = False) -> Sequence[Move]:
        amounts = self.amounts(card)
        return [Move(f"{card}{amount:+d}") for amount in amounts] if amounts[1:] else [Move(card)]

    @final
    def amount(self, move: Move) -> int:
        """What `move` adds to the total."""
        return int(self.adds[self.numbering.of_move[move]])

    def start(self, state: C, cards: Layout) -> None:
        """F1, O1: the cards that are turned up start the total. Each counts as much as it can."""
        for _ in range(self.turned_up):
            state.total += self._highest[cards.turn_up()]

    @cached_property
    def adds(self) -> Ints:
        """A table of what each move adds to the total."""
        values = zip(self.numbering.moves, self._highest, strict=True)
        return np.array([value if m.amount is None else m.amount for m, value in values], np.intp)

    @cached_property
    def lowest(self) -> int:
        """The lowest total that the cards can make."""
        return sum(min(0, *self.amounts(card)) for card in self.pack)

    @cached_property
    def totals_in_play(self) -> range:
        """Every total that a player can face. A typed total may start as low as `lowest`."""
        return range(2 * self.lowest, checks.whole("finish", self.finish, 1, 1000))

    @cached_property
    def _highest(self) -> Ints:
        """A table of the most that each move's card can add."""
        table = self.numbering.by_card(lambda card: max(self.amounts(card)))
        start = sum(sorted(table[self.numbering.pack], reverse=True)[: self.turned_up])
        if self.turned_up and start >= self.finish:
            raise RuleError(
                f"What is turned up at the deal can make {start}, which ends the deal before its "
                f"first move. Give the cards lower values, or set finish above {start}."
            )
        return table


class DrawThenPlay(Count):
    """What everyone at the table knows."""

    has_drawn = per_deal(False)


class FiftyOne(Counting[DrawThenPlay]):
    """Add cards to a total, and do not be the one who reaches 51 (F1-F3)."""

    players: int = 3
    target: int = 3  # F3

    built_in = True
    title = Text("Fifty-One")
    seat_range = range(2, 5)
    hand_size = 5  # F1
    turned_up = 1  # F1
    finish = 51  # F3
    actions = ("draw",)
    state_type, narrator_type, tactics_type = DrawThenPlay, FiftyOneNarrator, FiftyOneTactics

    def value(self, card: Card) -> int | tuple[int, ...]:
        """F2: what `card` adds to the total, or the amounts that its player chooses from."""
        if card.rank == "7":
            return +1, +7
        return {"A": 1, "J": 2, "Q": 3, "K": 4, "8": 8, "9": 0, "10": -1}[card.rank]

    # The turn order. It plays many deals at once, so `cases` stands for `if`, `&` for `and`,
    # `|` for `or` and `~` for `not`.

    def legal(self, state: DrawThenPlay, cards: Layout) -> Bits:
        """F2: a draw while the stock lasts, and then any card."""
        must_draw = ~state.has_drawn & cards.has_stock()
        return cases((must_draw, self.action("draw")), otherwise=cards.hand(state.turn))

    def step(self, state: DrawThenPlay, cards: Layout, move: Moves) -> None:
        """F2, F3: one move."""
        seat, draws = state.turn, move == "draw"
        cards.draw(seat, when=draws)  # F2
        cards.play(seat, move)
        state.total += self.adds[move]
        state.has_drawn = draws
        state.turn = cases((draws, seat), otherwise=self.left_of(seat))

        loses = state.total >= self.finish  # F3
        state.score(seat, 1, when=loses)
        state.over = loses
        if in_any_deal(~cards.has_stock()):  # in a typed position or a changed game, hands run out
            state.over = loses | (self.legal(state, cards) == NO_CARDS)

    def winners(self, state: DrawThenPlay, cards: Layout, scores: Points) -> Bools:
        """C7: everyone but the loser."""
        return scores <= 0
