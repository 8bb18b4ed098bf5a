"""A chart as a value, and its layout for a given width."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, pairwise
from math import ceil, floor, inf, log10
from typing import TYPE_CHECKING, Literal, NamedTuple

from cardgames.analysis.formatting import aligned
from cardgames.display import marks
from cardgames.display.marks import Label, Line, Mark, Picture, Plot, Scale, text_height, text_width
from cardgames.displayable import Displayable
from cardgames.language import number

if TYPE_CHECKING:
    from matplotlib.figure import Figure

WIDTH, MARGIN = 680, 8
NARROW = 560  # Below this width, panels stand one above another.
BarEnd = tuple[float, float, str]  # the place of a bar, the end of it, and its words


class Axis(NamedTuple):
    """A labelled range. With `names`, it has one named place at each of 0, 1, 2 and so on."""

    label: str
    low: float
    high: float
    scale: Literal["plain", "whole", "percent", "log"] = "plain"
    ticks: Sequence[float] = ()
    names: Sequence[str] = ()


class Frame(NamedTuple):
    """A panel as it is laid out: its axes, and one pixel right and one up in their units."""

    x: Axis
    y: Axis
    dx: float
    dy: float

    def inside(self, text: Label) -> Label:
        """Centred `text`, moved sideways as far as it takes to keep it over the x axis."""
        low, high = self.x.low, self.x.high
        half = min(text_width(text.words, text.size, text.bold) * self.dx, high - low) / 2
        return text._replace(x=min(max(text.x, low + half), high - half))

    def rule(self, at: float, name: str = "") -> Iterator[Mark]:
        """A dashed upright line, with its name above it."""
        yield Line([at, at], [self.y.low, self.y.high], "ink", 1.5, dashed=True)
        if name:
            yield self.inside(Label(at, self.y.high + 10 * self.dy, name))

    def labels(self, labels: Iterable[BarEnd], top: float = inf) -> Iterator[Label]:
        """Each label that has room, flat or upright. One that would pass `top` is on its bar."""
        shown: list[BarEnd] = []
        for label in sorted(labels):
            if not shown or label[0] - shown[-1][0] > 12 * self.dx:
                shown.append(label)
        needs = [(at, (text_width(words, 12) + 2) * self.dx) for at, _, words in shown]
        upright = any(max(one, two) > b - a for (a, one), (b, two) in pairwise(needs))
        for at, end, words in shown:
            rise = (4 + text_width(words, 11) / 2 if upright else 10) * self.dy
            end = max(end, 0) if upright else end  # Under its bar it would run into the axis.
            y = end - rise if end < 0 or end + 2 * rise > top + 5 * self.dy else end + rise
            flat = Label(at, y, words, 12, backed=True)
            yield flat._replace(size=11, angle=90) if upright else self.inside(flat)


class Panel(NamedTuple):
    """One pair of axes. `draw` gives its marks, for the size at which it is laid out."""

    x: Axis
    y: Axis
    draw: Callable[[Frame], Iterable[Mark]]
    heading: str = ""


class Key(NamedTuple):
    """One entry of a legend."""

    label: str
    mark: Literal["bar", "line", "band", "exact", "rule", "dot"] = "bar"
    series: int = 0


@dataclass(frozen=True, repr=False)
class Chart(Displayable):
    """A picture whose text is its `title`, `note` and `numbers` (a header, then rows).

    The `note` gives the finding and what it assumes. `height` is that of the panels in pixels,
    or a function of the width. A `diagram` has one panel without axes, which grows as a whole.
    """

    title: str
    note: str
    numbers: Sequence[Sequence[str]]
    panels: Sequence[Panel]
    legend: Sequence[Key] = ()
    height: int | Callable[[int], float] = 230
    diagram: bool = False

    def __repr__(self) -> str:
        return "\n".join(filter(None, [self.title, self.note, aligned(self.numbers)]))

    def figure(self, width: int = WIDTH, dark: bool = False) -> "Figure":
        """The chart as a matplotlib Figure, to change or save. Its first Axes are the panels."""
        from cardgames.display import painter

        return painter.paint(self.picture(width), painter.ShownFigure(), dark)

    def picture(self, width: int = WIDTH) -> Picture:
        """The chart laid out `width` pixels wide: its title, legend, panels and note."""
        title = marks.wrapped(self.title, width - 2 * MARGIN, 16, bold=True)
        note = marks.wrapped(self.note, width - 2 * MARGIN, 12.5)
        top = text_height(title, 16) + 10 * bool(title)
        around: list[Mark] = [Label(MARGIN, top / 2 + 2, title, 16, align="left", bold=True)]
        left: float = width
        for key in self.legend:
            needs = 40 + text_width(key.label)
            if left + needs > width:
                left, top = MARGIN, top + 20
            around.append(_sample(key, left, top - 9))
            around.append(Label(left + 26, top - 9, key.label, align="left"))
            left += needs
        plots: list[Plot] = []
        height = self.height(width) if callable(self.height) else self.height
        for row in [[panel] for panel in self.panels] if width < NARROW else [self.panels]:
            # Stacked panels are lower, so that they fit a phone's screen with their controls.
            is_lower = len(row) < len(self.panels) and not row[0].y.names
            lay_out = _diagram if self.diagram else _row
            placed, top = lay_out(row, width, top, height * 0.55 if is_lower else height)
            plots += placed
        for panel, (box, *_) in zip(self.panels, plots, strict=True):
            around.append(Label(box[0], box[1] - 12, panel.heading, align="left", bold=True))
        below = text_height(note, 12.5) + 14 * bool(note)
        around.append(Label(MARGIN, top + below / 2, note, 12.5, "soft ink", "left"))
        shown = [mark for mark in around if not isinstance(mark, Label) or mark.words]
        return marks.sheet(width, top + below, shown, plots)


def png(chart: Chart, width: int = WIDTH, dark: bool = False) -> bytes:
    """The picture of `chart` as a PNG file."""
    return chart.picture(width).png(dark)


def sentences(*parts: str) -> str:
    """The parts that are not empty, as one paragraph."""
    return " ".join(filter(None, parts))


def round_up(value: float) -> float:
    """The next round number above `value`, so that a small change in the data moves no axis."""
    if value <= 0:
        return 0
    unit: float = 10.0 ** floor(log10(value))
    return next(n * unit for n in (1, 1.5, 2, 3, 4, 5, 6, 8, 10, 15) if n * unit >= value)


def keys(names: Iterable[str]) -> list[Key]:
    """A legend entry for each series of bars that has a name."""
    return [Key(name, "bar", index) for index, name in enumerate(names) if name]


def _sample(key: Key, left: float, y: float) -> Mark:
    """The small picture of a mark that stands before its name in the legend."""
    ends, box = [left, left + 20], marks.rectangle(left, y - 5, left + 20, y + 5)
    samples: dict[str, Mark] = {
        "bar": marks.Shape(box, *marks.SERIES[key.series]),
        "band": marks.Band(ends, [y - 5] * 2, [y + 5] * 2),
        "line": Line(ends, [y, y]),
        "rule": Line(ends, [y, y], "ink", 1.5, dashed=True),
        "dot": marks.Dots([left + 10], [y]),
        "exact": marks.Dots([left + 10], [y], "ink", 7.5, hollow=True, diamond=True),
    }
    return samples[key.mark]


def _diagram(row: Sequence[Panel], width: int, top: float, _: float) -> tuple[list[Plot], float]:
    """The plot of a diagram, enlarged with its text, and where it ends."""
    ((x, y, draw, _heading),) = row
    zoom = min((width - 4) / (x.high - x.low), 1.5)
    wide, high = (x.high - x.low) * zoom, (y.low - y.high) * zoom
    drawn = [
        mark._replace(size=mark.size * zoom) if isinstance(mark, Label) else mark
        for mark in draw(Frame(x, y, 1, -1))
    ]
    box = (width - wide) / 2, top + 2, wide, high
    return [Plot(box, Scale(x.low, x.high), Scale(y.low, y.high), drawn)], top + high + 4


def _row(row: Sequence[Panel], width: int, top: float, height: float) -> tuple[list[Plot], float]:
    """The plots of panels that stand side by side, and where the lowest axis label ends."""
    names = [marks.wrapped(name, max(width / 4, 100)) for name in row[0].y.names]
    height = max(height, len(names) * (max(map(text_height, names), default=0) + 4))
    # Rows are named once, beside the first panel.
    ys = [_y_scale(panel.y, height, () if place else names) for place, panel in enumerate(row)]
    margins = [y.gap + text_height(y.label) / 2 + 4 for y in ys]
    if row[0].x.names:  # A long slanted name reaches out to the left of its bar.
        first = _x_scale(row[0].x, width - margins[0] - 24)
        reach = (0.72 * text_width(name) - 14 * at for at, name in first.ticks)
        margins[0] = max(margins[0], max(reach) * first.slanted)
    wide, left, top = (width - sum(margins)) / len(row) - 24, 0.0, top + 22
    plots, bottom = [], top
    for panel, y, margin in zip(row, ys, margins, strict=True):
        x = _x_scale(panel.x, wide)._replace(grid=not y.grid)
        frame = Frame(panel.x, panel.y, (x.high - x.low) / wide, (y.high - y.low) / height)
        plots.append(Plot((left + margin, top, wide, height), x, y, list(panel.draw(frame))))
        left += margin + wide + 24
        bottom = max(bottom, top + height + x.gap + text_height(x.label) / 2 + 4)
    return plots, bottom


def _y_scale(axis: Axis, height: float, names: Sequence[str]) -> Scale:
    ticks = [*enumerate(names)] if axis.names else _ticks(axis, height, lambda _: 26)
    label = marks.wrapped(axis.label, height + 40)
    gap = max((text_width(words) for _, words in ticks), default=0) + 9 + text_height(label) / 2
    return Scale(axis.low, axis.high, False, ticks, label, gap, grid=not axis.names)


def _x_scale(axis: Axis, width: float) -> Scale:
    slot = width / (axis.high - axis.low)
    words = [word for name in axis.names for word in name.split()]
    slanted = any(text_width(word) > slot - 6 for word in words)
    ticks: Sequence[tuple[float, str]]
    if slanted:
        ticks = [*enumerate(axis.names)][:: ceil(17 / slot)]
    elif axis.names:
        ticks = [(at, marks.wrapped(name, slot - 6)) for at, name in enumerate(axis.names)]
    else:
        ticks = _ticks(axis, width, lambda text: text_width(text) + (6 if axis.ticks else 22))
    deep = max(0.72 * text_width(text) + 12 if slanted else text_height(text) for _, text in ticks)
    label = marks.wrapped(axis.label, width + 30)
    gap = deep + 11 + text_height(label) / 2
    return Scale(axis.low, axis.high, axis.scale == "log", ticks, label, gap, slanted=slanted)


def _ticks(axis: Axis, pixels: float, room: Callable[[str], float]) -> list[tuple[float, str]]:
    """The closest round values, with their labels, at which each label has the `room` it needs."""
    place: Callable[[float], float] = log10 if axis.scale == "log" else float
    unit = pixels / (place(axis.high) - place(axis.low))
    ticks = [(axis.low, _tick_label(axis, axis.low))]
    for values in _tick_choices(axis):
        if not values:
            break
        ticks = [(value, _tick_label(axis, value)) for value in values]
        gaps = (((place(b) - place(a)) * unit, s, t) for (a, s), (b, t) in pairwise(ticks))
        if all(gap >= max(room(s), room(t)) for gap, s, t in gaps):
            break
    return ticks


def _tick_choices(axis: Axis) -> Iterator[Sequence[float]]:
    """Sets of ticks that stand ever further apart."""
    if axis.ticks:
        yield from (axis.ticks[::every] for every in count(1))
    span, high = axis.high - axis.low, min(axis.high, 1) if axis.scale == "percent" else axis.high
    for step in (n * 10.0**power for power in count(floor(log10(span)) - 1) for n in (1, 2, 5)):
        if span / step <= 13 and (step >= 1 or axis.scale != "whole"):
            yield [n * step for n in range(ceil(axis.low / step), floor(high / step + 1e-9) + 1)]


def _tick_label(axis: Axis, value: float) -> str:
    if axis.scale == "percent":
        return f"{100 * value:z.8g}%"
    return number(value) if axis.ticks and value % 1 else f"{value:z,.12g}".replace("-", "−")
