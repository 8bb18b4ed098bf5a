"""Charts of how values are spread: exact distributions and histograms of results."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import floor, log10
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike, NDArray

from cardgames import checks
from cardgames.analysis import estimate
from cardgames.analysis.distribution import Distribution, exactly
from cardgames.analysis.written import figure, percent
from cardgames.display.charts import inputs, marks
from cardgames.display.charts.amounts import (
    bar_axis,
    bar_numbers,
    in_full,
    keys,
    precision,
    sentences,
)
from cardgames.display.charts.chart import Axis, Chart, Key, Panel

MOST_BARS = 60
MOST_TICKS = 24
EXAMPLE = "odds.count(pack(52), drawn=7, where=is_ace)"


@dataclass(frozen=True)
class Bins:
    """The bars of a histogram. Each takes the values from its start up to the next one's."""

    starts: NDArray[np.float64]
    centres: NDArray[np.float64]
    names: list[str]
    width: float

    @classmethod
    def single(cls, values: ArrayLike) -> "Bins":
        """A bar for each of the sorted `values`."""
        at = np.asarray(values, float)
        width = float(np.diff(at).min()) if len(at) > 1 else 1
        return cls(at, at, [figure(value) for value in at.tolist()], width)

    @classmethod
    def ranges(cls, start: float, width: float, count: int, whole: bool = True) -> "Bins":
        """`count` bars of one `width`. The last has no upper end."""
        starts = np.round(start + width * np.arange(count, dtype=float), 9)
        if whole and width == 1:
            names = [figure(low) for low in starts.tolist()]
        elif whole:
            names = [f"{low:g} to {low + width - 1:g}" for low in starts]
        else:
            names = [f"{low:g} to under {low + width:g}" for low in starts]
        names = [name.replace("-", "−") for name in [*names[:-1], f"{starts[-1]:g} or more"]]
        return cls(starts, starts + (width - whole) / 2, names, width)

    def tally(self, values: ArrayLike, weights: ArrayLike | None = None) -> NDArray[Any]:
        """How many of `values`, or how much of their `weights`, each bar takes."""
        places = np.searchsorted(self.starts, np.asarray(values, float) + 1e-9, "right") - 1
        return np.bincount(places, weights, len(self.starts))

    def axis(self, label: str) -> Axis:
        """An axis that holds every bar, with a tick at each if they are few and single."""
        low, high = self.centres[0] - self.width * 0.8, self.centres[-1] + self.width * 0.8
        few = (high - low) / self.width <= MOST_TICKS and np.array_equal(self.starts, self.centres)
        ticks = self.centres.tolist() if few and not (self.centres * 2 % 1).any() else []
        return Axis(label, low, high, "plain" if (self.starts % 1).any() else "whole", (*ticks,))


def distribution(
    exact: Distribution,
    title: str | None = None,
    *,
    x: str | None = None,
    at_least: float | Fraction | None = None,
    at_most: float | Fraction | None = None,
) -> Chart:
    """A bar for each value of `exact`. Those from `at_least` to `at_most` stand out, added up."""
    checks.instance("exact", exact, Distribution, EXAMPLE)
    x = exact.label if x is None else inputs.words("x", x)
    limits = {"at least": at_least, "at most": at_most}
    asked = {
        word: exactly(word.replace(" ", "_"), n) for word, n in limits.items() if n is not None
    }
    low, high = asked.get("at least", min(exact)), asked.get("at most", max(exact))
    picked = np.array([low <= value <= high for value in exact])
    event = " and ".join(f"{word} {figure(limit)}" for word, limit in asked.items())
    chance = sum((exact[value] for value in exact if low <= value <= high), Fraction(0))
    bins, heights = Bins.single([*map(float, exact)]), np.array(list(exact.values()), float)
    axis, mean = bins.axis(x), f"mean {figure(exact.mean)}"
    span = axis.high - axis.low
    # Gaps between very thin bars would shimmer, and a bar under a pixel wide would vanish.
    width = max(bins.width * (0.8 if span / bins.width < 100 else 1), span / 500)
    words = [percent(chance) if chance >= 0.0005 or len(exact) < 13 else "" for chance in heights]

    def draw(axes: Axes) -> None:
        marks.rule(axes, float(exact.mean), mean, color=marks.MUTED)
        marks.bars(axes, bins.centres[picked], heights[picked], width)
        marks.bars(axes, bins.centres[~picked], heights[~picked], width, 1, facecolor=marks.MUTED)
        marks.labels(axes, bins.centres, heights, words, bins.width)

    best = max(exact.values())
    likeliest = [figure(value) for value, p in exact.items() if p == best]
    which = checks.either(likeliest) if len(likeliest) < 5 else f"any of {len(likeliest)}"
    finding = (
        f"The chance of {event} is {percent(chance)}."
        if asked
        else f"The likeliest value is {which}, at {percent(best)}."
    )
    return Chart(
        exact.question if title is None else inputs.words("title", title),
        sentences(finding, exact.assumption),
        [[x, "Chance"], *([figure(value), percent(p, 2)] for value, p in exact.items())],
        [Panel(axis, bar_axis("Chance", [heights.max() * 1.05], True), draw)],
        [Key(f"{event.capitalize()}: {percent(chance)}")] if asked else [],
    )


