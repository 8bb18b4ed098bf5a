"""Sets as bits. A set of cards is one 64-bit word, and a set of moves a column of such words."""

from collections.abc import Sequence
from functools import reduce
from operator import or_

import numpy as np
from numpy.typing import NDArray

from cardgames.engine.arrays import FEW, Bits, Bools, Ints, constant

WIDTH = 64
NO_CARDS = constant(0, np.uint64)
Counts = NDArray[np.uint8]

_HALVES = [(constant(8 * size, np.uint8), np.dtype(f"u{size}")) for size in (4, 2, 1)]
_ONE: Bits = constant(1, np.uint64)
_HALF: Bits = constant(32, np.uint64)
WORD, _BYTE, _TRUTH = map(np.dtype, ("<u8", "u1", "?"))
_BYTES = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little")
_NTH_IN_BYTE = np.argsort(1 - _BYTES, axis=1, kind="stable").astype(np.uint8).T.ravel()


def count(moves: Bits) -> Counts:
    """How many moves each column has."""
    counts: Counts = np.bitwise_count(moves[0])
    return counts if len(moves) == 1 else counts + count(moves[1:])


def contains(moves: Bits, move: Ints) -> Bools:
    """Whether each column has that `move`."""
    bit = _ONE << move.astype(np.uint64)  # none, for a number that the word has no place for
    found: Bools = moves[0] & bit != NO_CARDS
    return found if len(moves) == 1 else found | contains(moves[1:], move - WIDTH)


def only_member(moves: Bits) -> Ints:
    """The move of each column that has just one."""
    found = np.bitwise_count(moves[0] - _ONE)
    for further in range(1, len(moves)):
        found += (found == further * WIDTH).view(np.uint8) * np.bitwise_count(moves[further] - _ONE)
    return found.astype(np.intp)  # type: ignore[no-any-return]


def nth(word: Bits, n: Counts, start: Counts | int = 0) -> Ints:
    """The place of each word's `n`th set bit, counting from 0, plus `start`."""
    for half, lower in _HALVES:
        below = np.bitwise_count(word.astype(lower))
        above = (n >= below).view(np.uint8)
        n = n - below * above
        shift = above * half
        start = start + shift
        word = (word >> shift).astype(lower)
    return (_NTH_IN_BYTE.take(n * np.uint16(256) + word) + start).astype(np.intp)


def below(limits: Counts, random_bits: Bits) -> Counts:
    """A number under each limit, chosen by that row's 64 random bits."""
    scaled: Bits = (random_bits >> _HALF) * limits
    return (scaled >> _HALF).astype(np.uint8)


def pick(moves: Bits, random_bits: Bits) -> Ints:
    """One move of each column, all equally likely."""
    counts = count(moves)
    n = below(counts, random_bits)
    if len(n) <= 2 * FEW:  # listing them all takes a third of the calls
        ends: Ints = np.add.accumulate(counts, dtype=np.intp)
        return listed(moves)[ends - (counts - n)]
    word, start = moves[0], constant(0, np.uint8)
    for further in range(1, len(moves)):
        passed = np.bitwise_count(word)
        beyond = (n >= passed).view(np.uint8)
        n, start = n - passed * beyond, start + beyond * WIDTH
        word = np.where(beyond, moves[further], word)
    return nth(word, n, start)


def members(sets: Bits) -> Bools:
    """A row of truth values for each set of cards or of moves."""
    words = np.ascontiguousarray(sets.T if sets.ndim == 2 else sets[:, None], WORD)
    return np.unpackbits(words.view(_BYTE), 1, bitorder="little").view(_TRUTH)


def listed(sets: Bits) -> Ints:
    """The members of the first set in order, then those of the second, and so on."""
    marked = members(sets)
    found, width = marked.ravel().nonzero()[0], marked.shape[1]
    # Where it gives the same, `&` is many times as fast as `%`.
    return np.asarray(found % width if width & width - 1 else found & constant(width - 1))


def from_members(marked: Bools) -> Bits:
    """The set of moves that each row of truth values marks."""
    padded = np.zeros((len(marked), -(-marked.shape[1] // WIDTH) * WIDTH), dtype=np.bool_)
    padded[:, : marked.shape[1]] = marked
    return np.packbits(padded, axis=1, bitorder="little").view(WORD).T.astype(np.uint64, "C")


class Ranking:
    """How much a bot likes each move in each situation, as bits that find the best quickly."""

    def __init__(self, likings: Sequence[Sequence[float]]) -> None:
        ranks = np.array([np.unique(row, return_inverse=True)[1] for row in likings])
        # One set for each binary digit of the ranks, the most significant first.
        digits = reversed(range(int(ranks.max()).bit_length()))
        self._digits = [list(from_members(ranks >> digit & 1 == 1)) for digit in digits]

    def best(self, moves: Bits, situation: Ints) -> Bits:
        """The moves of each column that are liked most."""
        words = list(moves)
        for digit in self._digits:
            better = [
                word & liked.take(situation) for word, liked in zip(words, digit, strict=True)
            ]
            found = reduce(or_, better)
            words = [np.where(found, *either) for either in zip(better, words, strict=True)]
        return np.array(words)
