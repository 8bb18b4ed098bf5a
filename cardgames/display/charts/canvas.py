"""Turns charts into PNGs, redrawing only the data while the axes stay the same."""

from io import BytesIO
from itertools import cycle
from math import ceil
from textwrap import fill, wrap
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, NullLocator, PercentFormatter, StrMethodFormatter
from PIL import Image

from cardgames.display.charts import marks
from cardgames.display.charts.chart import Axis, Chart, Panel
from cardgames.language import number

# Lengths are in pixels. Margins are worked out from the words, since matplotlib's own layout
# engines measure every label by drawing it.
WIDTH, DPI, EDGE = 720, 100, 14
LETTER = 7.6
SHORTEST_LINE = 5  # letters

STYLE: dict[Any, Any] = {
    "font.family": "DejaVu Sans",
    "font.size": 9.5,
    "figure.autolayout": False,
    "figure.constrained_layout.use": False,
    "text.parse_math": False,  # A "$" in someone's label is a dollar.
    "axes.facecolor": "white",
    "axes.edgecolor": marks.SOFT_INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": marks.GRID,
    "hatch.linewidth": 0.8,
    **dict.fromkeys(["text.color", "axes.labelcolor", "xtick.color", "ytick.color"], marks.INK),
}


class Canvas:
    """One figure that draws chart after chart."""

    def __init__(self) -> None:
        with matplotlib.rc_context(STYLE):
            self.figure = Figure(dpi=DPI, facecolor="white")
        self._agg: Any = FigureCanvasAgg(self.figure)
        self._frame: object = None
        self._background: object = None

    def draw(self, chart: Chart) -> Image.Image:
        """The picture of `chart`."""
        panels = [(panel.x, panel.y, panel.heading) for panel in chart.panels]
        frame = (chart.title, chart.note, chart.height, list(chart.legend), panels)
        with matplotlib.rc_context(STYLE):
            if frame != self._frame:
                self._frame = None
                self.figure.clear()
                lay_out(self.figure, chart)
                self._agg.draw()
                self._frame, self._background = frame, self._agg.copy_from_bbox(self.figure.bbox)
            self._agg.restore_region(self._background)
            for axes, panel in zip(self.figure.axes, chart.panels, strict=True):
                for old in _data(axes):
                    old.remove()
                panel.draw(axes)
                for artist in _data(axes):
                    axes.draw_artist(artist)
        size = self._agg.get_width_height()
        return Image.frombuffer("RGBA", size, self._agg.buffer_rgba()).convert("RGB")


def png(chart: Chart) -> bytes:
    """The picture of `chart` as a small PNG, to be stored in a notebook."""
    few_colours = Canvas().draw(chart).quantize(96, Image.Quantize.MAXCOVERAGE)
    return encoded(few_colours, 9)


def encoded(picture: Image.Image, effort: int) -> bytes:
    """`picture` as a PNG, compressed with an `effort` from 1 to 9."""
    file = BytesIO()
    picture.save(file, "png", compress_level=effort)
    return file.getvalue()


def lay_out(figure: Figure, chart: Chart) -> None:
    """Give `figure` all of `chart` but its data: title, note, legend and labelled axes."""
    title, note = wrap(chart.title, 66), wrap(chart.note, 102)
    longest = max((len(key.label) for key in chart.legend), default=0)
    in_a_row = sum(len(key.label) * LETTER + 50 for key in chart.legend) < WIDTH
    columns = len(chart.legend) if in_a_row else int(WIDTH // (longest * LETTER + 50))
    columns = max(columns, 1)
    note_at = EDGE + 22 * len(title)
    legend_at = note_at + 17 * len(note) + 4
    top = legend_at + 21 * ceil(len(chart.legend) / columns) + 18
    top += 14 * any(panel.heading for panel in chart.panels)

    lefts = [_left_margin(panel) for panel in chart.panels]
    width = (WIDTH - sum(lefts) - 2 * EDGE) / len(chart.panels)
    names = [_names(panel.x, width) for panel in chart.panels]
    lines = max((name.count("\n") for some in names for name in some), default=0)
    height = top + chart.height + 52 + 15 * lines
    figure.set_size_inches(WIDTH / DPI, height / DPI)

    x = EDGE / WIDTH
    figure.text(x, 1 - EDGE / height, "\n".join(title), va="top", size=12, weight="bold")
    figure.text(x, 1 - note_at / height, "\n".join(note), va="top", size=9, color=marks.SOFT_INK)
    if chart.legend:
        figure.legend(
            [marks.sample(key) for key in chart.legend],
            [key.label for key in chart.legend],
            loc="upper left",
            bbox_to_anchor=(x, 1 - legend_at / height),
            ncols=columns,
            frameon=False,
            borderaxespad=0,
            borderpad=0.1,
            columnspacing=1.4,
            handletextpad=0.5,
        )
    left = 0.0
    for panel, margin, x_names in zip(chart.panels, lefts, names, strict=True):
        bottom = 1 - (top + chart.height) / height
        box = ((left + margin) / WIDTH, bottom, width / WIDTH, chart.height / height)
        _frame_axes(figure.add_axes(box), panel, x_names, width)
        left += margin + width


def _left_margin(panel: Panel) -> float:
    longest = max(map(len, panel.y.names), default=5)
    return EDGE + 10 + LETTER * longest + 18 * bool(panel.y.label)


def _names(axis: Axis, width: float) -> list[str]:
    """The names along an x axis: wrapped to fit, or thinned out where there are too many."""
    if not axis.names:
        return []
    room = width / (axis.high - axis.low) / LETTER
    step = ceil(min(max(map(len, axis.names)) + 0.3, SHORTEST_LINE) / room)
    return [
        fill(name, max(int(room * step), 1)) if turn == 0 else ""
        for name, turn in zip(axis.names, cycle(range(step)))
    ]


def _frame_axes(axes: Axes, panel: Panel, x_names: list[str], width: float) -> None:
    if panel.x.scale == "log":
        axes.set_xscale("log")
    axes.set(xlim=(panel.x.low, panel.x.high), ylim=(panel.y.low, panel.y.high))
    axes.set(xlabel=panel.x.label, ylabel=panel.y.label)
    axes.set_title(panel.heading, loc="left", size=10, weight="bold", y=1, pad=8)
    for drawn, axis, names, most in (
        (axes.xaxis, panel.x, x_names, max(int(width / 55), 2)),
        (axes.yaxis, panel.y, panel.y.names, 6),
    ):
        drawn.set_minor_locator(NullLocator())
        if names:
            drawn.set_ticks(range(len(names)), names)
            drawn.set_tick_params(length=0, pad=5)
        elif axis.ticks:
            drawn.set_ticks(axis.ticks)
        else:
            whole = axis.scale == "whole"
            drawn.set_major_locator(MaxNLocator(most, steps=[1, 2, 5, 10], integer=whole))
        if axis.scale == "percent":
            drawn.set_major_formatter(
                PercentFormatter(1, 0 if axis.high - axis.low > 0.06 else None)
            )
        elif axis.ticks and axis.scale != "log":
            drawn.set_ticklabels([*map(number, axis.ticks)])
        elif not names:
            drawn.set_major_formatter(StrMethodFormatter("{x:,.10g}"))
    axes.grid(axis="x" if panel.y.names else "y")
    axes.spines["left"].set_visible(False)
    axes.tick_params(axis="y", length=0)


def _data(axes: Axes) -> list[Any]:
    return [*axes.collections, *axes.lines, *axes.texts]
