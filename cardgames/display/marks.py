"""A picture as a value. Python decides what is drawn, and a painter only draws it.

painter.py paints with matplotlib, and static/painter.js as SVG. A mark's place is in the units of
its plot. The sizes of text and dots and the weights of lines are in pixels.
"""

import json
from collections.abc import Iterable, Sequence
from textwrap import fill
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

Point = tuple[float, float]
# A colour is one of these roles, which have a light and a dark value, or else a fixed "#rrggbb".
# The series are tints of Okabe and Ito's colours, which colour-blind readers can tell apart.
PALETTE = {
    "series 0": ("#2b88bf", "#3d9ad6"),
    "series 1": ("#e9ac26", "#d1961c"),
    "series 2": ("#26ad88", "#1fa37f"),
    "series 3": ("#d48db4", "#c77ca5"),
    "series 4": ("#6fbfec", "#7fc4ec"),
    "series 5": ("#db7626", "#d66f24"),
    "ink": ("#1f2933", "#eef1f4"),
    "soft ink": ("#52606d", "#b4bec8"),
    "muted": ("#b8c4ce", "#5d6975"),
    "grid": ("#e4e7eb", "#343b44"),
    "paper": ("#ffffff", "#1b1f24"),
    "tint": ("#bfdff5", "#1f5a82"),
}
# The colour and the hatching of each series, so that series differ in more than colour.
SERIES = [(f"series {n}", hatch) for n, hatch in enumerate(["", "/", ".", "\\", "x", "-"])]
TEXT_SIZE, LINE_HEIGHT = 13, 1.25
# Widths of letters, as shares of the text's size, in DejaVu Sans. Browsers' fonts are no wider.
WIDTHS = dict.fromkeys(" ijl.,:;'|/", 0.32) | dict.fromkeys("frt()!-I", 0.41)
WIDTHS |= dict.fromkeys("0123456789abcdeghknopqsuvxyz?", 0.63) | dict.fromkeys("mwMW%½", 0.96)


class Bars(NamedTuple):
    """Bars up from zero."""

    x: ArrayLike
    heights: ArrayLike
    width: float
    colour: str = "series 0"
    hatch: str = ""


class Band(NamedTuple):
    """The shaded area between two curves."""

    x: ArrayLike
    lows: ArrayLike
    highs: ArrayLike
    colour: str = "series 1"
    opacity: float = 0.25


class Whiskers(NamedTuple):
    """An interval at each place, upright or `across`. A `cap` reaches to each side of its ends."""

    at: ArrayLike
    lows: ArrayLike
    highs: ArrayLike
    colour: str = "ink"
    weight: float = 1.5
    cap: float = 3.5
    across: bool = False


class Line(NamedTuple):
    """A line through the points."""

    x: ArrayLike
    y: ArrayLike
    colour: str = "series 0"
    weight: float = 2.4
    dashed: bool = False


class Dots(NamedTuple):
    """A dot or a diamond on each point."""

    x: ArrayLike
    y: ArrayLike
    colour: str = "series 0"
    size: float = 10
    hollow: bool = False
    diamond: bool = False


class Shape(NamedTuple):
    """A polygon: its `outline`, scaled by `size` and moved to x, y."""

    outline: Sequence[Point]
    colour: str
    hatch: str = ""
    edge: str = ""
    x: float = 0
    y: float = 0
    size: float = 1
    opacity: float = 1


class Label(NamedTuple):
    """Lines of text with their middle at y. They are `backed` where a line may cross them."""

    x: float
    y: float
    words: str
    size: float = TEXT_SIZE
    colour: str = "ink"
    align: Literal["left", "center", "right"] = "center"
    bold: bool = False
    angle: float = 0
    backed: bool = False


Mark = Bars | Band | Whiskers | Line | Dots | Shape | Label


class Scale(NamedTuple):
    """An axis as it is painted. Its `label` stands `gap` pixels from the plot."""

    low: float
    high: float
    log: bool = False
    ticks: Sequence[tuple[float, str]] = ()
    label: str = ""
    gap: float = 0
    grid: bool = False
    slanted: bool = False


class Plot(NamedTuple):
    """Marks in a `box` of pixels: left, top, width and height. Without ticks it shows no axes."""

    box: tuple[float, float, float, float]
    x: Scale
    y: Scale
    marks: Sequence[Mark]


class Picture(NamedTuple):
    """Plots on a sheet of `width` by `height` pixels."""

    width: int
    height: int
    plots: Sequence[Plot]

    def png(self, dark: bool = False) -> bytes:
        """The picture as a PNG file. This loads matplotlib."""
        from cardgames.display import painter

        return painter.png(self, dark)

    def json(self) -> str:
        """The picture for painter.js. An outline is sent once, however many shapes have it."""
        outlines: dict[tuple[Point, ...], int] = {}

        def described(mark: Mark) -> dict[str, Any]:
            fields = {"kind": type(mark).__name__, **mark._asdict()}
            if isinstance(mark, Shape):
                fields["outline"] = outlines.setdefault(tuple(mark.outline), len(outlines))
            return fields

        plots = [
            [box, x._asdict(), y._asdict(), [*map(described, marks)]]
            for box, x, y, marks in self.plots
        ]
        whole = self._asdict() | {"plots": plots, "outlines": [*outlines], "palette": PALETTE}
        return json.dumps(whole, default=lambda numbers: np.asarray(numbers, float).tolist())


def sheet(
    width: float, height: float, marks: Iterable[Mark], under: Iterable[Plot] = ()
) -> Picture:
    """A picture of `marks` that are placed in pixels from the top left, over any other plots."""
    width, height = round(width), round(height)
    whole = Plot((0, 0, width, height), Scale(0, width), Scale(height, 0), list(marks))
    return Picture(width, height, [*under, whole])


def rectangle(left: float, top: float, right: float, bottom: float) -> list[Point]:
    """The corners of a rectangle."""
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def text_width(words: str, size: float = TEXT_SIZE, bold: bool = False) -> float:
    """About how many pixels wide the longest line of `words` is."""
    widths = (
        sum(WIDTHS.get(letter, 0.72 if letter < "\u2000" else 1) for letter in line)
        for line in words.split("\n")
    )
    return max(widths) * size * (1.14 if bold else 1)


def text_height(words: str, size: float = TEXT_SIZE) -> float:
    """How many pixels high the lines of `words` are."""
    return len(words.splitlines()) * size * LINE_HEIGHT


def wrapped(words: str, pixels: float, size: float = TEXT_SIZE, bold: bool = False) -> str:
    """`words`, broken into lines that are at most `pixels` wide."""
    lines, letters = words, min(len(words), int(2.2 * pixels / size))
    while text_width(lines, size, bold) > pixels and letters > 0:
        lines, letters = "\n".join(fill(line, letters) for line in words.split("\n")), letters - 1
    return lines
