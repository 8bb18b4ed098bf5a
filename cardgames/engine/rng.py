"""Seeds and shuffles.

Everything here is whole-number arithmetic of our own (the SplitMix64 mixer), so a seed gives the
same deal on every machine and with every NumPy. Saved matches and class codes rest on it: a
change to this file's results breaks them.
"""

import random
from hashlib import blake2b
from math import floor
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardgames.engine.arrays import Bits, Bools, Ints, constant, in_any_deal
from cardgames.reading import Seed

_STRIDE = 0x9E3779B97F4A7C15
_SHIFTS: list[Bits] = [constant(shift, np.uint64) for shift in (30, 27, 31)]
_FACTORS: list[Bits] = [constant(n, np.uint64) for n in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB)]
_WORD = 2**64 - 1
_DIGITS = 2**53  # of a float
_MULTIPLIER, _INCREMENT = 6364136223846793005, 1442695040888963407  # Knuth's generator
# Streams of a deal's key. Its shuffles take the streams from 1 to the size of the pack.
_STREAMS = np.arange(1, 256, dtype=np.uint64) * np.uint64(_STRIDE)
BOTS, LOT, RENEWAL = 1000, 1001, 1002


def mix(keys: Bits, stream: int | Ints | Bits) -> Bits:
    """64 random bits for each key and stream."""
    if isinstance(stream, int):
        return _all_bits(keys + np.array(stream * _STRIDE & _WORD, np.uint64))
    return _all_bits(keys + stream.astype(np.uint64) * constant(_STRIDE, np.uint64))


def _upper_bits(bits: Bits) -> Bits:
    """The mixer without its last step. That step would not change the upper 31 bits."""
    bits = (bits ^ bits >> _SHIFTS[0]) * _FACTORS[0]
    return (bits ^ bits >> _SHIFTS[1]) * _FACTORS[1]


def _all_bits(bits: Bits) -> Bits:
    bits = _upper_bits(bits)
    return bits ^ bits >> _SHIFTS[2]


def deal_keys(seed: Seed, numbers: Ints, of_match: int = 0) -> Bits:
    """One key for each of the seed's matches `numbers`: that of its deal number `of_match`."""
    digest = blake2b(str(seed).encode("utf-8"), digest_size=8).digest()
    root = np.array([int.from_bytes(digest, "little")], dtype=np.uint64)
    return mix(mix(root, of_match), numbers)


def shuffled(keys: Bits, cards: NDArray[np.uint8], among: Bools | None = None) -> NDArray[np.uint8]:
    """`cards` shuffled by each key. With `among`, only the marked cards, at the row's end."""
    if len(keys) < 16:
        return _by_whole_lots(keys, cards, among)
    order = np.empty((len(keys), len(cards)), dtype=np.uint8)
    for start in range(0, len(keys), 512):  # a block at a time stays in the processor's cache
        block = slice(start, start + 512)
        # The lots' upper halves sort six times as fast, and seldom tie.
        lots = _upper_bits(keys[block, None] + _STREAMS[: len(cards)]).astype("<u8", copy=False)
        halves = lots.view("<u4")[:, 1::2] | constant(511, np.uint32)  # no marked card's is 0
        order[block] = _sorted(halves, cards, among if among is None else among[block])
        # Neighbours tie if they differ in their cards alone. Unmarked ones do not differ at all.
        is_tied = (halves.ravel()[1:] ^ halves.ravel()[:-1]) - constant(1, np.uint32) < 255
        if in_any_deal(is_tied):
            rows = start + is_tied.nonzero()[0] // len(cards)
            order[rows] = _by_whole_lots(keys[rows], cards, among if among is None else among[rows])
    return order


def _by_whole_lots(keys: Bits, cards: NDArray[np.uint8], among: Bools | None) -> NDArray[np.uint8]:
    lots = _all_bits(keys[:, None] + _STREAMS[: len(cards)]) | constant(255, np.uint64)
    return _sorted(lots, cards, among).astype(np.uint8)


def _sorted(lots: NDArray[Any], cards: NDArray[np.uint8], among: Bools | None) -> NDArray[Any]:
    """Sort each row of `lots`, after putting the cards in their lowest bytes (all ones)."""
    lots ^= (~cards).astype(lots.dtype)
    if among is not None:
        lots *= among
    lots.sort()
    return lots


def fractions(random_bits: Bits) -> NDArray[np.float64]:
    """Each 64 random bits as a number from 0 up to 1."""
    return (random_bits >> np.uint64(11)) / _DIGITS


class QuickRandom(random.Random):
    """A `random.Random` that costs nothing to seed, since it is seeded for every move.

    `state` is the next random fraction, or minus the last one once that has been used.
    """

    __slots__ = ("state",)
    gauss_next = None

    def __init__(self, state: float = 0.0) -> None:
        self.state = state

    def random(self) -> float:
        fraction = self.state
        if fraction <= 0:
            fraction = (int(-fraction * _DIGITS) * _MULTIPLIER + _INCREMENT) % _DIGITS / _DIGITS
        self.state = -fraction
        return fraction

    def choice(self, seq: Any) -> Any:
        if (fraction := self.state) <= 0:
            return seq[floor(self.random() * len(seq))]
        self.state = -fraction
        return seq[floor(fraction * len(seq))]

    def getrandbits(self, k: int, /) -> int:
        bits = 0
        for _ in range(0, k, 24):
            bits = bits << 24 | floor(self.random() * 2**24)
        return bits >> -k % 24

    def seed(self, a: Any = None, version: int = 2) -> None:
        self.setstate((random.Random(a).random(), None))

    def getstate(self) -> tuple[Any, ...]:
        return self.state, self.gauss_next

    def setstate(self, state: tuple[Any, ...]) -> None:
        self.state, self.gauss_next = state
