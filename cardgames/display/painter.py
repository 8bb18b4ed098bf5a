"""Paints a picture with matplotlib, for what is stored and printed."""

from io import BytesIO
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Polygon
from PIL import Image

from cardgames.display import marks
from cardgames.display.marks import PALETTE, Mark, Picture, Scale

DPI = 100
POINTS = 72 / DPI  # in a pixel


class ShownFigure(Figure):
    """A Figure that shows itself in a notebook, whether or not pyplot has been imported."""

    def _repr_png_(self) -> bytes:
        file = BytesIO()
        self.savefig(file, format="png", dpi=DPI)
        return file.getvalue()


def png(picture: Picture, dark: bool) -> bytes:
    """`picture` as a PNG file with few colours, which is small enough for a notebook to store."""
    with matplotlib.style.context("default"):
        paint(picture, figure := ShownFigure(), dark)
        painted = figure._repr_png_()
    image, file = Image.open(BytesIO(painted)).convert("RGB"), BytesIO()
    image.quantize(96, Image.Quantize.MAXCOVERAGE).save(file, "png", optimize=True)
    return file.getvalue()


def paint(picture: Picture, figure: Figure, dark: bool = False) -> Figure:
    """Give `figure` one Axes for each plot of `picture`, and return it."""
    colours = {role: pair[dark] for role, pair in PALETTE.items()}
    # These replace the style that a notebook has chosen for its own plots.
    settings = {
        **dict.fromkeys(["axes.labelcolor", "xtick.color", "ytick.color"], colours["ink"]),
        **{f"axes.spines.{side}": False for side in ("top", "left", "right")},
        "axes.edgecolor": colours["soft ink"],
        "axes.axisbelow": True,
        "font.size": marks.TEXT_SIZE * POINTS,
        "grid.color": colours["grid"],
        "hatch.linewidth": 0.8,
        "text.parse_math": False,  # A "$" in someone's label is a dollar.
        "ytick.major.size": 0,
    }
    wide, high = picture.width, picture.height
    figure.set(dpi=DPI, size_inches=(wide / DPI, high / DPI), facecolor=colours["paper"])
    with matplotlib.style.context(["default", settings]):
        for (left, top, width, height), x, y, drawn in picture.plots:
            place = left / wide, 1 - (top + height) / high, width / wide, height / high
            axes = figure.add_axes(place, facecolor="none", xscale="log" if x.log else "linear")
            _axis(axes.xaxis, x, (0.5, -x.gap / height))
            _axis(axes.yaxis, y, (-y.gap / width, 0.5))
            axes.set(xlim=(x.low, x.high), ylim=(y.low, y.high), frame_on=bool(x.ticks))
            for layer, mark in enumerate(drawn, 3):
                _mark(axes, mark, colours, layer)
    figure.sca(figure.axes[0])
    return figure


def _axis(axis: Any, scale: Scale, label_at: marks.Point) -> None:
    slant = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"} if scale.slanted else {}
    axis.set_ticks([at for at, _ in scale.ticks], [words for _, words in scale.ticks], **slant)
    axis.minorticks_off()
    axis.grid(scale.grid)
    axis.set_label_text(scale.label, va="center")
    axis.set_label_coords(*label_at)


def _mark(axes: Axes, mark: Mark, colours: dict[str, str], layer: int) -> None:
    look: dict[str, Any] = {"color": colours.get(mark.colour, mark.colour), "zorder": layer}
    paper = colours["paper"]
    match mark:
        case marks.Bars(x, heights, width, _, hatch):
            axes.bar(x, heights, width, hatch=hatch * 3, edgecolor=paper, lw=0, **look)
        case marks.Band(x, lows, highs, _, opacity):
            axes.fill_between(x, lows, highs, alpha=opacity, lw=0, **look)
        case marks.Whiskers(at, lows, highs, _, weight, cap, across):
            middles, reach = np.add(highs, lows) / 2, np.abs(np.subtract(highs, lows)) / 2
            look |= {"xerr" if across else "yerr": reach, "capsize": cap * POINTS}
            x, y = (middles, at) if across else (at, middles)
            axes.errorbar(x, y, fmt="none", lw=weight * POINTS, **look)
        case marks.Line(x, y, _, weight, dashed):
            axes.plot(x, y, lw=weight * POINTS, ls=(0, (4, 3)) if dashed else "-", **look)
        case marks.Dots(x, y, _, size, hollow, diamond):
            look |= {"mfc": paper, "mew": 1.3} if hollow else {"mew": 0}
            axes.plot(x, y, "D" if diamond else "o", ms=size * POINTS, clip_on=False, **look)
        case marks.Shape(outline, _, hatch, edge, x, y, size, opacity):
            look |= {"fc": look.pop("color"), "ec": colours.get(edge, edge or paper)}
            look |= {"lw": POINTS if edge else 0, "alpha": opacity, "hatch": hatch * 3}
            axes.add_artist(Polygon(np.multiply(outline, size) + np.array([x, y]), **look))
        case marks.Label(x, y, words, size, _, align, bold, angle, backed):
            look |= {"size": size * POINTS, "weight": "bold" if bold else "normal"}
            look |= {"bbox": {"fc": paper, "lw": 0, "pad": 0.5}} if backed else {}
            look |= {"ha": align, "va": "center", "rotation": angle, "rotation_mode": "anchor"}
            axes.text(x, y, words, **look)
