"""Charts of yes-or-no questions asked many times: by one person, a class or a forecaster."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import compress
from math import ceil, sqrt
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from cardgames import checks
from cardgames.analysis import estimate, exactly, percent
from cardgames.analysis.calibration import banded
from cardgames.analysis.result_lines import checked_count
from cardgames.display import marks
from cardgames.display.charts import inputs
from cardgames.display.charts.chart import Axis, Chart, Frame, Key, Panel, keys, sentences
from cardgames.display.charts.estimates import ends, in_full
from cardgames.display.marks import Band, Dots, Label, Line, Mark, Shape, Whiskers, text_width

MOST_DOTS = 1000


def long_run(
    outcomes: ArrayLike,
    title: str,
    *,
    exact: float | Fraction,
    x: str = "Deals so far",
    log: bool = False,
) -> Chart:
    """The share of True among the first 1, 2, 3... `outcomes`, in the band around `exact`.

    With `log`, each step along the x axis is ten times more.
    """
    hits = inputs.outcomes("outcomes", outcomes)
    chance, n, x = inputs.chance("exact", exact), hits.size, inputs.words("x", x)
    last, so_far = max(n, 10), np.cumsum(hits, dtype=np.int64)

    def draw(frame: Frame) -> Iterator[Mark]:
        tries = np.geomspace(1, last, 80)
        reach = estimate.Z95 * np.sqrt(chance * (1 - chance) / tries)
        yield Band(tries, (chance - reach).clip(0), (chance + reach).clip(None, 1))
        yield Line([1, last], [chance, chance], "ink", 1.5, dashed=True)
        shown = np.unique(np.geomspace(1, n, 400).round().astype(np.int64))
        yield Line(shown, so_far[shown - 1] / shown)
        yield Dots([n], [so_far[-1] / n])

    tens = [10**power for power in range(len(str(last)))]
    after = {k: estimate.share(int(so_far[k - 1]), k) for k in [*(k for k in tens if k < n), n]}
    x_axis = Axis(x, 1, last, "log", tens) if log else Axis(x, 0, last * 1.04, "whole")
    return Chart(
        inputs.words("title", title),
        f"It happened {so_far[-1]:,} time{'s' * (int(so_far[-1]) != 1)} in {n:,}. "
        + _beside_exact(after[n], chance),
        [[x, "Times", "Share (95% interval)"]]
        + [[f"{k:,}", f"{so_far[k - 1]:,}", in_full(share, True)] for k, share in after.items()],
        [Panel(x_axis, Axis("Share", -0.02, 1.02, "percent"), draw)],
        [
            Key("Share so far", "line"),
            Key("Exact chance", "rule"),
            Key("Where most runs are (95%)", "band"),
        ],
    )


def dots(
    counts: Iterable[tuple[int, int]],
    title: str,
    *,
    exact: float | Fraction | None = None,
    x: str = "Share in each result",
    names: Iterable[str] = (),
) -> Chart:
    """A dot for each (hits, tries) in `counts`, over their pooled share, beside `exact`.

    Up to 40 dots can have `names` beside them.
    """
    pairs = [_count(pair) for pair in checks.listed("counts", counts, "[(7, 30), (9, 30)]")]
    if not 1 <= len(pairs) <= MOST_DOTS:
        raise ValueError(f"A dot plot takes from 1 to {MOST_DOTS:,} results, not {len(pairs):,}.")
    chance = None if exact is None else inputs.chance("exact", exact)
    hits, tries = map(sum, zip(*pairs, strict=True))
    pooled = estimate.share(hits, tries)
    shares = [hit / n for hit, n in pairs]
    labels = [inputs.label(name) for name in checks.listed("names", names, '["Ona", "Ivan"]')]
    if labels and len(labels) != len(pairs):
        raise ValueError(f"names needs one name for each of the {len(pairs)} counts.")
    named = 0 < len(labels) <= 40
    seen = [*shares, pooled.low, pooled.high, pooled.value if chance is None else chance]
    low, high = max(min(seen) - 0.05, -0.02), min(max(seen) + 0.05, 1.02)
    stacked = _rows([(share, share + (high - low) / 45) for share in shares])
    tallest = max(10, 2 * ceil(max(stacked) / 2 + 0.5))
    under, x_axis = -tallest / 11, Axis(inputs.words("x", x), low, high, "percent")

    def height(width: int) -> float:
        rows = _beside_dots(shares, labels, high, (high - low) / (width - 40))[1] if named else [0]
        return max(230, 23 * max(rows))

    def draw(frame: Frame) -> Iterator[Mark]:
        if chance is not None:
            yield from frame.rule(chance, f"exact {percent(chance)}")
        if named:
            texts, rows = _beside_dots(shares, labels, high, frame.dx)
            ys = np.multiply(rows, tallest / max(*rows, 6))
            yield Dots(shares, ys)
            yield from (text._replace(y=y) for text, y in zip(texts, ys, strict=True))
        else:
            size = min(14, 44 / sqrt(tallest), (high - low) / 35 / frame.dx)
            yield Dots(shares, stacked, size=size)
        yield Whiskers([under], [pooled.low], [pooled.high], weight=2.4, cap=5, across=True)
        yield Dots([pooled.value], [under], "ink", 7.5, hollow=True, diamond=True)

    y = Axis("Results", 2 * under, tallest, "whole", range(0, tallest + 1, ceil(tallest / 5)))
    numbers = [["Share", "Results"]]
    numbers += [[percent(share), str(n)] for share, n in sorted(Counter(shares).items())]
    if labels:
        numbers = [["Name", "Result", "Share"]] + [
            [name, f"{hit:,} of {n:,}", percent(hit / n)]
            for name, (hit, n) in zip(labels, pairs, strict=True)
        ]
    if named:
        y = Axis("", 2 * under, tallest * 1.06, names=("",))
    return Chart(
        inputs.words("title", title),
        f"{len(pairs):,} result{'s' * (len(pairs) > 1)}, put together: {hits:,} of {tries:,}. "
        + _beside_exact(pooled, chance),
        numbers,
        [Panel(x_axis, y, draw)],
        [Key("One result", "dot"), Key("All together, with the 95% interval", "exact")],
        height,
    )


def calibration(
    said: ArrayLike,
    happened: ArrayLike,
    title: str,
    *,
    clusters: ArrayLike | None = None,
    bands: int = 10,
    note: str = "",
) -> Chart:
    """For each band of the chances that were `said`, how often the thing `happened`.

    Forecasts with the same number in `clusters`, such as those of one deal, may hang together.
    """
    chances, outcomes = inputs.sample("said", said), inputs.outcomes("happened", happened)
    groups = np.arange(chances.size) if clusters is None else inputs.sample("clusters", clusters)
    if not chances.size == outcomes.size == groups.size:
        raise ValueError("said, happened and clusters must have one entry for each forecast.")
    for extreme in (chances.min(), chances.max()):
        inputs.chance("Each of said", extreme)
    found = banded(chances, outcomes, groups, checks.whole("bands", bands, 1, 20))
    at = [band.said for band in found]
    values, lows, highs = ends(band.happened for band in found)

    def draw(frame: Frame) -> Iterator[Mark]:
        yield Line([0, 1], [0, 1], "ink", 1.5, dashed=True)
        yield Whiskers(at, lows, highs, "series 0", 2.2)
        yield Dots(at, values)

    worst = max(found, key=lambda band: abs(band.standard_errors))
    among = "" if clusters is None else f" in {np.unique(groups).size:,} independent trials"
    x = Axis("Chance said", -0.03, 1.03, "percent")
    return Chart(
        inputs.words("title", title),
        sentences(
            inputs.words("note", note),
            "Chances that come true lie on the dashed line.",
            f"The clearest gap is where it said {percent(worst.said)}:",
            f"that happened {worst.happened.brief} of the time.",
            f"Lines and brackets give 95% intervals, from {chances.size:,} forecasts{among}.",
        ),
        [["Band", "Forecasts", "Said", "Happened"]]
        + [
            [f"{b.low:.0%} to {b.high:.0%}", f"{b.happened.n:,}", percent(b.said), b.happened.brief]
            for b in found
        ],
        [Panel(x, x._replace(label="How often it happened"), draw)],
        [Key("A group of chances", "dot"), Key("Said = happened", "rule")],
        300,
    )


def two_way(
    table: Mapping[Any, Mapping[Any, Any]],
    title: str,
    *,
    x: str = "Share of all hands",
    note: str = "",
) -> Chart:
    """A column for each outer key of `table`, split among the inner keys. Area is chance.

    The table holds counts, or the chances of both things together.
    """
    inner_example = '{"stuck": 14, "not stuck": 41}'
    example = f'{{"no king": {inner_example}, "a king": {{"not stuck": 45}}}}'
    given = {
        name: inputs.labelled(f"The entry for {name!r}", inner, inner_example, 4)
        for name, inner in inputs.labelled("table", table, example, 4).items()
    }
    parts = list(dict.fromkeys(part for inner in given.values() for part in inner))
    cells = np.array(
        [[exactly("Each entry", inner.get(part, 0)) for part in parts] for inner in given.values()],
        float,
    )
    if len(parts) > 4 or cells.min() < 0 or cells.sum() == 0:
        raise ValueError(
            f"table needs up to 4 inner keys, and numbers not negative nor all 0: {example}"
        )
    both = cells / cells.sum()
    widths = both.sum(axis=1)

    def draw(frame: Frame) -> Iterator[Mark]:
        lefts, shown = widths.cumsum() - widths, widths > 0
        headings = [f"{name}\n{percent(width)}" for name, width in zip(given, widths, strict=True)]
        yield from _headings([*compress(headings, shown)], lefts[shown], widths[shown], frame)
        for column, left, width in zip(both[shown], lefts[shown], widths[shown], strict=True):
            middle, room, shares = left + width / 2, width / frame.dx - 6, column / width
            for index, (share, top) in enumerate(zip(shares, shares.cumsum(), strict=True)):
                box = marks.rectangle(left, top - share, left + width, top)
                yield Shape(box, *marks.SERIES[index], edge="paper")
                labels = f"{parts[index]}: {percent(share)}", percent(share)
                label = next((label for label in labels if text_width(label, 12) < room), "")
                if label and share > 18 * frame.dy:
                    across, up = (text_width(label, 12) / 2 + 2) * frame.dx, 8 * frame.dy
                    y = top - share / 2
                    yield Shape(marks.rectangle(-across, up, across, -up), "paper", x=middle, y=y)
                    yield Label(middle, y, label, 12)

    def given_that(area: float, whole: float) -> str:
        return percent(area / whole) if whole else "never happens"

    numbers = [["A", "B", "A and B", "B, given A", "A, given B"]] + [
        [name, part, percent(area), given_that(area, column.sum()), given_that(area, whole)]
        for name, column in zip(given, both, strict=True)
        for part, area, whole in zip(parts, column, both.sum(axis=0), strict=True)
    ]
    part, share = parts[0], both[:, 0]
    found = [
        f"Given “{name}”, the chance of “{part}” is {percent(area / width)}."
        for name, area, width in zip(given, share, widths, strict=True)
        if width
    ]
    if share.any():
        first, back = next(iter(given)), percent(share[0] / share.sum())
        found.append(f"The other way round: given “{part}”, the chance of “{first}” is {back}.")
    x_axis = Axis(inputs.words("x", x), 0, 1, "percent")
    y_axis = Axis("Share of its column", 0, 1.2, "percent", (0, 0.25, 0.5, 0.75, 1))
    title, note = inputs.words("title", title), sentences(inputs.words("note", note), *found)
    return Chart(title, note, numbers, [Panel(x_axis, y_axis, draw)], keys(parts), height=280)


def _headings(headings: Sequence[str], lefts: Any, widths: Any, frame: Frame) -> Iterator[Label]:
    """A heading over each column. Those of thin columns move aside, to keep clear of each other."""
    rooms = np.maximum(widths / frame.dx - 6, 56)
    lines = [marks.wrapped(words, rooms[n], 12, bold=True) for n, words in enumerate(headings)]
    needs = [(text_width(words, 12, bold=True) + 6) * frame.dx for words in lines]
    free = -0.1
    for n, words in enumerate(lines):
        start = min(max(lefts[n] + (widths[n] - needs[n]) / 2, free), 1.03 - sum(needs[n:]))
        y, free = 1 + (marks.text_height(words, 12) / 2 + 3) * frame.dy, start + needs[n]
        yield Label(start + needs[n] / 2, y, words, 12, bold=True)


def _beside_exact(share: estimate.Estimate, chance: float | None) -> str:
    return sentences(
        f"That is {percent(share.value)}, with a 95% interval of",
        f"{percent(share.low)} to {percent(share.high)}.",
        "" if chance is None else f"The exact chance is {percent(chance)}.",
    )


def _beside_dots(
    shares: list[float], names: list[str], right: float, dx: float
) -> tuple[list[Label], list[int]]:
    """A name beside each dot, on its left if it would pass `right`, and the row of each."""
    texts, spans = [], []
    for share, name in zip(shares, names, strict=True):
        dot, reach = 8 * dx, (text_width(name, 12) + 12) * dx
        if share + reach < right:
            texts.append(Label(share + dot, 0, name, 12, align="left", backed=True))
            spans.append((share - dot, share + reach))
        else:
            texts.append(Label(share - dot, 0, name, 12, align="right", backed=True))
            spans.append((share - reach, share + dot))
    return texts, _rows(spans)


def _rows(spans: Sequence[tuple[float, float]]) -> list[int]:
    """For each (left, right), the lowest row from 1 up in which it overlaps no other."""
    rows, ends = [0] * len(spans), dict[int, float]()
    for index in sorted(range(len(spans)), key=spans.__getitem__):
        left, right = spans[index]
        rows[index] = next((row for row, end in ends.items() if end < left), len(ends) + 1)
        ends[rows[index]] = right
    return rows


def _count(pair: object) -> tuple[int, int]:
    numbers = checks.listed("Each of counts", pair, "(7, 30)")
    if len(numbers) != 2:
        raise ValueError(f"Each of counts is two numbers, such as (7, 30), not {len(numbers)}.")
    return checked_count(*numbers)
