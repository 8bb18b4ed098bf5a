"""Groups of arrays with one row for each deal."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

# Indices are `intp`, which is what NumPy looks up fastest and what a 32-bit Python needs.
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]
Bits = NDArray[np.uint64]
Points = NDArray[np.int32]

_PER_DEAL: tuple[type[Any], ...]


class Rows:
    """An object whose arrays, and whose parts that are Rows, all have one row for each deal.

    Any other attribute is shared by all the deals.
    """

    def copy(self) -> Self:
        """The same deals in arrays of their own."""
        made = object.__new__(type(self))
        made.__dict__ = {
            name: part.copy() if isinstance(part, _PER_DEAL) else part
            for name, part in self.__dict__.items()
        }
        return made

    def take(self, rows: Ints, axis: int = 0) -> Self:
        """A copy of the deals in `rows`, which may repeat."""
        made = object.__new__(type(self))
        made.__dict__ = {
            name: part.take(rows, axis) if isinstance(part, _PER_DEAL) else part
            for name, part in self.__dict__.items()
        }
        return made

    def shrink(self, size: int, holes: Ints, fillers: Ints) -> None:
        """Move the rows `fillers` into `holes` and keep the first `size`."""
        parts = self.__dict__
        for name, part in parts.items():
            if isinstance(part, np.ndarray):
                part[holes] = part.take(fillers, 0)
                parts[name] = part[:size]
            elif isinstance(part, Rows):
                part.shrink(size, holes, fillers)

    def followed_by(self, others: Sequence[Self]) -> Self:
        """These deals and then those of `others`."""
        made = self.copy()
        for name, part in self.__dict__.items():
            if isinstance(part, np.ndarray):
                setattr(made, name, np.concatenate([part, *(vars(o)[name] for o in others)]))
            elif isinstance(part, Rows):
                setattr(made, name, part.followed_by([vars(o)[name] for o in others]))
        return made


_PER_DEAL = (np.ndarray, Rows)
_counting = np.arange(1, dtype=np.intp)


def every_row(size: int) -> Ints:
    """0, 1, ... `size - 1`, without making the array anew for each move."""
    global _counting
    if size > len(_counting):
        _counting = np.arange(size, dtype=np.intp)
    return _counting[:size]


def cells(table: NDArray[Any], seat: Ints, rows: Ints | None = None) -> Ints:
    """Where each row's `seat` is in `table.ravel()`, which is quicker than `[rows, seat]`."""
    width: int = table.shape[1]
    return (every_row(len(seat)) if rows is None else rows) * width + seat
