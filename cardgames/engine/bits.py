"""Sets of up to 64 moves, held as the bits of one number."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from cardgames.engine.rows import Bits, Ints

WIDTH = 64
NONE = np.uint64(0)
ALL = ~NONE

_SET_IN_BYTE = np.argsort(
    1 - np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little"),
    axis=1,
    kind="stable",
).ravel()


def count(sets: Bits) -> NDArray[np.uint8]:
    """How many members each set has."""
    return np.bitwise_count(sets)


def nth(sets: Bits, n: NDArray[np.uint8]) -> Ints:
    """Each set's member number `n`, counting from 0, found by halving."""
    start = np.zeros_like(n)
    for half, lower in ((32, np.uint32), (16, np.uint16), (8, np.uint8)):
        below = np.bitwise_count(sets.astype(lower))
        above = (n >= below).view(np.uint8)
        n = n - below * above
        shift = above * np.uint8(half)
        start += shift
        sets = (sets >> shift).astype(lower)
    member: Ints = _SET_IN_BYTE.take(sets.astype(np.intp) * 8 + n) + start
    return member


def below(limits: NDArray[np.uint8], dice: Bits) -> NDArray[np.uint8]:
    """A number under each limit, chosen by that row's 64 random bits."""
    return ((dice >> np.uint64(32)) * limits >> np.uint64(32)).astype(np.uint8)


def pick(sets: Bits, dice: Bits) -> Ints:
    """One member of each set, all equally likely."""
    return nth(sets, below(count(sets), dice))


def members(sets: Bits) -> NDArray[np.bool_]:
    """A row of 64 truth values for each set."""
    octets = sets.astype("<u8").view(np.uint8).reshape(-1, 8)
    return np.unpackbits(octets, axis=1, bitorder="little").view(np.bool_)


def from_members(marked: NDArray[np.bool_]) -> Bits:
    """The reverse of `members`."""
    return np.packbits(marked, axis=1, bitorder="little").view("<u8").ravel().astype(np.uint64)


class Ranking:
    """A liking for each move in each situation, arranged to find the best of a set at once."""

    def __init__(self, likings: Sequence[Sequence[float]]) -> None:
        ranks = np.array([np.unique(row, return_inverse=True)[1] for row in likings], np.uint64)
        moves = np.arange(ranks.shape[1], dtype=np.uint64)
        # One set for each binary digit of the ranks, the most significant first.
        self._digits = [
            ((ranks >> np.uint64(digit) & np.uint64(1)) << moves).sum(axis=1, dtype=np.uint64)
            for digit in reversed(range(int(ranks.max()).bit_length()))
        ]

    def best(self, sets: Bits, situation: Ints) -> Bits:
        """The members of each set that are liked most."""
        for digit in self._digits:
            better = sets & digit[situation]
            sets = np.where(better, better, sets)
        return sets


class Tally:
    """Five small sums side by side in one number, so that one addition keeps them all."""

    MOST = 2047
    _SHIFTS = np.arange(5, dtype=np.int64) * 12

    @classmethod
    def of(cls, column: int, points: int) -> int:
        """The number that adds `points` to `column`."""
        return points << int(cls._SHIFTS[column])

    @classmethod
    def columns(cls, tallies: NDArray[np.int64]) -> list[NDArray[np.int64]]:
        """The five sums."""
        raised = tallies + (cls.MOST << cls._SHIFTS).sum()  # so that no sum borrows from the next
        return [(raised >> shift & 4095) - cls.MOST for shift in cls._SHIFTS]
