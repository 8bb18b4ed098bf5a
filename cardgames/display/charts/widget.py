"""Charts and pictures in the browser, which paints their marks as SVG."""

from dataclasses import replace
from typing import Any

import traitlets

from cardgames.display.charts.chart import WIDTH, Chart
from cardgames.display.marks import Picture
from cardgames.display.widget import Widget

FILES: tuple[str, ...] = "../static/painter.js", "chart.js", "chart.css"


class PictureWidget(Widget, exports="render: renderPicture"):
    """Shows a picture of cards on a page. A screen reader speaks its `text`."""

    files = FILES
    picture = traitlets.Unicode().tag(sync=True)
    text = traitlets.Unicode().tag(sync=True)


class ChartWidget(Widget, exports="render: renderChart"):
    """Shows `.chart`. Its title, note and numbers stay text, which a screen reader can speak."""

    files = FILES
    width = traitlets.Int(WIDTH).tag(sync=True, echo_update=False)  # as the browser reports it
    drawn: Any = traitlets.Dict().tag(sync=True)
    error = traitlets.Unicode().tag(sync=True)

    def __init__(self, chart: Chart | None = None, **traits: Any) -> None:
        self.chart: Any = chart
        super().__init__(drawn=_drawn(chart, WIDTH), **traits)
        self.observe(lambda _: self.show(self.chart), "width")

    def show(self, chart: Chart | None) -> None:
        """Replace the chart."""
        self.chart, self.drawn = chart, _drawn(chart, self.width)

    def __repr__(self) -> str:
        return repr(self.chart) if self.chart else super().__repr__()

    def stored_picture(self) -> Picture | None:
        return self.chart.picture() if self.chart else None


def _drawn(chart: Chart | None, width: int) -> dict[str, object]:
    if chart is None:
        return {}
    # Outside these widths the browser scales the picture, so its text is large on a projector.
    picture = replace(chart, title="", note="").picture(min(max(width, 280), 720))
    words = {"title": chart.title, "note": chart.note, "numbers": chart.numbers}
    return words | {"picture": picture.json()}