def histogram(
    results: ArrayLike | Mapping[Any, ArrayLike],
    title: str,
    *,
    exact: Distribution | None = None,
    x: str = "",
    note: str = "",
) -> Chart:
    """How often each value came up in `results`, or in each list of a dict, beside `exact`."""
    given: Mapping[str, object] = {"Simulated" if exact else "": results}
    if isinstance(results, Distribution):
        raise TypeError("A histogram is of results. For exact chances use charts.distribution.")
    if isinstance(results, Mapping):
        given = inputs.labelled("results", results, '{"101": moves}', marks.MOST_SERIES)
    samples = {name: inputs.sample("results", one).astype(float) for name, one in given.items()}
    everything = list(samples.values())
    if exact is not None:
        checks.instance("exact", exact, Distribution, EXAMPLE)
        everything.append(np.array(list(exact), float))
    x = inputs.words("x", x) or (exact.label if exact else "Value")
    bins = _bins(np.concatenate(everything), MOST_BARS // len(samples))
    panel, numbers = histogram_panel(samples, bins, x, exact)
    means = {name: estimate.mean(sample) for name, sample in samples.items()}
    told = [
        f"{name or 'The results'}: mean {in_full(mean, False)}." for name, mean in means.items()
    ]
    if exact:
        told += [f"Exact mean {figure(exact.mean)}.", exact.assumption]
    if bins.names[-1].endswith("more"):
        told.append(f"The last bar is {bins.names[-1]}.")
    return Chart(
        inputs.words("title", title),
        sentences(inputs.words("note", note), *told, precision(means.values())),
        numbers,
        [panel],
        keys(samples) + [Key("Exact", "exact")] * bool(exact),
    )


def histogram_panel(
    samples: Mapping[str, NDArray[Any]],
    bins: Bins,
    x: str,
    exact: Distribution | None = None,
    y: Axis | None = None,
) -> tuple[Panel, Sequence[Sequence[str]]]:
    """The share of each sample in each bin with its interval, as a panel and as numbers."""
    shares = {
        name: [estimate.share(int(hits), sample.size) for hits in bins.tally(sample)]
        for name, sample in samples.items()
    }
    chances = bins.tally([*map(float, exact)], [*map(float, exact.values())]) if exact else None
    table: dict[str, dict[str, Any]] = {
        name: dict(zip(bins.names, one, strict=True)) for name, one in shares.items()
    }
    if chances is not None:
        table["Exact"] = dict(zip(bins.names, chances.tolist(), strict=True))
    y = y or bar_axis("Share of results", [a for one in table.values() for a in one.values()], True)
    width = bins.width * 0.86 / len(samples)

    def draw(axes: Axes) -> None:
        for index, one in enumerate(shares.values()):
            at = bins.centres + (index - (len(shares) - 1) / 2) * width
            values, lows, highs = np.array([(e.value, e.low, e.high) for e in one]).T
            marks.bars(axes, at, values, width, index)
            marks.whiskers(axes, at, lows, highs, ms=0, lw=1)
        if chances is not None:
            marks.points(axes, bins.centres, chances, "exact", ms=5.5 if len(chances) < 30 else 4)

    return Panel(bins.axis(x), y, draw), bar_numbers(table, x, y)


def _bins(values: NDArray[np.float64], most: int) -> Bins:
    """A bar for each value if they are few enough, and otherwise ranges of a round width."""
    distinct = np.unique(values.round(9))
    if len(distinct) == 1 or np.ptp(distinct) / np.diff(distinct).min() < most:
        single = Bins.single(distinct)
        if len(set(single.names)) == len(distinct):
            return single
    # A few very long deals would squeeze all the others into one corner.
    low, high = distinct[0], max(np.quantile(values, 0.995), distinct[1])
    whole = not (distinct % 1).any()
    rough = max((high - low) / (most - 2), whole)
    unit = 10.0 ** floor(log10(rough))
    width = next(n * unit for n in (1, 2, 5, 10) if n * unit >= rough)
    start = floor(low / width) * width
    return Bins.ranges(start, width, int((high - start) // width) + 1, whole)
