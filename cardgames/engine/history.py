"""What everyone at the table has seen: a Snapshot between moves, and a Record of each move."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from copy import copy
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardgames.cards import Cards, Move
from cardgames.engine.arrays import Bools, Ints, add_to_seat
from cardgames.engine.batch import Batch
from cardgames.engine.layout import Layout


class Turn(NamedTuple):
    """One entry of a history: a seat and its move."""

    seat: int
    move: Move

    def __repr__(self) -> str:
        return f"{self.seat}:{self.move!r}"


class Evidence(NamedTuple):
    """What one move showed of the hidden cards. Sets of cards are bits, as in `Numbering`."""

    seat: int
    played: int
    ruled_out: int  # cards that the seat cannot have held before the move
    drew_none_of_them: bool
    drawn: list[int]  # by each seat
    stock_size: int  # before the move
    situation: int  # its index in the tactics' situations, as far as the table shows it
    renewed: int = 0  # the cards shuffled into a new stock
    in_no_hand: int = 0  # those of them that have no copy elsewhere


def cards_drawn(before: NDArray[Any], after: NDArray[Any], seat: Ints, played: Bools) -> Any:
    """How many cards a move gave each seat, from the sizes of the hands."""
    drawn = (after - before).view(np.int8)
    add_to_seat(drawn, seat, played)
    return drawn


def _narrowed(numbers: NDArray[Any]) -> Any:
    """The numbers in less room: a single one if all are equal, or else bytes if they fit."""
    if (numbers == numbers.flat[0]).all():
        return numbers.flat[0]
    small = numbers.astype(np.int8)
    return small if (small == numbers).all() else numbers


class Snapshot:
    """The public side of a batch between two moves. `moves` led here from `previous`.

    A typed position gives the cards that were `laid` before it began, in their order.
    """

    def __init__(
        self, batch: Batch, previous: Snapshot | None = None, moves: Any = None, laid: Any = None
    ) -> None:
        self.game = batch.game
        self.ids = batch.ids.copy()
        self.state = batch.state.copy()
        self.face_up = batch.cards.face_up.copy()
        self.hand_sizes = batch.cards.hands.sizes()
        self.stock_size = batch.cards.stock_size()
        self._laid = laid
        # Copies avoid a reference cycle, so a finished batch is freed at once.
        self.first: Snapshot = previous.first if previous else copy(self)
        self.last: Record | None = Record(previous, moves, copy(self)) if previous else None
        # For each deal, the history that was last asked for and the mark of its last record.
        self._histories: dict[int, tuple[object, tuple[Turn, ...]]]
        self._histories = previous._histories if previous else {}

    @cached_property
    def facts(self) -> dict[str, list[Any]]:
        """The game's own facts for each row, such as the total or the top card."""
        return self.game.narrator.facts(self.state)

    def history(self, row: int) -> tuple[Turn, ...]:
        """Every move so far."""
        deal, recent = self.ids.item(row), []
        mark, earlier = self._histories.get(deal, (None, ()))
        for record, its_row in self._back_from(row):
            if record.mark is mark:
                break
            recent.append(self.game.turns[record.turns.item(its_row)])
        else:
            earlier = ()
        if self.last and recent:
            earlier += tuple(reversed(recent))
            self._histories[deal] = self.last.mark, earlier
        return earlier

    def evidence(self, row: int) -> list[Evidence]:
        """What each move so far has shown."""
        return [record.evidence[its_row] for record, its_row in self._back_from(row)][::-1]

    def past(self, row: int) -> list[Callable[[], Batch]]:
        """For each move so far, a function that rebuilds the deal before it, with empty hands."""
        records = reversed([*self._back_from(row)])
        return [partial(record.deal_before, its_row, self.state) for record, its_row in records]

    def table(self, row: int) -> Cards:
        """The cards on the table, the oldest first."""
        played = (move.card for _, move in self.history(row) if move.card)
        cards = [*self.first._face_up_cards[self.ids[row]], *played]
        return Cards(cards[len(cards) - self._pile_sizes[row] :])

    def shrink_history(self) -> None:
        """Shrink all earlier records, which frees their snapshots."""
        record = self.last
        while record and record.shrink():
            record = record.earlier

    def summary(self, row: int) -> str:
        """The public facts of one deal in a few words."""
        table = self.table(row)
        parts = [f"table {'… ' * (len(table) > 6)}{table[-6:]!r}"]
        facts = ((name, column[row]) for name, column in self.facts.items() if name != "top")
        parts += [f"{name} {fact}" for name, fact in facts if fact is not None]
        parts.append(f"hand sizes {self.hand_sizes[row].tolist()}")
        return "; ".join(parts + [f"stock {self.stock_size[row]}"] * bool(self.stock_size[row]))

    @cached_property
    def _face_up_cards(self) -> list[Cards]:
        return [self._laid] if self._laid else self.face_up.cards()

    @cached_property
    def _pile_sizes(self) -> list[int]:
        return list(getattr(self.state, "pile", self.face_up.sizes()).tolist())

    def _back_from(self, row: int) -> Iterator[tuple[Record, int]]:
        record = self.last
        while record:
            yield record, row
            row, record = record.rows_before.item(row), record.earlier


