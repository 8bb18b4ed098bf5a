"""Arrays with one row for each deal, and the helpers with which a rule handles all rows."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from functools import cache
from inspect import getmembers
from operator import attrgetter
from typing import Any, ClassVar, Self

import numpy as np
from numpy import array, ndarray, where  # used at every move, and looking up `np.` is slow
from numpy.typing import NDArray

# Indices are `intp`, which is what NumPy looks up fastest and what a 32-bit Python needs.
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]
Bits = NDArray[np.uint64]
Points = NDArray[np.int32]
FEW = 200  # Up to so many deals, time depends on the number of NumPy calls and not on their size.


class PerDeal:
    """An object whose arrays and PerDeal parts have a row for each deal. The rest is shared."""

    def copy(self) -> Self:
        """The same deals in arrays of their own."""
        return self.remade(ndarray.copy)

    def take(self, rows: Ints) -> Self:
        """A copy of the deals in `rows`, which may repeat."""
        return self.remade(lambda part: part.take(rows, 0))

    def followed_by(self, others: Sequence[Self]) -> Self:
        """One object with these deals, followed by those of `others`."""
        joined = copy(self)
        for name, part in vars(self).items():
            if isinstance(part, ndarray):
                vars(joined)[name] = np.concatenate([part, *map(attrgetter(name), others)])
            elif isinstance(part, PerDeal):
                vars(joined)[name] = part.followed_by([*map(attrgetter(name), others)])
        return joined

    def arrays(self) -> Iterator[NDArray[Any]]:
        """All the arrays, those of its parts too."""
        for part in self.__dict__.values():
            if isinstance(part, ndarray):
                yield part
            elif isinstance(part, PerDeal):
                yield from part.arrays()

    def remade(self, make: Callable[[NDArray[Any]], NDArray[Any]]) -> Self:
        """A copy with `make(array)` in place of each of its `arrays`."""
        made = object.__new__(type(self))
        made.__dict__ = parts = self.__dict__.copy()
        for name, part in parts.items():
            if isinstance(part, ndarray):
                parts[name] = make(part)
            elif isinstance(part, PerDeal):
                parts[name] = part.remade(make)
        return made

    def shrink(self, size: int, holes: Ints, fillers: Ints) -> None:
        """Move the rows `fillers` into `holes` and keep the first `size`."""
        parts = self.__dict__
        for name, part in parts.items():
            if isinstance(part, ndarray):
                rows = _rows_as_items(part) if part.ndim > 1 else part
                rows[holes] = rows.take(fillers, 0)
                parts[name] = part[:size]
            elif isinstance(part, PerDeal):
                part.shrink(size, holes, fillers)


class State(PerDeal):
    """What everyone at the table knows. A game's subclass adds to it: `total = per_deal(0)`."""

    _declared: ClassVar[dict[str, NDArray[Any]]] = {}

    def __init__(self, dealer: Ints, totals: Points) -> None:
        self.dealer = dealer.copy()
        self.totals = totals.copy()  # of the match, before this deal
        self.points = np.zeros(totals.shape, totals.dtype)  # scored in play so far
        self.turn: Ints = (dealer + 1) % totals.shape[1]
        self.over = np.zeros(len(dealer), dtype=np.bool_)
        for name, start in self._declared.items():
            setattr(self, name, start.repeat(len(dealer), 0))

    def __init_subclass__(cls) -> None:
        starts = getmembers(cls, lambda member: isinstance(member, int | ndarray))
        cls._declared = {name: np.array([start]) for name, start in starts if name[0] != "_"}

    def score(self, seat: Ints, points: Any, when: Bools | None = None) -> None:
        """Give `seat` the `points`, in every deal or only `when` a condition holds."""
        add_to_seat(self.points, seat, points, when)

    def match_total(self, seat: Ints) -> Points:
        """The total of `seat` with its points from this deal."""
        at = cells(self.points, seat)
        return self.totals.ravel()[at] + self.points.ravel()[at]

    def reset(self, *names: str, when: Bools) -> None:
        """Put these numbers back to what they were at the start."""
        if len(rows := when.nonzero()[0]):
            for name in names:
                getattr(self, name)[rows] = getattr(type(self), name)


def per_deal(start: int | NDArray[Any]) -> NDArray[Any]:
    """Declare a whole number or a truth value of a State, with its value when a deal starts."""
    return np.array(start)


def cases(*branches: tuple[Any, Any], otherwise: Any) -> NDArray[Any]:
    """`if`, `elif` and `else` for every deal: the value beside the first condition that holds."""
    if getattr(branches[0][0], "shape", None) == (1,):  # one deal, so a plain `if` will do
        chosen = otherwise
        for condition, value in branches:
            if condition:
                chosen = value
                break
        if isinstance(chosen, ndarray) and chosen.nbytes == 8:  # which `where` would not widen
            return chosen.flatten() if type(chosen) is ndarray else array(chosen)
    for condition, value in reversed(branches):
        otherwise = where(condition, value, otherwise)
    return otherwise  # type: ignore[no-any-return]


def in_any_deal(condition: Bools) -> bool:
    """Whether `condition` ever holds, so that work that no deal needs can be skipped."""
    return 1 in condition.tobytes()  # a tenth of the time of `any`, for a few deals


def add_to_seat(table: NDArray[Any], seat: Ints, amount: Any, when: Bools | None = None) -> None:
    """Add `amount` to the column of `seat`, in every deal or only `when` a condition holds."""
    if when is None:
        at = cells(table, seat)
    elif len(rows := when.nonzero()[0]):
        at = cells(table, seat[rows], rows)
        amount = amount.take(rows, 0) if getattr(amount, "ndim", 0) else amount
    else:
        return
    if table.ndim == 2:
        flat = table.ravel()
        flat[at] = flat[at] + amount
    else:  # each seat has several numbers
        seats = table.reshape(-1, table.shape[2])
        _rows_as_items(seats)[at] = _rows_as_items(seats.take(at, 0) + amount)


def _rows_as_items(table: NDArray[Any]) -> NDArray[Any]:
    """A view in which each row is one item. NumPy moves those four times as fast as rows."""
    return table.ravel().view(f"V{table.strides[0]}")


def cells(table: NDArray[Any], column: Ints, rows: Ints | None = None) -> Ints:
    """Where each row's `column` is in `table.ravel()`, which is quicker than `[rows, column]`."""
    if (size := len(table)) == 1:
        return column
    if rows is None:
        return _row_starts(size.bit_length(), table.shape[1])[:size] + column
    starts: Ints = rows * constant(table.shape[1])
    return starts + column


@cache
def constant(number: int, kind: type = np.intp) -> NDArray[Any]:
    """`number` as an array, with which a NumPy call on a few deals takes half the time."""
    return np.broadcast_to(kind(number), ())  # read-only, since it is shared


@cache
def _row_starts(digits: int, width: int) -> Ints:
    return np.arange(2**digits, dtype=np.intp) * width
