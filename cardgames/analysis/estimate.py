"""Estimates from samples, each with its size and its 95% interval."""

from dataclasses import dataclass
from math import exp, inf, sqrt

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cardgames.analysis.formatting import percent

Floats = NDArray[np.float64]
Z95 = 1.959964
FEWEST_FOR_A_SPREAD = 30


@dataclass(frozen=True)
class Estimate:
    """A `value` from `n` samples, with its 95% interval. A `share` lies between 0 and 1.

    Where the sample is too small for an interval, `low` and `high` are infinite. An exact value has
    no sample, so its `n` is 0.
    """

    value: float
    low: float
    high: float
    n: int
    share: bool = False

    def formatted(self, number: float) -> str:
        """One of the estimate's numbers as text."""
        return percent(number) if self.share else f"{number:z.2f}".replace("-", "−")

    @property
    def has_interval(self) -> bool:
        """Whether the sample was large enough to give an interval."""
        return self.high < inf

    @property
    def is_exact(self) -> bool:
        """Whether the value was worked out, and not sampled."""
        return self.n == 0

    @property
    def brief(self) -> str:
        """The value and its interval, for a table that gives the sample size once."""
        value, low, high = map(self.formatted, (self.value, self.low, self.high))
        if self.is_exact:
            return f"{value} (exactly)"
        return f"{value} ({low} to {high})" if self.has_interval else f"{value} (no interval)"

    def __float__(self) -> float:
        return self.value

    def __format__(self, spec: str) -> str:
        return format(self.value, spec) if spec else repr(self)

    def __repr__(self) -> str:
        value, low, high = map(self.formatted, (self.value, self.low, self.high))
        if self.is_exact:
            return self.brief
        if not self.has_interval:
            return f"{value} (n = {self.n:,}, too few for an interval)"
        return f"{value} (95% interval {low} to {high}, n = {self.n:,})"


def exact(value: float) -> Estimate:
    """A `value` that needed no sample."""
    value = round(float(value), 9)  # so that rounding errors cannot tell equal values apart
    return Estimate(value, value, value, 0)


def share(hits: float, n: float) -> Estimate:
    """The share `hits / n`, with Wilson's interval, which holds near 0 and 1 too."""
    reach = Z95 * sqrt(max(hits * (n - hits), 0) / n + Z95**2 / 4)
    low, high = ((hits + Z95**2 / 2 + side * reach) / (n + Z95**2) for side in (-1, 1))
    value = hits / n
    return Estimate(value, min(max(low, 0), value), max(min(high, 1), value), round(n), True)


def mean(values: ArrayLike, weights: Floats | None = None, n: float | None = None) -> Estimate:
    """The mean of `values` with Student's interval, or a `share` of True and False.

    Values that are not independent give their effective size as `n`.
    """
    sample = np.asarray(values)
    n = n or (sample.size if weights is None else effective_size(weights))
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
    """The standard deviation of `values`, with Bonett's interval, widened for small samples.

    There is no interval for fewer than 30 values, or for values that are all the same.
    """
    sample = np.sort(np.asarray(values, dtype=np.float64), axis=None)
    n = sample.size
    variance = float(sample.var(ddof=1)) if sample[0] < sample[-1] else 0.0
    if n < FEWEST_FOR_A_SPREAD or not variance:
        return Estimate(sqrt(variance), -inf, inf, n)
    trimmed = int(n / (2 * sqrt(n - 4)))
    squares = (sample - sample[trimmed:-trimmed].mean()) ** 2
    kurtosis = n * float(np.sum(squares**2)) / ((n - 1) * variance) ** 2
    stretch = n / (n - Z95)

    def end(side: int, unseen: float) -> float:
        error = stretch * sqrt((kurtosis + unseen / n - (n - 3) / n) / (n - 1))
        return sqrt(stretch * variance * exp(side * Z95 * error))

    # A small sample tends to miss the rare large scores, and so shows too little kurtosis.
    # These allowances for it are empirical: benchmarks/intervals.py measures what they give.
    return Estimate(sqrt(variance), end(-1, unseen=15), end(+1, unseen=8 * kurtosis**2), n)


def gap(
    differences: ArrayLike, among: int, weights: Floats | None = None, n: float | None = None
) -> Estimate:
    """The mean of paired `differences` between two of `among` rivals.

    Bonferroni's correction widens the interval, so that all pairs are right 95% of the time.
    """
    from statistics import NormalDist  # slow to import, and not needed to open a lesson

    plain = mean(np.asarray(differences, dtype=np.float64), weights, n)
    pairs = max(among * (among - 1) // 2, 1)
    reach = (plain.high - plain.value) * NormalDist().inv_cdf(1 - 0.025 / pairs) / Z95
    return Estimate(plain.value, plain.value - reach, plain.value + reach, plain.n)


def _t95(freedom: float) -> float:
    """The 97.5% point of Student's t, within 0.2%: Fisher's series, tabled where it is poor."""
    if freedom < 3:
        return 12.706 if freedom < 2 else 4.303
    return Z95 + 2.37227 / freedom + 2.82250 / freedom**2 + 2.55585 / freedom**3 + 1.59 / freedom**4
