"""The widget that every explorer is: some controls over a chart that follows them."""

from base64 import b64encode
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

from cardgames.display.charts.canvas import Canvas, encoded, png
from cardgames.display.charts.chart import Chart
from cardgames.display.reruns import close_on_rerun
from cardgames.display.still import Still

HERE = Path(__file__).parent
# People move one slider at a time, so one figure serves all, and rerun cells keep no pixels.
CANVAS = Canvas()


class Picture(anywidget.AnyWidget):
    """A chart's picture over its words and numbers, which stay text."""

    _esm = (HERE / "picture.js").read_text(encoding="utf-8")
    _css = (HERE / "picture.css").read_text(encoding="utf-8")
    shown: Any = traitlets.Dict().tag(sync=True)
    error = traitlets.Unicode().tag(sync=True)


class Explorer(Still, ipywidgets.VBox):  # type: ignore[misc]
    """Shows `chart_for(**values)` for the values of the `controls`. `.chart` is the one on show.

    The controls stand in their own order, unless they come `arranged` in boxes.
    """

    def __init__(
        self, chart_for: Callable[..., Chart], arranged: Sequence[Any] = (), /, **controls: Any
    ) -> None:
        self.chart_for, self.controls, self.picture = chart_for, controls, Picture()
        self._draw()
        row = ipywidgets.Box(list(arranged or controls.values()))
        row.add_class("cg-explorer-controls")
        super().__init__([row, self.picture])
        self.add_class("cg-explorer")
        for control in controls.values():
            control.observe(self._follow, "value")
        close_on_rerun(self)

    @property
    def settings(self) -> dict[str, Any]:
        """The value of each control."""
        return {name: control.value for name, control in self.controls.items()}

    def still_text(self) -> str:
        return repr(self.chart)

    def still_picture(self) -> bytes:
        return png(self.chart)

    def _follow(self, _: object) -> None:
        try:
            self._draw()
        except Exception as error:  # Left alone, it would go to a log that nobody reads.
            self.picture.error = f"The chart could not be drawn. {error or repr(error)}"

    def _draw(self) -> None:
        chart = self.chart_for(**self.settings)
        # The note goes as text: a screen reader can speak it, and the figure need not be laid out.
        picture = CANVAS.draw(replace(chart, note=""))
        self.chart = chart
        self.picture.error = ""
        self.picture.shown = {
            "png": b64encode(encoded(picture, 1)).decode("ascii"),
            "size": picture.size,
            "title": chart.title,
            "note": chart.note,
            "numbers": chart.numbers,
            "hand_in": chart.hand_in,
        }
