"""Bar charts: of named amounts, of exact distributions, and histograms of results."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import compress
from math import floor, log10
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cardgames import checks
from cardgames.analysis import Distribution, estimate, exactly, figure, percent
from cardgames.display.charts import inputs
from cardgames.display.charts.chart import Axis, Chart, Frame, Key, Panel, keys, round_up, sentences
from cardgames.display.charts.estimates import all_shares, ends, formatted, in_full, precision
from cardgames.display.charts.inputs import Amount, span_in_words
from cardgames.display.marks import SERIES, Bars, Dots, Line, Mark, Whiskers

Series = Mapping[str, Mapping[str, Amount]]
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

    @classmethod
    def fitting(cls, values: NDArray[Any], most: int, cut: float = 0.995) -> "Bins":
        """A bar for each value if they are few enough, and otherwise ranges of a round width."""
        distinct = np.unique(values.round(9)).astype(float)
        if len(distinct) == 1 or np.ptp(distinct) / np.diff(distinct).min() < most:
            single = cls.single(distinct)
            if len(set(single.names)) == len(distinct):
                return single
        # A few very long deals would squeeze all the others into one corner, hence the `cut`.
        low, high = distinct[0], max(np.quantile(values, cut), distinct[1])
        whole = not (distinct % 1).any()
        # More than 30 ranges would make a comb of scores, which favour certain numbers.
        rough = max((high - low) / (min(most, 30) - 2), whole)
        unit = 10.0 ** floor(log10(rough))
        width = next(n * unit for n in (1, 2, 5, 10) if n * unit >= rough)
        start = floor(low / width) * width
        return cls.ranges(start, width, int((high - start) // width) + 1, whole)

    def tally(self, values: ArrayLike, weights: Any = None) -> NDArray[Any]:
        """How many of `values`, or how much of their `weights`, each bar takes."""
        places = np.searchsorted(self.starts, np.asarray(values, float) + 1e-9, "right") - 1
        return np.bincount(places, weights, len(self.starts))

    def axis(self, label: str) -> Axis:
        """An axis that holds every bar."""
        low, high = self.centres[0] - self.width * 0.8, self.centres[-1] + self.width * 0.8
        few = (high - low) / self.width <= 14 and np.array_equal(self.starts, self.centres)
        ticks = self.centres.tolist() if few and not (self.centres * 2 % 1).any() else []
        return Axis(label, low, high, "plain" if (self.starts % 1).any() else "whole", ticks)


def bars(
    values: Mapping[Any, Any], title: str, *, x: str = "", y: str = "", note: str = ""
) -> Chart:
    """A bar for each label in `values`, or a series of bars for each dict in it.

    A value is a number, an Estimate, or a list of results, which gives its mean and interval.
    Labels that are numbers stand at their true places on the axis.
    """
    return _bar_chart(values, title, x, y, note, as_chances=False)


def chances(
    values: Mapping[Any, Any], title: str, *, x: str = "", y: str = "Chance", note: str = ""
) -> Chart:
    """The same as `bars`, for values from 0 to 1, shown as percentages."""
    return _bar_chart(values, title, x, y, note, as_chances=True)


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
    low = None if at_least is None else exactly("at_least", at_least)
    high = None if at_most is None else exactly("at_most", at_most)
    event = span_in_words(low, high, min(exact))
    picked = np.array([(low is None or low <= v) and (high is None or v <= high) for v in exact])
    chance = sum(compress(exact.values(), picked), Fraction(0))
    best = max(exact.values())
    bins, heights = Bins.single([*map(float, exact)]), np.array([*exact.values()], float)

    def draw(frame: Frame) -> Iterator[Mark]:
        # Gaps between very thin bars would shimmer, and a bar under a pixel wide would vanish.
        width = max(bins.width * (0.8 if bins.width > 5 * frame.dx else 1), frame.dx)
        at, shown = bins.centres, bins.centres < frame.x.high
        yield from frame.rule(float(exact.mean), f"mean {figure(exact.mean)}")
        yield Bars(at[shown & picked], heights[shown & picked], width)
        yield Bars(at[shown & ~picked], heights[shown & ~picked], width, "muted", "/")
        named = shown & (heights >= 0.0005 * (len(exact) > 12))
        words = map(percent, compress(exact.values(), named))
        yield from frame.labels(zip(at[named], heights[named], words, strict=True), frame.y.high)

    likeliest = [figure(value) for value, p in exact.items() if p == best]
    which = checks.either(likeliest) if len(likeliest) < 5 else f"any of {len(likeliest)}"
    finding = f"The likeliest value is {which}, at {percent(best)}."
    if event:
        finding = f"The chance of {event} is {percent(chance)}."
    return Chart(
        exact.question if title is None else inputs.words("title", title),
        sentences(finding, exact.assumption),
        [[x, "Chance"], *([figure(value), percent(p, 2)] for value, p in exact.items())],
        [Panel(bins.axis(x), bar_axis("Chance", [float(best) * 1.05], True), draw)],
        [Key(f"{event.capitalize()}: {percent(chance)}")] if event else [],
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
        given = inputs.labelled("results", results, '{"101": moves}', len(SERIES))
    samples = {name: inputs.sample("results", one).astype(float) for name, one in given.items()}
    everything = list(samples.values())
    if exact is not None:
        checks.instance("exact", exact, Distribution, EXAMPLE)
        everything.append(np.array(list(exact), float))
    x = inputs.words("x", x) or (exact.label if exact else "Value")
    bins = Bins.fitting(np.concatenate(everything), 60 // len(samples))
    panel, numbers = histogram_panel(samples, bins, x, exact)
    means = {name: estimate.mean(sample) for name, sample in samples.items()}
    whose = "For “{}” the mean" if len(means) > 1 else "The mean"
    findings = [f"{whose.format(name)} is {mean.brief}." for name, mean in means.items()]
    if exact:
        findings += [f"The exact mean is {figure(exact.mean)}.", exact.assumption]
    if bins.names[-1].endswith("more"):
        findings.append(f"The last bar stands for {bins.names[-1]}.")
    note = sentences(inputs.words("note", note), *findings, precision(means.values(), names=means))
    legend = keys(samples) + [Key("Exact", "exact")] * bool(exact)
    return Chart(inputs.words("title", title), note, numbers, [panel], legend)


def histogram_panel(
    samples: Mapping[str, NDArray[Any]],
    bins: Bins,
    x: str,
    exact: Distribution | None = None,
    y: Axis | None = None,
) -> tuple[Panel, Sequence[Sequence[str]]]:
    """The share of each sample in each bin with its interval, as a panel and as numbers."""
    table: dict[str, dict[str, Amount]] = {}
    for name, sample in samples.items():
        shares = (estimate.share(int(hits), sample.size) for hits in bins.tally(sample))
        table[name] = dict(zip(bins.names, shares, strict=True))
    if exact:
        chances = bins.tally([*map(float, exact)], [*map(float, exact.values())])
        table["Exact"] = dict(zip(bins.names, chances.tolist(), strict=True))
    y = y or bar_axis("Share of results", [a for one in table.values() for a in one.values()], True)
    width = bins.width * 0.86 / len(samples)

    def draw(frame: Frame) -> Iterator[Mark]:
        for index, name in enumerate(samples):
            at = bins.centres + (index - (len(samples) - 1) / 2) * width
            values, lows, highs = ends(table[name].values(), y)
            yield Bars(at, values, width, *SERIES[index])
            yield Whiskers(at, lows, highs, weight=min(1.4, width / frame.dx / 4), cap=0)
        if exact:
            size = min(7.5, bins.width / frame.dx * 0.7)
            yield Dots(bins.centres, chances, "ink", size, hollow=True, diamond=True)

    return Panel(bins.axis(x), y, draw), _numbers(table, x, y)


def bar_axis(label: str, amounts: Iterable[Amount], shares: bool) -> Axis:
    """An axis from zero with room for the bars and their numbers."""
    seen = [0, *filter(np.isfinite, ends(amounts).flat)]
    room = (max(seen) - min(seen) or 1) * 0.14
    low, high = -round_up(room - min(seen)) if min(seen) < 0 else 0, round_up(max(seen) + room)
    return Axis(label, low, min(high, 1.1), "percent") if shares else Axis(label, low, high)


def _numbers(series: Series, x: str, y: Axis) -> list[list[str]]:
    """A header, and then a row for each group of bars."""
    shares = y.scale == "percent"
    return [[x, *(name or y.label for name in series)]] + [
        [name, *(in_full(one[name], shares) if name in one else "" for one in series.values())]
        for name in dict.fromkeys(name for one in series.values() for name in one)
    ]


def _bar_chart(values: Any, title: str, x: str, y: str, note: str, as_chances: bool) -> Chart:
    example = '{"Kings": 4, "Queens": 3}'
    groups = {"": values}
    if any(isinstance(one, Mapping) for one in inputs.labelled("values", values, example).values()):
        groups = inputs.labelled("A chart's series", values, example, len(SERIES))
    series = {n: inputs.named_values(f"The series {n!r}", groups[n], example) for n in groups}
    every = [amount for one in series.values() for amount in one.values()]
    for value in ends(every)[0] if as_chances else ():
        inputs.chance("Each chance", value)
    shares = as_chances or all_shares(every)
    x, y = inputs.words("x", x), inputs.words("y", y) or ("Share" if shares else "Value")
    y_axis = bar_axis(y, every, shares)
    numbers = _numbers(series, x, y_axis)
    names = [name for name, *_ in numbers[1:]]
    labels = [key for group in groups.values() for key in group if inputs.is_number(key)]
    places = {inputs.label(key): float(key) for key in labels}
    if places.keys() == set(names):
        bins = Bins.single(sorted(places.values()))
        x_axis, width = bins.axis(x), 0.76 * bins.width / len(series)
    else:
        places = {name: place for place, name in enumerate(names)}
        x_axis, width = Axis(x, -0.6, len(names) - 0.4, names=names), 0.76 / len(series)

    def draw(frame: Frame) -> Iterator[Mark]:
        labels: list[tuple[float, float, str]] = []
        for index, amounts in enumerate(series.values()):
            at = np.array([places[name] for name in amounts], float)
            at += (index - (len(series) - 1) / 2) * width
            values, lows, highs = ends(amounts.values(), frame.y)
            yield Bars(at, values, width * 0.94, *SERIES[index])
            yield Whiskers(at[lows < highs], lows[lows < highs], highs[lows < highs])
            tips = np.where(highs < frame.y.high, np.where(values < 0, lows, highs), values)
            labels += zip(at, tips, (formatted(a, shares) for a in amounts.values()), strict=True)
        if frame.y.low < 0:
            yield Line([x_axis.low, x_axis.high], [0, 0], "ink", 1)
        yield from frame.labels(labels)

    bars = [f"{kind}: {name}" if kind else name for kind, one in series.items() for name in one]
    note = sentences(inputs.words("note", note), precision(every, names=bars))
    panel = Panel(x_axis, y_axis, draw)
    return Chart(inputs.words("title", title), note, numbers, [panel], keys(series))