class Record:
    """One move of every deal in a batch, linked to the `earlier` ones."""

    def __init__(self, before: Snapshot, moves: Ints, after: Snapshot) -> None:
        self.earlier: Record | None = before.last
        self.mark = object()  # stands for this record in a cache, which must not keep it alive
        self._game, self._moves, self._snapshots = before.game, moves, [before, after]

    @cached_property
    def rows_before(self) -> NDArray[np.int32]:
        """Each deal's row before the move."""
        before, after = self._snapshots
        row_of = np.empty(len(before.first.ids), dtype=np.int32)
        row_of[before.ids] = np.arange(len(before.ids))
        return row_of[after.ids]

    @cached_property
    def turns(self) -> NDArray[np.int16]:
        """Each deal's seat and move, as a place in `game.turns`."""
        turns = self._moves * self._game.players + self._snapshots[0].state.turn
        return np.asarray(turns.take(self.rows_before), dtype=np.int16)

    def shrink(self) -> bool:
        """Replace the snapshots by the little that the odds need. False if already done."""
        if not self._snapshots:
            return False
        (before, after), numbering = self._snapshots, self._game.numbering
        rows = self.rows_before.astype(np.intp)
        move = numbering.made((self.turns // self._game.players).astype(np.intp))
        state, sizes = before.state.take(rows), before.hand_sizes.take(rows, 0)
        drawn = cards_drawn(sizes, after.hand_sizes, state.turn, move.plays_card)
        ruled_out = self._game.tactics.ruled_out(state, move, after.state)
        situation = self._game.tactics.situation(state, np.zeros(len(rows), np.uint64))
        stock_size = before.stock_size[rows].astype(np.uint8)
        self._columns = *ruled_out, drawn, stock_size, situation.astype(np.int16)
        self._state = {name: _narrowed(part) for name, part in vars(state).items()}
        self._face_up = before.face_up
        pile = before.face_up.take(rows)
        pile.add(move)
        self._renewals = np.empty((0, 3), dtype=np.uint64)
        if len(at := (pile.sizes() > after.face_up.sizes()).nonzero()[0]):
            pile = pile.take(at)
            under_top = ~after.face_up.held[at] | (0 if pile.spare is None else pile.spare)
            renewed = pile.held & under_top & numbering.first_bits
            columns = at.astype(np.uint64), renewed, renewed & ~pile.rest().held
            self._renewals = np.column_stack(columns)
        self._snapshots, self._moves = [], self._moves[:0].copy()
        return True

    def deal_before(self, row: int, like: Any) -> Batch:
        """One deal before the move, with empty hands. Its state has the array types of `like`.

        The pack's order is filled with the move's card, so that H1 allows it as an opening card.
        """
        game, rows = self._game, np.array([row], dtype=np.intp)
        stock_size, pack = self.evidence[row].stock_size, game.numbering.pack
        order = np.full((1, len(pack)), self.turns[row] // game.players, dtype=np.uint8)
        cards = Layout(game.numbering, game.players, order, np.zeros(1, dtype=np.uint64))
        cards.face_up = self._face_up.take(self.rows_before[rows].astype(np.intp))
        cards.top += len(pack) - stock_size
        state = like.take(0 * rows)
        for name, part in self._state.items():
            getattr(state, name)[:] = part[row] if part.ndim else part
        return Batch(game, state, cards)

    @cached_property
    def evidence(self) -> list[Evidence]:
        """What the move showed, for each row."""
        self.shrink()
        move, seat = divmod(self.turns, self._game.players)
        columns = seat, self._game.numbering.own_bit[move], *self._columns
        rows = enumerate(zip(*(column.tolist() for column in columns), strict=True))
        renewals = {row: sets for row, *sets in self._renewals.tolist()}
        return [Evidence(*shown, *renewals.get(row, ())) for row, shown in rows]
