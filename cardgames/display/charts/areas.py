"""The area picture of two questions asked of the same deals, for conditional probability."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from cardgames.analysis.distribution import exactly
from cardgames.analysis.written import percent
from cardgames.display.charts import inputs, marks
from cardgames.display.charts.amounts import keys, sentences
from cardgames.display.charts.chart import Axis, Chart, Panel

EXAMPLE = '{"no king": {"stuck": 14, "not stuck": 41}, "a king": {"stuck": 0, "not stuck": 45}}'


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
    given = {
        name: inputs.labelled(f"The entry for {name!r}", inner, '{"stuck": 14, "not stuck": 41}', 4)
        for name, inner in inputs.labelled("table", table, EXAMPLE, 4).items()
    }
    parts = list(dict.fromkeys(part for inner in given.values() for part in inner))
    cells = np.array(
        [[exactly("Each entry", inner.get(part, 0)) for part in parts] for inner in given.values()],
        float,
    )
    if len(parts) > 4 or cells.min() < 0 or cells.sum() == 0:
        raise ValueError(
            f"table needs up to 4 inner keys, and numbers not negative nor all 0: {EXAMPLE}"
        )
    both = cells / cells.sum()
    widths = both.sum(axis=1)

    def draw(axes: Axes) -> None:
        backing = marks.BACKING | {"pad": 2}
        for name, column, left, width in zip(
            given, both, widths.cumsum() - widths, widths, strict=True
        ):
            if not width:
                continue
            middle, right = left + width / 2, left + width
            heading = f"{name}\n{percent(width)}"
            axes.text(middle, 1.01, heading, ha="center", va="bottom", weight="bold", size=9)
            tops = column.cumsum() / width
            for index, (area, top) in enumerate(zip(column, tops, strict=True)):
                bottom = top - area / width
                corners = [(left, bottom), (left, top), (right, top), (right, bottom)]
                look: dict[str, Any] = marks.style("bar", index) | {"lw": 2}
                axes.add_collection(PolyCollection([corners], gid="bars", **look), False)
                lines = [f"{parts[index]}: {percent(area / width)}", f"{percent(area)} of all"]
                if area / width > 0.17 and width * axes.bbox.width > 7.3 * max(map(len, lines)):
                    at = (middle, (bottom + top) / 2)
                    axes.text(*at, "\n".join(lines), ha="center", va="center", size=9, bbox=backing)

    def given_that(area: float, whole: float) -> str:
        return percent(area / whole) if whole else "never happens"

    numbers = [["A", "B", "A and B", "B, given A", "A, given B"]] + [
        [name, part, percent(area), given_that(area, column.sum()), given_that(area, whole)]
        for name, column in zip(given, both, strict=True)
        for part, area, whole in zip(parts, column, both.sum(axis=0), strict=True)
    ]
    name, part, _, forwards, backwards = numbers[1]
    x_axis = Axis(inputs.words("x", x), 0, 1, "percent")
    y_axis = Axis("Share of its column", 0, 1.14, "percent", (0, 0.25, 0.5, 0.75, 1))
    return Chart(
        inputs.words("title", title),
        sentences(
            inputs.words("note", note),
            f"Area is chance. “{part}” given “{name}”: {forwards}.",
            f"“{name}” given “{part}”: {backwards}.",
        ),
        numbers,
        [Panel(x_axis, y_axis, draw)],
        keys(parts),
        height=280,
    )
