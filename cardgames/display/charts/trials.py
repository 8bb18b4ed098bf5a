"""Charts of a yes-or-no question asked many times: by one person, or by a whole class."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from math import ceil, sqrt

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from cardgames import checks
from cardgames.analysis import estimate
from cardgames.analysis.typed import MOST_TRIALS
from cardgames.analysis.written import percent
from cardgames.display.charts import inputs, marks
from cardgames.display.charts.amounts import in_full, sentences
from cardgames.display.charts.chart import Axis, Chart, Key, Panel

MOST_DOTS = 1000


def long_run(
    outcomes: ArrayLike,
    title: str,
    *,
    exact: float | Fraction,
    x: str = "Deals so far",
    up_to: int | None = None,
) -> Chart:
    """The share of True among the first 1, 2, 3... `outcomes`, in the band around `exact`.

    The x axis runs to `up_to`, or to the last outcome.
    """
    hits = inputs.sample("outcomes", outcomes)
    if not np.isin(hits, (0, 1)).all():
        raise ValueError("outcomes must all be True or False, such as `results.moves > 30`.")
    chance, n, x = inputs.chance("exact", exact), hits.size, inputs.words("x", x)
    last = max(n if up_to is None else checks.whole("up_to", up_to, n, MOST_TRIALS), 10)
    so_far = np.cumsum(hits, dtype=np.int64)

    def draw(axes: Axes) -> None:
        tries = np.geomspace(1, last, 80)
        reach = estimate.Z95 * np.sqrt(chance * (1 - chance) / tries)
        marks.band(axes, tries, (chance - reach).clip(0), (chance + reach).clip(None, 1), 1)
        marks.points(axes, [1, last], [chance, chance], "rule")
        shown = np.unique(np.geomspace(1, n, 600).round().astype(np.int64))
        marks.points(axes, shown, so_far[shown - 1] / shown, "line")
        marks.points(axes, [n], [so_far[-1] / n], "dot", clip_on=False)

    tens = [10**power for power in range(len(str(last)))]
    after = {k: estimate.share(int(so_far[k - 1]), k) for k in [*(k for k in tens if k < n), n]}
    return Chart(
        inputs.words("title", title),
        f"{so_far[-1]:,} of {n:,} is {percent(after[n].value)}, with a 95% interval of "
        f"{percent(after[n].low)} to {percent(after[n].high)}. "
        f"The exact chance is {percent(chance)}.",
        [[x, "Times", "Share (95% interval)"]]
        + [[f"{k:,}", f"{so_far[k - 1]:,}", in_full(share, True)] for k, share in after.items()],
        [Panel(Axis(x, 1, last, "log", (*tens,)), Axis("Share", -0.02, 1.02, "percent"), draw)],
        [
            Key("Share so far", "line"),
            Key("Exact chance", "rule"),
            Key("Where about 95% of runs are", "band", 1),
        ],
    )


def dots(
    counts: Iterable[tuple[int, int]],
    title: str,
    *,
    exact: float | Fraction | None = None,
    x: str = "Share in each result",
) -> Chart:
    """A dot for each (hits, tries) in `counts`, over their pooled share, beside `exact`."""
    pairs = [_count(pair) for pair in checks.listed("counts", counts, "[(7, 30), (9, 30)]")]
    if not 1 <= len(pairs) <= MOST_DOTS:
        raise ValueError(f"A dot plot takes from 1 to {MOST_DOTS:,} results, not {len(pairs):,}.")
    chance = None if exact is None else inputs.chance("exact", exact)
    hits, tries = map(sum, zip(*pairs, strict=True))
    pooled = estimate.share(hits, tries)
    shares = Counter(Fraction(*pair) for pair in pairs)
    seen = [
        *map(float, shares),
        pooled.low,
        pooled.high,
        pooled.value if chance is None else chance,
    ]
    low, high = max(min(seen) - 0.05, -0.02), min(max(seen) + 0.05, 1.02)
    # Dots too close to stand side by side go into one stack.
    stacks: list[list[float]] = []
    for share in sorted(map(float, shares.elements())):
        if not stacks or share - stacks[-1][0] > (high - low) / 45:
            stacks.append([])
        stacks[-1].append(share)
    tallest = max(10, 2 * ceil(max(map(len, stacks)) / 2 + 0.5))
    under = -tallest / 11

    def draw(axes: Axes) -> None:
        if chance is not None:
            marks.rule(axes, chance, f"exact {percent(chance)}")
        at, up = zip(*((s, k) for stack in stacks for k, s in enumerate(stack, 1)), strict=True)
        marks.points(axes, at, up, "dot", ms=min(10, 32 / sqrt(tallest)))
        marks.whiskers(axes, [under], [pooled.low], [pooled.high], across=True, lw=1.8, ms=8)
        marks.points(axes, [pooled.value], [under], "exact")

    ticks = tuple(range(0, tallest + 1, 2 * ceil(tallest / 12)))
    y = Axis("Results", 2 * under, tallest, "whole", ticks)
    return Chart(
        inputs.words("title", title),
        sentences(
            f"{len(pairs):,} result{'s' * (len(pairs) > 1)}, pooled: {hits:,} of {tries:,} is",
            f"{percent(pooled.value)}, with a 95% interval of",
            f"{percent(pooled.low)} to {percent(pooled.high)}.",
            "" if chance is None else f"The exact chance is {percent(chance)}.",
        ),
        [["Share", "Results"], *([percent(s), str(n)] for s, n in sorted(shares.items()))],
        [Panel(Axis(inputs.words("x", x), low, high, "percent"), y, draw)],
        [Key("One result", "dot"), Key("All pooled, with the 95% interval", "exact")],
    )


def _count(pair: object) -> tuple[int, int]:
    numbers = checks.listed("Each of counts", pair, "(7, 30)")
    if len(numbers) != 2:
        raise ValueError(f"Each of counts is two numbers, such as (7, 30), not {len(numbers)}.")
    tries = checks.whole("The number of tries", numbers[1], 1, MOST_TRIALS)
    return checks.whole(f"The number of hits in {tries:,} tries", numbers[0], 0, tries), tries
