"""Estimates from samples, each with its size and its 95% interval."""

from dataclasses import dataclass
from math import inf, sqrt
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cardgames.analysis.written import percent

Floats = NDArray[np.float64]
Z95 = 1.959964


@dataclass(frozen=True)
class Estimate:
    """A `value` from `n` samples, with its 95% interval. A `share` lies between 0 and 1."""

    value: float
    low: float
    high: float
    n: int
    share: bool = False

    def written(self, number: float) -> str:
        """One of the estimate's numbers as text."""
        return percent(number) if self.share else f"{number:z.2f}".replace("-", "−")

    @property
    def brief(self) -> str:
        """The value and its interval, for a table that gives the sample size once."""
        return f"{self.written(self.value)} ({self.written(self.low)} to {self.written(self.high)})"

    def __float__(self) -> float:
        return self.value

    def __repr__(self) -> str:
        value, low, high = map(self.written, (self.value, self.low, self.high))
        return f"{value} (95% interval {low} to {high}, n = {self.n:,})"


def share(hits: float, n: float) -> Estimate:
    """The share `hits / n`, with Wilson's interval, which holds near 0 and 1 too."""
    reach = Z95 * sqrt(max(hits * (n - hits), 0) / n + Z95**2 / 4)
    low, high = ((hits + Z95**2 / 2 + side * reach) / (n + Z95**2) for side in (-1, 1))
    value = hits / n
    return Estimate(value, min(max(low, 0), value), max(min(high, 1), value), round(n), True)


def mean(values: ArrayLike, weights: Floats | None = None) -> Estimate:
    """The mean of `values` with Student's interval, or a `share` of True and False."""
    sample = np.asarray(values)
    n = sample.size if weights is None else effective_size(weights)
    constant = sample.size and sample.min() == sample.max()  # so that rounding cannot blur it
    value = float(sample.flat[0] if constant else np.average(sample, weights=weights))
    if sample.dtype == np.bool_:
        return share(value * n, n)
    if n < 2:
        return Estimate(value, -inf, inf, 1)
    error = sqrt(float(np.average((sample - value) ** 2, weights=weights)) / (n - 1))
    return Estimate(value, value - _t95(n - 1) * error, value + _t95(n - 1) * error, round(n))


def effective_size(weights: Floats) -> float:
    """How many equal samples are as precise as those with these `weights` (Kish's formula)."""
    return float(weights.sum() ** 2 / (weights**2).sum()) if weights.size else 0.0


def spread(values: ArrayLike) -> Estimate:
    """The standard deviation of `values`, with an interval that does not assume a bell curve."""
    sample = np.asarray(values, dtype=np.float64)
    squares = mean((sample - sample.mean()) ** 2 * (sample.size / max(sample.size - 1, 1)))
    value, low, high = (sqrt(max(x, 0)) for x in (squares.value, squares.low, squares.high))
    return Estimate(value, low, high, squares.n)


def gap(differences: ArrayLike, among: int, weights: Floats | None = None) -> Estimate:
    """The mean of paired `differences` between two of `among` rivals.

    The interval is widened (Bonferroni) so that all the pairs' hold together 95% of the time.
    """
    plain = mean(np.asarray(differences, dtype=np.float64), weights)
    pairs = max(among * (among - 1) // 2, 1)
    reach = (plain.high - plain.value) * NormalDist().inv_cdf(1 - 0.025 / pairs) / Z95
    return Estimate(plain.value, plain.value - reach, plain.value + reach, plain.n)


def _t95(freedom: float) -> float:
    """The 97.5% point of Student's t, within 0.2%: Fisher's series, tabled where it is poor."""
    if freedom < 3:
        return 12.706 if freedom < 2 else 4.303
    return Z95 + 2.37227 / freedom + 2.82250 / freedom**2 + 2.55585 / freedom**3 + 1.59 / freedom**4
