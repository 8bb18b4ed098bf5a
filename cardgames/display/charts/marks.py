"""The marks that charts are made of. Series differ in pattern as well as in colour."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgb
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from numpy.typing import ArrayLike

from cardgames.display.charts.chart import Key

INK, SOFT_INK, GRID, MUTED = "#1f2933", "#52606d", "#e4e7eb", "#b8c4ce"
# Okabe and Ito's colours, which stay apart under every common kind of colour blindness.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00")
HATCHES = ("", "///", "...", "\\\\\\", "xxx", "---")
DASHES = ("-", (0, (4, 1.5)), (0, (1, 1)), "-.", (0, (8, 2)), (0, (4, 1, 1, 1, 1, 1)))
BACKING = {"fc": "white", "lw": 0, "pad": 0.5}  # for words that a line may cross
MOST_SERIES = len(COLOURS)


def style(mark: str, series: int = 0) -> dict[str, Any]:
    """How a kind of mark looks, on a chart and in its legend alike."""
    colour = COLOURS[series]
    tint = [0.78 * part + 0.22 for part in to_rgb(colour)]  # so that a dark whisker shows on it
    styles: dict[str, dict[str, Any]] = {
        "bar": {"facecolor": tint, "hatch": HATCHES[series], "edgecolor": "white", "lw": 0},
        "band": {"facecolor": colour, "alpha": 0.18, "lw": 0},
        "line": {"color": colour, "ls": DASHES[series], "lw": 1.8},
        "dot": {"color": colour, "ls": "", "marker": "o", "ms": 7, "mew": 0},
        "exact": {"color": INK, "ls": "", "marker": "D", "ms": 5.5, "mfc": "white", "mew": 1.2},
        "rule": {"color": INK, "ls": (0, (4, 3)), "lw": 1.1},
    }
    return styles[mark]


def sample(key: Key) -> Artist:
    """The little mark that stands beside a legend's entry."""
    look = style(key.mark, key.series)
    return Patch(**look) if key.mark in ("bar", "band") else Line2D([], [], **look)


def bars(
    axes: Axes, x: ArrayLike, heights: ArrayLike, width: float, series: int = 0, **look: Any
) -> None:
    """Bars up from zero, as one artist: a rectangle each takes many times as long to draw."""
    corners = [
        [(at - width / 2, 0), (at - width / 2, top), (at + width / 2, top), (at + width / 2, 0)]
        for at, top in zip(np.asarray(x, float), np.asarray(heights, float), strict=True)
    ]
    drawn = PolyCollection(corners, gid="bars", **style("bar", series) | look)
    axes.add_collection(drawn, autolim=False)


def points(axes: Axes, x: ArrayLike, y: ArrayLike, mark: str, series: int = 0, **look: Any) -> None:
    """A line through the points, or a marker on each."""
    x, y = np.asarray(x, float), np.asarray(y, float)
    axes.add_line(Line2D(x, y, gid=mark, **style(mark, series) | look))


def band(axes: Axes, x: ArrayLike, lows: ArrayLike, highs: ArrayLike, series: int = 0) -> None:
    """The shaded area between two curves."""
    outline = np.vstack([np.column_stack([x, lows]), np.column_stack([x, highs])[::-1]])
    axes.add_collection(PolyCollection([outline], gid="band", **style("band", series)), False)


def whiskers(
    axes: Axes, at: ArrayLike, lows: ArrayLike, highs: ArrayLike, across: bool = False, **look: Any
) -> None:
    """An interval at each place, upright or `across`. One without ends runs to the edge."""
    edges = axes.get_xlim() if across else axes.get_ylim()
    ends = np.clip(np.column_stack([lows, highs, np.full(np.shape(at), np.nan)]), *edges).ravel()
    places = np.repeat(np.asarray(at, float), 3)
    x, y = (ends, places) if across else (places, ends)
    cap: dict[str, Any] = {"marker": "|" if across else "_", "ms": 5, "color": INK, "lw": 1.1}
    axes.add_line(Line2D(x, y, gid="whiskers", **cap | look))


def labels(
    axes: Axes, x: ArrayLike, y: ArrayLike, words: Sequence[str], slot: float, **look: Any
) -> None:
    """A number beyond the end of each bar, upright where `slot` (in x units) is too narrow."""
    (left, right), (bottom, top) = axes.get_xlim(), axes.get_ylim()
    room = slot / (right - left) * axes.bbox.width
    gap = (top - bottom) * 3 / axes.bbox.height
    flat = room >= 7.3 * max(map(len, words), default=0)
    if room < 10:
        return
    look = {"size": 9 if flat else 7.5, "rotation": 0 if flat else 90, "ha": "center"} | look
    for at, end, word in zip(np.asarray(x, float), np.asarray(y, float), words, strict=True):
        if word:
            below = end < 0
            axes.text(
                at, end + (-gap if below else gap), word, va="top" if below else "bottom", **look
            )


def rule(axes: Axes, x: float, label: str = "", **look: Any) -> None:
    """A dashed upright line, named at its top."""
    place = axes.get_xaxis_transform()
    axes.add_line(Line2D([x, x], [0, 1], transform=place, gid="rule", **style("rule") | look))
    if label:
        axes.text(x, 1.01, label, transform=place, ha="center", va="bottom", size=9)
