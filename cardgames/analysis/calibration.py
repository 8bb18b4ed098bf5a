"""Whether stated chances come true, band by band."""

from dataclasses import dataclass, replace
from math import inf, sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardgames.analysis import estimate


@dataclass(frozen=True)
class Band:
    """The forecasts from `low` up to `high`: their mean, and the share that came true.

    `standard_errors` is how far what happened lies above what was said.
    """

    low: float
    high: float
    said: float
    happened: estimate.Estimate
    standard_errors: float


def banded(
    said: NDArray[Any], happened: NDArray[Any], clusters: NDArray[Any], bands: int = 10
) -> list[Band]:
    """Each of so many equal `bands` that holds a forecast. Only `clusters` are independent."""
    places = np.minimum((said * bands + 1e-9).astype(np.intp), bands - 1)
    found = []
    for place in np.unique(places).tolist():
        inside = places == place
        chances, hits = said[inside].astype(float), happened[inside].astype(float)
        groups = np.unique(clusters[inside], return_inverse=True)[1]
        n, share = hits.size, float(hits.mean())
        # Wilson's interval, for as many independent forecasts as would be equally precise.
        variance = _variance_of_mean(hits, groups)
        size = min(share * (1 - share) / variance, n) if 0 < variance < inf else groups.max() + 1
        interval = replace(estimate.share(share * size, float(size)), value=share, n=n)
        # A band in which nothing happened has no spread of its own, but the forecasts state one.
        stated = float((chances * (1 - chances)).sum()) / n**2
        error = sqrt(max(_variance_of_mean(hits - chances, groups), stated))
        gap = share - float(chances.mean())
        errors = gap / error if error else gap and gap * inf
        found.append(Band(place / bands, (place + 1) / bands, share - gap, interval, errors))
    return found


def _variance_of_mean(values: NDArray[np.float64], groups: NDArray[np.intp]) -> float:
    """The cluster-robust variance, which is unknown if there is only one group."""
    sums = np.bincount(groups, values - values.mean())
    if sums.size == 1:
        return inf
    return float((sums**2).sum() * sums.size / (sums.size - 1) / values.size**2)
