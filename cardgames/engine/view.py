"""What one seat knows of a deal: the public facts and its own hand."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import count
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from cardgames.cards import Card, Cards, Move
from cardgames.displayable import Displayable
from cardgames.engine.arrays import Bits, Ints
from cardgames.engine.batch import Batch
from cardgames.engine.history import Snapshot, Turn
from cardgames.engine.layout import CardSets
from cardgames.engine.narrator import Scene
from cardgames.engine.numbering import Lists
from cardgames.engine.rng import QuickRandom, fractions

if TYPE_CHECKING:
    from cardgames.engine.game import Game


class ViewBatch:
    """The views of one seat in each of some `rows` of a batch, as arrays.

    It copies the seat's own hand and keeps nothing else that is hidden.
    """

    def __init__(
        self, batch: Batch, snapshot: Snapshot, rows: Ints, seat: Ints, legal: Bits
    ) -> None:
        self.game = batch.game
        self.snapshot = snapshot
        self.rows = rows
        self.seat = seat
        self.legal = legal
        self.hand = batch.cards.hands.take_cells(rows * self.game.players + seat)
        self.random_bits = batch.random_bits(rows)
        self.answers: dict[object, list[int]] = {}  # of the built-in bots, for all rows at once

    def show_to(self, bots: Iterable[Callable[[View], Any]], answers: list[Any]) -> None:
        """Give each row's View to its bot, and add to `answers` until a bot fails.

        This loop is most of what a student's bot costs, so it calls nothing that it need not. The
        views share one `rng`, reseeded for each.
        """
        moves, bounds = self.game.numbering.moves_in(self.legal)
        rng, start, seeds = QuickRandom(), bounds.pop(0), fractions(self.random_bits).tolist()
        for index, end, rng.state, bot in zip(count(), bounds, seeds, bots):
            view = View()
            view._views = self
            view._index = index
            view._hand = None
            view.legal_moves = moves[start:end]
            view.rng = rng
            start = end
            answers.append(bot(view))

    def first(self) -> View:
        """The View of the first row."""
        views: list[View] = []
        self.show_to([lambda view: view], views)
        return views[0]

    @cached_property
    def state(self) -> Any:
        """The public state of these rows."""
        return self.snapshot.state.take(self.rows)

    @cached_property
    def unseen(self) -> CardSets:
        """The cards that are neither in the seat's hand nor face up."""
        return self.hand.rest(self.snapshot.face_up.take(self.rows))

    # Each of these is made for all rows when the first view asks for it.

    @cached_property
    def row_list(self) -> list[int]:
        return list(self.rows.tolist())

    @cached_property
    def hand_cards(self) -> Lists:
        return self.hand.lists()

    @cached_property
    def unseen_cards(self) -> list[Cards]:
        return self.unseen.cards()

    @cached_property
    def hand_sizes(self) -> list[list[int]]:
        return list(self.snapshot.hand_sizes[self.rows].tolist())

    @cached_property
    def scores(self) -> list[list[int]]:
        return list(self.game.scores_so_far(self.state).tolist())


class PublicFacts(Displayable):
    """What a Deal and a View both show: the facts in one `_row` of a `_snapshot`."""

    __slots__ = ()
    _snapshot: Snapshot
    _row: int = 0

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        return tuple(self._snapshot.hand_sizes[self._row].tolist())

    @property
    def stock_size(self) -> int:
        """How many cards are left to draw."""
        return self._snapshot.stock_size.item(self._row)

    @property
    def table(self) -> Cards:
        """The cards on the table, the oldest first."""
        return self._snapshot.table(self._row)

    @property
    def history(self) -> tuple[Turn, ...]:
        """Every move so far, each with its `.seat` and `.move`."""
        return self._snapshot.history(self._row)

    @property
    def totals(self) -> tuple[int, ...]:
        """The match totals before this deal."""
        return tuple(self._snapshot.state.totals[self._row].tolist())

    @property
    def state(self) -> Any:
        """For a game's own code: the public state, as a batch of one."""
        return self._snapshot.state.take([self._row])

    @property
    def scene(self) -> Scene:
        """What the middle of the table shows."""
        return self._snapshot.game.narrator.scene(self.state)


class View(PublicFacts):
    """All that one seat knows of a deal, and nothing more.

    `legal_moves` is empty unless the seat is on turn. `rng` is seeded apart from the pack.
    """

    __slots__ = ("_hand", "_index", "_views", "legal_moves", "rng")
    _views: ViewBatch
    _index: int
    _hand: Cards | None
    legal_moves: tuple[Move, ...]
    rng: random.Random
    _snapshot: Any = property(attrgetter("_views.snapshot"))

    @property
    def game(self) -> Game[Any]:
        """The game being played."""
        return self._views.game

    @property
    def seat(self) -> int:
        """Whose view this is."""
        return int(self._views.seat[self._index])

    @property
    def turn(self) -> int | None:
        """The seat on turn, or None once the deal is over."""
        state = self._views.state
        return None if state.over[self._index] else int(state.turn[self._index])

    @property
    def hand(self) -> Cards:
        """The seat's own cards."""
        if self._hand is None:  # Making all hands at once would wake the garbage collector.
            index = self._index
            cards, bounds = self._views.hand_cards
            self._hand = Cards(cards[bounds[index] : bounds[index + 1]])
        return self._hand

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        return tuple(self._views.hand_sizes[self._index])  # quicker, for a bot that reads it

    @property
    def unseen(self) -> Cards:
        """The cards in the other hands and the stock, in the order of an unshuffled pack."""
        return self._views.unseen_cards[self._index]

    @property
    def total(self) -> Any:
        """The running total in an adding game, or else None."""
        return self._fact("total")

    @property
    def top(self) -> Card | None:
        """The top card on the table, if there is one."""
        if "top" in self._views.snapshot.facts:
            return self._fact("top")  # type: ignore[no-any-return]
        return next(reversed(self.table), None)

    @property
    def named(self) -> str | None:
        """The suit that a wild card has named, or trumps once they are known."""
        return self._fact("named")  # type: ignore[no-any-return]

    @property
    def direction(self) -> str:
        """Which way play goes: "left", or "right" after a card has reversed it."""
        return self._fact("direction") or "left"

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's score so far in this deal, leaving out whatever hands will cost."""
        return tuple(self._views.scores[self._index])

    @property
    def source(self) -> tuple[ViewBatch, int]:
        """For the library's own bots: the arrays behind this view, and its place in them."""
        return self._views, self._index

    @property
    def _row(self) -> int:  # type: ignore[override]
        return self._views.row_list[self._index]

    def _fact(self, name: str) -> Any:
        source = self._views
        column = source.snapshot.facts.get(name)
        return column[source.row_list[self._index]] if column else None

    def _knowledge(self) -> tuple[object, ...]:
        public = self.game, self.turn, self.hand_sizes, self.table, self.history, self.totals
        return *public, self.total, self.named, self.seat, self.hand, self.unseen, self.legal_moves

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self._knowledge() == other._knowledge()

    def __hash__(self) -> int:
        return hash(self._knowledge())

    def __repr__(self) -> str:
        facts = self._snapshot.summary(self._row)
        return f"<View from seat {self.seat}: hand {self.hand!r}; {facts}>"
