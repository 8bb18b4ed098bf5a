"""Reads the marks of a chart as it is laid out."""

from itertools import combinations

import numpy as np
import pytest
from matplotlib.path import Path

from cardgames.display import marks

KINDS = {
    "dot": lambda mark: isinstance(mark, marks.Dots) and not mark.diamond,
    "exact": lambda mark: isinstance(mark, marks.Dots) and mark.diamond,
    "line": lambda mark: isinstance(mark, marks.Line) and not mark.dashed,
    "rule": lambda mark: isinstance(mark, marks.Line) and mark.dashed,
}


class Drawn:
    """The marks of one panel."""

    def __init__(self, plot):
        self.plot = plot
        self.words = [text.words for text in self.of(marks.Label)]
        self.outlines = [np.add(s.outline, (s.x, s.y)) for s in self.of(marks.Shape)]

    def of(self, kind):
        return [mark for mark in self.plot.marks if isinstance(mark, kind)]

    @property
    def bars(self):
        """For each series, the height of the bar at each x."""
        series = self.of(marks.Bars)
        return [dict(zip(np.round(one.x, 6), one.heights, strict=True)) for one in series]

    @property
    def heights(self):
        """For each series, the heights of its bars."""
        return [list(series.values()) for series in self.bars]

    @property
    def whiskers(self):
        """The low and the high end of each interval, in one list."""
        pairs = (zip(one.lows, one.highs, strict=True) for one in self.of(marks.Whiskers))
        return [end for series in pairs for pair in series for end in pair]

    def points(self, kind):
        """The x and y of every point of one of the KINDS of mark."""
        return np.hstack([mark[:2] for mark in filter(KINDS[kind], self.plot.marks)]).tolist()

    def cards_inside(self, outline):
        """The labels of the cards that are drawn inside `outline`."""
        inside = Path(outline).contains_point
        texts = self.of(marks.Label)
        return {t.words for t in texts if t.words[-1:] in tuple("♣♦♥♠") and inside(t[:2])}


@pytest.fixture
def drawn():
    """A function that lays a chart out and returns one of its panels as a `Drawn`."""
    return lambda chart, panel=0, width=680: Drawn(chart.picture(width).plots[panel])


@pytest.fixture
def collisions():
    """A function that lists the words of a chart that touch others or leave the picture."""

    def find(chart, width):
        figure = chart.figure(width)
        figure.draw_without_rendering()
        texts = []
        for axes in figure.axes:
            flat = [label for label in axes.get_xticklabels() if not label.get_rotation()]
            texts += [*axes.texts, *flat, *axes.get_yticklabels()]
            texts += [axes.xaxis.label, axes.yaxis.label]
        boxes = [(t.get_text(), t.get_window_extent().padded(-1.5)) for t in texts if t.get_text()]
        outside = [words for words, box in boxes if figure.bbox.count_contains(box.corners()) < 4]
        return outside + [
            (a, b) for (a, one), (b, two) in combinations(boxes, 2) if one.overlaps(two)
        ]

    return find
