"""Describes one of our pictures or a matplotlib figure in words that no font can change."""

from collections.abc import Iterator
from typing import Any
from zlib import crc32

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.collections import Collection, PathCollection, QuadMesh
from matplotlib.colors import to_hex, to_rgba_array
from matplotlib.figure import FigureBase
from matplotlib.image import AxesImage
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, Rectangle, Wedge
from matplotlib.spines import Spine
from matplotlib.table import Table
from matplotlib.text import Text
from matplotlib.ticker import FixedLocator

from cardgames.display import marks
from cardgames.display.charts import Chart
from cardgames.display.widget import Widget
from cardgames.displayable import Displayable


def record(shown: object) -> dict[str, list[str]]:
    """The description of the picture that `shown` leaves in a notebook, if we can give one."""
    match shown:
        case Widget():
            return record(shown.stored_picture())
        case Chart():
            return record(shown.picture())
        case Displayable():
            return record(shown._display_())
        case marks.Picture():
            return {"figure": [line for plot in shown.plots for line in _plot(plot)]}
    return {"figure": list(_describe(shown))} if isinstance(shown, FigureBase) else {}


def _plot(plot: marks.Plot) -> Iterator[str]:
    """One of our plots: its axes, its data, its words, and a checksum of all its marks."""
    fields = [[v if isinstance(v, str) else _numbers(v) for v in mark] for mark in plot.marks]
    for axis in (plot.x, plot.y) if plot.x.ticks else ():
        yield f"axis {axis.label!r} {_numbers(axis[:2])}: {_listed([w for _, w in axis.ticks])}"
    for mark, values in zip(plot.marks, fields, strict=True):
        if plot.x.ticks and not isinstance(mark, marks.Label | marks.Shape):
            yield f"{type(mark).__name__}: {'; '.join(values[:3])}"
    yield f"text: {' | '.join(m.words for m in plot.marks if isinstance(m, marks.Label))}"
    yield f"{len(fields)} marks, checksum {crc32(ascii(fields).encode()):08x}"


def _describe(artist: Artist) -> Iterator[str]:
    """A line for each thing that is drawn in a figure, or in a part of one."""
    if not artist.get_visible():
        return
    match artist:
        case FigureBase():
            yield from _contents(artist)
        case Axes():
            # By kind, since versions differ in the order in which they add a pie's parts.
            yield from sorted(_contents(artist), key=lambda line: line.split()[0])
        case Axis():
            yield _axis(artist)
        case Legend():
            yield f"legend: {_listed([_words(text) for text in artist.get_texts()])}"
        case Table():
            yield f"table: {_listed([_words(c.get_text()) for c in artist.get_celld().values()])}"
        case Text() if _words(artist):
            yield f"text: {_words(artist)}"
        case Line2D() if np.size(artist.get_xydata()):
            x, y = np.transpose(np.asarray(artist.get_xydata()))
            yield f"line {_colours(artist.get_color())}: x {_numbers(x)}; y {_numbers(y)}"
        case Rectangle():
            x, y, width, height = map(_numbers, artist.get_bbox().bounds)
            yield f"bar {_colours(artist.get_facecolor())} at {x}, {y}: {width} wide, {height} tall"
        case Wedge():
            angles = _numbers([artist.theta1, artist.theta2])
            yield f"slice {_colours(artist.get_facecolor())}: {angles} degrees"
        case Patch() if artist.axes and artist.get_data_transform() is artist.axes.transData:
            outline = artist.get_patch_transform().transform_path(artist.get_path())
            yield f"shape {_colours(artist.get_facecolor())}: {_points([outline.vertices])}"
        case AxesImage() | QuadMesh():
            values: Any = np.ma.asarray(artist.get_array())
            yield f"grid {values.shape}: {_numbers(values)}"
        case Collection() if artist.get_paths():
            yield _collection(artist)


def _contents(container: Any) -> Iterator[str]:
    for child in container.get_children():
        if child is not container.patch and not isinstance(child, Spine):
            yield from _describe(child)


def _axis(axis: Any) -> str:
    line = f"{axis.axis_name} axis {_words(axis.label)!r}, {axis.get_scale()}"
    line += f": {_numbers(axis.get_view_interval())}"
    # Matplotlib chooses other ticks by how much room the font leaves.
    if isinstance(axis.get_major_locator(), FixedLocator) or hasattr(axis.units, "_mapping"):
        line += f"; ticks {_listed([_words(label) for label in axis.get_ticklabels()])}"
    return line


def _collection(shapes: Any) -> str:
    colours = _colours([*shapes.get_facecolor()] or shapes.get_edgecolor())
    if isinstance(shapes, PathCollection):
        return f"dots {colours}: {_points([shapes.get_offsets()])}"
    return f"shapes {colours}: {_points([path.vertices for path in shapes.get_paths()])}"


def _points(parts: list[Any]) -> str:
    x, y = np.concatenate([np.empty((0, 2)), *parts]).T
    return f"x {_numbers(x)}; y {_numbers(y)}"


def _numbers(values: Any) -> str:
    """The values, to four digits."""
    numbers = np.ma.filled(np.ma.ravel(values).astype(float), np.nan)
    # Last digits differ between machines. So 1e-17 is made 0, and a tie such as 0.28125, which
    # they could round either way, is nudged off the edge.
    largest = np.abs(numbers[np.isfinite(numbers)]).max(initial=1)
    numbers = np.where(np.abs(numbers) <= largest * 1e-12, 0, numbers) * (1 + 1e-9)
    return _listed([f"{number:.4g}" for number in numbers])


def _listed(items: list[str]) -> str:
    """The items, or twelve of them with a checksum of all."""
    if len(items) <= 12:
        return ", ".join(items)
    # Outlines repeat their corners, and the first few different values say more.
    first = ", ".join(list(dict.fromkeys(items))[:12])
    return f"{first}, … ({len(items)} in all, checksum {crc32(' '.join(items).encode()):08x})"


def _colours(colours: Any) -> str:
    written = [to_hex(colour) for colour in to_rgba_array(colours)]
    return _listed(written[:1] if len(set(written)) == 1 else written)


def _words(text: Text) -> str:
    return " ".join(text.get_text().split())
