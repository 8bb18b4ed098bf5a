"""The public record of a batch: what everyone saw at each move, and nothing hidden."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from cardgames.cards import Cards, Move
from cardgames.engine.batch import Batch
from cardgames.engine.rows import Ints


class Turn(NamedTuple):
    """One entry of a history: a seat and its move."""

    seat: int
    move: Move

    def __repr__(self) -> str:
        return f"{self.seat}:{self.move!r}"


class Clue(NamedTuple):
    """What one move showed of the hidden cards. Sets of cards are bits, as in `Numbering`."""

    seat: int
    played: int
    lacked: int  # cards that the seat cannot have held before the move
    still_lacks: int  # and after it, the drawn card included
    drawn: list[int]  # by each seat
    stock_size: int  # before the move
    renewed: int  # the cards shuffled into a new stock


class Moment:
    """A batch as its tables look between two moves. `moves` led here from `previous`."""

    def __init__(
        self,
        batch: Batch,
        previous: Moment | None = None,
        moves: Ints | None = None,
        laid: Cards | None = None,
    ) -> None:
        self.game = batch.game
        self.ids = batch.ids.copy()
        self.state = batch.state.copy()
        self.face_up = batch.cards.face_up.copy()
        self.hand_sizes = batch.cards.hands.sizes()
        self.stock_size = batch.cards.stock_size()
        self.previous = previous
        self._moves = moves
        self._laid = laid
        self._histories: dict[int, tuple[Turn, ...]] = {}

    @cached_property
    def facts(self) -> dict[str, list[Any]]:
        """The game's own facts for each row, such as the total or the top card."""
        return self.game.facts(self.state)

    def history(self, row: int) -> tuple[Turn, ...]:
        """Every move so far."""
        if row not in self._histories:
            earlier: tuple[Turn, ...] = ()
            recent = []
            for moment, its_row in self._back_from(row):
                if its_row in moment._histories:
                    earlier = moment._histories.pop(its_row)
                    break
                recent.append(moment._turns[its_row])
            self._histories[row] = earlier + tuple(reversed(recent))
        return self._histories[row]

    def clues(self, row: int) -> list[Clue]:
        """What each move so far has shown."""
        return [moment.last_clues[its_row] for moment, its_row in self._back_from(row)][::-1]

    def table(self, row: int) -> Cards:
        """The cards on the table, the oldest first."""
        first = self
        while first.previous:
            first = first.previous
        cards = list(first._opening_cards[int(first.ids.searchsorted(self.ids[row]))])
        cards += [move.card for _, move in self.history(row) if move.card]
        return Cards(cards[len(cards) - self._pile_sizes[row] :])

    @cached_property
    def last_clues(self) -> list[Clue]:
        """For each row, what the move that led here showed."""
        before, rows, move = self._step
        state = before.state.take(rows)
        numbering = self.game.numbering
        played = numbering.own_bit[move]
        drawn = self.hand_sizes.astype(np.intp) - before.hand_sizes[rows]
        drawn[np.arange(len(rows)), state.turn] += played != 0
        renewed = (before.face_up.held[rows] | played) & ~self.face_up.held & numbering.cards
        lacked, still_lacks = self.game.lacked(state, move, self.state)
        columns = state.turn, played, lacked, still_lacks, drawn, before.stock_size[rows], renewed
        return list(map(Clue, *(column.tolist() for column in columns)))

    @cached_property
    def _step(self) -> tuple[Moment, Ints, Ints]:
        """The moment before, each deal's row in it, and the move made there."""
        assert self.previous is not None and self._moves is not None
        order = self.previous.ids.argsort()
        rows = order[self.previous.ids.searchsorted(self.ids, sorter=order)]
        return self.previous, rows, self._moves[rows]

    @cached_property
    def _rows_before(self) -> list[int]:
        return list(self._step[1].tolist())

    @cached_property
    def _turns(self) -> list[Turn]:
        before, rows, move = self._step
        made = before.state.turn[rows] * len(self.game.numbering.moves) + move
        return [self.game.turns[number] for number in made.tolist()]

    @cached_property
    def _opening_cards(self) -> list[Cards]:
        return self.face_up.cards() if self._laid is None else [self._laid]

    @cached_property
    def _pile_sizes(self) -> list[int]:
        return list(self.game.pile_size(self.state, self.face_up).tolist())

    def _back_from(self, row: int) -> Iterator[tuple[Moment, int]]:
        moment = self
        while moment.previous:
            yield moment, row
            moment, row = moment.previous, moment._rows_before[row]
