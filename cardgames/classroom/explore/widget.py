"""The widget that every explorer is: some controls over a chart that follows them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import traitlets

from cardgames import checks
from cardgames.display.charts.chart import Chart
from cardgames.display.charts.widget import ChartWidget
from cardgames.display.host import lesson_name, result_entry, short_id


@dataclass
class Control:
    """One input of an explorer. Setting its `value` redraws the chart.

    Its position is the index of one of its `options` (each a label and a value), or else the text
    typed or the number of presses. Controls of one `group` stand together under that heading.
    """

    kind: Literal["slider", "list", "text", "digits", "button"]
    label: str
    start: int | str
    options: Sequence[tuple[str, Any]] = ()
    group: str = ""
    name: str = ""
    explorer: Any = None

    @property
    def value(self) -> Any:
        return self.value_at(self.explorer.positions[self.name])

    @value.setter
    def value(self, value: Any) -> None:
        values = [value for _, value in self.options]
        if values and value not in values:
            choices = checks.either(label for label, _ in self.options)
            raise ValueError(f"{self.name} must be {choices}, not {value!r}.")
        position = values.index(value) if values else type(self.start)(value)
        self.explorer.positions = self.explorer.positions | {self.name: position}

    def value_at(self, position: Any) -> Any:
        """What the control means at `position`."""
        return self.options[position][1] if self.options else position


def slider(label: str, name: str, value: object, stops: Sequence[int]) -> Control:
    """A slider over the `stops`. It starts at the `value` that was passed as `name`."""
    start = checks.whole(name, value, stops[0], stops[-1])
    stops = sorted({*stops, start})
    return Control("slider", label, stops.index(start), [(f"{n:,}", n) for n in stops])


def choice(label: str, value: object, options: Mapping[str, object] | Iterable[object]) -> Control:
    """A drop-down list of `options`, which may be a dict from each label to its value."""
    named = options if isinstance(options, Mapping) else {str(one): one for one in options}
    return Control("list", label, [*named.values()].index(value), [*named.items()])


class Explorer(ChartWidget):
    """Shows `chart_for(**values)` for the values of the `controls`. `.chart` is the one on show.

    `line_for(**values)` gives the result line for a student to hand in, or "" if there is none.
    """

    files = "explorer.js", "explorer.css"
    inputs: Any = traitlets.Dict().tag(sync=True)
    positions: Any = traitlets.Dict().tag(sync=True, echo_update=False)
    key = traitlets.Unicode().tag(sync=True)  # under which the browser keeps the positions
    hand_in: Any = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        chart_for: Callable[..., Chart],
        line_for: Callable[..., str] | None = None,
        /,
        **controls: Control,
    ) -> None:
        self.chart_for, self.line_for, self.controls = chart_for, line_for, controls
        starts, inputs = {}, {}
        for name, control in controls.items():
            starts[name] = control.start
            inputs[name] = vars(control) | {"options": [label for label, _ in control.options]}
            control.name, control.explorer = name, self
        chart = self._chart_at(starts)
        key = f"explorer/{lesson_name()}/{short_id(f'{chart.title} {inputs}')}"
        super().__init__(chart, inputs=inputs, positions=starts, key=key)
        self.observe(self._follow, "positions")

    @property
    def settings(self) -> dict[str, Any]:
        """The value of each control."""
        return {name: control.value for name, control in self.controls.items()}

    def first_state(self) -> dict[str, object]:
        """Each control's label, choices and start, for the notebook check to store."""
        state: dict[str, object] = {}
        for name, one in self.inputs.items():
            texts = (f"[{t}]" if n == one["start"] else t for n, t in enumerate(one["options"]))
            state[name] = f"{one['label']}: {' | '.join(texts)}"
        return state

    def try_controls(self) -> None:
        """Move each control to both ends in turn, for the notebook check. Errors come out."""
        for name, control in self.controls.items():
            ends = {0, len(control.options) - 1} if control.options else {type(control.start)(1)}
            for position in ends - {control.start}:
                self.show(self._chart_at(self.positions | {name: position}))

    def _chart_at(self, positions: Mapping[str, Any]) -> Chart:
        values = {name: self.controls[name].value_at(at) for name, at in positions.items()}
        return self.chart_for(**values)

    def _follow(self, _: object) -> None:
        with self.hold_sync():
            try:
                self.show(self._chart_at(self.positions))
                self.error, line = "", self.line_for(**self.settings) if self.line_for else ""
            except Exception as error:  # Left alone, it would go to a log that nobody reads.
                self.error, line = f"The chart could not be drawn. {str(error) or repr(error)}", ""
            self.hand_in = {"line": line} | result_entry(line) if line else {}
